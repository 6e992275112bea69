"""One step written out: the table that gives the gradient, and the three lines that use it."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from logreg_app.kit import formats, join, symbol, table, tag
from logreg_app.scenarios.scenario import Scenario
from logreg_app.training.run import Run
from logreg_core.arrays import Floats
from logreg_core.classifier import Model
from logreg_core.loss import mean_gradient

_LINE = (
    "<span>new {} =</span> <span>{}</span> <span>− {} ×</span> <span class='slope'>{}</span> "
    "<span>{}</span> <b>{}</b> "
)


class Working(NamedTuple):
    """A step, in the units in which it is taken."""

    number: int
    rate: float
    standardized: bool
    X: Floats
    old: Model
    p: Floats
    gradient: Floats
    new: Model | None  # None until the step has been taken


def latest_step(run: Run) -> Working:
    """The step that led to the weights on screen or, if there is none, the one to come."""
    before, data = run.previous(), run.data
    old, new = (before, run.now.model) if before else (run.now.model, None)
    rule, X = (run.now.rule if before else None) or run.rule, data.X
    p = old.probabilities(old.scores(X))
    if rule.standardize:
        X, old = run.scaling.features(X), run.scaling.weights(old)
        new = new and run.scaling.weights(new)
    gradient = np.append(*mean_gradient(X, p - data.y, data.counts))
    return Working(run.steps + (not before), rule.rate, rule.standardize, X, old, p, gradient, new)


@cache
def _names(letter: str, standardized: bool) -> tuple[Markup, ...]:
    """A prime marks what is in standardized units."""
    prime = "\u2032" * standardized
    return *(join([symbol(letter, i), prime]) for i in (1, 2)), join([symbol("b"), prime])


def bracketed(text: str) -> str:
    return f"({text})" if text.startswith("−") else text


def update_lines(step: Working) -> Markup:
    # Late in a run, a step is too small to show in three places.
    places = 3 if step.rate * np.abs(step.gradient).max() >= 0.002 else 5
    results = step.new.flat.tolist() if step.new else [None] * 3
    numbers = zip(step.old.flat.tolist(), step.gradient.tolist(), results, strict=True)
    lines, length, rate = [], 0, formats.plain(step.rate)
    for name, (old, slope, new) in zip(_names("w", step.standardized), numbers, strict=True):
        was, by = formats.number(old, places), bracketed(formats.number(slope, places))
        by_hand = formats.number(round(old, places) - step.rate * round(slope, places), places)
        result = "?" if new is None else formats.number(new, places)
        sign = "=" if result in ("?", by_hand) else "≈"
        lines.append(_LINE.format(name, was, rate, by, sign, result))
        length = max(length, len(f"new w1 = {was} − {rate} × {by} = {result:>6}"))
    which = f"Step {step.number:,}" if step.new else "Next step"
    rule = "old − rate × ", tag("span.slope", "gradient"), ", standardized" * step.standardized
    heading = tag("p", tag("b", f"{which}: "), *rule)
    return join([heading, tag("div", Markup("".join(lines)), style=f"--length:{length}")])


def gradient_table(step: Working, scenario: Scenario, rows: Sequence[int]) -> Markup:
    """Lists these rows. The means are of every row."""
    y, z = scenario.data.y, step.old.scores(step.X)
    feature = (lambda x: formats.number(x, 3)) if step.standardized else formats.plain
    body: list[Sequence[object]] = []
    for row in rows:
        x, p = step.X[row].tolist(), float(step.p[row])
        error = p - int(y[row])
        worked = (formats.number(v, 3) for v in (z[row], p, error, error * x[0], error * x[1]))
        body.append([f"#{scenario.number_of(row)}", *map(feature, x), int(y[row]), *worked])
    if len(y) > len(rows):
        body.append([f"+{len(y) - len(rows):,}", *["⋮"] * 8])
    means = (tag("span.slope", formats.number(step.gradient[i], 3)) for i in (2, 0, 1))
    body.append(["mean", *[""] * 5, *means])

    *features, _ = _names("x", step.standardized)
    products = (join(["error ×\u00a0", name]) for name in features)
    headers = [scenario.noun, *features, *map(symbol, "yzp"), "error", *products]
    weights = zip(_names("w", step.standardized), step.old.flat.tolist(), strict=True)
    at = Markup(", ").join(join([name, f" = {formats.number(w, 3)}"]) for name, w in weights)
    when = f"Before step {step.number:,}: " if step.new else "At "
    return join([tag("p", when, at), table(headers, body, "ruled")])
