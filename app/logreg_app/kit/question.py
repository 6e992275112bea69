"""The "Your turn" that ends a lesson."""

from collections.abc import Callable
from typing import Any, NamedTuple

from logreg_app.kit.controls import text_input
from logreg_app.kit.markup import Html, join, tag
from logreg_app.kit.screen import Handle, Slot
from logreg_app.parameters import parse_number
from logreg_app.refusal import Refusal


class Verdict(NamedTuple):
    right: bool
    explanation: str

    def __html__(self) -> str:
        opening = tag("strong.right", "Right. ") if self.right else tag("strong", "Not yet. ")
        return join([opening, self.explanation])


class Question(Handle):
    def __init__(self, judge: Callable[[float], Verdict], takes_answer: bool) -> None:
        super().__init__("check")
        self._judge, self._takes_answer = judge, takes_answer
        self.verdict = Slot("verdict", "p.verdict", role="status")
        self.inside = [self.verdict]

    def render(self, wording: object) -> Html:
        answer = tag("label.field", tag("span", "Your answer"), text_input("answer", "Your answer"))
        # A plain button, because a sandboxed frame may not submit forms.
        check = tag("button", "Check", type="button", name="check")
        inputs = tag("div.row", answer if self._takes_answer else "", check)
        return tag("section.your-turn", tag("h2", "Your turn"), wording, inputs, self.verdict)

    def receive(self, value: Any) -> None:
        self.verdict.show(self._check(str(value)))

    def _check(self, text: str) -> Verdict:
        try:
            answer = parse_number(text) if self._takes_answer else 0
        except Refusal as refusal:
            problem = f"{refusal}." if text.strip() else "Type a number first."
            return Verdict(False, f"{problem} Forms such as 0.25, 0,25 and 25% all work.")
        verdict = self._judge(answer)
        if answer > 1 and not verdict.right and self._judge(answer / 100).right:
            return Verdict(False, f"Did you mean {answer:g}%? Add the percent sign.")
        return verdict
