"""Time `LogisticRegression.fit` against scikit-learn, statsmodels and glum.

    python -m benchmarks.fit [--seed N] [--quick]

A peer counts only if it reaches the same optimum, and runs at the loosest tolerance that gets it
there. Times are medians of interleaved runs, on one thread, input checks included. The cases
marked "summary" also ask for standard errors, p-values and intervals, which statsmodels gives.
"""

import argparse
import inspect
import math
import platform
import secrets
import statistics
import time
import warnings
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple

import glum  # type: ignore[import-untyped, import-not-found, unused-ignore]
import numpy as np
import statsmodels.api as sm  # type: ignore[import-untyped]
from sklearn import linear_model  # type: ignore[import-untyped]
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from logreg_core import LogisticRegression
from logreg_core.arrays import Floats, Indices
from logreg_core.penalty import PenaltyKind

SAME_OPTIMUM = 1e-6  # the largest difference in any weight or bias
TOLERANCES = (1e-4, 1e-6, 1e-7, 1e-8, 1e-10, 1e-12)


class Case(NamedTuple):
    rows: int
    features: int
    classes: int = 2
    penalty: PenaltyKind = None
    twist: str = ""
    target: float = 2  # how many times faster than the fastest peer

    def __str__(self) -> str:
        classes = f"{self.classes} classes" if self.classes > 2 else ""
        parts = f"{self.rows:,} x {self.features}", classes, (self.penalty or "").upper()
        return ", ".join(filter(None, (*parts, self.twist)))

    @property
    def class_weight(self) -> str | None:
        return "balanced" if self.twist == "balanced classes" else None

    @property
    def C(self) -> float:
        # L1 is set strong enough to zero some weights.
        return {None: math.inf, "l2": 1.0, "l1": 2 / math.sqrt(self.rows)}[self.penalty]


CASES = (
    Case(200, 2),
    Case(200, 2, penalty="l2"),
    Case(200, 20, penalty="l2"),
    Case(10_000, 2),
    Case(10_000, 20, penalty="l2"),
    Case(1_000_000, 2, target=4),
    Case(100_000, 20),
    Case(100_000, 20, penalty="l2", twist="sorted rows"),
    Case(100_000, 20, penalty="l2", twist="correlated columns"),
    Case(100_000, 20, penalty="l2", twist="rare categories"),
    Case(1_000_000, 20, penalty="l2"),
    Case(20_000, 200, penalty="l2", target=1),
    Case(20_000, 200, penalty="l2", twist="correlated columns", target=1),
    Case(500, 2, classes=5, penalty="l2"),
    Case(10_000, 20, classes=3),
    Case(100_000, 10, classes=5, penalty="l2"),
    Case(200, 10, penalty="l1", target=1),
    Case(100_000, 20, penalty="l1", target=1),
    Case(20_000, 200, penalty="l1", target=1),
    Case(2_000, 10, classes=5, penalty="l1", target=1),
    Case(200, 2, twist="counted rows"),
    Case(100_000, 20, penalty="l2", twist="counted rows"),
    Case(100_000, 20, penalty="l2", twist="balanced classes"),
    Case(10_000, 10, classes=5, penalty="l2", twist="counted rows"),
    Case(200, 2, twist="summary"),
    Case(10_000, 20, twist="summary"),
    Case(1_000_000, 2, twist="summary"),
    Case(1_000_000, 20, twist="summary"),
    Case(10_000, 20, classes=3, twist="summary"),
)


def draw(case: Case, rng: np.random.Generator) -> tuple[Floats, Indices, Floats | None]:
    n, d = case.rows, case.features
    X = rng.normal(size=(n, d))
    if case.twist == "correlated columns":
        X = 0.3 * X + 0.95 * rng.normal(size=(n, 1))
    if case.twist == "rare categories":
        X[:, d // 2 :] = rng.random((n, d - d // 2)) < np.geomspace(30 / n, 0.02, d - d // 2)
    w = rng.normal(size=(d, case.classes)) / math.sqrt(d)
    if case.penalty == "l1":
        w[d // 2 :] = 0
    z = X @ w + rng.gumbel(size=(n, case.classes))
    if case.twist == "balanced classes":
        z[:, 0] += 3  # so that the other class is rare
    y = z.argmax(axis=1)
    order = np.lexsort((X[:, 0], y)) if case.twist == "sorted rows" else np.arange(n)
    counts = rng.geometric(0.2, n).astype(np.float64) if case.twist == "counted rows" else None
    return X[order], y[order], counts


def fit_ours(case: Case, X: Floats, y: Indices, counts: Floats | None) -> Any:
    fitted = LogisticRegression(case.C, case.penalty, class_weight=case.class_weight).fit(
        X, y, counts
    )
    if case.twist == "summary":
        summary = fitted.summary()
        _ = summary.standard_errors, summary.p_values, summary.low, summary.high, summary.aic
    return fitted


def fit_sklearn(
    solver: str, case: Case, X: Floats, y: Indices, counts: Floats | None, tol: float
) -> Any:
    strength = {"alpha": 1 / case.C} if HAS_ALPHA else {"C": case.C}
    return linear_model.LogisticRegression(
        **strength,
        l1_ratio=float(case.penalty == "l1"),
        solver=solver,
        tol=tol,
        max_iter=2000,
        class_weight=case.class_weight,
        # liblinear penalizes the bias, unless its feature is made so large that it hardly counts.
        intercept_scaling=1e5 if solver == "liblinear" else 1,
    ).fit(X, y, counts)


def fit_statsmodels(case: Case, X: Floats, y: Indices, counts: Floats | None, tol: float) -> Any:
    with_ones = np.column_stack([np.ones(len(y)), X])
    if counts is not None:
        return sm.GLM(y, with_ones, sm.families.Binomial(), freq_weights=counts).fit(tol=tol)
    model = sm.Logit if case.classes == 2 else sm.MNLogit
    fitted = model(y, with_ones).fit(disp=False, tol=tol)
    if case.twist == "summary":
        _ = fitted.bse, fitted.pvalues, fitted.conf_int(), fitted.aic
    return fitted


def fit_glum(case: Case, X: Floats, y: Indices, counts: Floats | None, tol: float) -> Any:
    if case.class_weight:
        counts = (len(y) / 2 / np.bincount(y))[y]
    return glum.GeneralizedLinearRegressor(
        family="binomial",
        alpha=1 / (case.C * (len(y) if counts is None else counts.sum())),
        l1_ratio=float(case.penalty == "l1"),
        gradient_tol=tol,
    ).fit(X, y, counts)


HAS_ALPHA = "alpha" in inspect.signature(linear_model.LogisticRegression).parameters


def peers(case: Case) -> dict[str, Callable[..., Any]]:
    """Every peer that can fit this case, the usual winners first."""
    if case.twist == "summary":
        return {"statsmodels": fit_statsmodels}
    found: dict[str, Callable[..., Any]] = {}
    solvers = ["newton-cholesky", "lbfgs", "newton-cg"] if case.penalty != "l1" else []
    if HAS_ALPHA:  # both came with scikit-learn 1.10
        solvers += ["newton-cd-gram", "newton-cd"]
    if case.classes == 2:
        found["glum"] = fit_glum
        solvers += ["liblinear"] if case.penalty else []
    if case.penalty is None:
        found["statsmodels"] = fit_statsmodels
    solvers += ["saga"] if case.penalty == "l1" else ["sag", "saga"]
    return found | {f"scikit-learn {name}": partial(fit_sklearn, name) for name in solvers}


def weights(fitted: Any) -> Floats:
    """The bias and weights in one form: under softmax, each class's lead over class 0."""
    if hasattr(fitted, "params"):
        return np.atleast_2d(fitted.params.T)
    rows = np.column_stack([np.atleast_1d(fitted.intercept_), np.atleast_2d(fitted.coef_)])
    return rows if len(rows) == 1 else rows[1:] - rows[0]


def timed(fit: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    fitted = fit()
    return time.perf_counter() - start, fitted


def qualify(
    fit: Callable[..., Any], optimum: Floats, patience: float
) -> tuple[float, Callable[[], Any]] | None:
    """The peer's time at the loosest tolerance that reaches the optimum, and that fit."""
    for tol in TOLERANCES:
        seconds, fitted = timed(partial(fit, tol))
        if np.abs(weights(fitted) - optimum).max() <= SAME_OPTIMUM:
            return seconds, partial(fit, tol)
        if seconds > patience:  # a tighter tolerance could only be slower still
            break
    return None


def measure(case: Case, rng: np.random.Generator, seconds: float) -> str:
    X, y, counts = draw(case, rng)
    ours = partial(fit_ours, case, X, y, counts)
    optimum = weights(ours())
    qualified: dict[str, tuple[float, Callable[[], Any]]] = {}
    best = math.inf
    for name, fit in peers(case).items():
        # On large cases the stochastic solvers take minutes, and are far behind.
        if best < math.inf and X.size > 500_000 and name.endswith(("sag", "saga")):
            continue
        if entry := qualify(partial(fit, case, X, y, counts), optimum, 1.5 * best + 0.01):
            qualified[name], best = entry, min(best, entry[0])

    close = {name: fit for name, (took, fit) in qualified.items() if took < 1.5 * best + 0.01}
    runners = {"ours": ours} | close
    times: dict[str, list[float]] = {name: [] for name in runners}
    deadline = time.perf_counter() + seconds
    while len(times["ours"]) < 3 or time.perf_counter() < deadline:
        for name, run in runners.items():
            times[name].append(timed(run)[0])
    ms = {name: 1000 * statistics.median(runs) for name, runs in times.items()}
    our_ms = ms.pop("ours")
    if not ms:
        return f"| {case} | {our_ms:,.2f} ms | none reached the optimum | | {case.target}x |"
    peer = min(ms, key=ms.__getitem__)
    ratio = ms[peer] / our_ms
    target = f"{case.target}x, {'met' if ratio >= case.target else 'missed'}"
    return f"| {case} | {our_ms:,.2f} ms | {peer}, {ms[peer]:,.2f} ms | {ratio:.1f}x | {target} |"


def main() -> None:
    parser = argparse.ArgumentParser(description="Time LogisticRegression.fit against its peers.")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--quick", action="store_true", help="small cases and short runs only")
    options = parser.parse_args()

    packages = ("numpy", "scikit-learn", "statsmodels", "glum")
    versions = ", ".join(f"{name} {version(name)}" for name in packages)
    print(f"Seed {options.seed}; one thread; Python {platform.python_version()}, {versions}\n")
    print("| Case | Ours | Fastest peer | Ratio | Target |\n|---|---:|---|---:|---|")
    warnings.simplefilter("ignore")  # peers warn at the tolerances that they then fail to meet
    with threadpool_limits(1):
        for number, case in enumerate(CASES):
            if not options.quick or case.rows <= 10_000:
                rng = np.random.default_rng([options.seed, number])
                print(measure(case, rng, seconds=0.3 if options.quick else 1.5), flush=True)


if __name__ == "__main__":
    main()
