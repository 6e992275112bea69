"""Choosing where to say yes, when the two kinds of mistake cost different amounts."""

from typing import Any

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.lessons.threshold import questions
from logreg_app.lessons.threshold.cut import Cut
from logreg_app.lessons.threshold.matrix import Words
from logreg_app.plurals import counted
from logreg_app.scenarios.logins import Logins, seeded_logins
from logreg_app.views.map import Map
from logreg_app.views.options import data_picker
from logreg_core import metrics
from logreg_core.solver import solve

_WORDS = Words(
    truths=("normal", "attack"),
    calls=("no alert", "alert"),
    cells=("normal allowed", "false alarm{}", "attack{} missed", "attack{} caught"),
    corners=("allowed", "false alarm{}", "missed", "caught"),
    rate="false-alarm rate",
    never="Never alert",
)


class Threshold(Cut):
    view: Any = param.Selector(objects={"Map": "map", "Histograms": "histograms"}, label="Picture")
    names = param.Boolean(False, label="Standard names")

    def __init__(self) -> None:
        super().__init__()
        self.logins = Logins()
        self.logins.param.watch(lambda _: self._fit(), "scenario")
        self._fit()

    def _fit(self) -> None:
        data = self.logins.scenario.data
        self.take(self.logins.scenario, solve(data.X, data.y).model, _WORDS)

    def settings(self) -> list[kit.Parameter]:
        return [*self.logins.settings(), *kit.declared(self)]

    def scenes(self) -> list[kit.Scene]:
        self.map = Map("Logins", 9)
        panel = [
            *self.make_parts(),
            data_picker(self.logins),
            kit.tag(
                "div.row.views",
                kit.choice(self.param.view, titled=False),
                kit.control(self.param.names),
            ),
        ]
        lede = "The model gives a probability. You make the call."
        pictures = [self.map.chart, self.histograms.chart]
        return [kit.Scene("When to sound the alarm", lede, pictures, panel, [self.roc, self.cost])]

    def questions(self) -> dict[str, kit.Template]:
        return {
            "which-way": questions.which_way,
            "score": questions.score,
            "catch": lambda dice: questions.catch(dice, self.snapshot),
            "costs": questions.costs,
        }

    def numbers(self) -> dict[str, str]:
        rare = seeded_logins("rare").y
        counts = self.ranking.outcomes(self.threshold)
        return {
            "threshold": formats.plain(self.threshold),
            "area": self.area,
            "rare": formats.percent(float(rare.mean()), 0),
            "lazy": formats.percent(metrics.accuracy(rare, np.zeros_like(rare)), 0),
            "miss": formats.plain(self.miss),
            "best": formats.plain(self.best),
            "caught": str(counts.true_positives),
            "alerts": str(counts.true_positives + counts.false_positives),
            "attacks": str(counts.true_positives + counts.false_negatives),
            "precision": formats.percent(counts.precision),
            "recall": formats.percent(counts.recall),
        }

    def draw(self) -> None:
        snapshot = self.snapshot()
        views = self.screen.in_step & {"map", "histograms"} or {self.view}
        self.map.chart.show_if("map" in views)
        self.histograms.chart.show_if("histograms" in views)
        self.map.draw(self.scenario, snapshot)
        counts, cost = self.draw_parts(self.names or bool(self.screen.in_step))
        _, false_alarms, missed, caught = counts
        status = f"Cost on these training logins: {cost}."
        if counts.precision is None:
            accuracy = formats.percent(snapshot.accuracy)
            status = f"Never alerting is {accuracy} accurate, and catches nothing."
        if 0 < self.threshold < 1 and "map" in views:
            status = f"{status} {self.map.missing_line(snapshot)}".strip()
        self.status.show(status)
        self.announce(
            f"{caught} caught, {missed} missed, {counted(false_alarms, 'false alarm')}. {status}"
        )
