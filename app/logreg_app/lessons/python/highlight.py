"""Color for the scripts that this lesson writes."""

import re

from markupsafe import Markup

from logreg_app.kit import join, tag

_KEYWORDS = "import|from|as|def|return|for|in|if|else|break"
_LONG_LIST = r"(?<=\[)[-\d., ]{80,}"  # shown cut short, so that the other lines can wrap
_PIECES = re.compile(rf'(#.*|f?"[^"\n]*"|\b(?:{_KEYWORDS})\b|{_LONG_LIST})')


def _colored(piece: str) -> Markup:
    if piece[0] == "#" or piece[-1] == '"':
        return tag("span.comment" if piece[0] == "#" else "span.string", piece)
    return tag("span.keyword" if piece.isalpha() else "span.numbers", piece)


def highlight(source: str) -> Markup:
    pieces = _PIECES.split(source)  # plain text and matches take turns
    return join(_colored(piece) if index % 2 else piece for index, piece in enumerate(pieces))
