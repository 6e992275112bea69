"""Descent's questions."""

import math
from functools import partial

import numpy as np

from logreg_app import kit
from logreg_app.kit import join, symbol
from logreg_app.kit.formats import number, plain, significant
from logreg_app.kit.question import Template
from logreg_app.lessons.descent.one_step import one_step_goal
from logreg_app.lessons.descent.worksheet import bracketed
from logreg_app.training.run import Run
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset
from logreg_core.descent import downhill
from logreg_core.loss import mean_gradient
from logreg_core.rates import losses_after_one_step

SLIDER_RATES = 0.01, 3
_TRIED = np.unique([significant(10**power, 2) for power in np.arange(-1.2, 0.47, 0.02)])  # notches
_MOVES = {1: "It rises", 0: "It stays the same", -1: "It falls"}
_NAMES = symbol("w", 1), symbol("w", 2), symbol("b")


def _setup(model: Model) -> str:
    w1, w2, b = model.flat.tolist()
    return f"sample=all&standardize=0&w1={w1:g}&w2={w2:g}&b={b:g}"


def _off_the_floor(dice: kit.Dice, data: Dataset, least: float, most: float) -> Model:
    """Weights whose mean score is this far from 0, so that they stand on one side of the valley."""
    b, score = (
        dice.number(-6, -2, 0.5),
        dice.sign() * least * (most / least) ** dice.number(0, 1, 0.01),
    )
    share = dice.number(0.2, 0.8, 0.01)
    return Model(((score - b) * np.array([share, 1 - share]) / data.X.mean(axis=0)).round(2), b)


def _gradient(dice: kit.Dice) -> kit.Calculate:
    x = np.array([dice.whole(5, 12), dice.whole(1, 8)], np.float64)
    y, p = np.array([1, 0]), np.array([dice.number(0.1, 0.9, 0.02) for _ in x])
    errors = p - y
    slopes, bias = mean_gradient(x[:, np.newaxis], errors)
    answer, (first, second) = float(slopes[0]), (bracketed(number(e)) for e in errors)
    cases = (
        join([symbol("x", 1), f" = {plain(x[row])} and ", symbol("p"), f" = {number(p[row])}"])
        for row in (0, 1)
    )
    return kit.Calculate(
        join(
            [
                *("Suppose there are just two logins. An attack has ", next(cases)),
                *(". A normal login has ", next(cases), ". What is the gradient for ", _NAMES[0]),
                ", to two decimal places?",
            ]
        ),
        answer=answer,
        working=f"The errors are {number(p[0])} − 1 = {number(errors[0])} and {number(p[1])} − 0 = "
        f"{second}. The mean of error × feature is ({first} × {plain(x[0])} + {second} × "
        f"{plain(x[1])}) ÷ 2 = {number(answer)}.",
        hint="Work out p − y for each login, multiply by its feature, and take the mean.",
        slips=[
            (-answer, "The sign is flipped. The error is p − y, not y − p."),
            (2 * answer, "That is the sum. The gradient is the mean, so divide by 2."),
            (
                float(bias),
                "That is the gradient for b. For a weight, multiply each error by the feature.",
            ),
            (float(x @ p) / 2, "That uses p itself. An attack has y = 1, so its error is p − 1."),
        ],
    )


def _leveled(model: Model, index: int, data: Dataset) -> Model:
    """With that one weight moved to where its own gradient is 0."""
    flat, reach = model.flat.copy(), 32.0
    while reach > 1e-6:
        slope = np.append(*Model(flat[:2], flat[2]).gradient(data.X, data.y))[index]
        flat[index] -= math.copysign(reach := reach / 2, slope)
    return Model(flat[:2], float(flat[2]))


def _which_way(data: Dataset, dice: kit.Dice) -> kit.Predict:
    model, index = _off_the_floor(dice, data, 1, 3), dice.whole(0, 2)
    if dice.whole(0, 2) == 0:
        model = _leveled(model, index, data)
    slope = round(float(np.append(*model.gradient(data.X, data.y))[index]), 3) + 0.0
    old, way = round(float(model.flat[index]), 3), -int(np.sign(slope))
    hints = dict.fromkeys(_MOVES, "A step changes it by rate × gradient. How much is that here?")
    if way:
        hints[-way] = "The gradient points that way, which is uphill. A step subtracts it."
        hints[0] = "Only a gradient of 0 leaves a weight where it is."
    rule = "A step goes against the gradient" if way else "The ground is level for this one"
    return kit.Predict(
        join(
            [
                *("Say that ", _NAMES[index], f" is {plain(old)}, and its gradient is "),
                f"{number(slope, 3)}. What does one step do to it?",
            ]
        ),
        answer=_MOVES[way],
        wrong={_MOVES[other]: hint for other, hint in hints.items() if other != way},
        working=f"{rule}. At rate 0.1, {plain(old)} − 0.1 × "
        f"{bracketed(number(slope, 3))} = {number(downhill(old, slope, 0.1), 3)}.",
        setup=f"{_setup(model)}&rate=0.1",
        proof="step",
    )


def _new_weight(data: Dataset, dice: kit.Dice) -> kit.Calculate:
    model, index = _off_the_floor(dice, data, 1, 4), dice.whole(0, 1)
    rate, old = dice.pick((0.05, 0.1, 0.2, 0.3)), float(model.w[index])
    slope = round(float(model.gradient(data.X, data.y)[0][index]), 3)
    answer = downhill(old, slope, rate)
    return kit.Calculate(
        join(
            [
                *("Now ", _NAMES[index], f" is {plain(old)}, its gradient is {number(slope, 3)}, "),
                f"and the learning rate is {rate}. ",
                "What is the weight after one step, to three decimal places?",
            ]
        ),
        answer=answer,
        working=f"{plain(old)} − {rate} × {bracketed(number(slope, 3))} = {number(answer, 3)}.",
        hint="The rule is new = old − rate × gradient. Multiply first, then subtract.",
        slips=[
            (old + rate * slope, "That goes uphill. Subtract rate × gradient, and mind its sign."),
            (old - slope, "That is the whole gradient. Multiply it by the learning rate first."),
            (-rate * slope, "That is the change. Add it to the old weight."),
            ((old - rate) * slope, "Multiply the rate by the gradient first, and then subtract."),
        ],
        within=0.001,
        setup=f"{_setup(model)}&rate={rate}",
    )


def _best_rate(run: Run, data: Dataset, dice: kit.Dice) -> kit.Reach:
    start = _off_the_floor(dice, data, 2.2, 26)
    losses = losses_after_one_step(data, start, _TRIED)
    place = int(losses.argmin())
    # Just wide enough to hold two of the slider's notches.
    rate, goal = _TRIED[place], math.ceil(1000 * np.sort(losses)[1]) / 1000
    return one_step_goal(run, data, start, rate, losses[place], goal, _setup(start))


def templates(run: Run, data: Dataset) -> dict[str, Template]:
    return {
        "gradient": _gradient,
        "which-way": partial(_which_way, data),
        "new-weight": partial(_new_weight, data),
        "best-rate": partial(_best_rate, run, data),
    }
