"""The same lab on the visitor's own table."""

from typing import Any

import param

from logreg_app.lessons.base import Lesson
from logreg_app.lessons.your_data import columns, results
from logreg_app.lessons.your_data.lab import Lab
from logreg_app.models.fitted_trainer import FittedTrainer
from logreg_app.models.held_out import trial
from logreg_app.models.penalties import PenaltyChoice
from logreg_app.models.settings import Actions, Settings, settings_of
from logreg_app.models.study import Study
from logreg_app.models.upload import Upload
from logreg_app.models.weights import run_setting
from logreg_app.reports import fit_table, predictions_csv, sklearn_script
from logreg_app.reports.fit import _flattened as flattened
from logreg_app.views import figures
from logreg_app.views.exercise import Verdict
from logreg_app.views.frame import Frame
from logreg_app.views.scene import Scene
from logreg_core.metrics import confusion_matrix
from logreg_core.penalty import Penalty

_SLOW_CELLS = 300_000  # a fit of more than this is worth a progress bar


class YourData(Lesson):
    slug = "your-data"
    judges_the_screen = True
    parts = ("Model", "Table", "Results")

    threshold = param.Number(default=0.5, bounds=(0, 1))

    def __init__(self) -> None:
        super().__init__()
        self.upload, self.choice = Upload(), PenaltyChoice()
        self.study = Study(lambda share, words: self.report(share, words))
        self.runner = self.trainer = FittedTrainer(self.study.prepared.data, self.choice.chosen)
        self.lab = Lab(self.trainer)
        self._describe_table()
        self._describe_fit()
        self.study.on_open, self.study.on_change = self._suit_new_table, self._change_data
        self.choice.param.watch(lambda *_: self._change_penalty(), ["penalty", "C"])

    @property
    def private(self) -> bool:
        return bool(self.study.file.number)

    def _progress(self, share: float, words: str) -> None:
        if self.study.prepared.data.X.size > _SLOW_CELLS:
            self.report(share, words)

    def _suit_new_table(self) -> None:
        """scikit-learn's default penalty, unless the table's units would make it a harsh one."""
        harsh = flattened(self.study.prepared.data, Penalty("l2"))
        self.threshold, self.trainer.rate = 0.5, 1
        with param.parameterized.discard_events(self.choice):  # the fit follows in a moment
            self.choice.penalty, self.choice.C = "none" if harsh else "l2", 1

    def _change_data(self) -> None:
        self._progress(0.75, "Fitting every row")
        self.trainer.refit(self.study.prepared.data, self.choice.chosen)
        self.lab.start_over()
        self._describe_table()
        self._describe_fit()

    def _change_penalty(self) -> None:
        self._progress(0.3, "Fitting every row")
        self.trainer.set_penalty(self.choice.chosen)
        self._describe_fit()

    def _describe_table(self) -> None:
        self._table_frame = columns.draw(self.study)

    def _describe_fit(self) -> None:
        self._progress(0.88, "Testing on held-out rows")
        self.trial = trial(self.trainer.data, self.choice.chosen)
        self._fit_frame = results.draw_weights(self.study.prepared, self.trainer)

    def settings(self) -> Settings:
        return (
            self.study.settings()
            | settings_of(self.choice, "penalty", "C")
            | settings_of(self, "threshold")
            | settings_of(self.trainer, "rate")
            | {"weights": self.trainer.weights_setting(), "run": run_setting(self.trainer)}
            | self.lab.settings()
        )

    def actions(self) -> Actions:
        own: Actions = {
            "piece": self._take_piece,
            "file": lambda file: self.study.open(self.upload.finish(**file)),
            "sample": lambda _: self.study.open_sample(),
            "predictions": lambda _: self._offer_predictions(),
            "script": lambda _: self._offer_script(),
        }
        return super().actions() | self.lab.actions() | own

    def _take_piece(self, piece: dict[str, Any]) -> None:
        self.report(
            self.upload.add(piece["start"], piece["text"]) / max(piece["size"], 1),
            "Opening the file",
        )

    def _offer_predictions(self) -> None:
        self._progress(0.2, "Writing the predictions")
        fit = fit_table(self.study.prepared, self.choice.chosen)
        text = predictions_csv(self.study.table, fit, self.threshold).decode()
        self.download = "predictions.csv", text

    def _offer_script(self) -> None:
        self._progress(0.2, "Writing the script")
        fit = fit_table(self.study.prepared, self.choice.chosen)
        self.download = "fit.py", sklearn_script(fit, self.threshold)

    def scenes(self) -> list[Scene]:
        return [self.lab.scene(columns.opener()), columns.scene(), results.scene()]

    def draw(self, frame: Frame) -> None:
        frame.entries.update(self._table_frame.entries | self._fit_frame.entries)
        frame.control("threshold", self.threshold, text=figures.weight(self.threshold))
        self.lab.draw(frame, self.threshold, self.study.prepared.rows_dropped)
        results.draw_trial(frame, self.trial, self.threshold)

    def judge(self, answer: float) -> Verdict:
        if self.trial is None:
            return Verdict(False, "This table has too few rows to hold any out. Try the sample.")
        held = self.trial.model.at(self.threshold)
        row = confusion_matrix(held.data.y, held.predicted, len(held.data.classes))[-1]
        name = held.data.classes[-1]
        if not row.sum():
            return Verdict(False, f"No held-out row is {name}. Try another target.")
        recall = row[-1] / row.sum()
        if abs(answer - recall) <= 0.006:
            return Verdict(
                True,
                f"{row[-1]:,} of {row.sum():,} is {figures.percent(recall)}. That is the recall "
                "for "
                f"{name}; it can be poor even when accuracy looks good.",
            )
        return Verdict(False, "In the bottom row, divide the last count by the row’s total.")
