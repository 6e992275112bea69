import numpy as np
import pytest
from sklearn.model_selection import train_test_split

from logreg_core.datasets import Dataset, logins
from logreg_core.split import hold_out, sklearn_split, stratified_split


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


def counted(y, counts):
    X = np.arange(len(y), dtype=float)[:, np.newaxis]
    return Dataset(X, np.array(y), ("row",), ("no", "yes"), np.array(counts, dtype=float))


def test_without_counts_whole_rows_are_held_out():
    data = logins()
    train, held, held_cases = hold_out(data, seed=3)
    train_rows, held_rows = stratified_split(data.y, seed=3)
    assert np.array_equal(train.X, data.X[train_rows])
    assert np.array_equal(held.X, data.X[held_rows])
    assert np.flatnonzero(held_cases).tolist() == held_rows.tolist()
    assert (held.counts, held.cases) == (None, 50)


@pytest.mark.parametrize("seed", range(20))
def test_counted_rows_are_split_by_case(seed):
    rng = np.random.default_rng(seed)
    data = counted(
        np.arange(30) % 2, rng.integers(10 ** rng.integers(1, 1 + seed % 9 + 1, size=30))
    )
    train, held, held_cases = hold_out(data, seed=seed)
    quotas = (np.bincount(data.y, data.counts) / 4).round()
    assert np.bincount(held.y, held.counts).tolist() == quotas.tolist()
    assert not (held_cases % 1).any()
    for part, expected in ((train, data.counts - held_cases), (held, held_cases)):
        assert part.counts.min() > 0
        assert np.bincount(part.X[:, 0].astype(int), part.counts, 30).tolist() == expected.tolist()


@pytest.mark.parametrize("count", [12, 10**9])
def test_a_rows_held_cases_vary_as_they_would_in_a_drawing_of_lots(count):
    held_cases = hold_out(counted(np.arange(4000) % 2, [count] * 4000))[2]
    assert held_cases.var() == pytest.approx(count * 0.25 * 0.75, rel=0.1)


def test_a_lone_case_stays_in_training_and_fractions_add_up():
    data = counted([0, 1, 1, 1], [1, 0.4, 2.4, 0])
    train, held, _ = hold_out(data)
    assert held.y.tolist() == [1]
    assert train.cases + held.cases == pytest.approx(3.8)


def test_the_split_is_scikit_learns_own():
    for rows in range(2, 401):
        theirs = train_test_split(list(range(rows)), random_state=0)
        assert [part.tolist() for part in sklearn_split(rows)] == theirs
