"""The exact fit, and how it does on cases that it has not seen."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup
from numpy.typing import NDArray

from logreg_app import kit
from logreg_app.kit import formats, join, table, tag
from logreg_app.lessons.your_data.columns import listed_notes
from logreg_app.lessons.your_data.weights import weight_report
from logreg_app.plurals import counted
from logreg_app.reports import Fit
from logreg_app.training.held_out import Trial
from logreg_app.training.penalties import TablePenalty
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.options import penalty_controls, penalty_words
from logreg_core.metrics import confusion_matrix


def _confusion(held: Snapshot) -> NDArray[Any]:
    data = held.data
    return confusion_matrix(data.y, held.predicted, len(data.classes), data.counts).astype(int)


class Results:
    def __init__(self, choice: TablePenalty) -> None:
        self._choice = choice
        self._note, self._weights = (
            kit.Slot("fit-note", "div.stack"),
            kit.Slot("weight-table", "div.report"),
        )
        self._assumed = kit.Slot("assumed", "ul.notes")
        self._trial, self._confusion = kit.Slot("trial", "div"), kit.Slot("confusion", "div")
        self._trial_note = kit.Slot("trial-note", "p.hint.roomy-only")
        self._drawn: tuple[object, ...] = (None, None)

    def scene(self, *downloads: kit.Button) -> kit.Scene:
        sheet = kit.scrolling("div.sheet", "Weights", self._note, self._weights, self._assumed)
        panel = [
            penalty_controls(self._choice),
            self._trial,
            kit.scrolling("div.confusion", "Confusion matrix", self._confusion),
            self._trial_note,
            kit.hideable("downloads", "Downloads", kit.row(*downloads), element="div.stack"),
        ]
        return kit.Scene(
            "What the model learned", "And whether it beats a guess.", [sheet], panel, (), "Results"
        )

    def draw(self, fit: Fit, trial: Trial | None, threshold: float) -> None:
        if fit is not self._drawn[0]:
            self._draw_fit(fit)
        if (fit, threshold) != self._drawn:
            self._draw_trial(trial, threshold)
        self._drawn = fit, threshold

    def _draw_fit(self, fit: Fit) -> None:
        data = fit.prepared.data
        cases = counted(int(data.cases), "row" if data.counts is None else "case")
        how = penalty_words(fit.penalty) if fit.penalty.kind else "no penalty (maximum likelihood)"
        about: list[object] = [f"The exact fit to all {cases}, with {how}. {fit.why_no_summary} "]
        if fit.penalty.kind and not fit.separation:
            about.append(
                kit.Button(
                    "no-penalty",
                    "Fit with no penalty",
                    lambda: self._choice.param.update(penalty="auto"),
                )
            )
        self._note.show(
            join([*(tag("p.warning", f"{note}.") for note in fit.notes), tag("p", *about)])
        )
        self._weights.show(weight_report(fit))
        self._assumed.show(listed_notes(fit.prepared.notes))

    def _draw_trial(self, trial: Trial | None, threshold: float) -> None:
        if trial is None:
            self._trial.show("")
            self._confusion.show("")
            self._trial_note.show("There are too few rows to hold any out.")
            return
        fitted, baseline = trial.fitted.at(threshold), trial.baseline
        classes = [formats.shortened(name) for name in fitted.data.classes]
        rows = (
            [name, formats.percent(scored.accuracy), formats.number(scored.loss, 3)]
            for name, scored in (
                ("This model", fitted),
                (f"Always “{classes[baseline.predicted[0]]}”", baseline),
            )
        )
        self._trial.show(table(["held out", "accuracy", "log loss"], rows, "ruled.trial"))
        cases = counted(int(fitted.data.cases), "row" if fitted.data.counts is None else "case")
        cut = f", at a threshold of {formats.plain(threshold)}" if fitted.model.binary else ""
        self._trial_note.show(
            f"Scored on {cases} that a second fit never saw{cut}. "
            "The guess’s log loss is from giving each class its usual share."
        )
        self._confusion.show(_confusion_table(_confusion(fitted).tolist(), classes))


def _confusion_table(counts: list[list[int]], classes: Sequence[str]) -> Markup:
    if len(classes) > 3:  # names would not fit across the top
        tops = [str(number) for number in range(1, len(classes) + 1)]
        sides = [f"{top}. {name}" for top, name in zip(tops, classes, strict=True)]
    else:
        tops, sides = ([f"{lead} {name}" for name in classes] for lead in ("called", "truly"))
    rows = (
        [side, *(tag("b", f"{n:,}") if i == j else f"{n:,}" for j, n in enumerate(line))]
        for i, (side, line) in enumerate(zip(sides, counts, strict=True))
    )
    corner = "truly ↓ called →" if len(classes) > 3 else "confusion"
    return table([corner, *tops], rows, "ruled.counts.tight")
