"""Tables of many shapes, for the lessons that read a finished model."""

import io
from functools import cache

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy.special import expit
from sklearn import datasets

from logreg_app.scenarios.given import from_table
from logreg_app.scenarios.tables import data_scenario
from logreg_assets import read_text
from logreg_core.datasets import Dataset

HOSTILE = "<b>x</b> $a$"


def made(X, y, features, classes=("no", "yes"), counts=None):
    X = np.asarray(X, float).reshape(len(y), -1)
    counts = None if counts is None else np.asarray(counts, float)
    return data_scenario(Dataset(X, np.asarray(y, np.intp), tuple(features), classes, counts))


def drawn(rows, weights, bias, centers, spreads):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(rows, len(weights)))
    return X * spreads + centers, rng.random(rows) < expit(X @ weights + bias)


def penguins():
    frame = pd.read_csv(io.StringIO(read_text("samples/penguins.csv"))).dropna()
    return from_table(frame, target="sex", features=["bill_depth_mm", "body_mass_g"]).scenario


def from_statsmodels(name, target, *features):
    frame = getattr(sm.datasets, name).load_pandas().data
    return made(frame[list(features)], frame[target] > 0, features, ("0", "1"))


def tumors(columns):
    bunch = datasets.load_breast_cancer()
    names = bunch.feature_names[columns].tolist()
    return made(bunch.data[:, columns], 1 - bunch.target, names, ("benign", "malignant"))


def smoking():
    """Counted rows and 0/1 columns: a row for each city, habit and outcome."""
    frame = sm.datasets.china_smoking.load_pandas().data
    cities, cells = (
        np.eye(8)[:, 1:].repeat(4, axis=0),
        np.tile([[1, 1], [1, 0], [0, 1], [0, 0]], (8, 1)),
    )
    names = ["smoker", *(f"city={city}" for city in frame.index[1:])]
    X = np.column_stack([cells[:, 0], cities])
    return made(X, cells[:, 1], names, ("healthy", "cancer"), frame.to_numpy().ravel())


def setosa():
    iris = datasets.load_iris()
    return made(iris.data[:, 1:3], iris.target == 0, iris.feature_names[1:3], ("other", "setosa"))


_MAKERS = {
    "penguins": penguins,
    "grades": lambda: from_statsmodels("spector", "GRADE", "GPA", "TUCE", "PSI"),
    "votes": lambda: from_statsmodels("anes96", "vote", "PID", "age", "educ", "income", "popul"),
    "tumors": lambda: tumors([0, 1, 4, 7, 9, 13]),
    "one column": lambda: tumors([3]),
    "smoking": smoking,
    "one switch": lambda: made([0, 0, 1, 1], [0, 1, 0, 1], ["dose"], counts=[9e8, 2.5e6, 7e8, 4e6]),
    "near miss": lambda: made([0, 0, 1, 1], [0, 1, 0, 1], ["test"], counts=[4000, 1, 2, 3000]),
    "large": lambda: made(
        *drawn(100_000, [1.2, -0.6, 0], -3, [2010, 4e6, 0], [6, 1e6, 1e-6]),
        ["year", "price", "dust"],
    ),
    "names": lambda: made(
        *drawn(90, [1.5, -1], 0, 5, 2),
        [HOSTILE, "How_many_hours_did_you_sleep_on_the_night_before_the_final_examination"],
        ("<i>no</i> [[x]] {}", "Passed the final examination at the very first attempt $$"),
    ),
    "separated": setosa,
}
NAMES = list(_MAKERS)
real_table = cache(lambda name: _MAKERS[name]())
