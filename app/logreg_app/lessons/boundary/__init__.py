"""The login lab: move the line by hand, then let training do it."""

from functools import partial

import param

from logreg_app import kit
from logreg_app.kit import tag
from logreg_app.lessons.boundary import questions
from logreg_app.lessons.boundary.editor import Editor
from logreg_app.lessons.boundary.scale import Scale
from logreg_app.lessons.boundary.side_view import SideView
from logreg_app.lessons.boundary.words import words
from logreg_app.scenarios.logins import POOR_GUESS, Logins
from logreg_app.training.run import Run
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.options import data_picker
from logreg_app.views.workbench import Workbench
from logreg_core.classifier import Model


class Boundary(kit.Lesson):
    side = param.Boolean(False, label="Side view")
    model = param.Boolean(True, label="Show the model")

    def __init__(self) -> None:
        super().__init__()
        self.logins = Logins()
        self.run = Run(self.logins.scenario.data, POOR_GUESS)
        self.bench = Workbench(self.logins.scenario, self.run)
        self.pacer, self.editor = self.bench.pacer, Editor(self.logins, self.bench)
        self.scale = Scale(self.run)
        self.logins.param.watch(lambda _: self._take_logins(), "scenario")

    def _take_logins(self) -> None:
        self.run.use_data(self.logins.scenario.data, self.run.now.model)
        self.bench.show(self.logins.scenario)

    def settings(self) -> list[kit.Parameter]:
        run, bench = self.run.param, self.bench
        training = run.rate, run.standardize, *kit.declared(bench.weights), bench.link.param.run
        return [
            *self.logins.settings(),
            *training,
            run.from_training,
            self.scale.param.scaled,
            bench.param.best,
            *kit.declared(self),
            *self.editor.settings(),
        ]

    def scenes(self) -> list[kit.Scene]:
        bench = self.bench
        self.side_view = SideView(bench, self.editor.pick_row)
        options = kit.more_options(
            self.scale.slider,
            tag("div.row.switches", kit.control(self.param.side), kit.control(self.param.model)),
            bench.rate_slider,
            kit.control(self.run.param.standardize),
            data_picker(self.logins),
            self.editor.tools(),
            kit.row(tag("button", "Restore all defaults", type="button", name="restore")),
        )
        lede = "Move the line by hand, then let training do it."
        return [
            kit.Scene(
                "Which logins are attacks?",
                lede,
                [self.editor.badge, bench.map.chart, self.side_view.chart, bench.example],
                [*bench.panel(), options],
            )
        ]

    def numbers(self) -> dict[str, str]:
        return words()

    def snapshot(self) -> Snapshot:
        return self.bench.snapshot()

    def draw(self) -> None:
        self.editor.draw()
        step = self.screen.in_step
        self.bench.model_shown = "bare" not in step if step else self.model
        self.announce(self.bench.draw())
        self.scale.slider.show_if(self.bench.weights.free)
        self.side_view.draw("sideview" in step if step else self.side and self.model)

    def questions(self) -> dict[str, kit.Template]:
        def on_screen() -> Model:
            return self.run.now.model

        return {
            "by-hand": questions.by_hand,
            "place-line": partial(questions.place_line, on_screen),
            "which-way": questions.which_way,
            "how-sure": partial(questions.how_sure, on_screen),
        }
