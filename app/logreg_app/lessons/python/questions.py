"""The Python lesson's questions."""

from collections.abc import Callable
from functools import cache
from itertools import product

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats, join, tag
from logreg_app.lessons.python.program import DEFAULT, Split
from logreg_app.scenarios.logins import Logins
from logreg_core.classifier import Model
from logreg_core.model import sigmoid
from logreg_core.solver import solve

_NEAR_P = 0.01


@cache
def _opening_grid() -> tuple[Model, list[tuple[int, float, float]]]:
    """The model that the lesson opens on, and its p at each place where the star can stand."""
    train = Split(Logins().scenario).train.data
    model = solve(train.X, train.y, DEFAULT).model
    places = [(failed, tenths / 10) for failed in range(13) for tenths in range(101)]
    chances = sigmoid(model.scores(np.array(places))).tolist()
    return model, [(*place, p) for place, p in zip(places, chances, strict=True) if 0.1 < p < 0.9]


def _with_code(text: str) -> object:
    """What is between backticks is code."""
    return join(tag("code", piece) if i % 2 else piece for i, piece in enumerate(text.split("`")))


def call(dice: kit.Dice) -> kit.Predict:
    model, places = _opening_grid()
    clear = [place for place in places if abs(place[2] - 0.5) > 0.2]
    logins = [dice.pick(clear) for _ in range(2)][: dice.pick((2, 2, 1))]
    w1, w2, b = model.flat.round(2).tolist()
    rows = ", ".join(f"[{failed}, {risk:g}]" for failed, risk, _ in logins)
    answer = str(np.array([int(p > 0.5) for *_, p in logins]))
    calls = (str(np.array(each)) for each in product((0, 1), repeat=len(logins)))
    hint = "Work out each login’s score. Its call is 1 when that is above 0."
    chances = "Two probabilities" if logins[1:] else "A probability"
    failed, risk, _ = logins[0]
    return kit.Predict(
        _with_code(
            f"`model.predict` makes the call: 1 for an attack. With weights {w1} and {w2} and a "
            f"bias of {formats.plain(b)}, what does `model.predict([{rows}])` return?"
        ),
        answer=answer,
        wrong={each: hint for each in calls if each != answer}
        | {chances: "Those come from predict_proba. predict returns a class for each login."},
        working=" Next, ".join(
            f"z = {w1} × {x1} + {w2} × {x2:g} {formats.signed(b)} = "
            f"{formats.number(w1 * x1 + w2 * x2 + b)}, "
            f"so p is {'above' if p > 0.5 else 'below'} 0.5."
            for x1, x2, p in logins
        ),
        proof=f"restore&line=predict&failed={failed}&risk={risk}",
    )


def column(dice: kit.Dice) -> kit.Calculate:
    w1, w2 = dice.number(0.2, 0.9, 0.1), dice.number(0.2, 0.9, 0.1)
    failed, risk, wanted = dice.whole(2, 9), dice.whole(2, 9), dice.whole(0, 1)
    z = dice.sign() * dice.number(0.2, 2.2, 0.1)
    b = round(z - w1 * failed - w2 * risk, 1) + 0.0
    p = float(sigmoid(z))
    columns, unbiased = (1 - p, p), float(sigmoid(z - b))
    return kit.Calculate(
        _with_code(
            f"Another model has `coef_` `[[{w1}, {w2}]]` and `intercept_` `[{b}]`. What is "
            f"`predict_proba([[{failed}, {risk}]])[0, {wanted}]`? Give two decimals."
        ),
        answer=columns[wanted],
        working=f"z = {w1} × {failed} + {w2} × {risk} {formats.signed(b, 1)} = {formats.plain(z)}, "
        f"so column 1 holds p = {p:.3f} and column 0 holds 1 − p = {1 - p:.3f}.",
        hint="coef_ holds the weights and intercept_ the bias. Find z, and then its sigmoid.",
        slips=[
            (columns[1 - wanted], "That is the other column: 0 is normal, and 1 is an attack."),
            (z, "That is the score z. Put it through the sigmoid."),
            (unbiased if wanted else 1 - unbiased, "You left out intercept_, the bias."),
        ],
    )


def find(on_screen: Callable[[], tuple[Model | None, int, float]], dice: kit.Dice) -> kit.Reach:
    # Not in the column where the star begins.
    failed, risk, p = dice.pick([place for place in _opening_grid()[1] if place[0] != 4])
    target = round(p, 2)

    def check() -> kit.Verdict:
        model, *star = on_screen()
        if model is None or star[0] != failed:
            return kit.Verdict(False, f"Set it up, then give the star {failed} for failed logins.")
        now = float(sigmoid(model.scores(np.array(star))))
        if abs(now - target) > _NEAR_P:
            way = "Raise" if (now < target) == (model.w[1] > 0) else "Lower"
            return kit.Verdict(False, f"p_new {formats.equals_chance(now)}. {way} the risk.")
        return kit.Verdict(True, "")

    return kit.Reach(
        _with_code(
            f"Move the star to a login whose failed count is {failed} and whose `p_new` is "
            f"{target:.2f}, to within {_NEAR_P}."
        ),
        check=check,
        working=f"At a risk of {risk:g}, p_new is {p:.3f}.",
        setup="restore&line=predict",
        solution=f"failed={failed}&risk={risk}",
    )


def scored(dice: kit.Dice) -> kit.Calculate:
    held = 5 * dice.whole(8, 40)
    wrong = dice.whole(held // 20 + 1, 2 * held // 5)
    rows, right = 4 * held, held - wrong
    return kit.Calculate(
        _with_code(
            f"The same four lines run on {rows} logins, and the model gets {wrong} of the test "
            "logins wrong. What is `accuracy`? Give two decimals."
        ),
        answer=right / held,
        working=f"A quarter of {rows} is {held} test logins, and {right} / {held} = "
        f"{right / held:.3f}.",
        hint="First find how many logins were set aside: a quarter of them.",
        slips=[
            (1 - wrong / rows, "Only the test logins are scored, and they are a quarter of all."),
            (wrong / held, "That is the share that it got wrong."),
            (1 - wrong / (rows - held), "Three quarters are for training; the test is the rest."),
        ],
    )
