"""Which terms the model has, and its equation."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import param
from markupsafe import Markup

from logreg_app import kit
from logreg_app.kit import formats, join, symbol, tag
from logreg_app.lessons.curves.studies import Study, term_name
from logreg_core.classifier import Model
from logreg_core.polynomial import Term, terms_up_to

HIGHEST_DEGREE = 8
FEW_TERMS = 5  # which fit on one line
TICKS: dict[str, Term] = {"x1x2": (1, 1), "x1x1": (2, 0), "x2x2": (0, 2)}


class TermChoice(param.Parameterized):
    """The slider takes every term up to a degree. The boxes choose among those of degree 2."""

    chosen: Any = param.Parameter(terms_up_to(1))

    def __init__(self, offered: Sequence[Term]) -> None:
        super().__init__()
        self.offered = offered
        self._take_degree(1)

    def _take_degree(self, degree: int) -> None:
        self.chosen = tuple(term for term in self.offered if sum(term) <= degree)

    def _take_ticks(self, ticked: Sequence[str]) -> None:
        wanted = {*terms_up_to(1), *(TICKS[name] for name in ticked)}
        self.chosen = tuple(term for term in self.offered if term in wanted)

    degree = kit.derived(
        param.Integer,
        lambda self: sum(self.chosen[-1]),
        _take_degree,
        default=1,
        bounds=(1, HIGHEST_DEGREE),
    )
    terms = kit.derived(
        param.ListSelector,
        lambda self: [name for name, term in TICKS.items() if term in self.chosen],
        _take_ticks,
        default=[],
        objects={term_name(term): name for name, term in TICKS.items()},
        label="Add a term",
    )


@cache
def _written(term: Term) -> str:
    factors = (
        f"<i>x</i><sub>{index}</sub>" + f"<sup>{power}</sup>" * (power > 1)
        for index, power in enumerate(term, 1)
        if power
    )
    return "".join(factors)


def equation(model: Model, terms: Sequence[Term]) -> Markup:
    """Each term is kept whole, so that a long sum breaks only between terms."""
    pieces: list[str] = []
    for weight, term in zip(model.flat.tolist(), [*terms, (0, 0)], strict=True):
        places = 2 if len(terms) <= FEW_TERMS else 2 - (abs(weight) >= 1) - (abs(weight) >= 100)
        text = formats.signed(weight, places) if pieces else formats.number(weight, places)
        pieces.append(
            f"<span>{'' if pieces else '<i>z</i> = '}<b>{text}</b> {_written(term)}</span>"
        )
    return Markup(" ".join(pieces))


def scaling_of(study: Study, axis: int) -> str:
    """How x1 or x2 comes from its feature."""
    name, middle = formats.shortened(study.held.features[axis], 32), float(study.middle[axis])
    shifted = f"({name} {'+' if middle < 0 else '−'} {formats.exact(abs(middle))})"
    return f"{shifted if middle else name} / {formats.exact(study.reach[axis])}"


def meanings(study: Study) -> Markup:
    axes = range(len(study.middle))
    return join(tag("span", symbol("x", i + 1), f" = {scaling_of(study, i)}") for i in axes)
