"""Three pictures of the same samples: their lines, their intervals, and the latest's likelihood."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, table
from logreg_app.lessons.confidence.samples import Estimate, Samples, Subject
from logreg_app.plurals import counted
from logreg_app.scenarios.scenario import Scenario, box_around
from logreg_core.arrays import Floats
from logreg_core.odds import odds
from logreg_core.summary import Z_95

_AVERAGE_ROLL = 3.5
_LEFT = -0.28  # room for labels beside the intervals, which stand between 0 and 1
_LETTER = 0.09  # more room, for each further digit


def ratio(weight: float) -> str:
    """A weight's odds ratio."""
    value = float(odds(weight))
    return formats.number(value) if 0.1 <= value < 100 else formats.digits(value, 2)


def weight_text(value: float, subject: Subject) -> str:
    if subject.places <= 8:
        return formats.number(value, subject.places)
    return formats.plain(formats.significant(round(value, subject.places), 6))


class Wording(NamedTuple):
    """How to speak of the samples, and of what their intervals are drawn as."""

    sample: str
    unfitted: str  # a sample that has no best weights
    measure: str
    write: Callable[[float, Subject], str]  # a weight, as that measure
    truth: str
    truth_label: str


def _strokes(starts: Floats, ends: Floats) -> Floats:
    """One coordinate of many strokes, with the pen lifted between them."""
    return np.column_stack([starts, ends, np.full(len(ends), np.nan)]).ravel()


def _span(subject: Subject, estimate: Estimate | None) -> tuple[float, float]:
    """It stays still, so that narrowing shows, unless the latest estimate would be out of view."""
    truth, usual = subject.truth, subject.reach
    away = abs(estimate.weight - truth) + min(estimate.error, usual / 1.2) if estimate else 0
    reach = usual * max(math.ceil(away / usual), 1)
    return truth - reach, truth + reach


class Lines:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._box = box = scenario.fixed_box or box_around(scenario.points, 0.05)
        keys = [
            legend.class_keys(scenario.data.classes),
            legend.line_key("ink", "this fit"),
            legend.line_key("edge", "earlier"),
        ]
        title = "The line fitted to each sample"
        self.chart = chart = kit.Chart(
            "lines", title, box, scenario.data.features, legend=join(keys), grid=False
        )
        self._points = [
            chart.dots(palette.class_color(k), 9, palette.class_marker(k), name=f"class{k}")
            for k in (0, 1)
        ]
        for layer in self._points:  # see-through, so that no marker hides another
            layer.style |= {"fill_alpha": 0.75, "line_color": None}
            layer.is_data = True
        self._earlier = chart.line(palette.EDGE, 1.3, name="earlier")
        self._latest = chart.line(name="latest")

    def draw(self, drawn: Samples, _: Subject) -> None:
        for label, layer in enumerate(self._points):
            x, y = drawn.X[drawn.y == label, :2].T
            layer.show(x=x, y=y)
        x, y = self._ends(drawn.fits.weights)
        fitted = np.flatnonzero(drawn.fits.standard_errors[:-1, 0] > 0)
        self._earlier.show(x=_strokes(*x[:, fitted]), y=_strokes(*y[:, fitted]))
        self._latest.show(x=x[:, -1], y=y[:, -1])
        data, noun = self._scenario.data, self._scenario.noun
        self.chart.describe(
            f"The {counted(len(drawn.y), noun)} of sample {drawn.numbers[-1]}, its line, and "
            f"{counted(len(fitted), 'line')} from earlier samples.",
            lambda: table(
                [noun, *data.features, "truth"],
                (
                    [row + 1, *map(formats.plain, drawn.X[row, :2]), data.classes[label]]
                    for row, label in enumerate(drawn.y)
                ),
            ),
        )

    def _ends(self, weights: Floats) -> tuple[Floats, Floats]:
        """Of each line where p = 0.5, far enough apart to cross the plot, which cuts them off."""
        corner, opposite = self._box.corners[[0, 2]]
        middle, sides = (corner + opposite) / 2, opposite - corner
        z = weights[:, :2] @ middle + _AVERAGE_ROLL * weights[:, 2:-1].sum(axis=1) + weights[:, -1]
        w = weights[:, :2] * sides
        length = np.maximum(np.hypot(*w.T), 1e-12)[:, np.newaxis]
        nearest, along = -z[:, np.newaxis] * w / length**2, w[:, ::-1] * [1, -1] / length
        x, y = (middle + sides * np.array([nearest - along, nearest + along])).transpose(2, 0, 1)
        return x, y


class Intervals:
    def __init__(self, words: Wording) -> None:
        self.chart = chart = kit.Chart(
            "intervals",
            "95% intervals",
            kit.Box(0, 1, 0, 1),
            (f"{words.sample}s, in the order drawn", words.measure),
            small=True,
            grid=False,
        )
        if words.measure == "odds ratio":
            chart.ticks("y", {math.log(2) * n: f"{2.0**n:g}" for n in range(-6, 13)})
        chart.ticks("x", {-99: ""})
        self._no_effect = chart.line(palette.EDGE, 1)
        self._no_effect_name = chart.labels(palette.MUTED, None, (3, 0))
        self._truth = chart.line(palette.GUIDE, 2, (6, 4), name="truth")
        self._covering = chart.line(palette.EDGE, 2.5, name="covering")
        self._latest = chart.line(palette.INK, 5, name="latest")
        self._missing = chart.line(palette.GUIDE, 5, name="missing")
        self._middles = chart.dots(palette.PAPER, 7, name="middles")
        self._separated = chart.labels(anchor="top_center", name="separated")
        self._figures = chart.labels(anchor="center_left", offset=(9, 0), name="figures")
        self._names = chart.labels(palette.GUIDE, None, (3, 0), boxed=True, name="names")

    def draw(self, drawn: Samples, subject: Subject, said: Wording) -> str:
        """Returns how many of them cover the truth, in words."""
        feature, truth = subject.feature, subject.truth
        estimate = drawn.estimate(feature)

        def write(weight: float) -> str:
            return said.write(weight, subject)

        weights, errors = drawn.fits.weights[:, feature], drawn.fits.standard_errors[:, feature]
        low, high, fitted = weights - Z_95 * errors, weights + Z_95 * errors, errors > 0
        covers = (low <= truth) & (truth <= high)
        bottom, top = _span(subject, estimate)
        x = (np.arange(len(weights), dtype=np.float64) + 0.5) / len(weights)
        # A long figure is left to the words, and needs more room beside the last interval.
        longer = max(len(write(truth)) - 4, 0)
        label = said.truth_label if longer else f"{said.truth_label} {write(truth)}"
        across = self.chart.axes[0] if drawn.numbers[-1] else "the table itself"
        box = kit.Box(_LEFT, 1.18 + _LETTER * longer, bottom, top)
        self.chart.set_axes(box, (across, said.measure))
        self._no_effect.show(x=[_LEFT, 1], y=[0, 0])
        # Each line's name stands on the side that is away from the other line.
        up, own, other = (
            (1, "bottom_left", "top_left") if truth >= 0 else (-1, "top_left", "bottom_left")
        )
        gap = up * (top - bottom) / 100
        self._no_effect_name.show(x=_LEFT, y=-gap, text="no effect", anchor=other)
        self._truth.show(x=[_LEFT, 1], y=[truth, truth])
        self._names.show(x=_LEFT, y=truth + gap, text=label, anchor=own)
        ends = np.clip([low, high], 2 * bottom - top, 2 * top - bottom)
        for layer, rows in (
            (self._covering, covers),
            (self._missing, fitted & ~covers),
            (self._latest, covers & (x == x[-1])),
        ):
            layer.show(x=_strokes(x[rows], x[rows]), y=_strokes(*ends[:, rows]))
        self._middles.show(x=x[fitted], y=weights[fitted])
        unfitted = x[~fitted]
        self._separated.show(x=unfitted, y=[top] * len(unfitted), text=["×"] * len(unfitted))
        marks = estimate.interval if estimate else ()
        self._figures.show(
            x=[x[-1]] * len(marks), y=np.clip(marks, bottom, top), text=list(map(write, marks))
        )
        words = ""
        if count := int(fitted.sum()):
            verb = "covers" if covers.sum() == 1 else "cover"
            named = f"{said.truth}, {write(truth)}" if longer else said.truth
            words = f"{covers.sum()} of {counted(count, 'interval')} {verb} {named}."
        if len(unfitted):
            words += f" × marks {counted(len(unfitted), said.unfitted)}, with no interval."
        listing = list(zip(drawn.numbers, weights, low, high, fitted, strict=True))
        self.chart.describe(
            f"{said.truth.capitalize()} is {write(truth)}. {words}",
            lambda: table(
                [said.sample, said.measure, "95% low", "95% high"],
                ([n, *(map(write, row) if has else "–––")] for n, *row, has in listing),
            ),
        )
        return words.strip()


class Likelihood:
    def __init__(self) -> None:
        self.chart = chart = kit.Chart(
            "likelihood",
            "Likelihood",
            kit.Box(0, 1, 0, 1),
            ("weight", "share of the peak"),
            small=True,
        )
        chart.ticks("y", {0: "0", 0.5: "0.5", 1: "1"})
        self._hill = chart.line(width=2.5, name="hill")
        self._peak = chart.dots(palette.INK, 9, name="peak")
        self._label = chart.labels(anchor="bottom_center", offset=(0, -6))

    def draw(self, drawn: Samples, subject: Subject) -> None:
        estimate = drawn.estimate(subject.feature)
        left, right = _span(subject, estimate)
        titles = f"weight of {subject.name}", self.chart.axes[1]
        self.chart.set_axes(kit.Box(left, right, 0, 1.25), titles)
        if not estimate:
            self._hill.clear()
            self._peak.clear()
            self._label.show(x=(left + right) / 2, y=0.55, text="no single peak")
            self.chart.describe(
                "No weights are best for this sample, so its likelihood has no peak."
            )
            return
        values, logs = drawn.hill(subject.feature)
        heights, best = np.exp(logs - logs.max()), weight_text(estimate.weight, subject)
        self._hill.show(x=values, y=heights)
        self._peak.show(x=estimate.weight, y=1)
        self._label.show(x=estimate.weight, y=1, text=f"best: {best}")
        self.chart.describe(
            f"The likelihood peaks at a weight of {best}.",
            lambda: table(
                titles,
                (
                    [weight_text(value, subject), formats.number(height, 3)]
                    for value, height in zip(values, heights, strict=True)
                ),
            ),
        )
