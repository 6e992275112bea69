"""Curves' questions on a table, in its own units."""

import math
from typing import TYPE_CHECKING

import numpy as np

from logreg_app import kit
from logreg_app.kit.formats import exact, number, plain, shortened, signed
from logreg_app.lessons.curves.studies import LEAST_C, MOST_C, how_many, term_name
from logreg_app.lessons.curves.table_studies import TableStudies
from logreg_app.lessons.curves.terms import TICKS, scaling_of
from logreg_app.parameters import write_number
from logreg_core.model import sigmoid
from logreg_core.polynomial import expand

if TYPE_CHECKING:
    from logreg_app.lessons.curves import Curves

_LEEWAY = 1.25  # how many times more or less than the intended C will do
_SPLITS = 40


def term(studies: TableStudies, dice: kit.Dice) -> kit.Calculate:
    study, data = studies.study("most", 0), studies.scenario.data
    chosen = dice.pick([each for each in TICKS.values() if each in studies.terms])
    used, name = np.flatnonzero(chosen).tolist(), term_name(chosen)
    # Near the middle, a term is too close to 0 to matter.
    sizes = np.abs(expand(study.scaled(data.X), [chosen])[:, 0])
    row = dice.pick(np.flatnonzero(sizes >= min(0.1, sizes.max())).tolist())
    raw = np.array(
        [
            round(v, 3 - math.floor(math.log10(r)))
            for v, r in zip(data.X[row].tolist(), study.reach, strict=True)
        ]
    )
    x = study.scaled(raw)
    value = float(expand(x[np.newaxis], [chosen])[0, 0])
    w, b = dice.sign() * dice.number(1, 3, 0.1), dice.sign() * dice.number(0.2, 1.2, 0.1)
    z = w * value + b
    p, (negative, positive) = float(sigmoid(z)), (f"“{shortened(c, 40)}”" for c in data.classes)
    rules = " and ".join(f"x{'₁₂'[i]} = {scaling_of(study, i)}" for i in used)
    facts = " and ".join(f"{shortened(data.features[i], 40)} = {exact(raw[i])}" for i in used)
    found = " and ".join(f"x{'₁₂'[i]} = {number(x[i], 4)}" for i in used)
    return kit.Calculate(
        f"A simpler model has z = {plain(w)} {name} {signed(b, 1)}, where {rules}. Row "
        f"{studies.scenario.number_of(row)} has {facts}. What is its probability of {positive}? "
        "Give three decimals.",
        answer=p,
        within=0.002,
        working=f"{found}, so {name} = {number(value, 4)} and z = {number(z, 4)}. "
        f"The sigmoid turns that into p = {p:.3f}.",
        hint=f"Work out {name}, multiply by the weight, add the bias, and then take the sigmoid.",
        slips=[
            (z, "That is the score z. Put it through the sigmoid."),
            (1 - p, f"That is the chance of {negative}. Check the minus sign in the sigmoid."),
            (float(sigmoid(z - b)), "You left out the bias."),
            (float(sigmoid(b - w * value)), "Check the signs: two minuses make a plus."),
            (float(sigmoid(w * (x @ chosen[: len(x)]) + b)), f"{name} is a product, not a sum."),
        ],
    )


def _regions(studies: TableStudies, tick: str, edge: float) -> list[str]:
    """Where the term is large, where it is small, and two that are neither."""
    study, names = studies.study("most", 0), [shortened(n) for n in studies.scenario.data.features]
    if tick == "x1x2":
        both = " and ".join(names)
        kinds = (
            "both high, or both low",
            "high and low, either way around",
            "both high, only",
            "both low, only",
        )
        return [f"Where {both} are {kind}" for kind in kinds]
    axis = TICKS[tick].index(2)
    middle, reach = float(study.middle[axis]), float(study.reach[axis])
    places = 2 - math.floor(math.log10(reach))
    low, high = (exact(round(middle + side * edge * reach, places)) for side in (-1, 1))
    kinds = (
        f"below {low} or above {high}",
        f"between {low} and {high}",
        f"above {high}, only",
        f"below {low}, only",
    )
    return [f"Where {names[axis]} is {kind}" for kind in kinds]


def shape(studies: TableStudies, dice: kit.Dice) -> kit.Predict:
    tick = dice.pick([name for name, each in TICKS.items() if each in studies.terms])
    name, edge = term_name(TICKS[tick]), dice.number(0.2, 0.8, 0.1) * (tick != "x1x2")
    w = dice.sign() * dice.whole(5, 25)
    b = round(-w * edge**2, 2) + 0.0
    large, small, *one_sided = _regions(studies, tick, edge)
    right, opposite = (large, small) if w > 0 else (small, large)
    why = f"{name} is positive where the two have the same sign, and negative where they differ."
    if edge:
        why = f"z is {plain(b)} in the middle, and passes 0 where x{name[1]} is {edge} or −{edge}."
    rules = (
        f"x{'₁₂'[i]} = {scaling_of(studies.study('most', 0), i)}" for i in (0, 1) if TICKS[tick][i]
    )
    weights = [*[0] * len(studies.up_to(1)), w, b]
    bias, positive = f" {signed(b)}" * bool(b), studies.scenario.data.classes[1]
    return kit.Predict(
        f"Suppose that z = {plain(w)} {name}{bias}, where {' and '.join(rules)}. "
        f"Where will the model say “{shortened(positive, 40)}”, with z above 0?",
        answer=right,
        wrong={
            opposite: "That is where z is below 0. Mind the weight’s sign.",
            **dict.fromkeys(one_sided, "Two minuses make a plus, so try the other end as well."),
        },
        shuffle=dice,
        working=why,
        setup="restore",
        proof=f"terms={tick}&weights={'_'.join(map(str, weights))}",
    )


def _aim(studies: TableStudies, dice: kit.Dice) -> tuple[int, float, float, float, float]:
    """A split, a C to start from and one to find, and the held-out losses around the latter."""
    for _ in range(_SPLITS):  # on some, C makes almost no difference
        seed, C = dice.whole(1, 999), float(f"{10 ** dice.number(-1, 2.5, 0.05):.2g}")
        *near, most, least = (
            round(studies.fit("few", studies.terms, each, seed)[1].loss, 3)
            for each in (C / _LEEWAY, C, C * _LEEWAY, MOST_C, LEAST_C)
        )
        low, high = min(near) - 0.001, max(near) + 0.001
        if not low - 0.002 < most < high + 0.002:
            return seed, MOST_C, C, low, high
        if not low - 0.002 < least < high + 0.002:
            break
    return seed, LEAST_C, C, low, high


def calm(lesson: "Curves", studies: TableStudies, dice: kit.Dice) -> kit.Reach:
    seed, start, C, low, high = _aim(studies, dice)

    def check() -> kit.Verdict:
        if (lesson.data, lesson.seed, lesson.choice.chosen) != ("few", seed, studies.terms):
            return kit.Verdict(False, "This is another model. Press Set it up first.")
        if not lesson.run.optimal:
            return kit.Verdict(False, "Training is not at its end. Move C to see the best fit.")
        now = lesson.held_out().loss
        if low - 0.0005 <= now < high + 0.0005 and start != lesson.C:
            return kit.Verdict(True, f"The held-out loss is {now:.3f}.")
        return kit.Verdict(False, f"It is {now:.3f} now. {'Lower' if lesson.C > C else 'Raise'} C.")

    few = how_many(studies.study("few", seed).scenario.data, "row")
    return kit.Reach(
        f"Degree {studies.highest} is fitted to a new draw of {few}, with "
        f"{'almost no' if start == MOST_C else 'a very strong'} penalty. Use C to bring its "
        f"held-out loss to between {max(low, 0):.3f} and {high:.3f}, and watch the boundary.",
        check=check,
        working=f"C = {plain(C)} does it. A smaller C means smaller weights, which make the model "
        "less sure, both where it is wrong and where it is right.",
        setup=f"restore&data=few&seed={seed}&degree={studies.highest}&C={write_number(start)}",
        solution=f"C={C:g}",
    )
