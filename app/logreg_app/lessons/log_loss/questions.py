"""Log loss's questions."""

import math
from functools import partial

from logreg_app import kit
from logreg_app.kit.formats import number, plain
from logreg_app.kit.question import Template
from logreg_app.lessons.log_loss.curves import Curves, charges

_TRUTHS = "normal", "an attack"
_FALLS, _RISES, _SOARS = "It falls", "It rises, to less than double", "It more than doubles"
_NEAR_ENOUGH = 0.01
_LOG_10 = "That is the logarithm to base 10. Use the natural logarithm: the ln key, not log."
_LOG_2 = "That is the logarithm to base 2. Use the natural logarithm, ln."
_SIGN = "A loss is never negative. The logarithm is, and the minus sign in front turns it around."


def _flipped(p: float, y: int) -> float:
    """From the probability of an attack to that of the truth, or back."""
    return p if y else round(1 - p, 12)


def _loss(for_truth: float) -> float:
    return charges(for_truth, 1).log_loss


def _worked(for_truth: float) -> str:
    return f"−ln({plain(for_truth)}) = {number(_loss(for_truth), 3)}"


def _change(dice: kit.Dice) -> kit.Predict:
    y, was = dice.whole(0, 1), dice.number(0.4, 0.7, 0.05)
    # The loss doubles when the truth's probability is squared. No choice comes near that.
    now = round(dice.pick((was + 0.2, was**1.4, was**3.5)), 2)
    ratio = _loss(now) / _loss(was)
    answer = _FALLS if ratio < 1 else _RISES if ratio < 2 else _SOARS
    shift = f"The probability given to the truth goes from {plain(was)} to {plain(now)}."
    hints = {
        _FALLS: f"{shift} Less for the truth always costs more.",
        _RISES: f"{shift} See how steep the curve is between them.",
        _SOARS: f"{shift} Compare the curve’s heights there.",
    }
    if answer == _FALLS:
        hints = dict.fromkeys(hints, f"{shift} More for the truth always costs less.")
    before, after = _flipped(was, y), _flipped(now, y)
    return kit.Predict(
        f"A login is really {_TRUTHS[y]}. The model’s probability of an attack moves from "
        f"{plain(before)} to {plain(after)}. What happens to the loss?",
        answer=answer,
        wrong={option: hint for option, hint in hints.items() if option != answer},
        working=f"{shift} So the loss goes from {_worked(was)} to {_worked(now)}.",
        setup=f"y={y}&p={before}",
        proof=f"p={after}",
    )


def _one_login(dice: kit.Dice) -> kit.Calculate:
    y, left = dice.pick((0, 0, 1)), dice.pick([*range(2, 45), *range(56, 86)]) / 100
    p, loss = _flipped(left, y), _loss(left)
    use = "p itself" if y else "1 − p"
    return kit.Calculate(
        f"The model gives a login a probability of {plain(p)} of being an attack. It turns out to "
        f"be {_TRUTHS[y]}. What is its log loss, to two decimal places?",
        answer=loss,
        working=f"The probability given to the truth is {use}, {plain(left)}, and {_worked(left)}.",
        hint="Find the probability that was given to the truth, and take −ln of it.",
        slips=[
            (
                charges(p, 1 - y).log_loss,
                f"That is the other class’s loss. Here y = {y}: use {use}.",
            ),
            (loss / math.log(10), _LOG_10),
            (-loss, _SIGN),
            (loss / math.log(2), _LOG_2),
            (1 - left, "That is how far p is from the truth. Log loss takes a logarithm."),
        ],
    )


def _not_a_shrug(dice: kit.Dice) -> float:
    return round(0.5 + dice.sign() * dice.number(0.1, 0.45, 0.05), 2)


def _mean(dice: kit.Dice) -> kit.Calculate:
    attack, normal = dice.number(0.05, 0.95, 0.05), _not_a_shrug(dice)
    left = _flipped(normal, 0)
    loss = (_loss(attack) + _loss(left)) / 2
    return kit.Calculate(
        f"There are two logins. An attack was given p = {plain(attack)}, and a normal login was "
        f"given p = {plain(normal)}. What is the log loss of the pair, to two decimal places?",
        answer=loss,
        working=f"The attack costs {_worked(attack)}. The normal login costs {_worked(left)}. "
        f"Their mean is {number(loss, 3)}.",
        hint="Work out each login’s loss, with 1 − p for the normal one. Then take their mean.",
        slips=[
            (2 * loss, "That is the sum. Log loss is the mean, so divide by 2."),
            ((_loss(attack) + _loss(normal)) / 2, "For the normal login, use 1 − p in place of p."),
            (loss / math.log(10), _LOG_10),
            (-loss, _SIGN),
            (_loss((attack + left) / 2), "Take each logarithm first, and the mean after that."),
        ],
    )


def _price(curves: Curves, dice: kit.Dice) -> kit.Reach:
    y, left = dice.whole(0, 1), dice.number(0.02, 0.45, 0.01)
    goal, p = round(_loss(left), 2), _flipped(left, y)

    def check() -> kit.Verdict:
        if curves.y != y:
            return kit.Verdict(False, f"This login is {_TRUTHS[y]}, so set the truth to y = {y}.")
        loss = charges(curves.p, y).log_loss
        standing = f"The loss is {number(loss, 3)}."
        if abs(loss - goal) <= _NEAR_ENOUGH:
            return kit.Verdict(True, standing)
        way = "Raise" if (loss > goal) == bool(y) else "Lower"
        return kit.Verdict(False, f"{standing} {way} p.")

    return kit.Reach(
        f"A login that was really {_TRUTHS[y]} cost the model {number(goal)}. What had the model "
        f"said? Set the truth and p to give that loss, within {_NEAR_ENOUGH}.",
        check=check,
        working=f"At p = {plain(p)} the truth was given {plain(left)}, and {_worked(left)}.",
        setup=f"y={y}&p=0.5",
        solution=f"p={p}",
    )


def templates(curves: Curves) -> dict[str, Template]:
    return {
        "change": _change,
        "one-login": _one_login,
        "price": partial(_price, curves),
        "mean": _mean,
    }
