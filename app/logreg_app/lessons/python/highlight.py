"""Color for the code that this lesson shows."""

import re

from markupsafe import Markup

from logreg_app.kit import join, tag

_STEPS = "train_test_split|fit|predict_proba|score"
_PIECES = re.compile(rf"(#.*|\b(?:import|from|as|for|in)\b|\b(?:{_STEPS})(?=\())")


def _colored(piece: str) -> Markup:
    if piece[0] == "#":
        return tag("span.comment", piece)
    return tag("b" if piece in _STEPS.split("|") else "span.keyword", piece)


def highlight(source: str) -> Markup:
    pieces = _PIECES.split(source)  # plain text and matches take turns
    return join(_colored(piece) if index % 2 else piece for index, piece in enumerate(pieces))
