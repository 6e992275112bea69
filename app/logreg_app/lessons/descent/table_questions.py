"""Descent's questions on a table, with numbers of the size that its columns call for."""

import math
from functools import partial

import numpy as np

from logreg_app import kit
from logreg_app.kit.formats import number, plain, significant
from logreg_app.lessons.descent.one_step import one_step_goal
from logreg_app.lessons.descent.plan import Plan
from logreg_app.lessons.descent.tuning import round_rates, slider_rates
from logreg_app.lessons.descent.worksheet import as_read, bracketed, slope_text, weight_text
from logreg_app.parameters import write_number
from logreg_app.plurals import counted
from logreg_app.training.run import Run, true_gradient
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.wording import in_prose, quoted_classes
from logreg_core.classifier import Model
from logreg_core.descent import downhill
from logreg_core.loss import mean_gradient
from logreg_core.rates import losses_after_one_step, steepest

_NOTCH = 0.02  # of the rate's slider, in tenfolds


def _setup(model: Model) -> str:
    names = [*("w1", "w2")[: len(model.w)], "b"]
    values = (f"{name}={write_number(v)}" for name, v in zip(names, model.flat, strict=True))
    return "&".join(["sample=all", "standardize=0", *values])


def _named(plan: Plan, index: int) -> str:
    features = plan.everything.data.features
    if index == len(features):
        return "b, the bias,"
    return f"w{'₁₂'[index]}, the weight of {in_prose(features[index])},"


def _up_the_side(plan: Plan, score: float) -> Model:
    """The opening weights, moved straight across the valley by this much in a typical score."""
    moved = (plan.start.flat + score * steepest(plan.everything.data)).tolist()
    return plan.start.with_flat(list(map(as_read, map(weight_text, moved, plan.powers))))


def _one_weight(plan: Plan, dice: kit.Dice) -> tuple[Model, int, float, float]:
    """A start, the weight that a step from there moves most, its value and its gradient."""
    model = _up_the_side(plan, dice.sign() * dice.number(1.5, 6, 0.01))
    slopes = np.append(*true_gradient(plan.everything.data, model))
    index = int(np.abs(slopes * plan.sizes).argmax())
    slope = as_read(slope_text(slopes[index], plan.powers[index]))
    return model, index, float(model.flat[index]), slope


def _gradient(plan: Plan, dice: kit.Dice) -> kit.Calculate:
    data, index = plan.everything.data, dice.whole(0, len(plan.start.w) - 1)
    column, power = data.X[:, index], plan.powers[index]
    # A row whose feature is 0 has no pull on the weight, and so nothing to work out.
    usable = [(data.y == label) & (np.abs(column) > plan.sizes[index] / 4) for label in (1, 0)]
    pools = (column[rows] if rows.any() else column[[np.abs(column).argmax()]] for rows in usable)
    x = np.array([significant(dice.pick(pool.tolist()), 4) for pool in pools])
    p = np.array([dice.number(0.05, 0.95, 0.01) for _ in x])
    errors, places = p - [1, 0], max(2 - power, 0) + (plan.sizes[index] < 3 * 10.0**power)
    [answer], bias = mean_gradient(x[:, np.newaxis], errors)
    negative, positive = quoted_classes(data)
    name, (first, second) = in_prose(data.features[index]), map(plain, x)
    terms = (
        f"{bracketed(number(e))} × {bracketed(plain(v))}" for e, v in zip(errors, x, strict=True)
    )
    return kit.Calculate(
        f"Suppose there are just two rows. One is {positive}, with {name} = {first} and "
        f"p = {number(p[0])}. The other is {negative}, with {name} = {second} and "
        f"p = {number(p[1])}. What is the gradient for w{'₁₂'[index]}, {_precisely(places)}?",
        answer=float(answer),
        within=max(10.0**-places, 10.0 ** (power - 3)),
        working=f"The errors are {number(p[0])} − 1 = {number(errors[0])} and {number(p[1])} − 0 = "
        f"{number(errors[1])}. The mean of error × feature is ({' + '.join(terms)}) ÷ 2 = "
        f"{plain(answer)}.",
        hint=f"Work out p − y for each row, multiply by its {name}, and take the mean.",
        slips=[
            (-answer, "The sign is flipped. The error is p − y, not y − p."),
            (2 * answer, "That is the sum. The gradient is the mean, so divide by 2."),
            (float(bias), f"That is the gradient for b. Multiply each error by {name} first."),
            (float(x @ p) / 2, f"That uses p itself. {positive} has y = 1, so its error is p − 1."),
        ],
    )


def _precisely(places: int) -> str:
    return f"to {counted(places, 'decimal place')}" if places else "to a whole number"


def _which_way(plan: Plan, dice: kit.Dice) -> kit.Predict:
    model, index, old, slope = _one_weight(plan, dice)
    rate, power = plan.rates[False], plan.powers[index]
    was, by = weight_text(old, power), slope_text(slope, power)
    down, up = f"It falls below {was}", f"It rises above {was}"
    return kit.Predict(
        f"Say that {_named(plan, index)} is {was}, and its gradient is {by}. "
        "What does one step do to it?",
        answer=down if slope > 0 else up,
        wrong={
            up
            if slope > 0
            else down: "That is uphill, as the gradient points. A step subtracts it.",
            f"It stays at {was}": "Only a gradient of 0 leaves a weight where it is.",
        },
        shuffle=dice,
        working=f"A step goes against the gradient: {was} − {plain(rate)} × {bracketed(by)} = "
        f"{weight_text(downhill(old, slope, rate), power)}.",
        setup=f"{_setup(model)}&rate={write_number(rate)}",
        proof="step",
    )


def _new_weight(plan: Plan, dice: kit.Dice) -> kit.Calculate:
    model, index, old, slope = _one_weight(plan, dice)
    power, usual = plan.powers[index], plan.rates[False]
    rate, places = dice.pick(round_rates(usual / 2, 3.5 * usual)), 3 + max(power, 0)
    was, by, new = weight_text(old, power), slope_text(slope, power), downhill(old, slope, rate)
    return kit.Calculate(
        f"Now {_named(plan, index)} is {was}. Its gradient is {by}, and the learning rate is "
        f"{plain(rate)}. What is it after one step, {_precisely(places)}?",
        answer=new,
        within=10.0**-places,
        working=f"{was} − {plain(rate)} × {bracketed(by)} = {number(new, places)}.",
        hint="Multiply the rate by the gradient, and subtract that from the old value.",
        slips=[
            (downhill(old, -slope, rate), "That goes uphill. Subtract, and mind the signs."),
            (downhill(old, slope, 1), "You left out the learning rate."),
            (new - old, "That is only the change. Add it to the old value."),
        ],
        setup=f"{_setup(model)}&rate={write_number(rate)}",
    )


def _best_rate(run: Run, plan: Plan, dice: kit.Dice) -> kit.Reach:
    data, far = plan.everything.data, 1.5 * 16 ** dice.number(0, 1, 0.002)
    sides = (_up_the_side(plan, sign * far) for sign in (1, -1))
    start = max(sides, key=lambda model: Snapshot(data, model).loss)
    low, high = map(math.log10, slider_rates(plan.rates[False]))
    notches = 10 ** np.arange(low, high, _NOTCH)
    losses = losses_after_one_step(data, start, notches)
    # The third lowest, so that the slider can land on it, however its numbers are rounded.
    goal = math.ceil(1000 * np.sort(losses)[2]) / 1000
    rate = significant(notches[losses.argmin()], 3)
    return one_step_goal(run, data, start, rate, float(losses.min()), goal, _setup(start))


def templates(run: Run, plan: Plan) -> dict[str, kit.Template]:
    return {
        "gradient": partial(_gradient, plan),
        "which-way": partial(_which_way, plan),
        "new-weight": partial(_new_weight, plan),
        "best-rate": partial(_best_rate, run, plan),
    }
