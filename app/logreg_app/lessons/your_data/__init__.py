"""The same lab on the visitor's own table."""

from dataclasses import replace
from functools import partial
from typing import Any

import param

from logreg_app import kit
from logreg_app.kit import formats, tag
from logreg_app.kit.opens_tables import OpensTables, run_here
from logreg_app.kit.screen import Listener
from logreg_app.lessons.your_data import questions
from logreg_app.lessons.your_data.columns import Columns
from logreg_app.lessons.your_data.fitting import GRACE, fitted
from logreg_app.lessons.your_data.new_cases import NewCases
from logreg_app.lessons.your_data.results import Results
from logreg_app.lessons.your_data.samples import PENGUINS_CREDIT, as_sample, penguins
from logreg_app.lessons.your_data.study import Source, Study
from logreg_app.lessons.your_data.upload import Upload
from logreg_app.reports import Fit, predictions_csv, score_table, sklearn_script
from logreg_app.scenarios.scenario import Scenario
from logreg_app.scenarios.tables import most_telling, table_scenario
from logreg_app.training.penalties import TablePenalty
from logreg_app.training.run import Run
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.training import training_buttons
from logreg_app.views.workbench import Workbench

_SLOW_CELLS = 300_000  # a fit of more than this is worth a progress bar
_SAMPLE_PENALTY = "l2"  # links to the sample were made with it
# Besides the settings themselves, what leads to another fit.
_REFITS = {"piece", "file", "sample", "table-before", "all-features", "no-penalty", "undo"}
_BYTES_A_CELL = 24  # its text and its number


class YourData(OpensTables):
    def __init__(self, given: Scenario | None = None) -> None:
        """A table that is `given` takes the place of the penguins."""
        super().__init__()
        self._given, self._sample_penalty = given, "auto" if given else _SAMPLE_PENALTY
        self.upload, self.choice = Upload(), TablePenalty(penalty=self._sample_penalty)
        sample = as_sample(given) if given else penguins()
        self.study = Study(lambda share, words: self.report(share, words), sample)
        self._file, self.cases = self.study.source.file, NewCases(lambda: self.fit)
        first = fitted(self.study.prepared, self.choice.asked, self._progress)
        assert first
        self.fit, self.trial = first
        self._note_choices()
        self.run = Run(
            self.fit.prepared.data, None, solution=self.fit.solution, penalty=self.fit.penalty
        )
        self.bench = Workbench(self._scenario(), self.run, any_shape=True)
        self.pacer = self.bench.pacer
        self.study.param.watch(lambda _: self._change_data(), "prepared", onlychanged=False)
        self.choice.param.watch(lambda *_: self._refit(), ["penalty", "C"])
        self._refits = _REFITS | {
            each.name for each in (*self.study.settings(), *kit.declared(self.choice))
        }

    def _progress(self, share: float, words: str) -> None:
        if self.study.prepared.data.X.size > _SLOW_CELLS:
            self.report(share, words)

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
            self._choose("auto" if self.private else self._sample_penalty, 1)
        self._data_changed = True
        self._refit()

    def _choose(self, penalty: str, C: float) -> None:
        with param.parameterized.discard_events(self.choice):
            self.choice.param.update(penalty=penalty, C=C)

    def _note_choices(self) -> None:
        """Those behind the fit on screen, to go back to if the next one is refused."""
        self._fitted = self.study.opened, self.study.before, self.choice.penalty, self.choice.C
        self.unfinished = self._data_changed = False

    def _refit(self, may_wait: bool = True) -> None:
        """Nothing on screen changes until the whole of the new fit is there."""
        opened, before, penalty, C = self._fitted
        grace, self.unfinished = 0 if self.unfinished else GRACE, True
        try:
            made = fitted(
                self.study.prepared,
                self.choice.asked,
                self._progress,
                lambda: may_wait and not self._refits.isdisjoint(self.upcoming()),
                grace,
                self.run_fit if may_wait else run_here,
            )
        except (kit.Refusal, MemoryError):
            self.study.put_back(opened, before)
            self._choose(penalty, C)
            self._file, self.private = opened[0].file, opened[0].file.number
            self._note_choices()
            raise
        if not made:
            return
        self.fit, self.trial = made
        if self._file is not opened[0].file:
            self.bench.threshold, self.run.rate, self.cases.typed = 0.5, 1, {}
        if self._data_changed:
            self.run.penalty = self.fit.penalty
            self.run.use_data(self.fit.prepared.data, solution=self.fit.solution)
            self.bench.show(self._scenario())
        else:
            self.run.use_penalty(self.fit.penalty, self.bench.pacer.running, self.fit.solution)
        self._note_choices()

    def finish(self) -> None:
        try:
            if self.unfinished:
                self._refit()
        except kit.Refusal as refusal:
            self.screen.notices.append(f"Nothing changed: {refusal.reason}.")

    def _current_fit(self) -> Fit:
        """For a download, which cannot wait for a later one."""
        if self.unfinished:
            self._refit(may_wait=False)
        return self.fit

    def holdings(self) -> dict[int, int]:
        study, sizes = self.study, {id(self.upload): self.upload.size}
        for source, _, prepared in filter(None, (study.opened, study.before)):
            table, X = prepared.table, prepared.data.X
            if table is not study.sample[-1].table:
                cells = len(table.row_numbers) * len(table.columns)
                sizes[id(table)] = len(source.file.content) + _BYTES_A_CELL * cells
            sizes[id(X)] = X.nbytes * (prepared is not study.sample[-1])
        if study.waiting:
            sizes[id(study.waiting)] = len(study.waiting.file.content)
        if self.trial:
            sizes[id(self.trial)] = self.trial.fitted.data.X.nbytes
        return sizes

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
        start, size = piece["start"], max(piece["size"], 1)
        arrived = self.upload.add(**piece)
        if not start or 100 * arrived // size > 100 * start // size:
            self.report(arrived / size, "Opening the file")

    def _score_file(self, about: dict[str, Any]) -> kit.Download:
        file, reading = self.upload.finish(**about), self.study.source.reading
        second = Source(file, reading._replace(sheet=None)).read(self.report)
        return kit.Download(
            "scored.csv", score_table(self._current_fit(), second, self.bench.threshold).decode()
        )

    def _predictions(self) -> kit.Download:
        fit = self._current_fit()
        self._progress(0.2, "Writing the predictions")
        held = self.trial.held_cases if self.trial else None
        return kit.Download(
            "predictions.csv",
            predictions_csv(self.study.table, fit, self.bench.threshold, held).decode(),
        )

    def _script(self) -> kit.Download:
        self._progress(0.2, "Writing the script")
        return kit.Download("fit.py", sklearn_script(self._current_fit(), self.bench.threshold))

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
