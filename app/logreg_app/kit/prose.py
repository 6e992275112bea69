"""A lesson's Markdown as steps, with formulas as MathML and numbers filled in from the core."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from logreg_app.kit.screen import LessonError

# A brace that follows a space, so that a formula's own are left alone.
_HEADING = re.compile(
    r"## +(?:Question: *(?P<question>[\w-]+)|.*?)(?P<pieces> +\{[\w -]*})? *$", re.M
)
_QUOTED = re.compile(r"\[\[(\w+)]]")
_BEFORE_PUNCTUATION = re.compile(r'<span class="math inline">(?:(?!</span>).)*</span>[,.:;?]')


class Step(NamedTuple):
    words: Markup
    pieces: Sequence[str] = ()  # of the widget, to show beside it; none means all
    question: str = ""


def _typeset(latex: str, options: dict[str, Any]) -> str:
    return convert(latex, display="block" if options["display_mode"] else "inline")


def _open_link(renderer: Any, tokens: Any, index: int, *rest: Any) -> str:
    link = tokens[index]
    kind, _, events = link.attrs["href"].partition(":")
    if kind == "try":
        link.attrs = {"role": "button", "tabindex": "0", "data-try": events}
    elif lesson := re.fullmatch(r"\?lesson=([\w-]+)", kind):
        link.attrs["data-lesson"] = lesson[1]
    return str(renderer.renderToken(tokens, index, *rest))


_MARKDOWN = (
    MarkdownIt("commonmark")
    .enable("table")
    .use(dollarmath_plugin, renderer=_typeset, allow_space=False, allow_digits=False)
)
_MARKDOWN.add_render_rule("link_open", _open_link)


def _render(text: str) -> Markup:
    """A mark of punctuation stays on the line of the formula that it follows."""
    html = _MARKDOWN.render(text)
    return Markup(_BEFORE_PUNCTUATION.sub(r'<span class="unbroken">\g<0></span>', html))


def _render_live(text: str) -> Markup:
    """Each `[[name]]` becomes a place for a frame to fill. In a phrase it is filled when tried."""
    names = _QUOTED.findall(text)
    html = str(_render(_QUOTED.sub(lambda found: f"QUOTED{names.index(found[1])}Q", text)))
    marks = re.compile(r"QUOTED(\d+)Q")
    if len(marks.findall(html)) != len(names):
        raise LessonError(f"One of {names} is inside a formula, where a table cannot fill it")

    def put_back(piece: str) -> str:
        form = "[[{}]]" if piece.startswith("<") else '<span data-bind="words-{}"></span>'
        return marks.sub(lambda found: form.format(names[int(found[1])]), piece)

    return Markup("".join(map(put_back, re.split("(<[^>]*>)", html))))


def _step(text: str, render: Callable[[str], Markup]) -> Step:
    heading = _HEADING.match(text)
    if not heading:
        return Step(render(text))
    title = "" if heading["question"] else heading[0].removesuffix(heading["pieces"] or "")
    words = render(title + text[heading.end() :])
    return Step(words, re.findall(r"[\w-]+", heading["pieces"] or ""), heading["question"] or "")


def passages(text: str, numbers: Mapping[str, str], live: bool = False) -> list[list[Step]]:
    """`[[name]]` is a number, `##` begins a step, and a line of `---` ends a passage."""

    def number(found: re.Match[str]) -> str:
        if found[1] not in numbers:
            raise LessonError(f"The prose quotes {found[0]}, which `numbers` does not give")
        return found[0] if live else numbers[found[1]]

    filled, render = _QUOTED.sub(number, text), _render_live if live else _render
    return [
        [_step(step, render) for step in re.split(r"^(?=## )", passage, flags=re.M) if step.strip()]
        for passage in filled.split("\n---\n")
    ]
