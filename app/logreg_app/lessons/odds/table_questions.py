"""Questions on the odds ratios of a visitor's table."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from logreg_app import kit
from logreg_app.kit import formats, join
from logreg_app.lessons.odds.changes import power_of_e
from logreg_app.lessons.odds.scales import short
from logreg_app.views.table_fit import Column
from logreg_core.model import logit, sigmoid
from logreg_core.odds import odds

_TELLING = 0.25, 2.5  # shifts of the score that are neither lost in rounding nor off the scales
_TIMES = 1, 2, 3, 4, 5, 0.5, 0.2, 10, 20, 50


class _Change(NamedTuple):
    column: Column
    by: float
    events: str  # that set it on the widget

    @property
    def shift(self) -> float:
        return self.column.weight * self.by

    @property
    def words(self) -> str:
        return self.column.change(self.by)


def _some_change(columns: Sequence[Column], dice: kit.Dice) -> _Change:
    changes = [
        _Change(column, times * column.step, f"change={place}&times={times}")
        for place, column in enumerate(columns, 1)
        for times in ((1,) if column.is_switch else _TIMES)
        if times >= 1 or abs(column.shift) > _TELLING[1]
        if times <= 5 or abs(5 * column.shift) < _TELLING[0]
    ]
    telling = [each for each in changes if _TELLING[0] <= abs(each.shift) <= _TELLING[1]]
    return dice.pick(telling or [min(changes, key=lambda each: abs(abs(each.shift) ** 0.1 - 1))])


def new_odds(columns: Sequence[Column], positive: str, dice: kit.Dice) -> kit.Calculate:
    change, start = _some_change(columns, dice), dice.number(1.1, 6, 0.1)
    w = formats.significant(change.column.weight, 3)
    shift = w * change.by
    factor, moved = float(odds(shift)), formats.plain(shift)
    answer = start * factor
    return kit.Calculate(
        f"A row’s odds of {positive} are {formats.plain(start)}, and the weight of "
        f"{change.column.short_name} is {formats.plain(w)}. {change.words} changes those odds. "
        "To what? Give 3 significant digits.",
        answer=answer,
        working=join(
            [
                f"The score moves by {formats.plain(change.by)} × {formats.plain(w)} = {moved}, "
                f"and {formats.plain(start)} × ",
                power_of_e(moved),
                f" = {formats.digits(answer, 3)}.",
            ]
        ),
        hint="Find what the change adds to the score. Multiply the odds by e to that power.",
        slips=[
            (factor, "That is the odds ratio. Now multiply the odds by it."),
            (start + shift, "The change adds to the log-odds. The odds are multiplied."),
            (start * float(odds(min(w, 99))), "That is for a change of 1. Scale the weight first."),
            (start / factor, "Check the sign: a positive weight raises the odds."),
            (start * 10**shift, "Raise e to the power, not 10."),
        ],
        within=0.006 * answer,
    )


def most_moved(columns: Sequence[Column], positive: str, dice: kit.Dice) -> kit.Predict:
    change = _some_change(columns, dice)
    # One row's step straddles the middle. The others start well ahead of it, or end behind it.
    middle = min(max(-change.shift / 2, -3), 3) + dice.number(-0.3, 0.3, 0.05)
    way = 1 if change.shift > 0 else -1
    behind = middle - way * dice.number(2, 2.8, 0.1)
    if abs(behind) > 4.4:
        behind = way * dice.number(0.2, 0.9, 0.1)
    scores = dice.shuffled([middle, behind, way * dice.number(2.2, 3.5, 0.1)])
    before = {
        f"Row {name}": round(float(sigmoid(z)), 2) for name, z in zip("XYZ", scores, strict=True)
    }
    after = {name: float(sigmoid(logit(p) + change.shift)) for name, p in before.items()}
    moves = {
        name: "from {} to {}".format(*formats.percents(p, after[name]))
        for name, p in before.items()
    }
    most, *others = sorted(before, key=lambda name: -abs(after[name] - before[name]))
    wrong = {
        name: f"That one goes {moves[name]}. Another crosses more of the steep middle."
        for name in others
    }
    wrong["All move equally"] = "Their log-odds do, but the S-curve is not equally steep."
    chances = "{}, {} and {}".format(*(formats.percent(p, 0) for p in before.values()))
    return kit.Predict(
        f"Rows X, Y and Z have chances of {chances} of being {positive}. {change.words} adds "
        f"{formats.digits(change.shift, 2)} to each score. Which chance moves by the most "
        "percentage points?",
        answer=most,
        wrong=wrong,
        working=f"{most} crosses the most of the curve’s steep middle, and goes {moves[most]}.",
        proof=f"{change.events}&p={before[most]}",
    )


def new_chance(columns: Sequence[Column], positive: str, dice: kit.Dice) -> kit.Calculate:
    change, p = _some_change(columns, dice), dice.whole(10, 90) / 100
    factor = formats.significant(float(odds(change.shift)), 3)
    start = float(odds(logit(p)))
    end = start * factor
    answer = end / (1 + end)
    return kit.Calculate(
        f"A row’s probability of {positive} is {p:.2f}. {change.words} has an odds ratio of "
        f"{short(factor)}. What is the probability after that change, to 2 decimals?",
        answer=answer,
        working=f"The odds go from {p:.2f} ÷ {1 - p:.2f} = {short(start)} to {short(end)}. As a "
        f"probability, that is {short(end)} ÷ (1 + {short(end)}) "
        f"{formats.equals_chance(answer, 2)}.",
        hint="Go from probability to odds, multiply by the ratio, and come back.",
        slips=[
            (end, "Those are the new odds, and p = odds ÷ (1 + odds)."),
            (p * factor, "The ratio multiplies the odds, not the probability."),
            (start, "Those are the odds before the change."),
            (start / (start + factor), "That divides the odds by the ratio. Multiply them."),
        ],
        within=0.008,
    )


def aim(
    columns: Sequence[Column],
    positive: str,
    now: Callable[[], tuple[float, Column, float]],
    dice: kit.Dice,
) -> kit.Reach:
    change, p = _some_change(columns, dice), dice.whole(15, 85) / 100
    goal = float(logit(p))
    start, end = (short(each) for each in odds([goal, goal + change.shift]))

    def check() -> kit.Verdict:
        z, column, by = now()
        if column is not change.column or abs(by / change.by - 1) > 1e-9:
            return kit.Verdict(False, "That is another change. Press Set it up.")
        if abs(z - goal) <= 0.055:  # half a notch of the log-odds
            return kit.Verdict(True, "")
        reached, way = short(float(odds(z + change.shift))), "right" if z < goal else "left"
        return kit.Verdict(False, f"The change leads to odds of {reached}. Move to the {way}.")

    return kit.Reach(
        f"{change.words} changes your row’s odds of {positive}. Slide the row until its odds "
        f"after that change are about {end}.",
        check=check,
        working=f"Divide by the odds ratio: {end} ÷ {short(float(odds(change.shift)))} is about "
        f"{start}, which is a probability of {p:.2f}.",
        setup=f"{change.events}&z={-3 if goal > 0 else 3}",
        solution=f"p={p}",
    )
