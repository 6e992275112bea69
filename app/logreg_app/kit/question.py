"""The "Your turn" that ends a lesson."""

from collections.abc import Callable
from typing import Any, NamedTuple

from logreg_app.kit.controls import text_input
from logreg_app.kit.markup import Html, join, tag
from logreg_app.kit.screen import Handle, Listener, Slot
from logreg_app.parameters import readings
from logreg_app.refusal import Refusal


class Verdict(NamedTuple):
    right: bool
    explanation: str

    def __html__(self) -> str:
        opening = tag("strong.right", "Right. ") if self.right else tag("strong", "Not yet. ")
        return join([opening, self.explanation])


class Question(Handle):
    """The answer and its verdict. A verdict goes when the answer changes, or is no longer true."""

    def __init__(self, judge: Callable[[float], Verdict], takes_answer: bool) -> None:
        super().__init__("answer")
        self._judge, self._takes_answer = judge, takes_answer
        self._text = ""
        self.verdict: Verdict | None = None
        self._slot = Slot("verdict", "p.verdict", role="status")
        self.inside = [self._slot, Listener("check", self._check)]

    def render(self, wording: object) -> Html:
        answer = tag("label.field", tag("span", "Your answer"), text_input("answer", "Your answer"))
        # A plain button, because a sandboxed frame may not submit forms.
        check = tag("button", "Check", type="button", name="check")
        inputs = tag("div.row", answer if self._takes_answer else "", check)
        return tag("section.your-turn", tag("h2", "Your turn"), wording, inputs, self._slot)

    def receive(self, value: Any) -> None:
        self._text, self.verdict = str(value), None

    def recall(self, memo: Any) -> None:
        text, checked = memo
        (self._check if checked else self.receive)(text)

    def refresh(self) -> None:
        if self.verdict and self.verdict != self._verdict_now():
            self.verdict = None
        self._slot.show(self.verdict or "")
        self.put("control", {"value": self._text, "verbatim": True})
        self.put("memo", (self._text, self.verdict is not None))

    def _check(self, value: Any) -> None:
        self._text = str(value)
        self.verdict = self._verdict_now()

    def _verdict_now(self) -> Verdict:
        try:
            answers = readings(self._text) if self._takes_answer else [0.0]
        except Refusal as refusal:
            problem = f"{refusal}." if self._text.strip() else "Type a number first."
            return Verdict(False, f"{problem} Forms such as 0.25, 0,25 and 25% all work.")
        # Of the two readings of 2,303, only one could be meant.
        verdict = max(map(self._judge, reversed(answers)), key=lambda each: each.right)
        if answers[-1] > 1 and not verdict.right and self._judge(answers[-1] / 100).right:
            return Verdict(False, f"Did you mean {answers[-1]:g}%? Add the percent sign.")
        return verdict
