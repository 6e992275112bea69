"""Boundary's questions."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.scenarios.logins import seeded_logins
from logreg_core.arrays import Floats
from logreg_core.classifier import Model
from logreg_core.model import logit, sigmoid

_NEAR_HEIGHT, _NEAR_P = 0.3, 0.01
_UP, _DOWN, _STAYS = "It moves up", "It moves down", "It stays where it is"


class Case(NamedTuple):
    x: Floats
    z: float
    name: str


def _set(w1: float, w2: float, b: float) -> str:
    return f"w1={w1:.6g}&w2={w2:.6g}&b={b:.6g}"


def _equals(name: str, value: float) -> str:
    return f"{name}\u00a0=\u00a0{formats.plain(value)}"


def _named(w1: float, w2: float, b: float) -> str:
    return "{}, {} and {}".format(*map(_equals, ("w₁", "w₂", "b"), (w1, w2, b)))


def _height(model: Model, x1: float) -> float:
    """Of the line, at this many failed logins."""
    return float(-model.scores(np.array([x1, 0.0])) / model.w[1])


def by_hand(dice: kit.Dice) -> kit.Calculate:
    w1, w2 = dice.shuffled([dice.number(0.2, 0.5, 0.1), dice.number(0.6, 0.9, 0.1)])
    x1, x2 = dice.shuffled([dice.whole(1, 4), dice.whole(5, 9)])
    z = dice.sign() * dice.number(0.2, 2.2, 0.1)
    b = round(z - w1 * x1 - w2 * x2, 1)
    return probability(
        f"With {_named(w1, w2, b)}, what is p for a login with x₁ = {x1} and x₂ = {x2}? "
        "Give two decimals.",
        Model(np.array([w1, w2]), b),
        np.array([x1, x2], np.float64),
        f"restore&{_set(w1, w2, b)}",
    )


def probability(text: str, model: Model, x: Floats, setup: str) -> kit.Calculate:
    z, b = round(float(model.scores(x)), 9), float(model.b)
    p = float(sigmoid(z))
    pairs = zip(model.w, x, strict=True)
    products = " + ".join(f"{formats.exact(w)} × {formats.exact(value)}" for w, value in pairs)
    return kit.Calculate(
        text,
        answer=p,
        working=f"z = {products.replace('+ −', '− ')} {'−+'[b >= 0]} {formats.exact(abs(b))} = "
        f"{formats.plain(z)}, and the sigmoid of that is {formats.number(p, 3)}.",
        hint="Multiply each feature by its weight and add b. Then put that z through the sigmoid.",
        slips=[
            (z, "That is the score z. Put it through the sigmoid."),
            (1 - p, "A sign is flipped: the sigmoid raises e to the power −z."),
            (float(sigmoid(z - b)), "You left out the bias b."),
            (float(sigmoid(model.scores(x[::-1]))), "Each weight goes with its own feature."),
        ],
        setup=setup,
    )


def which_way(dice: kit.Dice) -> kit.Predict:
    w1, w2 = dice.sign() * dice.number(0.1, 0.3, 0.1), dice.number(0.5, 0.9, 0.1)
    b = round(-6 * w1 - 5 * w2, 1)
    before, answer = Model(np.array([w1, w2]), b), dice.pick((_UP, _DOWN, _STAYS))
    if answer == _STAYS:
        times = dice.pick((0.5, 2, 3))
        change, proof = f"all three are multiplied by {times}", f"scale={times}"
        working = f"Every score is multiplied by {times}, so a score of 0 is still 0."
        wrong = dict.fromkeys((_UP, _DOWN), f"On the line z is 0. What is 0 times {times}?")
    else:
        shift = dice.number(1, 2, 0.5) * (-1 if answer == _UP else 1)
        after = before._replace(b=round(b + shift, 1))
        verb, other = ("rises", "less") if shift > 0 else ("falls", "more")
        change, proof = f"b {verb} to {formats.plain(float(after.b))}", f"b={after.b}"
        was, now = (formats.number(_height(model, 6), 1) for model in (before, after))
        working = (
            f"Every score {verb} by {abs(shift):g}, so z is 0 where w₂x₂ is that much {other}. "
            f"At x₁ = 6, that takes x₂ from {was} to {now}."
        )
        wrong = {
            _STAYS: f"Every score {verb}, so the places where z was 0 are no longer 0.",
            _DOWN if answer == _UP else _UP: f"To bring z back to 0, w₂x₂ must be {other} than "
            "before. Is that higher on the map, or lower?",
        }
    return kit.Predict(
        f"Start from {_named(w1, w2, b)}. What does the line do if {change}?",
        answer=answer,
        wrong=wrong,
        working=working,
        setup=f"restore&{_set(w1, w2, b)}",
        proof=proof,
    )


def place_line(on_screen: Callable[[], Model], dice: kit.Dice) -> kit.Reach:
    left, high, right, low = (dice.whole(*span) for span in ((0, 4), (5, 9), (8, 12), (0, 4)))
    w2 = 0.6
    w1 = round(w2 * (high - low) / (right - left), 3)
    b = round(-w1 * left - w2 * high, 3)

    def check() -> kit.Verdict:
        model = on_screen()
        if model.w[1] <= 0:
            return kit.Verdict(False, "Orange must be above the line, which takes a positive w₂.")
        for x1, x2 in (left, high), (right, low):
            if abs(off := _height(model, x1) - x2) > _NEAR_HEIGHT:
                at = formats.number(x2 + off, 1)
                way = "down" if off > 0 else "up"
                return kit.Verdict(False, f"At x₁ = {x1} your line has x₂ = {at}. Bring it {way}.")
        return kit.Verdict(True, "")

    return kit.Reach(
        f"Move the line so that it passes through x₁ = {left}, x₂ = {high} and through "
        f"x₁ = {right}, x₂ = {low}, with orange above it. "
        f"It may be {_NEAR_HEIGHT} too high or low.",
        check=check,
        working=f"The score must be 0 at both places. One way is {_named(w1, w2, b)}.",
        setup="restore",
        solution=_set(w1, w2, b),
    )


def how_sure(on_screen: Callable[[], Model], dice: kit.Dice) -> kit.Reach:
    rows = seeded_logins("overlapping", 0).X
    login = rows[row := dice.whole(0, len(rows) - 1)]
    w = np.array([dice.number(0.2, 0.5, 0.1), dice.number(0.2, 0.5, 0.1)])
    z = dice.sign() * dice.number(0.4, 1.2, 0.1)
    start = Model(w, round(z - float(w @ login), 2))
    case = Case(login, z, "the login in the purple ring")
    setup = f"restore&{_set(*start.flat)}&pick={row + 1}"
    return surer(on_screen, dice, case, start, _named(*start.flat), setup)


def surer(
    on_screen: Callable[[], Model],
    dice: kit.Dice,
    case: Case,
    start: Model,
    named: str,
    setup: str,
    units: Floats | float = 1,
) -> kit.Reach:
    """`units` brings the weights to a like size, to tell whether the line has moved."""
    z, sized = case.z, start.flat * units
    chances = (0.5 + float(np.sign(z)) * step / 100 for step in range(5, 47))
    now = float(sigmoid(z))
    target = round(dice.pick([p for p in chances if abs(p - now) > 0.05]), 2)
    needed = float(logit(target))

    def check() -> kit.Verdict:
        model = on_screen()
        last = np.flatnonzero(start.w)[-1]
        times = model.w[last] / start.w[last]
        if times <= 0 or not np.allclose(model.flat * units, times * sized, atol=0.02 * times):
            return kit.Verdict(False, "This is another line. Set it up, and keep the line still.")
        p = float(sigmoid(model.scores(case.x)))
        way = "surer" if abs(p - 0.5) < abs(target - 0.5) else "less sure"
        if abs(p - target) > _NEAR_P:
            return kit.Verdict(False, f"Its p {formats.equals_chance(p)}. Make the model {way}.")
        return kit.Verdict(True, "")

    return kit.Reach(
        f"With {named}, {case.name} gets p = {now:.2f}. "
        f"Without moving the line, make that {target:.2f}, to within {_NEAR_P}.",
        check=check,
        working=f"Its score must go from {formats.plain(z)} to {formats.number(needed)}, so "
        f"multiply them all by about {formats.number(needed / z)}.",
        setup=setup,
        solution=f"scale={needed / z:.2f}",
    )
