"""Questions on scores and softmax."""

from collections.abc import Iterable

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.lessons.softmax.by_hand import NAMES, ByHand, power_text
from logreg_app.scenarios.malware import FAMILIES
from logreg_core.model import logit, score, sigmoid
from logreg_core.odds import odds
from logreg_core.softmax import softmax

_MOVES = {1: "It rises", 0: "It stays the same", -1: "It falls"}
_NEAR = 0.015  # over half a notch of a score's slider, where the probability moves fastest


def _listed(values: Iterable[float]) -> str:
    return ", ".join(map(formats.plain, values))


def _events(scores: Iterable[float]) -> str:
    return "&".join(f"{name}={z:g}" for name, z in zip(NAMES, scores, strict=True))


def one_score(dice: kit.Dice) -> kit.Calculate:
    w = np.array([dice.number(0.2, 1.5, 0.1), -dice.number(0.2, 1.5, 0.1)])
    x = np.array([dice.whole(2, 9), dice.whole(2, 9)])
    b = dice.sign() * dice.number(0.5, 4, 0.1)
    z = float(score(x, w, b))
    return kit.Calculate(
        f"Suppose that a sixth family has a file weight of {formats.plain(w[0])}, a network weight "
        f"of {formats.plain(w[1])} and a bias of {formats.plain(b)}. What score does it give a "
        f"program with file activity {x[0]} and network activity {x[1]}? Give 1 decimal.",
        answer=z,
        working=f"{formats.plain(w[0])} × {x[0]} {formats.signed(w[1], 1)} × {x[1]} "
        f"{formats.signed(b, 1)} = {formats.number(z, 1)}.",
        hint="Multiply each activity by its weight, add the two, and add the bias.",
        slips=[
            (z - b, "The bias is missing. Each family has one of its own."),
            (
                float(score(x, np.abs(w), b)),
                "The network weight is negative, so subtract its term.",
            ),
            (float(score(x[::-1], w, b)), "The two weights have changed places."),
        ],
        within=0.04,
    )


def probability(dice: kit.Dice) -> kit.Calculate:
    z = np.array(dice.shuffled(range(2, 31))[:3]) / 10
    powers, p = odds(z), float(softmax(z)[0])
    raised, total = list(map(power_text, powers)), power_text(powers.sum())
    return kit.Calculate(
        f"A model with three classes gives the scores {_listed(z)}. What probability does the "
        "first class get, to 3 decimals?",
        answer=p,
        working=f"Raising e to each score gives {' + '.join(raised)} ≈ {total}, and {raised[0]} ÷ "
        f"{total} ≈ {formats.chance(p)}.",
        hint="Raise e to each score, add the three results, and divide the first by that total.",
        slips=[
            (z[0] / z.sum(), "That divides the scores themselves. Raise e to each one first."),
            (float(sigmoid(z[0])), "That is the sigmoid of one score. Softmax needs all three."),
            (powers[0], "That is e to the first score. Now divide it by the total."),
            (powers[0] / powers[1:].sum(), "The total includes the first class too."),
            (float(softmax(-z)[0]), "Unlike the sigmoid, softmax has no minus sign."),
        ],
        within=0.002,
    )


def rivals(dice: kit.Dice) -> kit.Predict:
    before = np.array([dice.number(-2, 2, 0.5) for _ in NAMES])
    watched, other = dice.shuffled(range(len(NAMES)))[:2]
    amount, to_all = dice.sign() * dice.whole(1, 3), dice.whole(0, 2) == 0
    after = before + amount * (to_all | (np.arange(len(NAMES)) == other))
    first, last = (float(softmax(z)[watched]) for z in (before, after))
    moved = int(np.sign(round(last - first, 9)))
    whose = "Every score" if to_all else f"The {FAMILIES[other]} score alone"
    hints = {
        1: "It would need to gain on the other scores. Does it?",
        0: "Its own power of e is the same, but the total that it is divided by is not.",
        -1: "It would need to lose ground to the other scores. Does it?",
    }
    why = (
        "Every power of e, and so the total, is multiplied by the same number"
        if to_all
        else f"Its own power of e stays, while the total {'grows' if amount > 0 else 'shrinks'}"
    )
    return kit.Predict(
        f"The scores are {_listed(before)}. {whose} goes {'up' if amount > 0 else 'down'} by "
        f"{abs(amount)}. What happens to the probability of {FAMILIES[watched]}?",
        answer=_MOVES[moved],
        wrong={_MOVES[way]: hint for way, hint in hints.items() if way != moved},
        working=f"{why}: {formats.chance(first)} before, and {formats.chance(last)} after.",
        setup=_events(before),
        proof=_events(after),
    )


def aim(by_hand: ByHand, dice: kit.Dice) -> kit.Reach:
    start, goal = np.array([dice.number(-2, 1, 0.5) for _ in NAMES]), dice.whole(10, 90) / 100
    start[1] = -5
    others = float(odds(np.delete(start, 1)).sum())
    needed = round(float(logit(goal) + np.log(others)), 2)

    def check() -> kit.Verdict:
        now = float(softmax(by_hand.scores)[1])
        if abs(now - goal) <= _NEAR:
            return kit.Verdict(True, "")
        way = "Raise" if now < goal else "Lower"
        return kit.Verdict(False, f"Worm has {formats.chance(now)}. {way} its score.")

    return kit.Reach(
        f"Move the worm score until its probability is {goal:.2f}, give or take {_NEAR}.",
        check=check,
        working=f"As it was set up, the other four powers add up to {power_text(others)}. A score "
        f"of {formats.number(needed)} has a power of {power_text(float(odds(needed)))}, which is "
        f"{goal:.0%} of the new total.",
        solution=f"z2={needed}",
        setup=_events(start),
    )
