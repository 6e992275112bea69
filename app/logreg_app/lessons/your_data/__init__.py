"""The same lab on the visitor's own table."""

from dataclasses import replace
from functools import partial
from typing import Any

import param

from logreg_app import kit
from logreg_app.kit import formats, tag
from logreg_app.kit.opens_tables import OpensTables
from logreg_app.kit.screen import Listener
from logreg_app.lessons.your_data import questions
from logreg_app.lessons.your_data.columns import Columns
from logreg_app.lessons.your_data.new_cases import NewCases
from logreg_app.lessons.your_data.results import Results
from logreg_app.lessons.your_data.samples import PENGUINS_CREDIT, as_sample, penguins
from logreg_app.lessons.your_data.study import Source, Study
from logreg_app.lessons.your_data.upload import Upload
from logreg_app.reports import fit_table, predictions_csv, score_table, sklearn_script
from logreg_app.scenarios.scenario import Scenario
from logreg_app.scenarios.tables import most_telling, table_scenario
from logreg_app.training.held_out import trial
from logreg_app.training.penalties import TablePenalty
from logreg_app.training.run import Run
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.training import training_buttons
from logreg_app.views.workbench import Workbench

_SLOW_CELLS = 300_000  # a fit of more than this is worth a progress bar
_SAMPLE_PENALTY = "l2"  # links to the sample were made with it


class YourData(OpensTables):
    def __init__(self, given: Scenario | None = None) -> None:
        """A table that is `given` takes the place of the penguins."""
        super().__init__()
        self._given, self._sample_penalty = given, "auto" if given else _SAMPLE_PENALTY
        self.upload, self.choice = Upload(), TablePenalty(penalty=self._sample_penalty)
        sample = as_sample(given) if given else penguins()
        self.study = Study(lambda share, words: self.report(share, words), sample)
        self._file, self.cases = self.study.source.file, NewCases(lambda: self.fit)
        self._refit()
        self.run = Run(
            self.fit.prepared.data, None, solution=self.fit.solution, penalty=self.fit.penalty
        )
        self.bench = Workbench(self._scenario(), self.run, any_shape=True)
        self.pacer = self.bench.pacer
        self.study.param.watch(lambda _: self._change_data(), "prepared", onlychanged=False)
        self.choice.param.watch(lambda *_: self._change_penalty(), ["penalty", "C"])

    def _progress(self, share: float, words: str) -> None:
        if self.study.prepared.data.X.size > _SLOW_CELLS:
            self.report(share, words)

    def _refit(self) -> None:
        self._progress(0.75, "Fitting every row")
        self.fit = fit_table(self.study.prepared, self.choice.asked)
        self._progress(0.88, "Testing on held-out rows")
        self.trial = trial(self.fit.prepared.data, self.fit.penalty)

    def _scenario(self) -> Scenario:
        prepared = self.fit.prepared
        if self._given and prepared is self.study.sample[-1]:
            return replace(self._given, data=prepared.data)
        named = replace(table_scenario(prepared), name=self.study.source.file.name)
        return named.along(*most_telling(prepared, self.fit.model))

    @property
    def table(self) -> Scenario:
        return self.bench.scenario

    def _change_data(self) -> None:
        if (file := self.study.source.file) is not self._file:
            self._file, self.private = file, file.number
            self.bench.threshold, self.run.rate, self.cases.typed = 0.5, 1, {}
            with param.parameterized.discard_events(self.choice):  # the fit follows in a moment
                self.choice.penalty = "auto" if self.private else self._sample_penalty
                self.choice.C = 1
        self._refit()
        self.run.penalty = self.fit.penalty
        self.run.use_data(self.fit.prepared.data, solution=self.fit.solution)
        self.bench.show(self._scenario())

    def _change_penalty(self) -> None:
        self._refit()
        self.run.use_penalty(self.fit.penalty, self.bench.pacer.running, self.fit.solution)

    def settings(self) -> list[kit.Parameter]:
        view = self.bench.param.across, self.bench.param.up
        return [*self.study.settings(), *self.model_settings(), *view, self.cases.param.case]

    def column_settings(self) -> list[kit.Parameter]:
        return [*self.study.settings(), self.bench.param.across, self.bench.param.up]

    def model_settings(self) -> list[kit.Parameter]:
        training = self.bench.param.threshold, self.run.param.rate, *kit.declared(self.bench.link)
        return [*kit.declared(self.choice), *training]

    def _take_piece(self, piece: dict[str, Any]) -> None:
        self.has_upload = True
        arrived = self.upload.add(piece["start"], piece["text"])
        self.report(arrived / max(piece["size"], 1), "Opening the file")

    def _score_file(self, about: dict[str, Any]) -> kit.Download:
        file, reading = self.upload.finish(**about), self.study.source.reading
        second = Source(file, reading._replace(sheet=None)).read(self.report)
        return kit.Download(
            "scored.csv", score_table(self.fit, second, self.bench.threshold).decode()
        )

    def _predictions(self) -> kit.Download:
        self._progress(0.2, "Writing the predictions")
        held = self.trial.held_cases if self.trial else None
        return kit.Download(
            "predictions.csv",
            predictions_csv(self.study.table, self.fit, self.bench.threshold, held).decode(),
        )

    def _script(self) -> kit.Download:
        self._progress(0.2, "Writing the script")
        return kit.Download("fit.py", sklearn_script(self.fit, self.bench.threshold))

    def scenes(self) -> list[kit.Scene]:
        bench = self.bench
        self.columns, self.results = Columns(self.study), Results(self.choice)
        self.threshold_slider = kit.slider(bench.param.threshold, text=formats.exact)
        self.warning = kit.Slot("warning", "p.warning")
        panel = [
            self.columns.opener(),
            Listener("piece", self._take_piece),
            Listener("file", lambda about: self.study.open(Source(self.upload.finish(**about)))),
            Listener("cases", self._score_file),
            tag("div.sliders", bench.weights.sliders, self.threshold_slider),
            training_buttons(bench.pacer),
            bench.scores.readouts,
            bench.status,
            bench.curve.chart,
            kit.more_options(bench.rate_slider, bench.curve.scrubber),
        ]
        lede = "Drop a CSV or Excel file here, or paste a table."
        downloads = (
            kit.Button("predictions", "Download predictions", self._predictions),
            kit.Button("script", "Download script", self._script),
        )
        return [
            kit.Scene("Your own table", lede, [self.warning, *bench.picture], panel, (), "Model"),
            self.columns.scene(),
            self.results.scene(*downloads),
            self.cases.scene(),
        ]

    def numbers(self) -> dict[str, str]:
        return {"sample": PENGUINS_CREDIT, "sample_penalty": "The sample opens with an L2 penalty."}

    def snapshot(self) -> Snapshot:
        return self.bench.snapshot().at(self.bench.threshold)

    def draw(self) -> None:
        fit, threshold = self.fit, self.bench.threshold
        self.warning.show(f"{fit.notes[0]}." if fit.separation else "")
        self.threshold_slider.show_if(fit.model.binary)
        self.announce(self.bench.draw())
        self.columns.draw()
        self.results.draw(fit, self.trial, threshold)
        self.cases.draw(fit, threshold)

    def questions(self) -> dict[str, kit.Template]:
        return {
            "odds-ratio": questions.odds_ratio,
            "baseline": questions.baseline,
            "threshold": questions.threshold,
            "new-case": partial(questions.new_case, self.cases),
        }
