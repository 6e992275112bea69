"""The exact fit as a statistics course reports it, and its odds ratios as a picture."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from logreg_app import kit
from logreg_app.kit import formats, join, table, tag
from logreg_app.reports import Fit, is_zero_or_one
from logreg_app.reports.fit import usual_steps
from logreg_core.arrays import Floats
from logreg_core.odds import odds

_MOST_ROWS = 300
_HEADINGS = "weight", "std. error", "z", "p-value", "odds ratio per unit", "95% interval"


class _Change(NamedTuple):
    """A step in one feature that is large enough to picture."""

    size: float
    words: str


def _changes(fit: Fit) -> Iterator[_Change]:
    prepared, X = fit.prepared, fit.prepared.data.X
    for source, size, marks in zip(
        prepared.sources, usual_steps(X), is_zero_or_one(X), strict=True
    ):
        if source in prepared.baselines:
            yield _Change(1, f"against {formats.shortened(prepared.baselines[source])}")
        elif marks:
            yield _Change(1, "1 against 0")
        else:
            yield _Change(size, f"each {formats.plain(size)} more")


def _against_reference(fit: Fit) -> Floats:
    """A row for each class but the first: the weights, then the bias."""
    rows = fit.model.flat.reshape(len(fit.model.w) + 1, -1).T
    return rows if fit.model.binary else rows[1:] - rows[0]


def _ratios(*weights: float, digits: int = 3) -> str:
    """One odds ratio, or an interval. Per gram or per dollar, they need more digits than usual."""
    size = max(map(abs, weights))
    extra = min(max(0, -2 - math.floor(math.log10(size))), 8) if size else 0
    return " to ".join(formats.digits(float(odds(w)), digits + extra) for w in weights)


def _p_value(p: float) -> str:
    return "< 0.0001" if p < 1e-4 else f"{p:.4f}"


def _forest(names: tuple[str, ...], changes: list[_Change], ends: Floats) -> Markup:
    """`ends` holds each feature's weight, and then its interval if it has one."""
    moved = ends * np.array([change.size for change in changes])[:, np.newaxis]
    needed = max(float(np.abs(moved).max()), 0.3)
    widest = next(
        (ratio for ratio in (1.5, 2, 3, 5, 10, 20, 50, 100) if math.log(ratio) >= needed), 1000
    )

    def place(w: float) -> float:
        return 0.5 + min(max(w / math.log(widest), -1), 1) / 2

    rows = []
    for name, change, (w, *interval) in zip(names, changes, moved.tolist(), strict=True):
        marks, words = [tag("b", style=f"left:{place(w):.1%}")], []
        if interval:
            low, high = map(place, interval)
            marks.insert(0, tag("i", style=f"left:{low:.1%};width:{high - low:.1%}"))
            words = [tag("small", _ratios(*interval))]
        leaning = (
            "unsure"
            if not w or (interval and interval[0] < 0 < interval[1])
            else "up"
            if w > 0
            else "down"
        )
        track = tag(f"div.track.{leaning}", *marks, aria_hidden="true")
        rows.append(
            [join([name, tag("small", change.words)]), track, join([f"× {_ratios(w)}", *words])]
        )
    ticks = (tag("span", text) for text in (f"÷ {widest:g}", "no change", f"× {widest:g}"))
    return table(["change", tag("div.ticks", *ticks), "odds ratio"], rows, "ruled.forest")


def _statistics(fit: Fit, row: int, count: int) -> Markup:
    names, weights = (*fit.prepared.data.features, "bias"), _against_reference(fit)[row]
    places, summary, rows = [*range(count), -1], fit.summary, []
    for j in places:
        cells = [formats.digits(weights[j], 4), _ratios(weights[j], digits=4)]
        if summary:
            error, z, p = (
                each[row, j] for each in (summary.standard_errors, summary.z, summary.p_values)
            )
            cells[1:1] = formats.digits(error, 4), formats.number(z), _p_value(p)
            cells.append(_ratios(summary.low[row, j], summary.high[row, j], digits=4))
        rows.append([names[j], *cells])
    headings = _HEADINGS if summary else (_HEADINGS[0], _HEADINGS[4])
    return kit.scrolling("div", "Figures", table(["feature", *headings], rows, "ruled.statistics"))


def weight_report(fit: Fit) -> Markup:
    data, summary, weights = fit.prepared.data, fit.summary, _against_reference(fit)
    count = min(len(data.features), _MOST_ROWS // len(weights))
    changes, parts = list(_changes(fit))[:count], []
    for row, name in enumerate(data.classes[1:]):
        ends = [weights[row], *((summary.low[row], summary.high[row]) if summary else ())]
        odds_of = "The odds of “{}” against “{}”".format(
            *map(formats.shortened, (name, data.classes[0]))
        )
        parts += [
            tag(
                "h3",
                odds_of,
                tag("small", "Each change multiplies them, with the others held still."),
            ),
            _forest(data.features[:count], changes, np.column_stack(ends)[:count]),
            _statistics(fit, row, count),
        ]
    facts = []
    if count < len(data.features):
        facts.append(f"These are the first {count} features; the script has them all.")
    if references := [f"{column} = {level}" for column, level in fit.prepared.baselines.items()]:
        facts.append(f"Reference levels: {', '.join(references)}.")
    if summary:
        scores = summary.log_likelihood, summary.null_log_likelihood, summary.aic
        facts.append(
            "Log-likelihood {} ({} with no features); AIC {}. ".format(*map(formats.number, scores))
            + "Bars are 95% intervals; a gray one includes no change."
        )
    return join([*parts, tag("p.hint", " ".join(facts))])
