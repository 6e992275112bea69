"""The table that a statistics course reports for a fit."""

import html
import math
from dataclasses import dataclass

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.odds import odds

Z_95 = 1.959963984540054  # 95% of a normal curve lies within this many standard deviations
_HEADINGS = ("", "weight", "std. error", "z", "p-value", "odds ratio", "95% low", "95% high")


def p_value(z: float) -> float:
    """The share of a normal curve that lies more than z standard deviations from its middle."""
    return math.erfc(abs(z) / math.sqrt(2))


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    """Arrays have a row for each class but the first, and a column for each feature, then the bias.

    A weight is the change in the log-odds of its row's class against the first, the reference.
    """

    features: tuple[str, ...]
    classes: tuple[str, ...]
    weights: Floats
    standard_errors: Floats
    log_likelihood: float
    null_log_likelihood: float  # of a model with no features
    cases: float

    @property
    def reference(self) -> str:
        return self.classes[0]

    @property
    def z(self) -> Floats:
        return self.weights / self.standard_errors

    @property
    def p_values(self) -> Floats:
        """The chance of a z at least this far from 0, if the true weight were 0."""
        return np.array([list(map(p_value, row)) for row in self.z.tolist()])

    @property
    def low(self) -> Floats:
        """The lower end of each weight's 95% (Wald) interval."""
        return self.weights - Z_95 * self.standard_errors

    @property
    def high(self) -> Floats:
        return self.weights + Z_95 * self.standard_errors

    @property
    def aic(self) -> float:
        return 2 * self.weights.size - 2 * self.log_likelihood

    def __repr__(self) -> str:
        names = (*self.features, "(bias)")[: self.weights.shape[1]]
        numbers = [self.weights, self.standard_errors, self.z, self.p_values]
        ratios = odds([self.weights, self.low, self.high])
        parts = []
        for name, table in zip(self.classes[1:], np.dstack([*numbers, *ratios]), strict=True):
            rows = [[term, *_cells(row)] for term, row in zip(names, table, strict=True)]
            parts.append(f"{name} against {self.reference}\n{_aligned([list(_HEADINGS), *rows])}")
        parts.append(
            f"{self.cases:,.15g} cases; log-likelihood {self.log_likelihood:,.3f} "
            f"({self.null_log_likelihood:,.3f} with no features); AIC {self.aic:,.3f}\n"
            f"The 95% interval is that of the odds ratio."
        )
        return "\n\n".join(parts)

    def _repr_html_(self) -> str:
        """A notebook would wrap plain text, and break the columns."""
        return f'<pre style="white-space: pre; overflow-x: auto">{html.escape(repr(self))}</pre>'


def _cells(row: Floats) -> list[str]:
    weight, error, z, p, *ratios = row.tolist()
    chance = f"{p:#.3g}" if p >= 1e-300 else "<1e-300"
    # Per dollar or per gram, a ratio is so near 1 that it needs more digits to say anything.
    digits = min(4 + max(0, -2 - math.floor(math.log10(error))), 12)
    cells = [f"{weight:#.4g}", f"{error:#.4g}", f"{z:.2f}", chance]
    return [cell.rstrip(".") for cell in cells + [f"{ratio:#.{digits}g}" for ratio in ratios]]


def _aligned(rows: list[list[str]]) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
    )
