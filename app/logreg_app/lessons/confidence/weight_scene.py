"""The scene about a weight: its pictures and figures, wherever the samples come from."""

from typing import Protocol

import param

from logreg_app import kit
from logreg_app.kit import formats, tag
from logreg_app.lessons.confidence.charts import Intervals, Likelihood, Wording, weight_text
from logreg_app.lessons.confidence.luck import Luck
from logreg_app.lessons.confidence.samples import SHOWN, Estimate, Samples, Subject
from logreg_app.views.wording import amount
from logreg_core.summary import Z_95

LAST_SAMPLE = 999_999_999
_READOUTS = {
    "weight": "weight",
    "standard-error": "std. error",
    "odds-ratio": "odds ratio",
    "p-value": "p-value",
}


class Fitted(Protocol):
    """A picture of each sample's fit."""

    chart: kit.Chart

    def draw(self, drawn: Samples, subject: Subject, /) -> None: ...


class WeightScene(param.Parameterized):
    """A subclass declares `size`, `sample` and `feature`."""

    sample: int
    words: Wording
    no_fit: tuple[str, str]  # why there is no interval, and no peak

    def __init__(self, noun: str) -> None:
        super().__init__()
        self.noun, self.summary = noun, ""
        self._drawn: object = None

    def latest(self) -> tuple[Samples, Subject]:
        raise NotImplementedError

    def ratio(self, weight: float, subject: Subject) -> str:
        raise NotImplementedError

    def remark(self, drawn: Samples, subject: Subject, coverage: str) -> str:
        """The status line."""
        raise NotImplementedError

    def _draw_more(self, count: int) -> None:
        self.sample = (self.sample + count - 1) % LAST_SAMPLE + 1

    def make_scene(self, lines: Fitted, chooser: object, lede: str) -> kit.Scene:
        self.lines, self.intervals = lines, Intervals(self.words)
        self.likelihood, self.luck = Likelihood(), Luck()
        self.figures = [kit.Readout(*each) for each in _READOUTS.items()]
        self.fit = kit.Slot("log-likelihood", "p.working")
        self.interval = kit.Slot("interval", "p.worked.working")
        self.status = kit.Slot("status", "p.status")
        buttons = (
            kit.Button(
                "redraw", f"New {self.words.sample}", lambda: self._draw_more(1), primary=True
            ),
            kit.Button("many", f"Draw {SHOWN}", lambda: self._draw_more(SHOWN)),
        )
        panel = [
            kit.hideable("sampling", "New samples", kit.row(*buttons, kit.box(self.param.sample))),
            kit.slider(self.param.size, log=True),
            chooser,
            kit.readouts(*self.figures),
            self.interval,
            self.status,
            self.fit,
        ]
        return kit.Scene(
            "How sure is a weight?",
            lede,
            [self.lines.chart, self.luck.chart],
            panel,
            [self.likelihood.chart, self.intervals.chart],
            "A weight",
        )

    def draw(self) -> None:
        self.luck.chart.show_if("luck" in self.luck.chart.placed().in_step)
        if self._drawn == (state := self.param.values()):
            return
        self._drawn, (drawn, subject) = state, self.latest()
        self.lines.draw(drawn, subject)
        self.likelihood.draw(drawn, subject)
        coverage = self.intervals.draw(drawn, subject, self.words)
        self.status.show(status := self.remark(drawn, subject, coverage))
        estimate = drawn.estimate(subject.feature)
        self.luck.draw(estimate)
        figures = self._explain(drawn, subject, estimate) if estimate else self._refuse()
        self.summary = f"{figures} {status}"

    def _explain(self, drawn: Samples, subject: Subject, estimate: Estimate) -> str:
        weight, error = (weight_text(each, subject) for each in estimate)
        ratio = self.ratio(estimate.weight, subject)
        texts = weight, error, ratio, formats.chance(estimate.p_value)
        for readout, text in zip(self.figures, texts, strict=True):
            readout.show(text)
        low, high = estimate.interval
        ends = f"{weight_text(low, subject)} to {weight_text(high, subject)}"
        ratios = f"{self.ratio(low, subject)} to {self.ratio(high, subject)}"
        covers = "covers 1" if low <= 0 <= high else "above 1" if low > 0 else "below 1"
        per = "" if subject.step == 1 else f" per {formats.plain(subject.step)}"
        lines = (
            tag("span", f"{weight} ± {Z_95:.2f} × {error}: {ends}"),
            tag("span", f"odds ratio{per}{':' * bool(per)} ", tag("b", ratios), f" ({covers})"),
        )
        self.interval.show(kit.join(lines))
        total = float(drawn.hill(subject.feature)[1].max())
        product = f" ≈ −{amount(drawn.cases)} × {formats.number(-total / drawn.cases, 3)}"
        lines = (
            tag("span", f"log-likelihood = −{self.noun}s × log loss"),
            tag("span", tag("b", formats.number(total)), product),
        )
        self.fit.show(kit.join(lines))
        return f"Weight {weight}, standard error {error}, odds ratio{per} from {ratios}."

    def _refuse(self) -> str:
        for readout in self.figures:
            readout.show("–")
        self.interval.show(self.no_fit[0])
        self.fit.show(self.no_fit[1])
        return self.no_fit[0]
