"""Threshold's questions."""

from collections.abc import Callable
from functools import cache

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.scenarios.logins import seeded_logins
from logreg_app.training.snapshot import Snapshot
from logreg_core import metrics
from logreg_core.metrics import Outcomes
from logreg_core.solver import solve

# What a higher threshold does, what a lower one does, and what neither can.
_TRADES = {
    "alerts": (
        "Fewer attacks caught, fewer false alarms",
        "More attacks caught, more false alarms",
        "More attacks caught, fewer false alarms",
    ),
    "mistakes": (
        "More misses, fewer false alarms",
        "Fewer misses, more false alarms",
        "Fewer of both",
    ),
    "logins that get in": (
        "More attacks, more normal logins",
        "Fewer attacks, fewer normal logins",
        "Fewer attacks, more normal logins",
    ),
}


@cache
def _opening() -> Snapshot:
    data = seeded_logins("overlapping", 0)
    return Snapshot(data, solve(data.X, data.y).model)


def _outcomes(snapshot: Snapshot) -> Outcomes:
    return metrics.outcomes(snapshot.data.y, snapshot.predicted)


def which_way(dice: kit.Dice) -> kit.Predict:
    before, after = dice.shuffled([dice.number(0.1, 0.35, 0.05), dice.number(0.6, 0.9, 0.05)])
    old, new = (_outcomes(_opening().at(each)) for each in (before, after))
    about, (if_raised, if_lowered, too_good) = dice.pick(list(_TRADES.items()))
    answer, opposite = (if_raised, if_lowered)[:: 1 if after > before else -1]
    alerts = "fewer" if after > before else "more"
    allowed, alarms, missed, caught = (f"from {a} to {b}" for a, b in zip(old, new, strict=True))
    counts = {
        "mistakes": f"Misses go {missed}, and false alarms {alarms}",
        "alerts": f"Attacks caught go {caught}, and false alarms {alarms}",
        "logins that get in": f"Attacks let in go {missed}, and normal logins {allowed}",
    }
    return kit.Predict(
        f"The threshold moves from {before} to {after}. What happens to the {about}?",
        answer=answer,
        wrong={
            opposite: f"An alert needs a probability above the threshold. Do more logins pass "
            f"{after} than {before}, or fewer?",
            too_good: "That would take a better model. A threshold only trades the two mistakes.",
            "No change": "The probabilities stay, but some are now on the threshold's other side.",
        },
        working=f"There are {alerts} alerts. {counts[about]}.",
        setup=f"restore&threshold={before}",
        proof=f"restore&threshold={after}",
        shuffle=dice,
    )


def score(dice: kit.Dice) -> kit.Calculate:
    caught, missed, alarms = dice.whole(12, 90), dice.whole(5, 60), dice.whole(5, 120)
    allowed = dice.whole(130, 400)
    counts = Outcomes(allowed, alarms, missed, caught)
    scores = {
        "precision": (counts.precision, "alerts that were real attacks", caught, alarms),
        "sensitivity": (counts.recall, "attacks that were caught", caught, missed),
        "specificity": (counts.specificity, "normal logins that were allowed", allowed, alarms),
    }
    name = dice.pick(list(scores))
    share, meaning, right, wrong = scores.pop(name)
    answer, hint = share or 0, f"{name.capitalize()} is the share of {meaning}."
    return kit.Calculate(
        f"Another detector has {caught} true positives, {missed} false negatives, {alarms} false "
        f"positives and {allowed} true negatives. What is its {name}, to three decimals?",
        answer=answer,
        within=0.001,
        working=f"{hint} {right} / ({right} + {wrong}) = {formats.number(answer, 3)}.",
        hint=hint,
        slips=[
            *((other[0] or 0, f"That is its {each}. {hint}") for each, other in scores.items()),
            ((caught + allowed) / sum(counts), f"That is its accuracy. {hint}"),
            (1 - answer, f"That is the share that went wrong. {hint}"),
        ],
    )


def catch(dice: kit.Dice, live: Callable[[], Snapshot]) -> kit.Reach:
    threshold = dice.number(0.04, 0.96, 0.01)
    goal = _outcomes(_opening().at(threshold))

    def check() -> kit.Verdict:
        snapshot = live()
        if snapshot.model.flat.tolist() != _opening().model.flat.tolist():
            return kit.Verdict(False, "These are other logins. Press Set it up.")
        now = _outcomes(snapshot)
        words = (
            f"Recall is {formats.percent(now.recall, 0)}, and the false-alarm rate is "
            f"{formats.percent(1 - (now.specificity or 0), 0)}."
        )
        if now == goal:
            return kit.Verdict(True, "")
        way = "Raise" if snapshot.threshold < threshold else "Lower"
        return kit.Verdict(False, f"{words} {way} the threshold.")

    recall, rate = (formats.percent(x, 0) for x in (goal.recall, 1 - (goal.specificity or 0)))
    return kit.Reach(
        f"On the opening logins, move the dot to a recall of {recall} with a false-alarm rate "
        f"of {rate}.",
        check=check,
        working=f"A threshold of {threshold} catches {goal.true_positives} of the "
        f"{goal.true_positives + goal.false_negatives} attacks, and alerts on "
        f"{goal.false_positives} of the {goal.false_positives + goal.true_negatives} others.",
        setup="restore&threshold=1",
        solution=f"restore&threshold={threshold}",
    )


def costs(dice: kit.Dice) -> kit.Calculate:
    alarm = 10 * dice.whole(2, 30)
    miss = alarm + 10 * dice.whole(3, 70)
    best = metrics.best_threshold(miss, alarm)
    return kit.Calculate(
        f"A missed attack costs {miss} dollars and a false alarm costs {alarm}. Which threshold "
        "is best in theory, to three decimals?",
        answer=best,
        within=0.001,
        working=f"{alarm} / ({alarm} + {miss}) = {formats.number(best, 3)}. At that probability, "
        f"alerting and staying quiet both cost about {best * miss:.0f} dollars on average.",
        hint="Divide the cost of a false alarm by the sum of both costs.",
        slips=[
            (1 - best, "Misses cost more, so alert sooner: the false alarm's cost goes on top."),
            (
                alarm / miss,
                "Those are the odds. For a probability, divide by the sum of the costs.",
            ),
            (0.5, "That is best only when the two mistakes cost the same."),
        ],
    )
