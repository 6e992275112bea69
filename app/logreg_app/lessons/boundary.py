"""The login lab: move the line by hand, then let training do it."""

import math

import numpy as np
import param

from logreg_app.lessons.base import Lesson
from logreg_app.models.editor import Editor
from logreg_app.models.logins import Logins
from logreg_app.models.settings import Actions, Settings, settings_of
from logreg_app.models.snapshot import Snapshot
from logreg_app.models.trainer import Trainer
from logreg_app.models.weights import flatten, one_weight, run_setting
from logreg_app.plurals import counted
from logreg_app.views import arithmetic, controls, figures, login_options, training
from logreg_app.views.exercise import Verdict
from logreg_app.views.frame import Frame
from logreg_app.views.map import LOGIN_BOX, MapView, map_chart, map_legend
from logreg_app.views.scene import Plot, Scene
from logreg_core.datasets import Dataset

_POOR_GUESS = (-0.2, 0.6), -2.5
_SLIDER_REACH = (2, 2, 15)
_NEAR_ENOUGH = 0.05


class Boundary(Lesson):
    slug = "boundary"
    takes_answer = False
    judges_the_screen = True

    best = param.Boolean(default=False)

    def __init__(self) -> None:
        super().__init__()
        self.logins = Logins()
        self.editor = Editor(self.logins)
        w, b = _POOR_GUESS
        self.runner = self.trainer = Trainer(self.logins.dataset, np.array(w), b)
        self.map = MapView(self.logins.dataset, LOGIN_BOX)
        self.logins.on_change = self._use

    def _use(self, data: Dataset) -> None:
        self.trainer.set_data(data)
        self.map = MapView(data, LOGIN_BOX)

    def settings(self) -> Settings:
        return (
            self.logins.settings()
            | settings_of(self.trainer, "rate", "standardize")
            | {
                "w1": one_weight(self.trainer, lambda: 0),
                "w2": one_weight(self.trainer, lambda: 1),
                "b": one_weight(self.trainer, lambda: 2),
            }
            | {"run": run_setting(self.trainer)}
            | settings_of(self, "best")
            | self.editor.settings()
        )

    def link_was_read(self) -> None:
        self.logins.forget_undos()

    def actions(self) -> Actions:
        return super().actions() | self.editor.actions() | {"restore": lambda _: self._restore()}

    def _restore(self) -> None:
        for part in (self, self.trainer, self.editor, self.logins):
            declared = type(part).param
            part.param.update({name: declared[name].default for name in declared if name != "name"})
        self.logins.settings()["points"].set("")
        self.trainer.reset()

    def scenes(self) -> list[Scene]:
        data = self.logins.dataset
        plot = Plot(
            map_chart(
                LOGIN_BOX, [f"{name} (x{i})" for name, i in zip(data.features, "₁₂", strict=True)]
            ),
            "Logins",
            map_legend(data.classes, login_options.LOGIN_NAMES),
            keys="Arrow keys pick a login.",
        )
        options = controls.more_options(
            training.rate_slider(),
            controls.switch("standardize", "Standardize the features while training"),
            login_options.data_picker(),
            login_options.editing_tools(),
            controls.row(controls.button("restore", "Restore all defaults")),
        )
        panel = [
            controls.hideable("equation", "Equation", controls.slot("equation", "p.equation")),
            arithmetic.weight_sliders(data.features, *_SLIDER_REACH[1:]),
            training.buttons(controls.switch("best", "Show the best fit")),
            training.readouts(),
            training.status_line(),
            training.loss_curve(),
            training.scrubber(),
            options,
        ]
        picture = [plot, controls.slot("example", "p.example")]
        lede = "Move the line by hand, then let training do it."
        return [Scene("Which logins are attacks?", lede, picture, panel)]

    def figures(self) -> dict[str, str]:
        best = self.trainer.goal.solution
        return {
            "best_accuracy": figures.percent(
                Snapshot(self.logins.dataset, best.w, best.b).accuracy
            ),
            "near_enough": figures.plain(_NEAR_ENOUGH),
        }

    def _reaches(self) -> list[float]:
        """The sliders' ranges, widened if the optimum lies beyond them."""
        best = self.trainer.goal.solution
        needed = np.zeros(3) if self.trainer.separated else np.abs(flatten(best.w, best.b))
        return [
            max(usual, math.ceil(1.1 * n)) for usual, n in zip(_SLIDER_REACH, needed, strict=True)
        ]

    def draw(self, frame: Frame) -> None:
        trainer, row = self.trainer, self.editor.row
        snapshot, start, goal = trainer.snapshot(), trainer.history.start, trainer.goal
        self.map.draw(frame, snapshot, row)
        ghost = (start.w, start.b) if trainer.steps else None
        self.map.draw_line(frame, "ghost", ghost, "your line")
        best = (goal.solution.w, goal.solution.b) if self.best else None
        self.map.draw_line(
            frame, "guide", best, "a perfect split" if trainer.separated else "best fit"
        )

        arithmetic.draw_weights(frame, snapshot.w, snapshot.b, self._reaches())
        training.draw_buttons(frame, trainer)
        training.draw_scores(frame, snapshot)
        training.draw_curve(frame, trainer, snapshot, self._best_loss if self.best else None)
        status = self._status(snapshot)
        training.draw_status(frame, status, snapshot)
        login_options.draw_editing_tools(frame, self.editor)
        if row is None:
            frame.html("example", "These logins are synthetic. Pick one to see its arithmetic.")
        else:
            example = arithmetic.worked_example(snapshot, row)
            frame.html("example", example)
            frame.announce(f"{example.striptags()} {status}")

    @property
    def _best_loss(self) -> float:
        solution = self.trainer.goal.solution
        return 0.0 if self.trainer.separated and solution.complete else self.trainer.goal.loss

    def _status(self, snapshot: Snapshot) -> str:
        trainer = self.trainer
        sentences = [training.progress(trainer), self.map.missing_line(snapshot)]
        loss = figures.number(snapshot.loss, 3)
        if self.best and not trainer.optimal:
            gap = figures.gap(snapshot.loss, self._best_loss)
            floor = "Loss can approach" if trainer.separated else "The best log loss is"
            sentences.append(
                f"{floor} {figures.number(self._best_loss, 3)}; you are {gap} above it."
            )
        elif trainer.steps:
            yours = figures.number(trainer.history.start.loss, 3)
            sentences.append(f"Your line: {yours}. Trained: {loss}.")
        mistakes = counted(snapshot.mistakes, "mistake")
        return " ".join(filter(None, sentences)) or f"{mistakes}. Drag a slider, or press Train."

    def judge(self, answer: float) -> Verdict:
        if self.trainer.has_trained:
            return Verdict(False, "Training had a hand in this line. Press Reset and try by hand.")
        loss = self.trainer.now.loss
        yours, best = figures.number(loss, 3), figures.number(self._best_loss, 3)
        standing = f"Your log loss is {yours} and the best is {best}."
        if loss - self._best_loss <= _NEAR_ENOUGH:
            return Verdict(
                True,
                f"{standing} You did what training does: nudge each number, and keep what helps.",
            )
        return Verdict(
            False,
            f"{standing} First tilt the line with w1 and w2 and slide it with b. Then scale all "
            "three together, which keeps the line but changes how sure the model is.",
        )
