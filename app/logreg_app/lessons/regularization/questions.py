"""Working out a penalty, foreseeing what C does, and picking features with L1."""

from typing import TYPE_CHECKING

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.lessons.regularization.fits import POWERS, halves, path_of
from logreg_app.plurals import counted
from logreg_core.penalty import Penalty
from logreg_core.solver import solve

if TYPE_CHECKING:
    from logreg_app.lessons.regularization import Regularization

_MOVES = {
    (False, False): "Both losses fall",
    (True, True): "Both losses rise",
    (False, True): "Training loss falls, and held-out loss rises",
    (True, False): "Training loss rises, and held-out loss falls",
}


def charge(dice: kit.Dice) -> kit.Calculate:
    w = np.array([dice.number(1.1, 3, 0.1), -dice.number(0.2, 2, 0.1)])
    b, C = -dice.whole(2, 6), dice.pick((0.1, 0.2, 0.25, 2, 4))
    answer, squares = Penalty("l2", C).charge(w, 1), float(w @ w)
    w1, w2, bias, total = map(formats.plain, (*w, b, squares))
    return kit.Calculate(
        f"A model has the weights {w1} and {w2}, and a bias of {bias}. What is its L2 penalty at "
        f"C = {C}? Give two decimals.",
        answer=answer,
        working=f"The squares add up to {w1}² + ({w2})² = {total}. The bias goes free. "
        f"Then {total} / (2 × {C}) = {formats.plain(answer)}.",
        hint="Square each weight, add the squares, and divide by 2C.",
        slips=[
            ((squares + b**2) / (2 * C), "You charged for the bias. Only the weights pay."),
            (squares / C, "Divide by 2C, not by C alone."),
            (squares * C / 2, "C divides: a smaller C must give a larger penalty."),
            ((w[0] ** 2 - w[1] ** 2) / (2 * C), "The square of a negative weight is positive."),
            (Penalty("l1", C).charge(w, 1), "That adds up the sizes. L2 adds up the squares."),
            (squares, "That is the sum of the squares. Now divide it by 2C."),
        ],
    )


def both_losses(dice: kit.Dice) -> kit.Predict:
    # Places on the path, with both ends on one side of the best C, so that it can be reasoned out.
    too_strong = dice.pick((True, False))
    places = dice.shuffled(
        dice.pick([(0, 3), (0, 6)] if too_strong else [(9, 12), (9, 15), (9, 18)])
    )
    path, (before, after) = path_of("noisy", 0, "l2"), places
    start, end = (formats.plain(10 ** POWERS[place]) for place in places)
    best = formats.digits(10 ** POWERS[path.held_out_loss.argmin()], 1)
    rises = [bool(loss[after] > loss[before]) for loss in path[1:]]
    training, held = (
        f"from {formats.number(loss[before], 3)} to {formats.number(loss[after], 3)}"
        for loss in path[1:]
    )
    freedom = "weaker, so the model fits its training logins more closely"
    if after < before:
        freedom = "stronger, so the model cannot fit its training logins as closely"
    way = "toward" if (after > before) == too_strong else "away from"
    return kit.Predict(
        f"On the small and noisy data, with L2, C goes from {start} to {end}. What happens?",
        answer=_MOVES[rises[0], rises[1]],
        wrong={
            words: f"The penalty gets {freedom}."
            if moves[0] != rises[0]
            else f"You have the training loss. Held-out loss is lowest near C = {best}: "
            "is C moving toward that, or away?"
            for moves, words in _MOVES.items()
            if list(moves) != rises
        },
        working=f"The penalty gets {freedom}: training loss goes {training}. "
        f"C moves {way} its best value, near {best}, so held-out loss goes {held}.",
        setup=f"restore&C={start}",
        proof=f"C={end}",
    )


def keep_features(lesson: "Regularization", dice: kit.Dice) -> kit.Reach:
    w = np.zeros(1)
    while not (w[0] > 0.2 and 2 <= np.count_nonzero(w) <= 8):
        seed, C = dice.whole(1, 12), formats.significant(10 ** dice.number(-1.2, 0.3, 0.05), 3)
        data = halves("noisy", seed)[0].data
        w = solve(data.X, data.y, Penalty("l1", C)).w
    wanted, low, high = int(np.count_nonzero(w)), round(w[0] - 0.02, 2), round(w[0] + 0.02, 2)

    def check() -> kit.Verdict:
        if (lesson.data, lesson.seed) != ("noisy", seed):
            return kit.Verdict(False, "These are other logins. Press Set it up first.")
        if lesson.choice.penalty != "l1":
            return kit.Verdict(False, "Only one of the penalties sets a weight to exactly 0.")
        if not lesson.run.optimal:
            return kit.Verdict(False, "Training has not finished. Move C to see the best fit.")
        now = lesson.run.now.model.w
        kept = int(np.count_nonzero(now))
        reached = kept == wanted and low <= round(now[0], 2) <= high
        advice = "" if reached else " Lower C." if lesson.choice.C > C else " Raise C."
        standing = f"It keeps {counted(kept, 'feature')}, and w₁ is {formats.number(now[0])}."
        return kit.Verdict(reached, standing + advice)

    return kit.Reach(
        f"On a fresh sample of logins, make the model keep just {wanted} of its {len(w)} features, "
        f"with every other weight at exactly 0, and w₁ between {low:.2f} and {high:.2f}.",
        check=check,
        working=f"L1 at C = {C} keeps {wanted}, with w₁ = {w[0]:.2f}. As C falls, each feature "
        "must do more for the loss to be worth its charge.",
        setup=f"restore&seed={seed}&C=100",
        solution=f"penalty=l1&C={C}",
    )
