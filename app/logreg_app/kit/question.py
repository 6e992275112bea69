"""The three kinds of question. A lesson's template makes one from a throw of the dice.

`setup`, `proof` and `solution` are events for the widget, as in a "try this" phrase.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, InitVar, dataclass
from typing import NamedTuple

from logreg_app.kit.dice import Dice
from logreg_app.parameters import readings
from logreg_app.refusal import Refusal


class Verdict(NamedTuple):
    """Whether an answer is right, and what to tell the student."""

    right: bool
    explanation: object  # text or markup


@dataclass
class Question:
    """What every kind has. `working` follows a right answer, and Show the answer."""

    text: object
    _: KW_ONLY
    working: object = ""
    setup: str = ""

    def judge(self, given: str) -> Verdict:
        """Of what was typed or chosen."""
        raise NotImplementedError


Template = Callable[[Dice], Question]


@dataclass
class Predict(Question):
    """A choice to make before trying it. `wrong` has a hint for each of the other options.

    They are listed in sorted order, or as `shuffle` throws them if that would give the answer away.
    """

    answer: str
    wrong: Mapping[str, object]
    proof: str = ""
    shuffle: InitVar[Dice | None] = None

    def __post_init__(self, shuffle: Dice | None) -> None:
        options = sorted([self.answer, *self.wrong])
        self.options = shuffle.shuffled(options) if shuffle else options

    def judge(self, given: str) -> Verdict:
        if given == self.answer:
            return Verdict(True, "")
        return Verdict(False, self.wrong.get(given, "Choose one first."))


@dataclass
class Typed(Question):
    """A number to type, in any usual form."""

    def judge_number(self, number: float) -> Verdict:
        raise NotImplementedError

    def slip_at(self, number: float) -> object:
        """The hint for a known wrong answer."""
        return None

    def judge(self, given: str) -> Verdict:
        try:
            numbers = readings(given)
        except Refusal as refusal:
            problem = f"{refusal}." if given.strip() else "Type a number first."
            return Verdict(False, f"{problem} Forms such as 0.25, 0,25 and 25% all work.")
        # Of the two readings of 2,303, only one could be meant.
        verdict = max(map(self.judge_number, reversed(numbers)), key=lambda each: each.right)
        number = numbers[-1]
        unexplained = not (verdict.right or self.slip_at(number))
        if unexplained and number > 1 and self.judge_number(number / 100).right:
            return Verdict(False, f"Did you mean {number:g}%? Add the percent sign.")
        return verdict


@dataclass
class Calculate(Typed):
    """A number to work out. `slips` pairs each known wrong answer with its own hint."""

    answer: float
    hint: object = ""
    slips: Sequence[tuple[float, object]] = ()
    within: float = 0.005

    def __post_init__(self) -> None:
        kept: list[tuple[float, object]] = []
        for value, hint in self.slips:
            if not any(self._near(value, other) for other in (self.answer, *dict(kept))):
                kept.append((value, hint))
        self.slips = kept

    def _near(self, number: float, other: float) -> bool:
        return bool(abs(number - other) <= self.within * (1 + 1e-9))  # 0.125 may round either way

    def slip_at(self, number: float) -> object:
        return next((hint for value, hint in self.slips if self._near(number, value)), None)

    def judge_number(self, number: float) -> Verdict:
        if self._near(number, self.answer):
            return Verdict(True, "")
        close = abs(number - self.answer) <= 3 * self.within
        usual = "Very close. Keep more digits until the last step." if close else self.hint
        return Verdict(False, self.slip_at(number) or usual)


@dataclass
class Judged(Typed):
    """The one fixed question of a lesson that has a `judge` method."""

    by: Callable[[float], Verdict]

    def judge_number(self, number: float) -> Verdict:
        return self.by(number)


@dataclass
class Reach(Question):
    """A goal to reach on the widget. `check` looks at the lesson as it stands."""

    check: Callable[[], Verdict]
    solution: str = ""

    def judge(self, given: str) -> Verdict:
        return self.check()
