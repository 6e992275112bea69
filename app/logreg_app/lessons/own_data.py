"""The login lab on data that is given from Python."""

from logreg_app import kit
from logreg_app.kit import formats, tag
from logreg_app.plurals import counted
from logreg_app.reports.fit import best_fit
from logreg_app.scenarios.given import Given
from logreg_app.scenarios.tables import poor_guess
from logreg_app.training.penalties import TablePenalty
from logreg_app.training.run import Run
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.options import penalty_controls
from logreg_app.views.workbench import Workbench


class OwnData(kit.Lesson):
    def __init__(self, given: Given) -> None:
        super().__init__()
        self.given, self.choice, scenario = given, TablePenalty(), given.scenario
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

    def scenes(self) -> list[kit.Scene]:
        bench = self.bench
        self.warning = kit.Slot("warning", "p.warning")
        options = [
            bench.rate_slider,
            kit.control(self.run.param.standardize),
            penalty_controls(self.choice),
        ]
        title, lede = (
            f"Predicting {formats.shortened(self.given.target)}",
            "Training finds a set of weights for each class.",
        )
        if self.run.start.binary:
            options.append(kit.slider(bench.param.threshold, text=formats.exact))
            shape = "line" if len(self.run.start.w) > 1 else "curve"
            lede = f"Move the {shape} by hand, then let training do it."
        panel = [*bench.panel(), kit.more_options(*options)]
        if notes := [tag("li", f"{note}.") for note in self.given.notes]:
            summary = tag("summary", f"{counted(len(notes), 'note')} on how the table was read")
            panel.append(tag("details.options", summary, tag("div.stack", tag("ul.notes", *notes))))
        return [kit.Scene(title, lede, [self.warning, *bench.picture], panel)]

    def snapshot(self) -> Snapshot:
        return self.bench.snapshot().at(self.bench.threshold)

    def draw(self) -> None:
        self.warning.show(self._separation)
        self.announce(self.bench.draw())
