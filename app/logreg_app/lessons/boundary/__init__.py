"""The login lab: move the line by hand, then let training do it."""

import param

from logreg_app import kit
from logreg_app.kit import formats, tag
from logreg_app.lessons.boundary.editor import Editor
from logreg_app.lessons.boundary.scale import Scale
from logreg_app.lessons.boundary.side_view import SideView
from logreg_app.scenarios.logins import POOR_GUESS, Logins
from logreg_app.training.run import Run
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.options import data_picker
from logreg_app.views.workbench import Workbench

_NEAR_ENOUGH = 0.05


class Boundary(kit.Lesson):
    takes_answer = False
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
        best = Snapshot(self.run.data, self.run.goal.solution.model)
        return {
            "best_accuracy": formats.percent(best.accuracy),
            "near_enough": formats.plain(_NEAR_ENOUGH),
        }

    def snapshot(self) -> Snapshot:
        return self.bench.snapshot()

    def draw(self) -> None:
        self.editor.draw()
        self.bench.model_shown = self.model
        self.announce(self.bench.draw())
        self.scale.slider.show_if(self.bench.weights.free)
        self.side_view.draw(self.side and self.model)

    def judge(self, answer: float) -> kit.Verdict:
        if self.run.is_trained:
            advice = self.screen.advice("Press Reset and try by hand.", "reset")
            return kit.Verdict(False, f"Training had a hand in this line.{advice}")
        loss, best = self.run.now.loss, self.bench.best_loss
        standing = (
            f"Your log loss is {formats.number(loss, 3)} and the best is {formats.number(best, 3)}."
        )
        if loss - best <= _NEAR_ENOUGH:
            return kit.Verdict(
                True, f"{standing} Training gets there by working out which way is downhill."
            )
        return kit.Verdict(
            False,
            f"{standing} First tilt the line with w1 and w2 and slide it with b. Then scale all "
            "three together, which keeps the line but changes how sure the model is.",
        )
