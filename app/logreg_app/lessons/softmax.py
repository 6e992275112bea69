"""Five classes at once: a score for each, turned into probabilities that add up to 1."""

import numpy as np
import param

from logreg_app.lessons.base import Lesson
from logreg_app.models.pointing import Gesture
from logreg_app.models.settings import Actions, Settings, settings_of
from logreg_app.models.snapshot import Snapshot
from logreg_app.models.trainer import Trainer
from logreg_app.models.weights import all_weights, run_setting
from logreg_app.views import controls, figures, legend, palette, training
from logreg_app.views.bars import bar, signed_bar
from logreg_app.views.exercise import Verdict
from logreg_app.views.frame import Frame
from logreg_app.views.map import MapView, map_chart, map_legend
from logreg_app.views.markup import join, table, tag
from logreg_app.views.scene import Plot, Scene
from logreg_core.boundary import Box
from logreg_core.datasets import malware
from logreg_core.model import score
from logreg_core.penalty import Penalty
from logreg_core.softmax import softmax, top_scoring_class

_BOX = Box(-0.4, 10.4, -0.4, 10.4)
_DATA = malware()
_OPENING_SCORES = np.array([2.0, 1, 0, -1, -2])
_OPENING_WEIGHTS = np.array([[-0.1, -0.5, 0.2, 1.0, 1.3], [-0.8, 0.1, 0.5, 0.5, -0.2]])
_ASKED_SHIFT = 100


class Softmax(Lesson):
    slug = "softmax"

    x1 = param.Number(default=3.5, bounds=(0, 10))
    x2 = param.Number(default=4.4, bounds=(0, 10))
    shift = param.Number(default=0.0, bounds=(-1e6, 1e6))

    def __init__(self) -> None:
        super().__init__()
        # A poor guess, chosen so that the sample opens on the scores that the prose works through.
        b = _OPENING_SCORES - np.array([self.x1, self.x2]) @ _OPENING_WEIGHTS
        self.runner = self.trainer = Trainer(_DATA, _OPENING_WEIGHTS, b, rate=5.0)
        self.trainer.set_penalty(Penalty("l2"))
        self.map = MapView(_DATA, _BOX)

    def settings(self) -> Settings:
        return (
            settings_of(self.trainer, "rate")
            | {"weights": all_weights(self.trainer), "run": run_setting(self.trainer)}
            | settings_of(self, "x1", "x2", "shift")
        )

    def actions(self) -> Actions:
        return super().actions() | {"map": lambda event: self._move(Gesture(**event))}

    def _move(self, gesture: Gesture) -> None:
        self.x1, self.x2 = np.clip(gesture.moved(self.x1, self.x2, 0.2), 0, 10).round(1).tolist()

    def scenes(self) -> list[Scene]:
        chart = map_chart(_BOX, _DATA.features, 13)
        chart.dots("sample", palette.INK, 28, "star")
        chart.labels("sample-label", anchor="bottom_center", offset=(0, -17), boxed=True)
        key = join([map_legend(_DATA.classes), tag("span.aside", "synthetic")])
        plot = Plot(chart, "Malware samples", key, "Arrow keys move your sample.", draggable=True)
        sample = (
            controls.slider(f"x{i}", name, 0, 10, 0.1) for i, name in enumerate(_DATA.features, 1)
        )
        panel = [
            controls.hideable("scores", "Scores", controls.slot("scores", "div")),
            controls.slider("shift", "add to all scores", -10, 10, 0.5),
            training.buttons(),
            training.readouts(),
            training.status_line(),
            training.loss_curve(),
            controls.more_options(*sample, training.rate_slider(), training.scrubber()),
        ]
        return [
            Scene(
                "Which malware family?",
                "Drag the star. Each family gives it a score.",
                [plot],
                panel,
            )
        ]

    def figures(self) -> dict[str, str]:
        return {
            "scores": ", ".join(map(figures.plain, _OPENING_SCORES)),
            "chances": ", ".join(map(figures.chance, softmax(_OPENING_SCORES))),
            "shifted": ", ".join(map(figures.plain, _OPENING_SCORES + _ASKED_SHIFT)),
        }

    def draw(self, frame: Frame) -> None:
        snapshot = self.trainer.snapshot()
        self.map.draw(frame, snapshot)
        training.draw_buttons(frame, self.trainer)
        training.draw_scores(frame, snapshot)
        training.draw_curve(frame, self.trainer, snapshot)
        verdict = self._draw_sample(frame, snapshot)
        status = training.progress(self.trainer) or "These weights are a poor guess. Press Train."
        frame.text("status", status)
        frame.announce(
            f"Your sample: {verdict}. Accuracy {figures.percent(snapshot.accuracy)}. {status}"
        )

    def _draw_sample(self, frame: Frame, snapshot: Snapshot) -> str:
        z = score(np.array([self.x1, self.x2]), snapshot.w, snapshot.b) + self.shift
        p, top = softmax(z), int(top_scoring_class(z))
        reach = figures.round_up(max(5.0, float(np.abs(z).max())))
        rows = (
            [
                legend.class_key(k, name),
                tag(
                    "span.measure",
                    signed_bar(z[k], reach, palette.class_color(k)),
                    figures.number(z[k]),
                ),
                tag("span.measure", bar(0, p[k], palette.class_color(k)), figures.chance(p[k])),
            ]
            for k, name in enumerate(_DATA.classes)
        )
        frame.html("scores", table(["family", "score", "probability"], rows, "tight.scores"))
        verdict = f"{_DATA.classes[top]} {figures.chance(p[top], 2)}"
        frame.layer("map.sample", x=[self.x1], y=[self.x2])
        frame.layer(
            "map.sample-label", x=[min(max(self.x1, 1), 9)], y=[min(self.x2, 9.3)], text=[verdict]
        )
        return verdict

    def judge(self, answer: float) -> Verdict:
        p = float(softmax(_OPENING_SCORES + _ASKED_SHIFT)[0])
        if abs(answer - p) <= 0.005:
            return Verdict(
                True,
                f"Still {figures.chance(p)}. Adding {_ASKED_SHIFT} multiplies the top and the "
                "bottom "
                "of the fraction by the same amount, so only the gaps between scores matter.",
            )
        return Verdict(
            False, "Look at the gaps between the scores, or try the “add to all scores” slider."
        )
