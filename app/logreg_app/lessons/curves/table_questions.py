"""Curves' questions on a table, in its own units."""

import math
import re
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from logreg_app import kit
from logreg_app.kit.formats import exact, number, plain, shortened, signed, significant
from logreg_app.lessons.curves.studies import LEAST_C, MOST_C, how_many, term_name
from logreg_app.lessons.curves.table_studies import TableStudies
from logreg_app.lessons.curves.terms import TICKS, scaling_of
from logreg_app.parameters import write_number
from logreg_app.views.wording import in_prose, quoted_classes
from logreg_core.arrays import Floats
from logreg_core.model import sigmoid
from logreg_core.polynomial import expand

if TYPE_CHECKING:
    from logreg_app.lessons.curves import Curves

_LEEWAY = 1.15  # how many times more or less than the intended C will do
_SPLITS = 8


class _Shape(NamedTuple):
    weights: Floats  # of the straight line's terms and one more, and then the bias
    answer: str
    wrong: dict[str, str]
    working: str


class _Aim(NamedTuple):
    seed: int
    start: float  # the C to begin from
    C: float  # one that gives a held-out loss between these two
    low: float
    high: float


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
    p, (negative, positive) = float(sigmoid(z)), quoted_classes(data)
    rules = " and ".join(f"x{'₁₂'[i]} = {scaling_of(study, i)}" for i in used)
    facts = " and ".join(f"{in_prose(data.features[i])} = {exact(raw[i])}" for i in used)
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


def _corners(studies: TableStudies, dice: kit.Dice) -> _Shape:
    both = " and ".join(shortened(name) for name in studies.scenario.data.features)
    shapes = {  # the weights of x1, x2 and their product, and the bias
        "both high, or both low": (0, 0, 1, 0),
        "one high and the other low": (0, 0, -1, 0),
        "both high, only": (1, 1, 1, -1),
        "both low, only": (-1, -1, 1, -1),
    }
    kind = dice.pick([*shapes])
    weights = dice.whole(3, 25) * np.array(shapes[kind], np.float64)
    corners = expand(np.array([[1.0, 1], [-1, -1], [1, -1]]), [(1, 0), (0, 1), (1, 1)])
    high, low, mixed = map(plain, corners @ weights[:-1] + weights[-1])
    options = {f"In the corners where {both} are {each}": each == kind for each in shapes}
    hint = "Work out z in each corner, where x₁ and x₂ are 1 or −1."
    return _Shape(
        weights,
        next(words for words, right in options.items() if right),
        {words: hint for words, right in options.items() if not right},
        f"z is {high} where both are 1, {low} where both are −1, and {mixed} where they differ.",
    )


def _stripe(studies: TableStudies, axis: int, dice: kit.Dice) -> _Shape:
    study, name = studies.study("most", 0), shortened(studies.scenario.data.features[axis])
    edge, w = dice.number(0.2, 0.8, 0.1), dice.sign() * dice.whole(5, 25)
    middle, reach, b = float(study.middle[axis]), float(study.reach[axis]), round(-w * edge**2, 2)
    places = 2 - math.floor(math.log10(reach))
    low, high = (exact(round(middle + side * edge * reach, places)) for side in (-1, 1))
    inside, outside = f"between {low} and {high}", f"below {low} or above {high}"
    one_sided = "Two minuses make a plus, so try the other end as well."
    wrong = {
        inside if w > 0 else outside: "That is where z is below 0. Mind the weight’s sign.",
        f"above {high}, only": one_sided,
        f"below {low}, only": one_sided,
    }
    return _Shape(
        np.array([*[0] * len(study.middle), w, b]),
        f"Where {name} is {outside if w > 0 else inside}",
        {f"Where {name} is {place}": hint for place, hint in wrong.items()},
        f"z is {plain(b)} in the middle, and passes 0 where x{'₁₂'[axis]} is {edge} or −{edge}.",
    )


def shape(studies: TableStudies, dice: kit.Dice) -> kit.Predict:
    tick = dice.pick([name for name, each in TICKS.items() if each in studies.terms])
    added, study = TICKS[tick], studies.study("most", 0)
    found = _stripe(studies, added.index(2), dice) if 2 in added else _corners(studies, dice)
    names = [*map(term_name, (*studies.up_to(1), added)), ""]
    parts = (
        f"{'−' if w < 0 else '+'} {plain(abs(w))} {name}"
        for w, name in zip(found.weights.tolist(), names, strict=True)
        if w
    )
    written = re.sub(r"^\+ |(?<=^−) ", "", " ".join(parts).strip())
    rules = " and ".join(f"x{'₁₂'[i]} = {scaling_of(study, i)}" for i in (0, 1) if added[i])
    return kit.Predict(
        f"Suppose that z = {written}, where {rules}. "
        f"Where will the model say {quoted_classes(study.held)[1]}, with z above 0?",
        answer=found.answer,
        wrong=found.wrong,
        shuffle=dice,
        working=found.working,
        setup="restore",
        proof=f"terms={tick}&weights={'_'.join(map(write_number, found.weights))}",
    )


def _aim(studies: TableStudies, dice: kit.Dice) -> _Aim:
    """On some splits C makes almost no difference, so it looks for one where it does."""
    tried = []
    for _ in range(_SPLITS):
        seed, C = dice.whole(1, 999), significant(10 ** dice.number(-1.3, 3.5, 0.05), 2)
        others = C / _LEEWAY, C, C * _LEEWAY, MOST_C, LEAST_C, C / 2, C * 2
        losses = np.round([studies.fit("few", studies.terms, c, seed)[1].loss for c in others], 3)
        low, high = float(losses[:3].min()), float(losses[:3].max())
        misses = (losses[3:] < low - 0.001) | (losses[3:] > high + 0.001)
        tried.append((misses.sum(), _Aim(seed, MOST_C if misses[0] else LEAST_C, C, low, high)))
        if misses.all():
            break
    aim = max(tried, key=lambda each: each[0])[1]
    return aim._replace(high=max(aim.high, aim.low + 0.001))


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
        f"held-out loss to between {low:.3f} and {high:.3f}, and watch the boundary.",
        check=check,
        working=f"C = {plain(C)} does it. A smaller C means smaller weights, which make the model "
        "less sure, both where it is wrong and where it is right.",
        setup=f"restore&data=few&seed={seed}&degree={studies.highest}&C={write_number(start)}",
        solution=f"C={C:g}",
    )
