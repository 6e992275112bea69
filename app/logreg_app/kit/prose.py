"""A lesson's Markdown as HTML, with formulas as MathML and numbers filled in from the core."""

import re
from collections.abc import Mapping
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from logreg_app.kit.screen import LessonError


def _typeset(latex: str, options: dict[str, Any]) -> str:
    return convert(latex, display="block" if options["display_mode"] else "inline")


def passages(text: str, numbers: Mapping[str, str]) -> list[Markup]:
    """In the text, `[[name]]` is a number, and a line of `---` ends a passage."""

    def number(found: re.Match[str]) -> str:
        if found[1] not in numbers:
            raise LessonError(f"The prose quotes {found[0]}, which `numbers` does not give")
        return numbers[found[1]]

    markdown = (
        MarkdownIt("commonmark")
        .enable("table")
        .use(dollarmath_plugin, renderer=_typeset, allow_space=False, allow_digits=False)
    )
    filled = re.sub(r"\[\[(\w+)]]", number, text)
    return [Markup(markdown.render(part)) for part in filled.split("\n---\n")]
