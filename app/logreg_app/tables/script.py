"""A self-contained scikit-learn script that repeats a fit."""

from logreg_app.sklearn_code import model_lines
from logreg_core.datasets import Dataset
from logreg_core.penalty import Penalty

_CENTER_THE_BIASES = """
    model.intercept_ -= model.intercept_.mean()  # only their differences matter"""


def sklearn_script(data: Dataset, penalty: Penalty) -> str:
    """Names and labels enter only as escaped string literals, so they can never become code."""
    binary = len(data.classes) == 2
    rows = "\n".join(
        ",".join(map(repr, [*x.tolist(), label]))
        for x, label in zip(data.X, data.y.tolist(), strict=True)
    )
    return f'''\
"""A logistic regression from Logistic Regression Lab, repeated with scikit-learn."""

import numpy as np
{model_lines(penalty, binary)}
features = {list(data.features)!a}
classes = {list(data.classes)!a}


def main():
    table = np.loadtxt(DATA.splitlines(), delimiter=",")
    X, y = table[:, :-1], table[:, -1].astype(int)

    # Centering helps the solver. It changes only the bias, which is moved back afterward.
    center = X.mean(axis=0)
    model.fit(X - center, y)
    model.intercept_ -= model.coef_ @ center{"" if binary else _CENTER_THE_BIASES}

    for label, w, b in zip({"classes[1:]" if binary else "classes"}, model.coef_, model.intercept_):
        print("class", label)
        print(f"  bias: {{b:.6g}}")
        for feature, weight in zip(features, w):
            print(f"  {{feature}}: {{weight:.6g}}")
    print(f"accuracy: {{model.score(X, y):.1%}}")


# One line per example: its features, then its position in `classes`.
DATA = """\\
{rows}
"""

if __name__ == "__main__":
    main()
'''
