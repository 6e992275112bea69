"""One chance, said three ways, and what a change in the score does to it and to others."""

import math
from collections.abc import Mapping

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, join, palette, table, tag
from logreg_app.lessons.odds.changes import power_of_e
from logreg_app.lessons.odds.scales import EDGE, Scales, short, three_ways
from logreg_app.views.s_curve import s_curve_chart, s_curve_table
from logreg_core.model import logit, sigmoid
from logreg_core.odds import odds

FARTHEST = 4.6  # in log-odds: from 1% to 99%


class Chance(kit.Lesson):
    z = param.Number(
        0.0, bounds=(-4.61, 4.61), softbounds=(-FARTHEST, FARTHEST), step=0.1, label="log-odds"
    )
    p = kit.derived(
        param.Number,
        lambda self: float(sigmoid(self.z)),
        lambda self, p: self.param.update(z=float(logit(p))),
        default=0.5,
        bounds=(0.01, 0.99),
        step=0.01,
        label="probability",
    )
    odds = kit.derived(
        param.Number,
        lambda self: float(odds(self.z)),
        lambda self, ratio: self.param.update(z=math.log(ratio)),
        default=1,
        bounds=(0.01, 100),
        label="odds",
    )

    def scene(self, noun: str, chooser: object, *more: object) -> kit.Scene:
        """`chooser` picks the change, and `more` ends the panel."""
        self.scales, self._noun = Scales(noun), noun
        keys = "Left and right move along them."
        self.scales.chart.on_gesture(lambda move: move.slide(self.param.z), keys, drags=True)
        title = "The same step sideways, a different step up"
        self.curve = curve = s_curve_chart("steps", title, EDGE, ("log-odds", "probability"))
        self.moves, self.before = curve.line(palette.GUIDE), curve.dots(palette.GUIDE, 10)
        self.after, self.names = (
            curve.dots(palette.INK, 10, "square"),
            curve.labels(offset=(-14, -13)),
        )
        self.sentence, self.shifts = (
            kit.Slot("sentence", "p.worked.sentence"),
            kit.Slot("shifts", "div"),
        )
        sliders = tag(
            "div.sliders",
            kit.slider(self.param.p, text=short),
            kit.slider(self.param.odds, log=True, text=short),
            kit.slider(self.param.z, text=formats.number),
        )
        panel = [sliders, chooser, self.sentence, self.shifts, *more]
        lede = "Three ways to say the same chance."
        return kit.Scene("What a weight means", lede, [self.scales.chart], panel, [curve])

    def say_ratio(self, change: str, outcome: str, exponent: str, ratio: str) -> None:
        words = f"{change} multiplies {outcome} by its odds ratio, "
        self.sentence.show(join([words, power_of_e(exponent), " = ", tag("b", ratio), "."]))

    def draw_change(self, change: str, w: float, others: Mapping[str, float]) -> None:
        """It adds w to the visitor's score, and to each of the others."""
        step = self.screen.in_step
        self.scales.draw(self.z, w, with_change=not step or "change" in step)
        people = {**others, "yours": self.z}
        before = np.array(list(people.values()))
        after, lower, gap = before + w, before + min(w, 0), np.full(len(people), np.nan)
        self.before.show(x=before, y=sigmoid(before))
        self.after.show(x=after.clip(-EDGE, EDGE), y=sigmoid(after))
        self.names.show(x=lower.clip(-EDGE), y=sigmoid(lower), text=list(people))
        self.moves.show(
            x=np.column_stack([before, after, after, gap]).ravel(),
            y=sigmoid(np.column_stack([before, before, after, gap]).ravel()),
        )

        rows = []
        for name, z in people.items():
            chances = formats.percents(*sigmoid([z, z + w]))
            rows.append([name, " → ".join(map(short, odds([z, z + w]))), " → ".join(chances)])
        self.shifts.show(table([self._noun, "odds", "probability"], rows, "ruled.fixed"))
        now, then = three_ways(self.z), ", ".join(three_ways(self.z + w))
        summary = (
            f"Probability {now[0]}, odds {now[1]}, log-odds {now[2]}. {change} makes them {then}."
        )
        listing = map(three_ways, range(-4, 5))
        self.scales.chart.describe(
            summary, lambda: table(["probability", "odds", "log-odds"], listing)
        )
        self.curve.describe(
            f"Each {self._noun} before and after, on the S-curve.", lambda: s_curve_table(5)
        )
        self.announce(summary)
