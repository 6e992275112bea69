"""How far a fitted weight would move if the sample were drawn again."""

from typing import Any

import param

from logreg_app import kit
from logreg_app.kit import formats, tag
from logreg_app.lessons.confidence.charts import Intervals, Likelihood, Lines, ratio
from logreg_app.lessons.confidence.luck import Luck
from logreg_app.lessons.confidence.samples import (
    DIE,
    SHOWN,
    SMALL,
    Estimate,
    Samples,
    World,
    samples,
)
from logreg_core.sampling import log_likelihoods
from logreg_core.summary import Z_95

_FEATURES = ("x1", "x2", "die")
_LAST_SAMPLE = 999_999_999
_READOUTS = {
    "weight": "weight",
    "standard-error": "std. error",
    "odds-ratio": "odds ratio",
    "p-value": "p-value",
}


class OfAWeight(param.Parameterized):
    size = param.Integer(200, bounds=(20, 800), label="sample size")
    sample = param.Integer(1, bounds=(1, _LAST_SAMPLE), label="Sample")
    feature: Any = param.Selector(default="x1", objects=list(_FEATURES), label="Weight of")

    def __init__(self, world: World) -> None:
        super().__init__()
        self.world = world
        self.param.feature.objects = dict(zip(world.features, _FEATURES, strict=True))
        self._drawn: tuple[int, int, str] | None = None
        self.summary = ""

    def _draw_more(self, count: int) -> None:
        self.sample = (self.sample + count - 1) % _LAST_SAMPLE + 1

    def scene(self) -> kit.Scene:
        self.lines, self.intervals = Lines(self.world.scenario), Intervals()
        self.likelihood, self.luck = Likelihood(), Luck()
        self.figures = [kit.Readout(*each) for each in _READOUTS.items()]
        self.fit = kit.Slot("log-likelihood", "p.working")
        self.interval = kit.Slot("interval", "p.worked.working")
        self.status = kit.Slot("status", "p.status")
        buttons = (
            kit.Button("redraw", "New sample", lambda: self._draw_more(1), primary=True),
            kit.Button("many", f"Draw {SHOWN}", lambda: self._draw_more(SHOWN)),
        )
        panel = [
            kit.hideable("sampling", "New samples", kit.row(*buttons, kit.box(self.param.sample))),
            kit.slider(self.param.size, log=True),
            kit.choice(self.param.feature, titled=False),
            kit.readouts(*self.figures),
            self.interval,
            self.status,
            self.fit,
        ]
        return kit.Scene(
            "How sure is a weight?",
            "Another sample would have given another line.",
            [self.lines.chart, self.luck.chart],
            panel,
            [self.likelihood.chart, self.intervals.chart],
            "A weight",
        )

    def draw(self) -> None:
        self.luck.chart.show_if("luck" in self.luck.chart.placed().in_step)
        if self._drawn == (state := (self.sample, self.size, self.feature)):
            return
        self._drawn, feature = state, _FEATURES.index(self.feature)
        drawn = samples(self.world, self.sample, self.size, feature == DIE)
        self.lines.draw(drawn)
        self.likelihood.draw(self.world, drawn, feature)
        status = self.intervals.draw(self.world, drawn, feature)
        if self.size < SMALL:
            status += " In samples this small, the 95% is only rough."
        self.status.show(status)
        estimate = drawn.estimate(feature)
        self.luck.draw(estimate)
        self.summary = f"{self._explain(drawn, estimate) if estimate else self._refuse()} {status}"

    def _explain(self, drawn: Samples, estimate: Estimate) -> str:
        weight, error = (formats.number(each, 3) for each in estimate)
        texts = weight, error, ratio(estimate.weight), formats.chance(estimate.p_value)
        for readout, text in zip(self.figures, texts, strict=True):
            readout.show(text)
        low, high = estimate.interval
        ends = f"{formats.number(low, 3)} to {formats.number(high, 3)}"
        ratios = f"{ratio(low)} to {ratio(high)}"
        covers = "covers 1" if low <= 0 <= high else "above 1" if low > 0 else "below 1"
        self.interval.show(
            kit.join(
                [
                    tag("span", f"{weight} ± {Z_95:.2f} × {error}: {ends}"),
                    tag("span", "odds ratio ", tag("b", ratios), f" ({covers})"),
                ]
            )
        )
        total = float(log_likelihoods(drawn.X, drawn.y, drawn.fits.weights[-1]))
        loss = formats.number(-total / self.size, 3)
        self.fit.show(
            kit.join(
                [
                    tag("span", f"log-likelihood = −{self.world.scenario.noun}s × log loss"),
                    tag("span", tag("b", formats.number(total)), f" ≈ −{self.size} × {loss}"),
                ]
            )
        )
        return f"Weight {weight}, standard error {error}, odds ratio from {ratios}."

    def _refuse(self) -> str:
        for readout in self.figures:
            readout.show("–")
        words = "This sample is separated: no weights are best, so there is no interval."
        self.interval.show(words)
        self.fit.show("Ever larger weights fit it ever better, so its likelihood has no peak.")
        return words
