from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import log_expit
from sklearn.preprocessing import StandardScaler

from logreg_core.classifier import Model
from logreg_core.datasets import logins
from logreg_core.landscape import Landscape
from logreg_core.standardized import standardizing

DATA = logins()


def losses(data, w, b):
    z = w @ data.X.T + b
    return -np.average(log_expit(np.where(data.y, z, -z)), axis=-1, weights=data.counts)


@pytest.mark.parametrize("counted", [False, True])
@pytest.mark.parametrize("reach", [1, 5, 100])
@pytest.mark.parametrize("b", [-16, -7.8, -2.5, 0, 4])
def test_heights_are_the_log_loss(counted, reach, b):
    data = replace(DATA, counts=np.random.default_rng(0).random(200)) if counted else DATA
    across, up = reach * np.linspace(-0.6, 1, 14), reach * np.linspace(-0.1, 1, 9)
    exact = losses(data, np.stack(np.meshgrid(across, up), axis=-1), b)
    assert_allclose(Landscape(data, across, up).heights(b), exact, atol=0.003, rtol=0.01)


def test_standardized_weights_give_the_same_scores():
    scaling, model = standardizing(DATA.X), Model(np.array([-0.2, 0.6]), -2.5)
    X = StandardScaler().fit_transform(DATA.X)
    assert_allclose(scaling.features(DATA.X), X)
    assert_allclose(scaling.weights(model).scores(X), model.scores(DATA.X))
