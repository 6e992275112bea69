"""The lines of Python that build scikit-learn's version of one of our models."""

from logreg_core.penalty import Penalty


def _settings(penalty: Penalty, binary: bool) -> tuple[str, str]:
    """The settings for scikit-learn 1.10 and newer, then those for 1.8 and 1.9."""
    if penalty.kind is None:
        return 'alpha=0, solver="newton-cholesky"', 'C=float("inf"), solver="newton-cholesky"'
    if penalty.kind == "l2":
        return 'alpha=1 / C, solver="newton-cholesky"', 'C=C, solver="newton-cholesky"'
    # liblinear penalizes the bias too, unless it is scaled up. It cannot do softmax; saga can.
    older = 'solver="liblinear", intercept_scaling=1e5 / min(C, 1)' if binary else 'solver="saga"'
    return (
        'alpha=1 / C, l1_ratio=1, solver="newton-cd-gram"',
        f"C=C, l1_ratio=1, {older}, random_state=0",
    )


def model_lines(penalty: Penalty, binary: bool = True) -> str:
    """Source that imports what it needs and defines `model`, not yet fitted."""
    newer, older = _settings(penalty, binary)
    strength = "# No penalty on the weights."
    if penalty.kind:
        strength = f"C = {float(penalty.C)!r}  # smaller C, stronger {penalty.kind.upper()} penalty"
    caveat = (
        "  # its L1 solvers are less exact: a last digit may differ" if penalty.kind == "l1" else ""
    )
    most_steps = "1_000_000" if penalty.kind == "l1" else "1000"
    return f"""\
from sklearn.linear_model import LogisticRegression

{strength}
if "alpha" in LogisticRegression().get_params():  # scikit-learn 1.10 and newer
    settings = dict({newer})
else:{caveat}
    settings = dict({older})
# The default solver and tolerance can stop well short of the best weights.
model = LogisticRegression(**settings, tol=1e-9, max_iter={most_steps})
"""
