"""Color for the scripts that this lesson writes."""

import re

from markupsafe import Markup

from logreg_app.kit import join, tag

_PIECES = re.compile(r'(#.*|f?"[^"\n]*"|\b(?:import|from|as|def|return|for|in|if|else|break)\b)')


def _colored(piece: str) -> Markup:
    kind = "comment" if piece[0] == "#" else "string" if piece[-1] == '"' else "keyword"
    return tag(f"span.{kind}", piece)


def highlight(source: str) -> Markup:
    pieces = _PIECES.split(source)  # plain text and matches take turns
    return join(_colored(piece) if index % 2 else piece for index, piece in enumerate(pieces))
