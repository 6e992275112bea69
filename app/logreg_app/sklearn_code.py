"""The lines of Python that build scikit-learn's version of one of our models."""

from logreg_core.penalty import Penalty

# The settings for scikit-learn 1.10 and newer, then those for 1.6 to 1.9.
_SETTINGS = {
    None: ('alpha=0, solver="newton-cholesky"', 'C=float("inf"), solver="newton-cholesky"'),
    "l2": ('alpha=1 / C, solver="newton-cholesky"', 'C=C, solver="newton-cholesky"'),
    "l1": ('alpha=1 / C, l1_ratio=1, solver="newton-cd-gram"', "C=C"),
}
# liblinear penalizes the bias too, unless it is scaled up.
_OLDER_L1 = """\
  # liblinear is less exact: a last digit may differ
    l1 = dict(l1_ratio=1) if version >= (1, 8) else dict(penalty="l1")
    l1["random_state"] = 0
    settings = dict(C=C, solver="liblinear", intercept_scaling=1e5 / min(C, 1), **l1)"""


def model_lines(penalty: Penalty, older_l1: bool = True) -> str:
    """Source that imports what it needs and defines `model`, not yet fitted.

    Before 1.10, L1 suits only two classes and columns of a like size. A script that has its own
    way to fit it there passes `older_l1=False`.
    """
    newer, older = _SETTINGS[penalty.kind]
    l1 = penalty.kind == "l1"
    strength = "# No penalty on the weights."
    if penalty.kind:
        strength = f"C = {float(penalty.C)!r}  # smaller C, stronger {penalty.kind.upper()} penalty"
    otherwise = _OLDER_L1 if l1 and older_l1 else f"\n    settings = dict({older})"
    return f"""\
import sklearn
from sklearn.linear_model import LogisticRegression

{strength}
version = tuple(map(int, sklearn.__version__.split(".")[:2]))
if version < (1, 6):
    raise SystemExit("This script needs scikit-learn 1.6 or newer.")
if version >= (1, 10):
    settings = dict({newer})
else:{otherwise}
# The default solver and tolerance can stop well short of the best weights.
model = LogisticRegression(**settings, tol=1e-9, max_iter={"1_000_000" if l1 else "1000"})
"""
