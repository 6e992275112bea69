"""The login lab: move the line by hand, then let training do it."""

from logreg_app import kit
from logreg_app.kit import formats, tag
from logreg_app.lessons.boundary.editor import Editor
from logreg_app.scenarios.logins import POOR_GUESS, Logins
from logreg_app.training.run import Run
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.options import data_picker
from logreg_app.views.workbench import Workbench

_NEAR_ENOUGH = 0.05


class Boundary(kit.Lesson):
    takes_answer = False

    def __init__(self) -> None:
        super().__init__()
        self.logins = Logins()
        self.run = Run(self.logins.scenario.data, POOR_GUESS)
        self.bench = Workbench(self.logins.scenario, self.run)
        self.pacer, self.editor = self.bench.pacer, Editor(self.logins, self.bench)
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
            bench.param.best,
            *self.editor.settings(),
        ]

    def scenes(self) -> list[kit.Scene]:
        bench = self.bench
        options = kit.more_options(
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
                [self.editor.badge, *bench.picture],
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
        self.announce(self.bench.draw())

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
