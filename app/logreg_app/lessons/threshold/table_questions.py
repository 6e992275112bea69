"""Questions on the thresholds of a visitor's table."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.views.wording import amount
from logreg_core.arrays import Floats
from logreg_core.metrics import Outcomes, Ranking, best_threshold

_ENOUGH = 8  # thresholds to choose from


def _reading(counts: Outcomes) -> tuple[str, str]:
    """Recall and the false positive rate, as the ROC chart writes them."""
    return formats.percent(counts.recall, 0), formats.percent(1 - (counts.specificity or 0), 0)


def telling_thresholds(p: Floats, ranking: Ranking) -> list[float]:
    """Each gives a reading of its own. They are the slider's notches, if enough of those do."""

    def distinct(thresholds: Iterable[float]) -> list[float]:
        by_reading: dict[tuple[str, str], list[float]] = {}
        for threshold in thresholds:
            by_reading.setdefault(_reading(ranking.outcomes(threshold)), []).append(threshold)
        for end in "0%", "100%":
            by_reading.pop((end, end), None)
        return [
            min(alike, key=lambda each: (len(repr(each)), abs(each - float(np.mean(alike)))))
            for alike in by_reading.values()
        ]

    notches = [n / 100 for n in range(1, 100)]
    if len(found := distinct(notches)) < _ENOUGH:
        levels = np.unique(np.quantile(p, np.linspace(0, 1, 41)))
        gaps = ((levels[1:] + levels[:-1]) / 2).tolist()
        found = distinct(notches + [float(f"{gap:.{n}g}") for gap in gaps for n in (2, 4)])
    return sorted(found) or [0.5]


class Asked(NamedTuple):
    cuts: list[float]
    ranking: Ranking
    positive: str
    noun: str

    def which_way(self, dice: kit.Dice) -> kit.Predict:
        cuts = self.cuts if len(self.cuts) >= _ENOUGH else [0, *self.cuts, 1]
        half = len(cuts) // 2
        before, after = dice.shuffled([dice.pick(cuts[:half]), dice.pick(cuts[half:])])
        old, new = map(self.ranking.outcomes, (before, after))
        field = dice.pick((*Outcomes._fields, "mistakes", "mistakes"))
        name, either = field.replace("_", " "), "It could go either way"
        rises, falls = "It rises, or stays", "It falls, or stays"
        if field == "mistakes":
            was, now = (each.false_positives + each.false_negatives for each in (old, new))
            hint = "There are two kinds of mistake. Do they move the same way?"
            answer, wrong = either, dict.fromkeys((rises, falls), hint)
            why = "One kind of mistake is traded for the other, so the sum depends on the table"
        else:
            was, now = (getattr(each, field) for each in (old, new))
            grows = (after > before) == name.endswith("negatives")
            side = "at or below" if name.endswith("negatives") else "above"
            lie = f"The {name} lie {side} the threshold"
            answer, opposite = (rises, falls) if grows else (falls, rises)
            wrong = {
                opposite: f"{lie}. Does that side grow, or shrink?",
                either: f"Every {self.noun} that crosses the threshold crosses it in the same "
                "direction.",
            }
            why = f"{lie}, and that side {'grows' if grows else 'shrinks'}"
        return kit.Predict(
            f"The threshold moves from {formats.exact(before)} to {formats.exact(after)}, and "
            f"{self.positive} is the positive class. What must happen to the count of {name}?",
            answer=answer,
            wrong=wrong,
            working=f"{why}. They go from {amount(was)} to {amount(now)}.",
            setup=f"threshold={before}",
            proof=f"threshold={after}",
        )

    def score(self, dice: kit.Dice) -> kit.Calculate:
        threshold = dice.pick(self.cuts)
        counts = self.ranking.outcomes(threshold)
        tn, fp, fn, tp = map(amount, counts)
        cases, positive = f"{self.noun}s", self.positive
        scores = {
            "precision": (counts.precision, f"{cases} called {positive} that truly are", tp, fp),
            "sensitivity": (counts.recall, f"truly {positive} {cases} that are called so", tp, fn),
            "specificity": (counts.specificity, f"other {cases} that are called negative", tn, fp),
        }
        known = {name: facts[0] for name, facts in scores.items() if facts[0] is not None}
        name = dice.pick(list(known))
        answer, (_, meaning, right, wrong) = known.pop(name), scores[name]
        hint = f"{name.capitalize()} is the share of {meaning}."
        return kit.Calculate(
            f"At a threshold of {formats.exact(threshold)} there are {tp} true positives, {fn} "
            f"false negatives, {fp} false positives and {tn} true negatives. What is the {name}, "
            "to three decimals?",
            answer=answer,
            within=0.001,
            working=f"{hint} {right} / ({right} + {wrong}) = {formats.number(answer, 3)}.",
            hint=hint,
            slips=[
                *((share, f"That is the {other}. {hint}") for other, share in known.items()),
                (counts.accuracy, f"That is the accuracy. {hint}"),
                (1 - answer, f"That is the rest of them. {hint}"),
            ],
        )

    def point(self, live: Callable[[], float], dice: kit.Dice) -> kit.Reach:
        threshold = dice.pick(self.cuts)
        goal = self.ranking.outcomes(threshold)

        def check() -> kit.Verdict:
            now = _reading(self.ranking.outcomes(live()))
            if now == _reading(goal):
                return kit.Verdict(True, "")
            words = "Recall is {}, and the false positive rate is {}.".format(*now)
            return kit.Verdict(False, f"{words} {'Raise' if live() < threshold else 'Lower'} it.")

        typed = " You may have to type the threshold." * (round(threshold, 2) != threshold)
        tn, fp, fn, tp = goal
        return kit.Reach(
            "Move the threshold until recall is {} and the false positive rate is {}.".format(
                *_reading(goal)
            )
            + typed,
            check=check,
            working=f"A threshold of {formats.exact(threshold)} finds {amount(tp)} of the "
            f"{amount(tp + fn)} that are {self.positive}, and takes in {amount(fp)} of the "
            f"{amount(fp + tn)} others.",
            setup=f"threshold={1 if goal.recall else 0}",
            solution=f"threshold={threshold}",
        )

    def costs(self, dice: kit.Dice) -> kit.Calculate:
        cheap = dice.whole(2, 30)
        negative, positive = dice.shuffled([cheap, cheap + dice.whole(3, 70)])
        best = best_threshold(negative, positive)
        return kit.Calculate(
            f"Suppose that it costs {negative} to overlook a {self.noun} that is {self.positive}, "
            f"and {positive} to call one so wrongly. Which threshold is best in theory, to three "
            "decimals?",
            answer=best,
            within=0.001,
            working=f"{positive} / ({positive} + {negative}) = {formats.number(best, 3)}. At that "
            f"probability, either call costs about {best * negative:.1f} on average.",
            hint="Divide the cost of a false positive by the sum of both costs.",
            slips=[
                (1 - best, "The false positive’s cost goes on top."),
                (positive / negative, "Those are odds. Divide by the sum of the costs."),
                (0.5, "That is best only if the two mistakes cost the same."),
            ],
        )
