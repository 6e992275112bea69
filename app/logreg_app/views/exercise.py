"""The "Your turn" that ends a lesson."""

from typing import NamedTuple

from markupsafe import Markup

from logreg_app.views.controls import box
from logreg_app.views.markup import join, tag


class Verdict(NamedTuple):
    right: bool
    explanation: str

    def __html__(self) -> str:
        opening = tag("strong.right", "Right. ") if self.right else tag("strong", "Not yet. ")
        return join([opening, self.explanation])


def your_turn(question: Markup, takes_answer: bool) -> Markup:
    answer = tag("label.field", tag("span", "Your answer"), box("answer", "Your answer"))
    # A plain button, because a sandboxed frame may not submit forms.
    check = tag("button", "Check", type="button", name="check")
    return tag(
        "section.your-turn",
        tag("h2", "Your turn"),
        question,
        tag("div.row", answer if takes_answer else "", check),
        tag("p.verdict", role="status", data_bind="verdict"),
    )
