"""Choosing where to say yes, when the two kinds of mistake cost different amounts."""

import numpy as np
import param

from logreg_app.lessons.base import Lesson
from logreg_app.models.logins import Logins, seeded_logins
from logreg_app.models.settings import Actions, Settings, settings_of
from logreg_app.models.snapshot import Snapshot
from logreg_app.views import controls, figures, login_options, palette, training
from logreg_app.views.chart import Chart
from logreg_app.views.exercise import Verdict
from logreg_app.views.frame import Frame
from logreg_app.views.map import LOGIN_BOX, MapView, map_chart, map_legend
from logreg_app.views.markup import table, tag
from logreg_app.views.scene import Plot, Scene
from logreg_core import metrics
from logreg_core.boundary import Box
from logreg_core.datasets import Dataset
from logreg_core.solver import solve

_THRESHOLDS = np.arange(101) / 100
_ASKED_MISS, _ASKED_FALSE_ALARM = 400, 100


class Threshold(Lesson):
    slug = "threshold"

    threshold = param.Number(default=0.3, bounds=(0, 1))
    miss = param.Number(default=9, bounds=(0.001, 1e9))
    false_alarm = param.Number(default=1, bounds=(0.001, 1e9))

    def __init__(self) -> None:
        super().__init__()
        self.logins = Logins()
        self.logins.on_change = self._fit
        self._fit(self.logins.dataset)

    def _fit(self, data: Dataset) -> None:
        best = solve(data.X, data.y)
        self.fitted, self.map = Snapshot(data, best.w, best.b), MapView(data, LOGIN_BOX)
        self.roc = metrics.roc_curve(data.y, self.fitted.z)
        self.area = metrics.roc_area(data.y, self.fitted.z)

    def settings(self) -> Settings:
        return self.logins.settings() | settings_of(self, "threshold", "miss", "false_alarm")

    def actions(self) -> Actions:
        return {
            "never": lambda _: self.param.update(threshold=1),
            "cheapest": lambda _: self.param.update(threshold=self.best),
        }

    @property
    def best(self) -> float:
        return metrics.best_threshold(self.miss, self.false_alarm)

    def scenes(self) -> list[Scene]:
        data = self.logins.dataset
        plot = Plot(map_chart(LOGIN_BOX, data.features, 9), "Logins", map_legend(data.classes))
        roc = Chart(
            "roc", Box(-0.03, 1.03, -0.05, 1.07), ("false-alarm rate", "recall"), small=True
        )
        roc.line("chance", palette.EDGE, 1.5, (4, 4), x=[0, 1], y=[0, 1])
        roc.labels("area", anchor="bottom_right")
        cost = Chart("cost", Box(0, 1, 0, 1), ("threshold", "total cost"), small=True)
        cost.line("best", palette.POSITIVE, 2, (5, 4))
        for chart in (roc, cost):
            chart.line("curve", palette.INK, 2)
            chart.dots("now", palette.GUIDE, 12)
        cost.labels("right-of-best", palette.POSITIVE_INK, "top_left", (4, 1), boxed=True)
        cost.labels("left-of-best", palette.POSITIVE_INK, "top_right", (-4, 1), boxed=True)
        panel = [
            controls.slider("threshold", "threshold", 0, 1, 0.01),
            controls.hideable("matrix", "Confusion matrix", controls.slot("matrix", "div")),
            controls.readouts(
                accuracy="accuracy", precision="precision", recall="recall", log_loss="log loss"
            ),
            tag(
                "div.row.costs",
                controls.field("miss", "Cost of a miss"),
                controls.field("false_alarm", "False alarm"),
            ),
            controls.row(
                controls.button("cheapest", "Use the best in theory"),
                controls.button("never", "Never alert"),
            ),
            training.status_line(),
            login_options.data_picker(),
        ]
        lede = "The model gives a probability. You make the call."
        return [
            Scene(
                "When to sound the alarm",
                lede,
                [plot],
                panel,
                [Plot(roc, "ROC curve"), Plot(cost, "Cost by threshold")],
            )
        ]

    def figures(self) -> dict[str, str]:
        rare = seeded_logins("rare").y
        return {
            "area": figures.number(self.area, 3),
            "rare": figures.percent(float(rare.mean()), 0),
            "lazy": figures.percent(metrics.accuracy(rare, np.zeros_like(rare)), 0),
            "miss": figures.plain(self.miss),
            "best": figures.plain(self.best),
            "asked_miss": str(_ASKED_MISS),
            "asked_false_alarm": str(_ASKED_FALSE_ALARM),
        }

    def draw(self, frame: Frame) -> None:
        snapshot = self.fitted.at(self.threshold)
        counts = metrics.outcomes(snapshot.data.y, snapshot.predicted)
        self.map.draw(frame, snapshot)
        self.map.draw_threshold(frame, snapshot)
        frame.control("threshold", self.threshold, text=figures.weight(self.threshold))
        training.draw_scores(frame, snapshot)
        frame.text("precision", figures.percent(counts.precision))
        frame.text("recall", figures.percent(counts.recall))

        def cell(count: int, words: str, kind: str) -> object:
            return tag(f"span.outcome.{kind}", tag("b", count), " ", words)

        rows = [
            [
                "attack",
                cell(counts.true_positives, "attacks caught", "good"),
                cell(counts.false_negatives, "attacks missed", "bad"),
            ],
            [
                "normal",
                cell(counts.false_positives, "false alarms", "bad"),
                cell(counts.true_negatives, "normal allowed", "good"),
            ],
        ]
        frame.html(
            "matrix", table([tag("span.unseen", "truth"), "alert", "no alert"], rows, "matrix")
        )
        self._draw_roc(frame, counts)
        total = self._draw_costs(frame)
        if counts.precision is None:
            status = (
                f"Never alerting is {figures.percent(snapshot.accuracy)} accurate, and catches "
                "nothing."
            )
        else:
            status = (
                f"Total cost: {counts.false_negatives} × {figures.plain(self.miss)} + "
                f"{counts.false_positives} × "
                f"{figures.plain(self.false_alarm)} = {figures.plain(total)}."
            )
        status = f"{status} {self.map.missing_line(snapshot) if 0 < self.threshold < 1 else ''}"
        frame.text("status", status.strip())
        frame.announce(
            f"{counts.true_positives} attacks caught, {counts.false_negatives} missed, "
            f"{counts.false_positives} false "
            f"alarms. {status}"
        )

    def _draw_roc(self, frame: Frame, counts: metrics.Outcomes) -> None:
        false_alarm_rate = counts.false_positives / (counts.false_positives + counts.true_negatives)
        frame.layer("roc.curve", x=self.roc[0], y=self.roc[1])
        frame.layer("roc.now", x=[false_alarm_rate], y=[counts.recall or 0])
        frame.layer("roc.area", x=[1], y=[0.04], text=[f"area {figures.number(self.area, 3)}"])
        frame.describe(
            "roc",
            f"The area under the curve is {figures.number(self.area, 3)}.",
            lambda: table(
                ["false-alarm rate", "recall"],
                ([*map(figures.percent, pair)] for pair in zip(*self.roc, strict=True)),
            ),
        )

    def _draw_costs(self, frame: Frame) -> float:
        thresholds = np.union1d(_THRESHOLDS, [self.threshold])
        costs = metrics.costs_from_scores(
            self.fitted.data.y, self.fitted.z, thresholds, self.miss, self.false_alarm
        )
        total = float(costs[thresholds == self.threshold][0])
        # The two ends tower over the dip that matters, so they run off the top unless chosen.
        top = 1.15 * max(
            float(costs[(thresholds > 0.015) & (thresholds < 0.905)].max()), total, 1e-3
        )
        frame.axes("cost", Box(-0.03, 1.03, 0, top))
        frame.layer("cost.curve", x=thresholds, y=costs)
        frame.layer("cost.now", x=[self.threshold], y=[total])
        frame.layer("cost.best", x=[self.best] * 2, y=[0, top])
        label = f"best in theory: {self.best:.3g}"
        for side, used in (("right", self.best < 0.5), ("left", self.best >= 0.5)):
            frame.layer(
                f"cost.{side}-of-best", x=[self.best] * used, y=[top] * used, text=[label] * used
            )
        frame.describe(
            "cost",
            f"The cost is {figures.plain(total)} at this threshold; the {label}.",
            lambda: table(
                ["threshold", "total cost"],
                ([*map(figures.plain, pair)] for pair in zip(thresholds, costs, strict=True)),
            ),
        )
        return total

    def judge(self, answer: float) -> Verdict:
        miss, alarm = _ASKED_MISS, _ASKED_FALSE_ALARM
        best = metrics.best_threshold(miss, alarm)
        if abs(answer - best) <= 0.005:
            return Verdict(
                True,
                f"{alarm} / ({alarm} + {miss}) = {figures.plain(best)}. At that probability, "
                "alerting "
                f"and staying quiet both cost {figures.plain(best * miss)} on average.",
            )
        if answer >= 0.5:
            return Verdict(
                False, "Misses cost more, so alert sooner: the threshold goes below 0.5."
            )
        return Verdict(False, "Divide the cost of a false alarm by the sum of both costs.")
