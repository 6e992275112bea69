import numpy as np
import pytest
from numpy.testing import assert_allclose

from logreg_core import probability
from logreg_core.boundary import Box, boundary, region

BOX = Box(0, 12, 0, 10)


def ends(w, b):
    line = boundary(np.array(w, dtype=float), b, BOX)
    return None if line is None else sorted(line.tolist())


def area(polygon):
    x, y = polygon.T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def test_a_zero_weight_gives_a_vertical_or_level_line():
    assert ends([2, 0], -6) == [[3, 0], [3, 10]]
    assert ends([0, -1], 5) == [[0, 5], [12, 5]]


def test_a_line_through_two_corners_or_along_an_edge():
    assert ends([10, -12], 0) == [[0, 0], [12, 10]]
    assert ends([1, 0], 0) == [[0, 0], [0, 10]]


@pytest.mark.parametrize(("w", "b"), [([0, 0], 0), ([0, 0], 1), ([1, 1], -50), ([1, 1], 0)])
def test_no_line_when_flat_or_outside_or_touching_one_corner(w, b):
    assert ends(w, b) is None


@pytest.mark.parametrize("threshold", [0.1, 0.5, 0.9])
def test_the_line_is_where_p_equals_the_threshold(threshold):
    w, b = np.array([0.87, 0.64]), -5.79
    assert_allclose(probability(boundary(w, b, BOX, threshold), w, b), [threshold] * 2)


@pytest.mark.parametrize("seed", range(5))
def test_regions_tile_the_box_and_each_class_wins_its_own(seed):
    rng = np.random.default_rng(seed)
    w = rng.normal(size=(2, 5))
    b = rng.normal(size=5) - np.array([6, 5]) @ w
    regions = [region(w, b, BOX, winner) for winner in range(5)]
    assert sum(map(area, regions)) == pytest.approx(120)
    for winner, polygon in enumerate(regions):
        assert not len(polygon) or (polygon.mean(axis=0) @ w + b).argmax() == winner


def test_a_class_that_never_wins_has_no_region():
    assert region(np.zeros((2, 3)), np.array([0.0, 1, 2]), BOX, 0).shape == (0, 2)
