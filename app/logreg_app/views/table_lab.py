"""The workbench on any table, starting from a poor guess. `Lab` and Boundary both build on it."""

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.reports.fit import best_fit
from logreg_app.scenarios.scenario import Scenario
from logreg_app.scenarios.tables import poor_guess
from logreg_app.training.penalties import TablePenalty
from logreg_app.training.run import Run
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.options import penalty_controls
from logreg_app.views.workbench import Workbench


class TableLab(kit.Lesson):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__()
        self.choice, self.warning = TablePenalty(), kit.Slot("warning", "p.warning")
        self.run = Run(scenario.data, poor_guess(scenario))
        self.bench = Workbench(scenario, self.run, any_shape=True)
        self.pacer = self.bench.pacer
        self.choice.param.watch(self._aim, ["penalty", "C"])
        self._aim()

    def _aim(self, *_: object) -> None:
        penalty, solution, separation, notes = best_fit(self.run.data, self.choice.asked)
        self.run.use_penalty(penalty, self.bench.pacer.running, solution)
        self._separation = f"{notes[0]}." if separation and penalty.kind else ""

    def settings(self) -> list[kit.Parameter]:
        rule = *kit.declared(self.choice), self.run.param.rate, self.run.param.standardize
        return [
            *rule,
            *kit.declared(self.bench.link),
            self.run.param.from_training,
            *kit.declared(self.bench),
        ]

    def training_options(self) -> list[object]:
        standardize = kit.control(self.run.param.standardize)
        return [self.bench.rate_slider, standardize, penalty_controls(self.choice)]

    def snapshot(self) -> Snapshot:
        return self.bench.snapshot().at(self.bench.threshold)

    def draw(self) -> None:
        self.warning.show(self._separation if self.bench.model_shown else "")
        self.announce(self.bench.draw())


def predicting(target: str) -> str:
    return f"Predicting {formats.shortened(target)}"


def invitation(features: int) -> str:
    return f"Move the {'line' if features > 1 else 'curve'} by hand, then let training do it."
