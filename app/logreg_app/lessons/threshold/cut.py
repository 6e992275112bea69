"""A fitted model, a threshold to cut its probabilities at, and what that cut costs."""

import math

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, palette, table
from logreg_app.lessons.threshold.histograms import Histograms
from logreg_app.lessons.threshold.matrix import Words, confusion_matrix, standard_scores
from logreg_app.scenarios.scenario import Scenario
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.wording import amount
from logreg_core import metrics
from logreg_core.classifier import Model

_THRESHOLDS = np.arange(101) / 100
_MOST_CORNERS = 500  # of the ROC curve, as it is drawn


class Cut(kit.Lesson):
    threshold = param.Number(0.3, bounds=(0, 1), step=0.01, label="threshold")
    miss = param.Number(9, bounds=(0.001, 1e9), label="Cost of a miss")
    false_alarm = param.Number(1, bounds=(0.001, 1e9), label="False alarm")

    def take(self, scenario: Scenario, model: Model, words: Words) -> None:
        self.scenario, self.words, data = scenario, words, scenario.data
        self.fitted = Snapshot(data, model)
        self.ranking = metrics.Ranking(data.y, model.with_ties(data.X, self.fitted.z), data.counts)
        across, up = self.ranking.roc_curve()
        self.area = formats.number(float(np.trapezoid(up, across)), 3)
        kept = np.unique((_MOST_CORNERS / 2 * (across + up)).astype(int), return_index=True)[1]
        self.rates = (across, up) if len(up) <= _MOST_CORNERS else (across[kept], up[kept])

    def snapshot(self) -> Snapshot:
        return self.fitted.at(self.threshold)

    @property
    def best(self) -> float:
        """To three digits, counted from whichever of 0 and 1 is nearer, so that it can be shown."""
        best = metrics.best_threshold(self.miss, self.false_alarm)
        return round(best, 2 - math.floor(math.log10(min(best, 1 - best))))

    def make_parts(self) -> list[object]:
        """Makes the histograms and the small charts, and returns the top of the panel."""
        self.histograms = Histograms(self.param.threshold, self.words)
        square, axes = kit.Box(-0.03, 1.03, -0.05, 1.07), (self.words.rate, "recall")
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
        return [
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
                kit.Button("never", self.words.never, lambda: self.param.update(threshold=1)),
            ),
            self.status,
        ]

    def draw_parts(self, named: bool) -> tuple[metrics.Outcomes, str]:
        """`named` adds the textbook's names. Returns the outcomes, and their cost worked out."""
        snapshot, counts = self.snapshot(), self.ranking.outcomes(self.threshold)
        self.histograms.draw(self.scenario, snapshot, counts)
        shares = map(formats.percent, (counts.accuracy, counts.precision, counts.recall))
        for readout, text in zip(
            self.scores, [*shares, formats.number(snapshot.loss, 3)], strict=True
        ):
            readout.show(text)

        self.matrix.show(confusion_matrix(counts, self.words, named))
        self.standard.show(standard_scores(counts))
        self.standard.show_if(named)
        self._draw_roc(1 - (counts.specificity or 0), counts.recall or 0)
        miss, alarm, total = map(formats.plain, (self.miss, self.false_alarm, self._draw_costs()))
        missed, false_alarms = amount(counts.false_negatives), amount(counts.false_positives)
        return counts, f"{missed} × {miss} + {false_alarms} × {alarm} = {total}"

    def _draw_roc(self, false_alarm_rate: float, recall: float) -> None:
        self.roc_curve.show(x=self.rates[0], y=self.rates[1])
        self.roc_now.show(x=false_alarm_rate, y=recall)
        self.area_label.show(x=1, y=0.04, text=f"area {self.area}")
        if "roc" in self.screen.in_step:  # a step gives the chart room to say where the dot is
            rate, found = (formats.percent(share, 0) for share in (false_alarm_rate, recall))
            self.dot_label.show(x=1, y=0.2, text=f"recall {found}, {self.words.rate} {rate}")
        else:
            self.dot_label.clear()
        listing = zip(*(map(formats.percent, rates) for rates in self.rates), strict=True)
        self.roc.describe(
            f"The area under the curve is {self.area}.", lambda: table(self.roc.axes, listing)
        )

    def _draw_costs(self) -> float:
        thresholds = np.union1d(_THRESHOLDS, [self.threshold])
        costs = self.ranking.costs(thresholds, self.miss, self.false_alarm)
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
