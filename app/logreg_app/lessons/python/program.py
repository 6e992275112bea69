"""The short programs on screen, in four parts each, and the models that they arrive at."""

from dataclasses import replace
from functools import cached_property, lru_cache

from logreg_app.parameters import write_number
from logreg_app.scenarios.scenario import Scenario
from logreg_core.arrays import Indices
from logreg_core.classifier import Model
from logreg_core.descent import downhill
from logreg_core.penalty import Penalty
from logreg_core.split import sklearn_split
from logreg_core.standardized import standardizing

LINES = "split", "fit", "predict", "score"
DEFAULT = Penalty("l2", 1.0)  # scikit-learn's
STEPS, _RATE = 100, 1.0
IMPORTS = {
    "sklearn": "from sklearn.linear_model import LogisticRegression\n"
    "from sklearn.model_selection import train_test_split",
    "numpy": "import numpy as np",
}
# What to look at after each part.
_RESULTS = {"predict": ("p_new",), "score": ("accuracy",)}
LOOKS = {
    "sklearn": {
        "split": ("len(X_train)", "len(X_test)"),
        "fit": ("model.coef_", "model.intercept_"),
    }
    | _RESULTS,
    "numpy": {
        "split": ("len(train)", "len(test)"),
        "fit": ("w / spread", "b - w @ (mean / spread)"),
    }
    | _RESULTS,
}
_LOOP = f"""\
mean, spread = X[train].mean(axis=0), X[train].std(axis=0)
S = (X - mean) / spread  # standardized
w, b, rate = np.zeros(2), 0.0, {_RATE}
for step in range({STEPS}):
    p = 1 / (1 + np.exp(-(S[train] @ w + b)))
    error = p - y[train]
    w = w - rate * (error @ S[train]) / len(train)
    b = b - rate * error.mean()"""

_rows = lru_cache(maxsize=8)(sklearn_split)


class Split:
    def __init__(self, whole: Scenario) -> None:
        self.train, self.test = (_part(whole, rows) for rows in _rows(len(whole.data.y)))

    @cached_property
    def looped(self) -> Model:
        """Where the NumPy loop ends, in the features' own units."""
        data, model = self.train.data, Model.zeros(2, 2)
        mean, spread = standardizing(data.X)
        scaled = (data.X - mean) / spread
        for _ in range(STEPS):
            dw, db = model.gradient(scaled, data.y)
            model = Model(downhill(model.w, dw, _RATE), downhill(model.b, db, _RATE))
        return Model(model.w / spread, float(model.b - model.w @ (mean / spread)))


def _part(whole: Scenario, rows: Indices) -> Scenario:
    data = replace(whole.data, X=whole.data.X[rows], y=whole.data.y[rows])
    numbers = rows + 1 if whole.row_numbers is None else whole.row_numbers[rows]
    return replace(whole, data=data, row_numbers=numbers)


def _settings(penalty: Penalty) -> str:
    """Away from its defaults, the solver has to be told to finish the job."""
    if penalty == DEFAULT:
        return ""
    C = write_number(penalty.C) if penalty.kind else 'float("inf")'
    if penalty.kind == "l1":  # liblinear penalizes the bias too, unless it is scaled up
        return (
            f'\n    C={C}, l1_ratio=1, solver="liblinear", random_state=0,'
            "\n    intercept_scaling=1e6, tol=1e-9, max_iter=10**6,\n"
        )
    return f"C={C}, tol=1e-8"


def parts(library: str, split: Split, penalty: Penalty, login: tuple[float, float]) -> list[str]:
    """In the order of LINES."""
    new, held = f"[{', '.join(map(write_number, login))}]", len(split.test.data.y)
    if library == "sklearn":
        return [
            "X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)",
            f"model = LogisticRegression({_settings(penalty)}).fit(X_train, y_train)",
            f"p_new = model.predict_proba([{new}])[0, 1]",
            "accuracy = model.score(X_test, y_test)",
        ]
    return [
        "rows = np.random.RandomState(0).permutation(len(y))\n"
        f"test, train = rows[:{held}], rows[{held}:]",
        _LOOP,
        f"z = ({new} - mean) / spread @ w + b\np_new = 1 / (1 + np.exp(-z))",
        "accuracy = np.mean((S[test] @ w + b > 0) == y[test])",
    ]


def runnable(library: str, data_lines: str, code: list[str]) -> str:
    """The program with its data, and with everything that the page shows of it printed."""
    imports = dict.fromkeys([IMPORTS["numpy"], IMPORTS[library]])
    prints = (f'print("{look}:", {look})' for line in LINES for look in LOOKS[library][line])
    if any("C=" in part for part in code):
        code = ["# scikit-learn 1.10 and later prefer alpha, which is 1 / C.", *code]
    blocks = imports, [data_lines.strip()], code, prints
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"
