"""A table's names and numbers, as the lessons put them in a sentence."""

import math

from logreg_app.kit import formats
from logreg_app.scenarios.scenario import Scenario
from logreg_core.datasets import Dataset
from logreg_core.odds import odds

_IN_PROSE = 40  # characters of a name


def in_prose(name: str) -> str:
    """A sentence has more room for a name than a label has."""
    return formats.shortened(name, _IN_PROSE)


def in_quotes(name: str, most: int = 24) -> str:
    """A class may be called 1 or no, which a sentence would swallow."""
    return f"“{formats.shortened(name, most)}”"


def quoted_classes(data: Dataset) -> list[str]:
    return [in_quotes(name, _IN_PROSE) for name in data.classes]


def case_noun(scenario: Scenario) -> str:
    return scenario.noun if scenario.data.counts is None else "case"


def amount(cases: float) -> str:
    """Counted rows may stand for part of a case."""
    return f"{cases:,.1f}".removesuffix(".0")


def ratio_text(weight: float) -> str:
    """A weight's odds ratio, with the digits that tell it from 1."""
    extra = min(max(-1 - math.floor(math.log10(abs(weight))), 0), 4) if abs(weight) > 1e-9 else 0
    return formats.digits(float(odds(weight)), 3 + extra)
