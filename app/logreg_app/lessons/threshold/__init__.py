"""Choosing where to say yes, when the two kinds of mistake cost different amounts."""

import math
from typing import Any

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, palette, table
from logreg_app.lessons.threshold import questions
from logreg_app.lessons.threshold.histograms import Histograms
from logreg_app.lessons.threshold.matrix import confusion_matrix, standard_scores
from logreg_app.plurals import counted
from logreg_app.scenarios.logins import Logins, seeded_logins
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.map import Map
from logreg_app.views.options import data_picker
from logreg_core import metrics
from logreg_core.solver import solve

_THRESHOLDS = np.arange(101) / 100


class Threshold(kit.Lesson):
    threshold = param.Number(0.3, bounds=(0, 1), step=0.01, label="threshold")
    miss = param.Number(9, bounds=(0.001, 1e9), label="Cost of a miss")
    false_alarm = param.Number(1, bounds=(0.001, 1e9), label="False alarm")
    view: Any = param.Selector(objects={"Map": "map", "Histograms": "histograms"}, label="Picture")
    names = param.Boolean(False, label="Standard names")

    def __init__(self) -> None:
        super().__init__()
        self.logins = Logins()
        self.logins.param.watch(lambda _: self._fit(), "scenario")
        self._fit()

    def _fit(self) -> None:
        data = self.logins.scenario.data
        self.fitted = Snapshot(data, solve(data.X, data.y).model)
        self.rates = metrics.roc_curve(data.y, self.fitted.z)
        self.area = formats.number(metrics.roc_area(data.y, self.fitted.z), 3)

    def settings(self) -> list[kit.Parameter]:
        return [*self.logins.settings(), *kit.declared(self)]

    @property
    def best(self) -> float:
        """To three digits, counted from whichever of 0 and 1 is nearer, so that it can be shown."""
        best = metrics.best_threshold(self.miss, self.false_alarm)
        return round(best, 2 - math.floor(math.log10(min(best, 1 - best))))

    def scenes(self) -> list[kit.Scene]:
        self.map = Map("Logins", 9)
        self.histograms = Histograms(self.param.threshold)
        square, axes = kit.Box(-0.03, 1.03, -0.05, 1.07), ("false-alarm rate", "recall")
        self.roc = roc = kit.Chart("roc", "ROC curve", square, axes, small=True)
        self.cost = cost = kit.Chart(
            "cost", "Cost by threshold", square, ("threshold", "total cost"), small=True
        )
        roc.line(palette.EDGE, 1.5, (4, 4), x=[0, 1], y=[0, 1])
        self.area_label = roc.labels(anchor="bottom_right")
        self.dot_label = roc.labels(palette.GUIDE, "bottom_right", boxed=True, name="reading")
        self.best_line = cost.line(palette.MUTED, 2, (5, 4))
        self.roc_curve, self.cost_curve = roc.line(width=2), cost.line(width=2)
        self.roc_now, self.cost_now = roc.dots(palette.GUIDE), cost.dots(palette.GUIDE)
        self.best_label = cost.labels(palette.MUTED, anchor=None, offset=(0, 1), boxed=True)
        self.matrix, self.status = kit.Slot("matrix", "div"), kit.Slot("status", "p.status")
        self.standard = kit.Slot("standard", "p.standard")
        names = "accuracy", "precision", "recall", "log loss"
        self.scores = [kit.Readout(name.replace(" ", "-"), name) for name in names]
        panel = [
            kit.slider(self.param.threshold, text=formats.exact),
            kit.hideable("matrix", "Confusion matrix", self.matrix),
            kit.readouts(*self.scores),
            self.standard,
            kit.Slot(
                "costs", "div.row.costs", kit.box(self.param.miss), kit.box(self.param.false_alarm)
            ),
            kit.row(
                kit.Button(
                    "cheapest",
                    "Use the best in theory",
                    lambda: self.param.update(threshold=self.best),
                ),
                kit.Button("never", "Never alert", lambda: self.param.update(threshold=1)),
            ),
            self.status,
            data_picker(self.logins),
            kit.tag(
                "div.row.views",
                kit.choice(self.param.view, titled=False),
                kit.control(self.param.names),
            ),
        ]
        lede = "The model gives a probability. You make the call."
        pictures = [self.map.chart, self.histograms.chart]
        return [kit.Scene("When to sound the alarm", lede, pictures, panel, [roc, cost])]

    def questions(self) -> dict[str, kit.Template]:
        return {
            "which-way": questions.which_way,
            "score": questions.score,
            "catch": lambda dice: questions.catch(dice, self.snapshot),
            "costs": questions.costs,
        }

    def numbers(self) -> dict[str, str]:
        rare = seeded_logins("rare").y
        counts = metrics.outcomes(self.fitted.data.y, self.snapshot().predicted)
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

    def snapshot(self) -> Snapshot:
        return self.fitted.at(self.threshold)

    def draw(self) -> None:
        snapshot = self.snapshot()
        counts = metrics.outcomes(snapshot.data.y, snapshot.predicted)
        allowed, false_alarms, missed, caught = counts
        views = self.screen.in_step & {"map", "histograms"} or {self.view}
        self.map.chart.show_if("map" in views)
        self.histograms.chart.show_if("histograms" in views)
        self.map.draw(self.logins.scenario, snapshot)
        self.histograms.draw(self.logins.scenario, snapshot, counts)
        shares = map(formats.percent, (snapshot.accuracy, counts.precision, counts.recall))
        for readout, text in zip(
            self.scores, [*shares, formats.number(snapshot.loss, 3)], strict=True
        ):
            readout.show(text)

        named = self.names or bool(self.screen.in_step)
        self.matrix.show(confusion_matrix(counts, named))
        self.standard.show(standard_scores(counts))
        self.standard.show_if(named)
        self._draw_roc(false_alarms / (false_alarms + allowed), counts.recall or 0)
        miss, alarm, total = map(formats.plain, (self.miss, self.false_alarm, self._draw_costs()))
        working = f"{missed} × {miss} + {false_alarms} × {alarm}"
        status = f"Cost on these training {self.logins.scenario.noun}s: {working} = {total}."
        if counts.precision is None:
            accuracy = formats.percent(snapshot.accuracy)
            status = f"Never alerting is {accuracy} accurate, and catches nothing."
        if 0 < self.threshold < 1 and "map" in views:
            status = f"{status} {self.map.missing_line(snapshot)}".strip()
        self.status.show(status)
        self.announce(
            f"{caught} caught, {missed} missed, {counted(false_alarms, 'false alarm')}. {status}"
        )

    def _draw_roc(self, false_alarm_rate: float, recall: float) -> None:
        self.roc_curve.show(x=self.rates[0], y=self.rates[1])
        self.roc_now.show(x=false_alarm_rate, y=recall)
        self.area_label.show(x=1, y=0.04, text=f"area {self.area}")
        if "roc" in self.screen.in_step:  # a step gives the chart room to say where the dot is
            rate, found = (formats.percent(share, 0) for share in (false_alarm_rate, recall))
            self.dot_label.show(x=1, y=0.2, text=f"recall {found}, false-alarm rate {rate}")
        else:
            self.dot_label.clear()
        listing = zip(*(map(formats.percent, rates) for rates in self.rates), strict=True)
        self.roc.describe(
            f"The area under the curve is {self.area}.", lambda: table(self.roc.axes, listing)
        )

    def _draw_costs(self) -> float:
        thresholds, fitted = np.union1d(_THRESHOLDS, [self.threshold]), self.fitted
        costs = metrics.costs_from_scores(
            fitted.data.y, fitted.z, thresholds, self.miss, self.false_alarm
        )
        total = float(costs[thresholds == self.threshold][0])
        # The two ends tower over the dip that matters, so they run off the top unless chosen.
        middle = costs[(thresholds > 0.015) & (thresholds < 0.905)]
        top, label = (
            1.15 * max(float(middle.max()), total, 1e-3),
            f"best in theory: {formats.exact(self.best)}",
        )
        self.cost.set_axes(kit.Box(-0.03, 1.03, 0, top))
        self.cost_curve.show(x=thresholds, y=costs)
        self.cost_now.show(x=self.threshold, y=total)
        self.best_line.show(x=[self.best] * 2, y=[0, top])
        nudge, anchor = (0.015, "top_left") if self.best < 0.5 else (-0.015, "top_right")
        self.best_label.show(x=self.best + nudge, y=top, text=label, anchor=anchor)
        listing = zip(map(formats.plain, thresholds), map(formats.plain, costs), strict=True)
        self.cost.describe(
            f"The cost is {formats.plain(total)} at this threshold; the {label}.",
            lambda: table(self.cost.axes, listing),
        )
        return total
