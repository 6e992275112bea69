import numpy as np
import pytest

from logreg_core.split import stratified_split


def test_each_side_has_the_same_mix_and_every_row_is_used_once():
    y = np.repeat([0, 1, 2], [160, 32, 8])
    train, held = stratified_split(y)
    assert np.bincount(y[held]).tolist() == [40, 8, 2]
    assert sorted([*train, *held]) == list(range(200))


@pytest.mark.parametrize("share", [0.01, 0.99])
def test_no_class_goes_missing(share):
    y = np.repeat([0, 1, 2], [20, 2, 1])
    train, held = stratified_split(y, share)
    assert set(y[train]) == {0, 1, 2}
    assert set(y[held]) == {0, 1}


def test_a_seed_always_means_the_same_rows():
    y = np.arange(16) % 2
    assert stratified_split(y, seed=0)[1].tolist() == [2, 11, 12, 13]
    assert stratified_split(y, seed=1)[1].tolist() == [2, 3, 7, 14]
