"""A lesson's Markdown as HTML, with formulas as MathML and figures filled in from the core."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from markupsafe import Markup

from logreg_assets import read_text


class Prose(NamedTuple):
    passages: list[Markup]  # one after each scene
    question: Markup


def _typeset(latex: str, options: dict[str, Any]) -> str:
    from latex2mathml.converter import convert

    return convert(latex, display="block" if options["display_mode"] else "inline")


def load_prose(slug: str, figures: Mapping[str, str]) -> Prose:
    """In the file, `[[name]]` is a figure, `---` ends a passage, and the question comes last."""
    # Like Bokeh, these are needed only to lay a lesson out.
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    markdown = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, renderer=_typeset)
    text = re.sub(r"\[\[(\w+)]]", lambda found: figures[found[1]], read_text(f"prose/{slug}.md"))
    *passages, question = (Markup(markdown.render(part)) for part in text.split("\n---\n"))
    return Prose(passages, question)
