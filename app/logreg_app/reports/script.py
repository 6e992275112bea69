"""A self-contained scikit-learn script that repeats a fit."""

import numpy as np

from logreg_app.reports.fit import Fit
from logreg_app.sklearn_code import model_lines

_FIT = "model.fit(X - center, y, sample_weight=counts)"
_FIT_L1 = f"""if version >= (1, 10):
        {_FIT}
    else:
        fit_l1(X - center, y, counts)"""
_L1_BY_SCIPY = '''

def fit_l1(X, y, counts):
    """Before 1.10, scikit-learn's L1 solvers crawl on unscaled columns, so SciPy does the fit.

    Each weight is a positive part minus a negative part, which makes the penalty smooth.
    """
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    spread = X.std(axis=0)
    A = np.column_stack([X / spread, np.ones(len(X))])
    fixed = int(len(classes) == 2)  # of two classes, the first keeps a score of 0
    charge = np.append(1 / (C * spread), 0)
    truth = np.eye(len(classes))[y]

    def cost(parts):
        plus, minus = parts.reshape(2, -1, len(charge))
        log_p = log_softmax(A @ np.pad(plus - minus, ((fixed, 0), (0, 0))).T, axis=1)
        slope = ((np.exp(log_p) - truth).T * counts)[fixed:] @ A
        value = (charge * (plus + minus)).sum() - counts @ (truth * log_p).sum(axis=1)
        return value, np.ravel([charge + slope, charge - slope])

    parts = np.zeros(2 * (len(classes) - fixed) * len(charge))
    bounds, limits = [(0, None)] * len(parts), dict(ftol=0, gtol=1e-9, maxcor=30)
    for _ in range(10):  # the search can stall, and a fresh start from there frees it
        parts = minimize(cost, parts, jac=True, bounds=bounds, options=limits).x
    weights = np.subtract(*parts.reshape(2, -1, len(charge)))
    model.coef_, model.intercept_ = weights[:, :-1] / spread, weights[:, -1]
    model.classes_ = np.arange(len(classes))
'''
_CENTER_THE_BIASES = """
    model.intercept_ -= model.intercept_.mean()  # only their differences matter"""
_AGAINST_THE_FIRST = """
    # Only the differences between classes matter, so the first is the reference.
    model.coef_ = model.coef_ - model.coef_[0]
    model.intercept_ = model.intercept_ - model.intercept_[0]"""


def sklearn_script(fit: Fit, threshold: float = 0.5) -> str:
    """Names and labels enter only as escaped string literals, so they can never become code."""
    data, binary, l1 = fit.prepared.data, fit.model.binary, fit.penalty.kind == "l1"
    counts = np.ones(len(data.y)) if data.counts is None else data.counts
    rows = "\n".join(
        ",".join(map(repr, [*x.tolist(), label, int(count)]))
        for x, label, count in zip(data.X, data.y.tolist(), counts.tolist(), strict=True)
    )
    shift = "" if binary else _AGAINST_THE_FIRST if fit.summary else _CENTER_THE_BIASES
    decide = "model.predict(X)"
    if binary and threshold != 0.5:
        decide = f"model.predict_proba(X)[:, 1] > {float(threshold)!r}  # the threshold"
    return f'''\
"""A logistic regression from Logistic Regression Lab, repeated with scikit-learn."""

import numpy as np
{model_lines(fit.penalty, older_l1=False)}
features = {list(data.features)!a}
classes = {list(data.classes)!a}


def main():
    table = np.loadtxt(DATA.splitlines(), delimiter=",")
    X, y, counts = table[:, :-2], table[:, -2].astype(int), table[:, -1]

    # Centering helps the solver. It changes only the bias, which is moved back afterward.
    center = X.mean(axis=0)
    {_FIT_L1 if l1 else _FIT}
    model.intercept_ -= model.coef_ @ center{shift}

    for label, w, b in zip({"classes[1:]" if binary else "classes"}, model.coef_, model.intercept_):
        print("class", label)
        print(f"  bias: {{b:.6g}}")
        for feature, weight in zip(features, w):
            print(f"  {{feature}}: {{weight:.6g}}")
    predicted = {decide}
    print(f"accuracy: {{np.average(predicted == y, weights=counts):.1%}}")
{_L1_BY_SCIPY * l1}

# One line per row: its features, its position in `classes`, and how many cases it stands for.
DATA = """\\
{rows}
"""

if __name__ == "__main__":
    main()
'''
