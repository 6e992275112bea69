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
    powers: Sequence[int]  # of ten, in the size of each feature, and 0 for the bias


def weight_text(value: float, power: int, places: int = 3) -> str:
    """The larger a feature, the smaller its weight, and the more places that needs."""
    return _to_places(value, places + max(power, 0))


def slope_text(value: float, power: int, places: int = 3) -> str:
    """A gradient is the other way around."""
    return _to_places(value, max(places - power, 0))


def _to_places(value: float, places: int) -> str:
    if places < 10:
        return formats.number(value, places)
    return formats.plain(formats.significant(value, 4))


def _brief(value: float) -> str:
    """Seven columns must fit a phone, however far the weights have flown."""
    return formats.number(value, 3) if abs(value) < 100 else formats.digits(value, 3)


def as_read(text: str) -> float:
    return float(text.replace("−", "-").replace(",", "").replace("∞", "inf"))


def latest_step(run: Run, powers: Sequence[int]) -> Working:
    """The step that led to the weights on screen or, if there is none, the one to come."""
    before, data = run.previous(), run.data
    old, new = (before, run.now.model) if before else (run.now.model, None)
    rule, X = (run.now.rule if before else None) or run.rule, data.X
    p = old.probabilities(old.scores(X))
    if rule.standardize:
        X, old = run.scaling.features(X), run.scaling.weights(old)
        new, powers = new and run.scaling.weights(new), [0] * len(powers)
    gradient = np.append(*mean_gradient(X, p - data.y, data.counts))
    number = run.steps + (not before)
    return Working(number, rule.rate, rule.standardize, X, old, p, gradient, new, powers)


@cache
def _names(letter: str, standardized: bool, features: int) -> tuple[Markup, ...]:
    """A prime marks what is in standardized units."""
    prime = "\u2032" * standardized
    return *(join([symbol(letter, i), prime]) for i in (1, 2)[:features]), join(
        [symbol("b"), prime]
    )


def bracketed(text: str) -> str:
    return f"({text})" if text.startswith("−") else text


def update_lines(step: Working) -> Markup:
    # Late in a run, a step is too small to show in three places.
    moves = step.rate * np.abs(step.gradient) * 10.0 ** np.maximum(step.powers, 0)
    places, names = (
        3 if moves.max() >= 0.002 else 5,
        _names("w", step.standardized, len(step.old.w)),
    )
    results = step.new.flat.tolist() if step.new else [None] * len(names)
    columns = names, step.powers, step.old.flat.tolist(), step.gradient.tolist(), results
    lines, length, rate = [], 0, formats.plain(step.rate)
    for name, power, old, slope, new in zip(*columns, strict=True):
        was, by = weight_text(old, power, places), slope_text(slope, power, places)
        by_hand = weight_text(as_read(was) - step.rate * as_read(by), power, places)
        by, result = bracketed(by), "?" if new is None else weight_text(new, power, places)
        sign = "=" if result in ("?", by_hand) else "≈"
        lines.append(_LINE.format(name, was, rate, by, sign, result))
        length = max(length, len(f"new w1 = {was} − {rate} × {by} = {result:>6}"))
    which = f"Step {step.number:,}" if step.new else "Next step"
    rule = "old − rate × ", tag("span.slope", "gradient"), ", standardized" * step.standardized
    heading = tag("p", tag("b", f"{which}: "), *rule)
    return join([heading, tag("div", Markup("".join(lines)), style=f"--length:{length}")])


def gradient_table(step: Working, scenario: Scenario, rows: Sequence[int]) -> Markup:
    """Lists these rows. The means are of every row."""
    data, z, count = scenario.data, step.old.scores(step.X), len(step.old.w)
    feature = (lambda x: formats.number(x, 3)) if step.standardized else formats.plain
    body: list[Sequence[object]] = []
    for row in (rows := list(dict.fromkeys(rows))):
        x, y, p = step.X[row].tolist(), int(data.y[row]), float(step.p[row])
        worked = (_brief(value) for value in (z[row], p, p - y))
        pulls = map(slope_text, [(p - y) * value for value in x], step.powers)
        cases = "" if data.counts is None else f" ×{formats.plain(data.counts[row])}"
        body.append([f"#{scenario.number_of(row)}{cases}", *map(feature, x), y, *worked, *pulls])
    if others := len(data.y) - len(rows):
        body.append([f"+{others:,}", *["⋮"] * (4 + 2 * count)])
    *for_w, for_b = map(slope_text, step.gradient.tolist(), step.powers)
    blanks, means = ["mean", *[""] * (3 + count)], [for_b, *for_w]
    # The style sheet makes the type small enough for a line of this many letters.
    columns = zip(*body, blanks + means, strict=True)
    length = sum(max(len(str(cell)) for cell in column) for column in columns)
    body.append([*blanks, *(tag("span.slope", mean) for mean in means)])

    *features, _ = _names("x", step.standardized, count)
    products = (join(["error ×\u00a0", name]) for name in features)
    headers = [scenario.noun, *features, *map(symbol, "yzp"), "error", *products]
    values = map(weight_text, step.old.flat.tolist(), step.powers)
    weights = zip(_names("w", step.standardized, count), values, strict=True)
    at = Markup(", ").join(join([name, f" = {text}"]) for name, text in weights)
    when = f"Before step {step.number:,}: " if step.new else "At "
    fitted = tag("div", table(headers, body, "ruled"), style=f"--length:{length}")
    return join([tag("p", when, at), fitted])
