"""Five scores that can be typed, and softmax worked out on them."""

from collections.abc import Callable
from typing import Any

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, symbol, table, tag
from logreg_app.scenarios.malware import FAMILIES, OPENING_SCORES
from logreg_core.arrays import Floats
from logreg_core.odds import odds
from logreg_core.softmax import softmax

_LARGEST = 200  # e to this power is still an ordinary number to a computer
NAMES = tuple(f"z{k + 1}" for k in range(len(FAMILIES)))
_ROWS = -np.arange(len(FAMILIES), dtype=float)
_HEADINGS = "score z", "e to the z", "÷ total"
_WIDTH = 0.86  # of a column's bars; the columns start at 0, 1 and 2


def power_text(power: float) -> str:
    """Three decimals, unless that would hide the number or spell out a huge one."""
    return formats.number(power, 3) if 0.01 <= power < 1000 else formats.digits(power, 3)


def _score(k: int) -> Any:
    return param.Number(
        float(OPENING_SCORES[k]),
        bounds=(-_LARGEST, _LARGEST),
        softbounds=(-5, 5),
        step=0.1,
        label=f"{FAMILIES[k]} score",
    )


class ByHand(param.Parameterized):
    z1, z2, z3, z4, z5 = map(_score, range(len(FAMILIES)))

    @property
    def scores(self) -> Floats:
        return np.array([getattr(self, name) for name in NAMES], float)

    def _take(self, scores: Floats) -> None:
        if np.abs(scores).max() > _LARGEST:
            raise kit.Refusal(f"the scores here must be within ±{_LARGEST}")
        self.param.update(dict(zip(NAMES, scores.round(2).tolist(), strict=True)))

    def scene(self, star: Callable[[], Floats]) -> kit.Scene:
        self._drawn: object = None
        box = kit.Box(-0.03, 3, -5.3, 1.15)
        self.chart = chart = kit.Chart("stages", "From scores to probabilities", box, grid=False)
        chart.ticks("x", None)
        chart.ticks("y", {0.05 - k: name for k, name in enumerate((*FAMILIES, "total"))})
        lefts, rows = np.repeat([0.0, 1, 2], len(_ROWS)), np.tile(_ROWS, 3)
        track = palette.faded(palette.EDGE, 0.14)
        chart.blocks(track, left=lefts, right=lefts + _WIDTH, bottom=rows - 0.3, top=rows + 0.05)
        self.bars = [chart.blocks(palette.class_color(k)) for k in range(len(FAMILIES))]
        zero = np.column_stack([_ROWS - 0.35, _ROWS + 0.1, _ROWS * np.nan]).ravel()
        chart.line(width=1, x=np.full(len(zero), _WIDTH / 2), y=zero)
        chart.line(palette.EDGE, 1, x=[0, 3], y=[-4.5, -4.5])
        middles = np.arange(3) + _WIDTH / 2
        chart.labels(palette.GUIDE, x=middles, y=[0.9] * 3, text=list(_HEADINGS))
        self.figures = chart.labels(anchor="bottom_center", name="figures")
        self.total, self.divisions = kit.Slot("total", "p.worked"), kit.Slot("divisions", "div")
        sliders = (
            kit.slider(self.param[name], label=legend.class_key(k, FAMILIES[k]))
            for k, name in enumerate(NAMES)
        )
        panel = [
            tag("div.sliders", *sliders),
            kit.row(
                kit.Button("add-one", "Add 1 to all", lambda: self._take(self.scores + 1)),
                kit.Button("from-star", "Copy the star’s", lambda: self._take(star())),
            ),
            self.total,
            self.divisions,
        ]
        lede = "Type any five scores, and follow the arithmetic."
        return kit.Scene("Softmax by hand", lede, [chart], panel, short_title="By hand")

    def draw(self) -> None:
        z = self.scores
        if self._drawn == z.tolist():
            return
        self._drawn = z.tolist()
        powers, p = odds(z), softmax(z)
        reach = max(5, formats.round_up(max(1.0, float(np.abs(z).max()))))
        ends = np.column_stack([0.5 + z / reach / 2, powers / max(powers.max(), 10), p])
        for row, end, bars in zip(_ROWS, ends, self.bars, strict=True):
            bars.show(
                left=[_WIDTH / 2, 1, 2],
                right=np.arange(3) + _WIDTH * end,
                bottom=[row - 0.3] * 3,
                top=[row + 0.05] * 3,
            )
        scores, raised = list(map(formats.plain, z)), list(map(power_text, powers))
        total, chances = power_text(powers.sum()), list(map(formats.chance, p))
        self.figures.show(
            x=np.append(np.repeat([0, 1, 2], len(z)), [1, 2]) + _WIDTH / 2,
            y=np.append(np.tile(_ROWS + 0.08, 3), [-5.1, -5.1]),
            text=[*scores, *raised, *chances, total, formats.number(p.sum(), 3)],
        )
        self.total.show(join([" + ".join(raised), " ≈ ", tag("b", total)]))
        rows = (
            [
                name,
                tag("span", symbol("e"), tag("sup", score)),
                f"{power} ÷ {total}",
                tag("b", chance),
            ]
            for name, score, power, chance in zip(FAMILIES, scores, raised, chances, strict=True)
        )
        headers = ["family", "power", "÷ total", "probability"]
        self.divisions.show(table(headers, rows, "tight.divisions"))
        listing = list(zip(FAMILIES, scores, raised, chances, strict=True))
        self.chart.describe(
            f"The powers add up to {total}, and the probabilities are {', '.join(chances)}.",
            lambda: table(["family", *_HEADINGS], listing),
        )
