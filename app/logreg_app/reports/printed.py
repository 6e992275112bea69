"""A fit's result: as values ready for JSON, and as text to read."""

from typing import Any

import numpy as np

from logreg_app.plurals import counted
from logreg_app.reports.cases import encode_table
from logreg_app.reports.fit import Fit, is_zero_or_one
from logreg_app.tables import Table
from logreg_core.arrays import Floats
from logreg_core.metrics import accuracy
from logreg_core.odds import odds

_BIAS = "(bias)"
_MOST_PRINTED = 50


def as_values(fit: Fit, second_table: Table | None = None) -> dict[str, Any]:
    prepared, data, model, summary = fit.prepared, fit.prepared.data, fit.model, fit.summary
    z = model.scores(data.X)
    # A row for each class that has weights; the features, then the bias.
    terms = np.vstack([model.w.reshape(len(model.w), -1), model.b]).T + 0.0  # no -0.0
    if summary and not model.binary:
        terms -= terms[0].copy()  # only differences matter, and these are the ones that are tested

    def by_class(rows: list[Any]) -> Any:
        padded = [None] * (len(data.classes) - len(rows)) + rows  # the reference has no tests
        return rows[0] if model.binary else dict(zip(data.classes, padded, strict=True))

    def keyed(rows: Floats) -> Any:
        return by_class(
            [dict(zip((*data.features, _BIAS), row, strict=False)) for row in rows.tolist()]
        )

    values = {
        "status": fit.solution.status,
        "target": prepared.target,
        "classes": list(data.classes),
        "positive": prepared.positive,
        "penalty": fit.penalty.kind or "none",
        "C": fit.penalty.C if fit.penalty.kind else None,
        "rows_used": prepared.rows_used,
        "rows_dropped": prepared.rows_dropped,
        "cases": data.cases,
        "reference_levels": prepared.baselines,
        "bias": by_class(terms[:, -1].tolist()),
        "weights": keyed(terms[:, :-1]),
        "standard_errors": summary and keyed(summary.standard_errors),
        "p_values": summary and keyed(summary.p_values),
        "intervals": summary and keyed(np.dstack([summary.low, summary.high])),
        "log_likelihood": summary and summary.log_likelihood,
        "aic": summary and summary.aic,
        "accuracy": accuracy(data.y, model.decide(z), data.counts),
        "log_loss": float(np.average(model.loss.values(z, data.y), weights=data.counts)),
        "notes": [*fit.notes, *prepared.notes],
    }
    if second_table:
        values["notes"] += [f"In the table to score: {note}" for note in second_table.notes]
        values["predictions"] = _predictions(fit, second_table)
    return values


def _predictions(fit: Fit, table: Table) -> list[dict[str, Any]]:
    (X, problems), classes = encode_table(fit.prepared, table), fit.prepared.data.classes
    z = fit.model.scores(X)
    p = fit.model.probabilities(z)
    p = np.column_stack([fit.model.probabilities(-z), p]) if fit.model.binary else p
    rows = zip(table.row_numbers.tolist(), fit.model.decide(z).tolist(), p.tolist(), strict=True)
    return [
        {
            "row": number,
            "predicted": None if row in problems else classes[predicted],
            "probabilities": None if row in problems else dict(zip(classes, each, strict=True)),
            "problem": problems.get(row),
        }
        for row, (number, predicted, each) in enumerate(rows)
    ]


def as_text(fit: Fit, second_table: Table | None = None) -> str:
    values, prepared, data = as_values(fit, second_table), fit.prepared, fit.prepared.data
    goal = f"{prepared.positive} (positive) against {data.classes[0]}"
    used = counted(prepared.rows_used, "row")
    used += "" if data.counts is None else f", for {data.cases:,} cases"
    penalty = f"{values['penalty'].upper()}, C = {fit.penalty.C:g}" if fit.penalty.kind else "none"
    marks = zip(prepared.sources, is_zero_or_one(data.X), strict=True)
    references = {name: prepared.baselines.get(name, "0") for name, marked in marks if marked}
    baseline = np.bincount(data.y, data.counts).max() / data.cases
    warning, notes = (
        values["notes"][: bool(fit.separation)],
        values["notes"][bool(fit.separation) :],
    )
    facts = [
        f"Target     {prepared.target}: "
        + (goal if fit.model.binary else f"softmax over {len(data.classes)} classes"),
        f"Used       {used}; {prepared.rows_dropped:,} left out",
        f"Penalty    {penalty}",
        f"Status     {values['status']}",
    ]
    if references:
        facts.append("Reference  " + "; ".join(f"{name} = {at}" for name, at in references.items()))
    weights = (
        [str(fit.summary)] if fit.summary else [*_weights(fit, values), "", fit.why_no_summary]
    )
    if fit.summary or fit.model.binary:
        weights.append(
            "An odds ratio is for one unit more"
            + ", or against the reference" * bool(references)
            + "."
        )
    parts = [
        [f"{note}." for note in warning],
        [f"Read {prepared.table.description}"],
        facts,
        weights,
        [
            f"Accuracy   {values['accuracy']:.1%} on these rows; "
            f"always guessing the largest class gets {baseline:.1%}",
            f"Log loss   {values['log_loss']:.3f}",
        ],
        ["Notes", *(f"- {note}" for note in notes)] * bool(notes),
        _scored(fit, values["predictions"]) if second_table else [],
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def _weights(fit: Fit, values: dict[str, Any]) -> list[str]:
    bias, weights, data = values["bias"], values["weights"], fit.prepared.data
    if fit.model.binary:
        rows = [[name, f"{w:.4g}", f"{odds(w):.5g}"] for name, w in weights.items()]
        return _aligned([["", "weight", "odds ratio"], *rows, [_BIAS, f"{bias:.4g}", ""]])
    rows = [[name, *(f"{w[name]:.4g}" for w in weights.values())] for name in data.features]
    return _aligned([["", *data.classes], *rows, [_BIAS, *(f"{b:.4g}" for b in bias.values())]])


def _scored(fit: Fit, predictions: list[dict[str, Any]]) -> list[str]:
    shown = fit.prepared.data.classes[fit.model.binary :]
    rows = [["row", f"predicted {fit.prepared.target}", *(f"p({name})" for name in shown)]]
    for each in (top := predictions[:_MOST_PRINTED]):
        p = ["" if each["problem"] else f"{each['probabilities'][name]:.4g}" for name in shown]
        rows.append([str(each["row"]), each["predicted"] or "not scored", *p])
    reasons = ["", *(f": {each['problem']}" if each["problem"] else "" for each in top)]
    failed = sum(bool(each["problem"]) for each in predictions)
    return [
        f"Scored {len(predictions) - failed:,} of {counted(len(predictions), 'new row')}",
        *map(str.__add__, _aligned(rows), reasons),
        *["--predictions saves every row, and --json prints them all."]
        * (len(predictions) > len(top)),
    ]


def _aligned(rows: list[list[str]]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "   ".join([name.ljust(first), *map(str.rjust, figures, widths)]).rstrip()
        for name, *figures in rows
    ]
