"""Confidence's questions."""

import math

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.lessons.confidence.charts import ratio
from logreg_app.lessons.confidence.probability import OfAProbability, report
from logreg_app.lessons.confidence.samples import Estimate
from logreg_core.odds import odds

_CHANGES = {
    1 / 9: "About a ninth as large",
    1 / 4: "About a quarter as large",
    1 / 3: "About a third as large",
    1 / 2: "About half as large",
    2: "About twice as large",
    3: "About 3 times as large",
    4: "About 4 times as large",
    9: "About 9 times as large",
}
_NEAR_ENOUGH = 0.005  # of the accuracy that the model expects


def more_data(dice: kit.Dice) -> kit.Predict:
    root = dice.pick((2, 3))
    small = 10 * dice.whole(12, 20) if root == 2 else dice.whole(75, 88)
    before, after = dice.shuffled([small, small * root**2])
    factor, other_way = (1 / root, root) if after > before else (root, 1 / root)
    times = f"{root**2} times as many" if after > before else f"1/{root**2} as many"
    setup = f"feature=x1&sample={20 * dice.whole(2, 99)}"
    return kit.Predict(
        f"The sample size goes from {before} to {after}. What happens to a typical standard error?",
        answer=_CHANGES[factor],
        wrong={
            _CHANGES[before / after]: "The right way, but too far. Take the square root.",
            _CHANGES[other_way]: "More logins pin a weight down better, and fewer pin it worse.",
            "About the same": "The size of the sample matters most of all. Which way?",
        },
        working=f"That is {times} logins, and √{root**2} = {root}, so the standard error is "
        f"{'divided' if after > before else 'multiplied'} by about {root}. Any one sample strays "
        "from that by luck.",
        setup=f"{setup}&size={before}",
        proof=f"{setup}&size={after}",
    )


def interval(dice: kit.Dice) -> kit.Calculate:
    weight, error = dice.number(0.3, 1.5, 0.01), dice.number(0.08, 0.3, 0.01)
    upper = dice.whole(0, 1)
    ends = Estimate(weight, error).interval
    end, side, sign = ends[upper], 2 * upper - 1, "−+"[upper]
    return kit.Calculate(
        f"Another study finds a weight of {weight} with a standard error of {error}. What is the "
        f"{('lower', 'upper')[upper]} end of the odds ratio's 95% interval, to two decimals?",
        answer=float(odds(end)),
        within=0.01,
        working=kit.join(
            [
                f"For the weight, {weight} {sign} 1.96 × {error} = {formats.number(end, 3)}. Then ",
                kit.symbol("e"),
                kit.tag("sup", formats.number(end, 3)),
                f" = {ratio(end)}.",
            ]
        ),
        hint="Go 1.96 standard errors from the weight. Then raise e to that power.",
        slips=[
            (end, "That is the end for the weight. For the odds ratio, raise e to that power."),
            (float(odds(ends[1 - upper])), "That is the other end."),
            (float(odds(weight + side * error)), "That goes one standard error. Go 1.96 of them."),
            (float(odds(weight)), "That is the odds ratio itself, and not an end of its interval."),
            (float(odds(weight)) + end - weight, "Find the weight's end first, and raise e last."),
            (10**end, "Raise e to that power, not 10."),
        ],
    )


def evidence(dice: kit.Dice) -> kit.Predict:
    error = dice.number(0.1, 0.3, 0.01)
    side, weak, strong = dice.sign(), dice.number(0.4, 1.5, 0.1), dice.number(2.5, 4, 0.1)
    z = side * dice.pick((strong, weak, strong))  # each of the three conclusions, equally often
    estimate = Estimate(z * error, error)
    low, high = estimate.interval
    covers = low <= 0 <= high
    raises, lowers = "Below 0.05: the feature raises the odds", "Below 0.05: it lowers the odds"
    unclear, useless = "Above 0.05: we cannot tell", "Above 0.05: it is proved useless"
    look = "Does the interval cover 1, the odds ratio of no effect?"
    hints = {
        raises: look if covers else "An odds ratio below 1 makes the odds smaller.",
        lowers: look if covers else "An odds ratio above 1 makes the odds larger.",
        unclear: look,
        useless: "The interval holds other values than 1 too, so nothing is proved."
        if covers
        else look,
    }
    answer = unclear if covers else raises if low > 0 else lowers
    where = "covers 1" if covers else f"is all {'above' if low > 0 else 'below'} 1"
    return kit.Predict(
        f"A new feature's odds ratio has a 95% interval from {ratio(low)} to {ratio(high)}. "
        "What will its p-value be, and what does that tell you?",
        answer=answer,
        wrong={option: hint for option, hint in hints.items() if option != answer},
        working=f"The interval {where}, so the p-value is {'above' if covers else 'below'} 0.05. "
        f"Here it is {formats.chance(estimate.p_value)}.",
    )


def expects(scene: OfAProbability, dice: kit.Dice) -> kit.Reach:
    # Evenly spread in what is asked for, which climbs fastest at the small scales.
    bold = dice.whole(1, 6) == 1
    scale = dice.number(1.5, 3, 0.1) if bold else round(math.exp(dice.number(-2.2, -0.4, 0.01)), 2)
    there = report(scene.world, scale)
    goal = round(there.claimed, 2)

    def check() -> kit.Verdict:
        claimed = report(scene.world, scene.scale).claimed
        if abs(round(claimed, 3) - goal) <= _NEAR_ENOUGH + 1e-9:
            return kit.Verdict(True, "")
        way = "larger" if claimed < goal else "smaller"
        return kit.Verdict(False, f"It expects {formats.percent(claimed)}. Make the weights {way}.")

    return kit.Reach(
        f"Scale the weights until the model expects to be right {formats.percent(goal, 0)} of the "
        "time, to within half a point. Watch its accuracy as you go.",
        check=check,
        working=f"With the weights × {scale} it expects {formats.percent(there.claimed)}, but is "
        f"still right {formats.percent(there.accuracy)} of the time: it is "
        f"{'overconfident' if bold else 'underconfident'}.",
        setup="scale=1",
        solution=f"scale={scale}",
    )
