"""Questions on the standard errors and the calibration of a visitor's table."""

import math

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.lessons.confidence.probability_scene import ProbabilityScene
from logreg_app.lessons.confidence.resamples import Resamples
from logreg_app.lessons.confidence.samples import Estimate
from logreg_app.views.wording import amount, quoted_classes
from logreg_core.odds import odds

_LEVELS = {80: 1.28, 90: 1.645, 95: 1.96, 98: 2.33, 99: 2.58}  # percent, and standard errors
_NEAR_ENOUGH = 0.005  # of the accuracy that the model expects
_TRIES = 8
_CLEAR = 0.01  # a p-value so small that most resamples are significant too
_WILDEST = 9  # in log-odds: past it, an odds ratio is too large or too small to be worth asking for


def _as_quoted(scene: Resamples, feature: int) -> Estimate:
    return Estimate(*(formats.significant(each, 3) for each in scene.table.own(feature)))


def more_data(scene: Resamples, dice: kit.Dice) -> kit.Calculate:
    feature, times = dice.whole(0, scene.die - 1), dice.whole(2, 30)
    error, root = _as_quoted(scene, feature).error, math.sqrt(times)
    return kit.Calculate(
        f"With {amount(scene.table.cases)} {scene.noun}s, the weight of {scene.names[feature]} has "
        f"a standard error of {formats.plain(error)}. About what would it be with {times} times as "
        "many? Give 3 significant digits.",
        answer=error / root,
        within=0.006 * error / root,
        working=f"It shrinks with the square root: {formats.plain(error)} ÷ √{times} = "
        f"{formats.digits(error / root, 3)}.",
        hint="The standard error shrinks with the square root of the size.",
        slips=[
            (error / times, "The right way, but too far. Take the square root."),
            (error * root, "More data pins a weight down better, so divide."),
            (error, "That is what it is now. More data makes it smaller."),
        ],
    )


def interval(scene: Resamples, dice: kit.Dice) -> kit.Calculate:
    feature, level, side = dice.whole(0, scene.die - 1), dice.pick(list(_LEVELS)), dice.sign()
    (weight, error), column = _as_quoted(scene, feature), scene.fitted.columns[feature]
    reach, step = _LEVELS[level], column.step
    if not column.is_switch:  # a rise that is large enough to move the odds
        step *= dice.whole(1, 2) * (10 if (abs(weight) + error) * step < 0.15 else 1)
    end = weight + side * reach * error
    given = (
        f"The weight of {column.short_name} is {formats.plain(weight)}, with a standard error of "
        f"{formats.plain(error)}. Its {level}% interval goes {reach} standard errors to each side."
    )
    which, sign = ("upper", "+") if side > 0 else ("lower", "−")
    sum_ = f"{formats.plain(weight)} {sign} {reach} × {formats.plain(error)}"
    sum_ += f" = {formats.digits(end, 4)}"
    if abs(step * end) > _WILDEST:
        return kit.Calculate(
            f"{given} What is its {which} end? Give 3 significant digits.",
            answer=end,
            within=0.006 * abs(end),
            working=f"{sum_}.",
            hint=f"Go {reach} standard errors from the weight.",
            slips=[(2 * weight - end, "That is the other end.")],
        )
    answer, scaled = float(odds(step * end)), formats.digits(step * end, 4)
    return kit.Calculate(
        f"{given} For a rise of {formats.plain(step)}, what is the {which} end of the odds ratio’s "
        "interval? Give 3 significant digits.",
        answer=answer,
        within=0.006 * answer,
        working=kit.join(
            [
                f"For the weight, {sum_}. ",
                f"Times {formats.plain(step)} is {scaled}. " * (step != 1),
                "Then ",
                kit.symbol("e"),
                kit.tag("sup", scaled),
                f" = {formats.digits(answer, 3)}.",
            ]
        ),
        hint="Find that end for the weight, multiply it by the rise, and raise e to that power.",
        slips=[
            (step * end, "That is the change in the log-odds. Raise e to that power."),
            (float(odds(min(step * (2 * weight - end), 99))), "That is the other end."),
            (float(odds(min(step * weight, 99))), "That is the odds ratio itself, and not an end."),
            (
                float(odds(min(end, 99))),
                "That is for a rise of 1. Multiply by the rise before raising e.",
            ),
        ],
    )


def evidence(scene: Resamples, dice: kit.Dice) -> kit.Predict:
    """About a resample and either class, so that each conclusion is about as common."""
    p_values = [scene.table.own(each).p_value for each in range(scene.die)]
    clear = [each for each, p in enumerate(p_values) if p <= max(min(p_values), _CLEAR)]
    others = [each for each in range(scene.die + 1) if each not in clear]
    feature, of_positive = dice.pick(dice.pick((clear, clear, others))), dice.whole(0, 1)
    wanted = (0, 0.03) if feature in clear else (0.08, 1)  # not so near 0.05 that rounding hides it
    drawn, where, proof = scene.table, "In the table", "sample=0"
    for number in [dice.whole(21, 999) for _ in range(_TRIES)]:
        resample = scene.resampled(number, scene.usual_size, feature == scene.die, 1)
        if (found := resample.estimate(feature)) and wanted[0] <= found.p_value <= wanted[1]:
            drawn, where = resample, f"In resample {number}"
            proof = f"sample={number}&size={scene.usual_size}"
            break
    else:
        feature %= scene.die
    estimate, subject = drawn.own(feature), scene.subject(feature, drawn is not scene.table)
    low, high = sorted(end if of_positive else -end for end in estimate.interval)
    classes = quoted_classes(scene.scenario.data)
    turned = f" The lesson’s own ratios are for {classes[1]}: 1 divided by these."
    raises, lowers = "Below 0.05: those odds rise with it", "Below 0.05: those odds fall with it"
    unclear, look = "Above 0.05: no effect is shown", "See whether the interval takes in 1."
    answer = raises if low > 0 else lowers if high < 0 else unclear
    hints = dict.fromkeys((raises, lowers, unclear, "Above 0.05: it is proved useless"), look)
    if answer == unclear:
        hints["Above 0.05: it is proved useless"] = "The interval holds other ratios than 1 too."
    else:
        hints[lowers if low > 0 else raises] = "Which side of 1 is the interval on?"
    del hints[answer]
    return kit.Predict(
        f"{where}, take the odds of {classes[of_positive]}. Their ratio for {subject.name} has a "
        f"95% interval from {scene.ratio(low, subject)} to {scene.ratio(high, subject)}. What is "
        "its p-value, and what does that alone tell you?",
        answer=answer,
        wrong=hints,
        working=f"The interval {'covers' if answer == unclear else 'leaves out'} 1, and "
        f"p {formats.equals_chance(estimate.p_value)}.{'' if of_positive else turned}",
        proof=f"{proof}&feature={feature + 1}",
    )


def expects(scene: ProbabilityScene, dice: kit.Dice) -> kit.Reach:
    scale = round(math.exp(dice.number(-2.2, 1.2, 0.02)), 2)
    there = scene.report(scale)

    def gap(tried: float) -> float:
        return round(scene.report(tried).claimed, 3) - round(there.claimed, 3)

    def check() -> kit.Verdict:
        if abs(gap(scene.scale)) <= _NEAR_ENOUGH + 1e-9:
            return kit.Verdict(True, "")
        now = formats.percent(scene.report(scene.scale).claimed)
        return kit.Verdict(
            False, f"It expects {now}. Scale {'up' if gap(scene.scale) < 0 else 'down'}."
        )

    start = 1 if abs(gap(1)) > 2 * _NEAR_ENOUGH else max((0.1, 10), key=lambda end: abs(gap(end)))
    return kit.Reach(
        f"Scale the weights until the model expects to be right {formats.percent(there.claimed)} "
        "of the time, to within half a point. Does its accuracy move?",
        check=check,
        working=f"That takes weights × {scale}. Its accuracy stays at "
        f"{formats.percent(there.accuracy)}, because no score changes sign.",
        setup=f"scale={start}",
        solution=f"scale={scale}",
    )
