"""Descent's start, rates and five rows, chosen to suit a table."""

import math
from dataclasses import replace

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.lessons.descent.plan import Plan
from logreg_app.scenarios.in_view import in_view
from logreg_app.scenarios.scenario import Scenario, box_around
from logreg_core.arrays import Indices
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset, leaning
from logreg_core.rates import highest_safe_rate, typical_sizes
from logreg_core.solver import solve
from logreg_core.standardized import standardizing

_LAST_STEP = 5000
_DRAWS = 8  # of five rows, in search of some that no line splits
_WILDEST = 1e30  # beyond this size, a column's learning rate could not be typed


def round_rates(low: float, high: float) -> list[float]:
    """Those of ..., 0.5, 1, 2, 3, 5, 10, ... that are between the two."""
    powers = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
    rates = (float(f"{lead}e{power}") for power in powers for lead in (1, 2, 3, 5))
    return [rate for rate in rates if low <= rate <= high]


def _brisk_rate(data: Dataset) -> float:
    most = 0.875 * highest_safe_rate(data)
    return round_rates(most / 10, most)[-1]


def _poor_start(data: Dataset) -> Model:
    """A level line through the data, which favors the rarer class and so is on a valley's side."""
    center, spread = (float(values[-1]) for values in standardizing(data.X, data.counts))
    w = float(leaning(data)[-1]) * formats.significant(0.8 / spread, 1)
    score = 0.7 if np.bincount(data.y, data.counts)[1] < data.cases / 2 else -0.7
    return Model(np.append(np.zeros(len(data.features) - 1), w), round(score - w * center, 1) + 0.0)


def _five_rows(data: Dataset) -> Indices:
    """With both classes and, if they can be found, in five places that no line splits."""
    dice, found = kit.Dice("five"), []
    for _ in range(_DRAWS):
        order = np.array(dice.shuffled(range(len(data.y))))
        firsts = np.concatenate([order[data.y[order] == label][:2] for label in (0, 1)])
        rows = np.sort(np.resize(np.append(firsts, order[~np.isin(order, firsts)]), 5))
        places = len(np.unique(data.X[rows], axis=0))
        found.append((solve(data.X[rows], data.y[rows]).status == "converged", places, rows))
        if found[-1][:2] == (True, 5):
            break
    return max(found, key=lambda each: each[:2])[2]


def table_plan(table: Scenario) -> Plan:
    scenario = in_view(table)
    data = scenario.data
    if data.cases < 5 and len(data.y) < 5:
        raise kit.Refusal("it works five rows by hand, so the table needs at least five")
    for name, size in zip(data.features, typical_sizes(data), strict=False):
        if not 1 / _WILDEST < size < _WILDEST:
            raise kit.Refusal(f"{name} is too far from 1 in size to train on raw. Change its unit")
    # The five rows are seen on the same axes as the rest.
    scenario = replace(scenario, fixed_box=box_around(scenario.points, 0.09))
    scaled = replace(data, X=standardizing(data.X, data.counts).features(data.X))
    rates = {False: _brisk_rate(data), True: _brisk_rate(scaled)}
    return Plan(scenario, _five_rows(data), _poor_start(data), rates, _LAST_STEP)


def slider_rates(usual: float) -> tuple[float, float]:
    return formats.significant(usual / 10, 1), formats.significant(usual * 50, 2)
