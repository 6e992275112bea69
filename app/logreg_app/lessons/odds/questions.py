"""Questions on odds and odds ratios."""

from collections.abc import Callable

from logreg_app import kit
from logreg_app.kit import formats, join, symbol, tag
from logreg_app.lessons.odds.changes import CHANGES, WEIGHTS, power_of_e
from logreg_app.lessons.odds.scales import short
from logreg_core.model import logit, sigmoid
from logreg_core.odds import odds


def _ratio(change: str) -> str:
    return formats.number(float(odds(WEIGHTS[change])))


def ratio(dice: kit.Dice) -> kit.Calculate:
    w, units = dice.sign() * dice.number(0.15, 0.6, 0.01), dice.whole(2, 4)
    total = round(w * units, 9)
    answer, once = float(odds(total)), float(odds(w))
    return kit.Calculate(
        f"In another model, a late payment has a weight of {formats.number(w)}. What do {units} "
        "more late payments multiply the odds by? Give 2 decimals.",
        answer=answer,
        working=join(
            [
                f"The score moves by {units} × {formats.number(w)} = {formats.number(total)}, and ",
                power_of_e(formats.number(total)),
                f" = {formats.number(answer)}.",
            ]
        ),
        hint="Find what they add to the score, and raise e to that power.",
        slips=[
            (total, "That is what they add to the log-odds. Raise e to that power."),
            (once, f"That is the odds ratio for one late payment, and there are {units}."),
            (units * once, "Each one multiplies the odds again, so the ratios multiply too."),
            (
                1 / answer,
                "Check the sign: a positive weight gives a ratio above 1, a negative one below.",
            ),
            (10**total, join(["Raise ", symbol("e"), " to the power, not 10."])),
        ],
        within=0.006,
    )


def most_moved(dice: kit.Dice) -> kit.Predict:
    change = dice.pick(("ticket", "autopay"))
    w = WEIGHTS[change]
    shares = dice.shuffled([dice.whole(3, 12), dice.whole(38, 62), dice.whole(90, 97)])
    before = {f"Customer {name}": share / 100 for name, share in zip("XYZ", shares, strict=True)}
    after = {name: float(sigmoid(logit(p) + w)) for name, p in before.items()}
    most = max(before, key=lambda name: abs(after[name] - before[name]))
    moves = {
        name: f"from {formats.percent(p, 0)} to {formats.percent(after[name], 0)}"
        for name, p in before.items()
    }
    wrong = {
        name: f"That one moves only {moves[name]}: near {round(p) * 100}% the S-curve is flat."
        for name, p in before.items()
        if name != most
    }
    wrong["All move equally"] = "Their log-odds do. But the S-curve is steeper in some places."
    return kit.Predict(
        "The chances that customers X, Y and Z churn are {}%, {}% and {}%. ".format(*shares)
        + f"{CHANGES[change]} changes all three. Whose moves by the most percentage points?",
        answer=most,
        wrong=wrong,
        working=f"{most} is nearest to the steep middle of the curve, and goes {moves[most]}.",
        proof=f"change={change}&p={before[most]}",
    )


def new_chance(dice: kit.Dice) -> kit.Calculate:
    p, change = dice.whole(10, 90) / 100, dice.pick(("ticket", "autopay"))
    z, w = float(logit(p)), WEIGHTS[change]
    answer, (start, end, factor) = float(sigmoid(z + w)), odds([z, z + w, w]).tolist()
    return kit.Calculate(
        f"A customer’s probability of churning is {p:.2f}. {CHANGES[change]} has an odds ratio of "
        f"{_ratio(change)}. What is the probability after that change, to 2 decimals?",
        answer=answer,
        working=f"The odds are {p:.2f} ÷ {1 - p:.2f} = {short(start)}. The odds ratio makes them "
        f"{short(end)}, and {short(end)} ÷ (1 + {short(end)}) = {formats.chance(answer, 2)}.",
        hint="Turn the probability into odds, multiply by the ratio, and turn the result back.",
        slips=[
            (end, "Those are the new odds. Turn them back: p = odds ÷ (1 + odds)."),
            (p * factor, "An odds ratio multiplies the odds, not the probability."),
            (start, "Those are the odds before the change. Now multiply them."),
            (float(sigmoid(z - w)), "That went the wrong way: multiply the odds, don’t divide."),
        ],
        within=0.008,
    )


def set_odds(z_now: Callable[[], float], dice: kit.Dice) -> kit.Reach:
    against, more = dice.pick(
        [(a, b) for a in (1, 2, 3) for b in range(a + 1, 12) if a == 1 or b % a]
    )
    for_, against = (more, against) if dice.sign() > 0 else (against, more)
    p = for_ / (for_ + against)
    goal = float(logit(p))

    def check() -> kit.Verdict:
        if abs(z_now() - goal) <= 0.07:  # half a notch of the probability slider, near its ends
            return kit.Verdict(True, "")
        way = "right" if z_now() < goal else "left"
        now = short(float(odds(z_now())))
        return kit.Verdict(False, f"The odds are {now} to 1. Move to the {way}.")

    return kit.Reach(
        join(
            [
                "Set the probability so that the odds of churning are ",
                tag("b", f"{for_} to {against}"),
                ".",
            ]
        ),
        check=check,
        working=f"That is {for_} out of every {for_ + against}: a probability of "
        f"{formats.chance(p, 2)}, and odds of {for_} ÷ {against} = {short(for_ / against)}.",
        solution=f"p={for_}/{for_ + against}",
        setup="z=0",
    )
