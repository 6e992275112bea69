"""Writes docs/reference.md from the signatures and docstrings of `Lab` and the lesson kit."""

import ast
import inspect
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path
from textwrap import dedent
from typing import Any

from logreg_app import Lab, kit

PAGE = Path(__file__).resolve().parents[1] / "docs/reference.md"
_OPENING = """# Reference

The calls of [`Lab`](lab.md) and of [the lesson kit](lessons.md), which those pages explain.
`make docs` writes this page from the source.
"""
_LAB = "step train reset model encode dataset notes link"
# After a class come the members that a lesson uses, each with a leading period.
KIT = {
    "Lessons": "Lesson .scenes .draw .numbers .questions .judge .settings .announce .snapshot "
    "Scene Refusal derived declared",
    "Controls": "control slider box menu choice Control Button .enable_if Download "
    "row more_options hideable",
    "Words and figures": "Slot .show .show_if Readout .show readouts "
    "tag join table symbol scrolling",
    "Charts": "Chart .line .lines .dots .rings .wedges .blocks .labels .image .hold_still .ticks "
    ".set_axes .describe .on_gesture .allow_drags .on_paper .offer_points "
    "Layer .show .show_image .clear Box Gesture .by_pointer .moves .moved .slide .is_near",
    "Questions": "Question Predict Calculate Reach Verdict "
    "Dice .whole .number .sign .pick .shuffled",
    "Numbers": "formats .number .plain .exact .digits .signed .percent .chance .round_up",
    "Colors and legends": "palette .class_color .class_marker .shade .faded "
    "legend .class_keys .marker_key .line_key .color_bar",
}


def _arguments(node: Any) -> str:
    """As they are written, less their types. A class with no `__init__` takes its fields."""
    if isinstance(node, ast.ClassDef):
        for member in node.body:
            if getattr(member, "name", "") == "__init__":
                return _arguments(member)
        fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
        written = ("=".join(map(ast.unparse, filter(None, [f.target, f.value]))) for f in fields)
        return ", ".join("*" if each == "_" else each for each in written)
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    return ast.unparse(node.args).removeprefix("self").removeprefix(", ")


def _row(name: str, thing: Any) -> str:
    getter = getattr(thing, "fget", None)
    node: Any = ast.parse(dedent(inspect.getsource(getter or thing))).body[0]
    arguments = _arguments(node)
    if thing in (kit.Predict, kit.Calculate, kit.Reach):
        arguments = f"text, {arguments}, *, working='', setup=''"
    if thing is kit.Refusal:
        arguments = "reason"
    words = " ".join((ast.get_docstring(node) or "").split("\n\n")[0].split())
    return f"| `{name if getter else f'{name}({arguments})'}` | {words} |"


def _kit_rows(names: str) -> Iterator[str]:
    owner = ""
    for name in names.split():
        if name.startswith("."):
            name = owner + name
        else:
            owner = name
        if not inspect.ismodule(thing := attrgetter(name)(kit)):
            yield _row(name, thing)


def text() -> str:
    lab = [_row("Lab", Lab), *(_row(f"lab.{name}", getattr(Lab, name)) for name in _LAB.split())]
    tables = {"logreg_app.Lab": lab} | {
        f"logreg_app.kit: {title.lower()}": list(_kit_rows(names)) for title, names in KIT.items()
    }
    return _OPENING + "".join(
        "\n".join([f"\n## {title}\n", "| Call | What it is |", "|---|---|", *rows, ""])
        for title, rows in tables.items()
    )


if __name__ == "__main__":
    PAGE.write_text(text(), encoding="utf-8")
