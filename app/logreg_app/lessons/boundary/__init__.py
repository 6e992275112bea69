"""The login lab: move the line by hand, then let training do it."""

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.kit.undo import Undo
from logreg_app.lessons.boundary.editor import Editor
from logreg_app.parameters import set_text, text_of
from logreg_app.scenarios.logins import POOR_GUESS, Logins
from logreg_app.training.run import Run
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.options import data_picker
from logreg_app.views.workbench import Workbench

_NEAR_ENOUGH = 0.05


class Boundary(kit.Lesson):
    takes_answer = False
    judges_the_screen = True

    def __init__(self) -> None:
        super().__init__()
        self.logins = Logins()
        self.run = Run(self.logins.scenario.data, POOR_GUESS)
        self.bench = Workbench(self.logins.scenario, self.run)
        self.pacer, self.editor = self.bench.pacer, Editor(self.logins, self.bench)
        self.logins.param.watch(lambda _: self._take_logins(), "scenario")
        self._defaults = list(map(text_of, self.settings()))

    def _take_logins(self) -> None:
        self.run.use_data(self.logins.scenario.data, self.run.now.model)
        self.bench.show(self.logins.scenario)

    def _work(self) -> list[kit.Parameter]:
        """What Undo covers."""
        rule = self.run.param.rate, self.run.param.standardize
        return [
            *self.logins.settings(),
            *rule,
            *kit.declared(self.bench.weights),
            self.bench.link.param.run,
        ]

    def settings(self) -> list[kit.Parameter]:
        return [*self._work(), self.bench.param.best, *self.editor.settings()]

    def _restore(self) -> None:
        for setting, text in zip(self.settings(), self._defaults, strict=True):
            set_text(setting, text)
        self.run.reset()

    def scenes(self) -> list[kit.Scene]:
        bench = self.bench
        options = kit.more_options(
            bench.rate_slider,
            kit.control(self.run.param.standardize),
            data_picker(self.logins),
            self.editor.tools(Undo(self._work())),
            kit.row(kit.Button("restore", "Restore all defaults", self._restore)),
        )
        lede = "Move the line by hand, then let training do it."
        return [
            kit.Scene("Which logins are attacks?", lede, bench.picture, [*bench.panel(), options])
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
        if self.run.has_trained:
            return kit.Verdict(
                False, "Training had a hand in this line. Press Reset and try by hand."
            )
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
