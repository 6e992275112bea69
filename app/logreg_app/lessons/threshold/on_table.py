"""Choosing a threshold for the model that fits a visitor's table."""

from functools import cached_property, partial
from typing import Any

import param

from logreg_app import kit
from logreg_app.kit import formats, tag
from logreg_app.lessons.threshold import table_questions
from logreg_app.lessons.threshold.cut import Cut
from logreg_app.lessons.threshold.matrix import STANDARD, Words, agreeing
from logreg_app.scenarios.scenario import Scenario
from logreg_app.views.map import Map
from logreg_app.views.one_feature import OneFeature
from logreg_app.views.table_fit import table_fit
from logreg_app.views.wording import amount, case_noun, in_quotes
from logreg_core import metrics

_DEARER = 4  # how many times as much the prose makes a false negative cost


class ThresholdOnTable(Cut):
    threshold = param.Number(0.5)
    miss = param.Number(1, label="Cost of a false negative")
    false_alarm = param.Number(1, label="Cost of a false positive")
    view: Any = param.Selector(objects={"Histograms": "histograms", "Map": "map"}, label="Picture")

    def __init__(self, scenario: Scenario) -> None:
        super().__init__()
        self.fit, self.noun = table_fit(scenario.data), case_noun(scenario)
        names = [formats.shortened(name, 16) for name in scenario.data.classes]
        self.negative, self.positive = map(in_quotes, scenario.data.classes)
        words = Words(
            truths=tuple(f"truly {name}" for name in names),
            calls=tuple(f"called {name}" for name in names),
            cells=STANDARD,
            corners=STANDARD,
            rate="false positive rate",
            never="Call none positive",
        )
        self.take(scenario, self.fit.model, words)
        self.cuts = table_questions.telling_thresholds(self.fitted.p, self.ranking)

    def scenes(self) -> list[kit.Scene]:
        self.map, self.single = Map("Rows", 9), OneFeature()
        self.plane = kit.Slot("plane", "div.abreast.plane", self.map.chart, self.single.chart)
        self.warning = kit.Slot("warning", "p.warning")
        views = tag("div.row.views", kit.choice(self.param.view, titled=False))
        panel = [*self.make_parts(), views]
        lede = "The model gives a probability. You make the call."
        pictures = [self.warning, self.plane, self.histograms.chart]
        return [kit.Scene("Where to draw the line", lede, pictures, panel, [self.roc, self.cost])]

    def draw(self) -> None:
        usual = "plane" if self.view == "map" else self.view
        views = self.screen.in_step & {"plane", "histograms"} or {usual}
        self.plane.show_if("plane" in views)
        self.histograms.chart.show_if("histograms" in views)
        self.warning.show(self.fit.warning)
        counts, cost = self.draw_parts(named=True)
        self.matrix.set_attributes(data_standard=True)
        status = f"Cost on these training {self.noun}s: {cost}."
        if counts.precision is None:
            accuracy = formats.percent(counts.accuracy)
            status = f"Never saying {self.positive} is {accuracy} accurate, with a recall of 0."
        if note := self._draw_plane():
            status += f" {note}" * ("plane" in views)
        self.status.show(status)
        tallies = (
            f"{amount(n)} {agreeing(n, name)}" for n, name in zip(counts, STANDARD, strict=True)
        )
        self.announce(f"{', '.join(tallies)}. {status}")

    def _draw_plane(self) -> str:
        """Returns what should be said of it."""
        snapshot, features = self.snapshot(), len(self.scenario.data.features)
        self.map.chart.show_if(features > 1)
        self.single.chart.show_if(features == 1)
        if features == 1:
            self.single.draw(self.scenario, snapshot)
            return ""
        self.map.draw(self.scenario, snapshot)
        missing = self.map.missing_line(snapshot) if 0 < self.threshold < 1 else ""
        return missing or "The map is a slice, with the other columns at their averages." * (
            features > 2
        )

    def questions(self) -> dict[str, kit.Template]:
        asked = table_questions.Asked(self.cuts, self.ranking, self.positive, self.noun)
        return {
            "which-way": asked.which_way,
            "score": asked.score,
            "point": partial(asked.point, lambda: self.threshold),
            "costs": asked.costs,
        }

    def numbers(self) -> dict[str, str]:
        return self._numbers

    @cached_property
    def _numbers(self) -> dict[str, str]:
        cuts = self.cuts
        middle = min(cuts, key=lambda cut: abs(cut - 0.5))
        if self.ranking.outcomes(middle) == self.ranking.outcomes(0.5):
            middle = 0.5
        counts, never, always = map(self.ranking.outcomes, (middle, 1, 0))
        low, high = cuts[len(cuts) // 10], cuts[-1 - len(cuts) // 10]
        if len(cuts) < 3:  # the rows have so few probabilities that only the ends differ
            low, high = 0, 1
        features, y, z = len(self.scenario.data.features), self.scenario.data.y, self.fitted.z
        picture = "The line slides, but the shading stays"
        if features == 1:
            picture = "The dashed line moves, but the S-curve stays"
        elif features > 2:
            picture = "In this slice of the columns the line slides, but the shading stays"
        return {
            "case": self.noun,
            "cases": f"{self.noun}s",
            "positive": self.positive,
            "negative": self.negative,
            "picture": picture,
            "overlap": "Where the piles overlap, no cut gets them all right."
            if z[y == 0].max() >= z[y == 1].min()
            else "These piles do not overlap, so a cut between them makes no mistakes.",
            "low": formats.exact(low),
            "middle": formats.exact(middle),
            "high": formats.exact(high),
            "found": amount(counts.true_positives),
            "called": amount(counts.true_positives + counts.false_positives),
            "real": amount(never.false_negatives),
            "precision": formats.percent(counts.precision),
            "recall": formats.percent(counts.recall),
            "area": self.area,
            "dearer": str(_DEARER),
            "best": formats.plain(metrics.best_threshold(_DEARER, 1)),
            "never": formats.percent(never.accuracy),
            "always": formats.percent(always.accuracy),
            "accuracy": formats.percent(self.fitted.accuracy),
            "baseline": formats.percent(max(never.accuracy, always.accuracy)),
        }
