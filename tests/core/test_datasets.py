import zlib

import numpy as np
import pytest

from logreg_core import datasets, probability
from logreg_core.solver import solve


@pytest.mark.parametrize(
    ("name", "settings", "checksum"),
    [
        ("logins", {"kind": "overlapping"}, 1799384634),
        ("logins", {"kind": "separable"}, 1416057262),
        ("logins", {"kind": "rare"}, 3347015747),
        ("logins", {"kind": "crossed"}, 1623590442),
        ("logins", {"seed": 7}, 2419194939),
        ("noisy_logins", {}, 1701367751),
        ("ten_customers", {}, 3863726146),
        ("customers", {}, 2299550035),
        ("malware", {}, 1374853078),
        ("malware", {"seed": 7}, 2616950503),
    ],
)
def test_seeded_data_never_changes_because_shared_links_depend_on_it(name, settings, checksum):
    data = getattr(datasets, name)(**settings)
    table = np.column_stack([data.X, data.y]) + 0.0  # which turns -0.0 into 0.0
    assert zlib.crc32(table.astype("<f8").tobytes()) == checksum
    assert (len(data.features), len(data.classes)) == (data.X.shape[1], data.y.max() + 1)


@pytest.mark.parametrize("kind", datasets.LOGIN_KINDS)
def test_logins_are_on_the_plot_and_none_hides_another(kind):
    data = datasets.logins(kind, seed=3)
    assert (data.X >= 0).all()
    assert (data.X.max(axis=0) <= [datasets.MOST_FAILED_LOGINS, datasets.HIGHEST_RISK]).all()
    assert (data.X[:, 0] % 1 == 0).all()
    assert len(np.unique(data.X, axis=0)) == 200
    assert data.y.sum() == (10 if kind == "rare" else 100)


@pytest.mark.parametrize("seed", range(5))
def test_each_kind_of_logins_lives_up_to_its_name(seed):
    overlapping, separable, crossed = (
        datasets.logins(kind, seed) for kind in ("overlapping", "separable", "crossed")
    )
    assert solve(overlapping.X, overlapping.y).status == "converged"
    assert solve(separable.X, separable.y).complete
    assert np.abs(solve(crossed.X, crossed.y).w).max() < 0.2


def test_an_unknown_kind_lists_the_known_ones():
    with pytest.raises(ValueError, match="overlapping, separable, rare, crossed, not 'spiral'"):
        datasets.logins("spiral")


def test_fitting_the_customers_recovers_their_weights_within_sampling_error():
    data = datasets.customers()
    fit = solve(data.X, data.y)
    A, p = np.column_stack([data.X, np.ones(len(data.y))]), probability(data.X, fit.w, fit.b)
    standard_errors = np.sqrt(np.linalg.inv(A.T * p * (1 - p) @ A).diagonal())
    misses = np.append(fit.w, fit.b) - [*datasets.CHURN_WEIGHTS, datasets.CHURN_BIAS]
    assert (np.abs(misses) < 2.5 * standard_errors).all()
