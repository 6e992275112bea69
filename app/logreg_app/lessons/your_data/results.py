"""The exact fit in words, and how it does on rows that it has not seen."""

import math
from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from logreg_app.models.held_out import Trial
from logreg_app.models.snapshot import Snapshot
from logreg_app.models.trainer import Trainer
from logreg_app.plurals import counted
from logreg_app.reports.fit import fit_table
from logreg_app.tables import Prepared
from logreg_app.views import controls, figures
from logreg_app.views.frame import Frame
from logreg_app.views.markup import join, table, tag
from logreg_app.views.penalty_options import penalty_controls, penalty_words
from logreg_app.views.scene import Scene
from logreg_core.metrics import confusion_matrix
from logreg_core.odds import odds


def scene() -> Scene:
    sheet = tag(
        "div.sheet.scrolls",
        controls.slot("fit-note"),
        controls.slot("weight-table", "div"),
        tabindex=0,
        role="group",
        aria_label="Weights",
    )
    downloads = controls.row(
        controls.button("predictions", "Download predictions"),
        controls.button("script", "Download script"),
    )
    panel = [
        controls.slot("trial", "div"),
        tag(
            "div.scrolls.confusion",
            data_bind="confusion",
            tabindex=0,
            role="group",
            aria_label="Confusion matrix",
        ),
        controls.slot("trial-note", "p.hint.roomy-only"),
        penalty_controls(1000, 0.001),
        controls.hideable(
            "downloads",
            "Downloads",
            downloads,
            element="div.stack",
        ),
    ]
    return Scene("What the model learned", "And whether it beats a guess.", [sheet], panel)


def _digits(value: float) -> str:
    return figures.plain(float(f"{value:.4g}"))


def _sentence(prepared: Prepared, feature: int, w: float, spread: float, outcome: str) -> str:
    if w == 0:
        return "Not used by the model."
    source = prepared.sources[feature]
    if source in prepared.baselines:
        value = prepared.data.features[feature].removeprefix(f"{source}=")
        change, unit = f"“{value}” instead of “{prepared.baselines[source]}”", 1.0
    else:
        # A weight per gram says little, so the unit is a power of ten near the column's spread.
        unit = 1.0 if 0.3 < spread < 10 else 10.0 ** math.floor(math.log10(spread))
        change = f"Each {figures.plain(unit)} more"
    return f"{change} multiplies the odds of {outcome} by {_digits(float(odds(w * unit)))}."


def draw_weights(prepared: Prepared, trainer: Trainer) -> Frame:
    frame, data, best = Frame(), prepared.data, trainer.goal.solution
    classes, rows = [figures.shortened(name) for name in data.classes], []
    for feature, (name, w) in enumerate(zip(data.features, best.w, strict=True)):
        if w.ndim:
            outcome = f"“{classes[w.argmax()]}” against “{classes[w.argmin()]}”"
        else:
            outcome = f"“{classes[1]}”"
        size, spread = float(np.ptp(w) if w.ndim else w), trainer.scaling.spread[feature]
        meaning = _sentence(prepared, feature, size, spread, outcome)
        rows.append([name, *map(_digits, np.atleast_1d(w)), meaning])
    rows.append(
        ["bias", *map(_digits, np.atleast_1d(best.b)), "The score when every feature is 0."]
    )
    titles = classes if best.w.ndim == 2 else ["weight"]
    frame.html(
        "weight-table",
        table(["feature", *titles, "with the others held still"], rows, "ruled.meanings"),
    )

    penalty = penalty_words(trainer.penalty)
    notes = fit_table(prepared, trainer.penalty).notes
    warnings = (tag("strong", f" {note}.") for note in notes)
    frame.html(
        "fit-note", join([f"The exact fit to all {len(data.y):,} rows, with {penalty}.", *warnings])
    )
    return frame


def draw_trial(frame: Frame, trial: Trial | None, threshold: float) -> None:
    if trial is None:
        frame.html("trial", "")
        frame.html("confusion", "")
        frame.text("trial-note", "There are too few rows to hold any out.")
        return
    model, baseline = trial.model.at(threshold), trial.baseline
    classes = [figures.shortened(name) for name in model.data.classes]
    rows = (
        [name, figures.percent(scored.accuracy), figures.number(scored.loss, 3)]
        for name, scored in (
            ("This model", model),
            (f"Always “{classes[baseline.predicted[0]]}”", baseline),
        )
    )
    frame.html("trial", table(["held out", "accuracy", "log loss"], rows, "ruled.trial"))
    cut = f", at a threshold of {figures.plain(threshold)}" if model.binary else ""
    frame.text(
        "trial-note",
        f"Scored on {counted(len(model.data.y), 'row')} that a second fit never saw{cut}. "
        "The guess’s "
        "log loss is from giving each class its usual share.",
    )
    frame.html("confusion", _confusion(model, classes))


def _confusion(model: Snapshot, classes: Sequence[str]) -> Markup:
    counts = confusion_matrix(model.data.y, model.predicted, len(classes)).tolist()
    if len(classes) > 3:  # names would not fit across the top
        tops = [str(number) for number in range(1, len(classes) + 1)]
        sides = [f"{top}. {name}" for top, name in zip(tops, classes, strict=True)]
    else:
        tops, sides = ([f"{lead} {name}" for name in classes] for lead in ("called", "truly"))
    rows = (
        [side, *(tag("b", f"{n:,}") if i == j else f"{n:,}" for j, n in enumerate(row))]
        for i, (side, row) in enumerate(zip(sides, counts, strict=True))
    )
    corner = "truly ↓ called →" if len(classes) > 3 else "confusion"
    return table([corner, *tops], rows, "ruled.counts.tight")
