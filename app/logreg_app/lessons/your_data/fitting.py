"""The exact fit to a study, which a newer choice can cut short."""

import time
from collections.abc import Callable
from functools import partial

from logreg_app.kit.opens_tables import RunFit, run_here
from logreg_app.machine import MACHINE, Report
from logreg_app.reports import Fit, fit_table
from logreg_app.tables import Prepared
from logreg_app.training.held_out import Trial, trial
from logreg_core.penalty import Penalty
from logreg_core.solver import MOST_WEIGHTS
from logreg_core.stopping import checking, checkpoint

GRACE = 0.3  # seconds: a fit that ends within this is shown, so that the picture follows a drag
_BYTES_A_CURVATURE = 40  # for each pair of weights, in the Hessian and its copies
_HEAVY_HESSIAN = 800  # weights: to invert it is one step, of about a second in a browser

Made = tuple[Fit, Trial | None]


class _Replaced(Exception):
    pass


def _fit_and_try(prepared: Prepared, penalty: Penalty | None, progress: Report) -> Made:
    progress(0.75, "Fitting every row")
    fit = fit_table(prepared, penalty)
    progress(0.88, "Testing on held-out rows")
    return fit, trial(prepared.data, fit.penalty)


def fitted(
    prepared: Prepared,
    penalty: Penalty | None,
    progress: Report,
    is_replaced: Callable[[], bool] = bool,
    grace: float = 0,
    run: RunFit = run_here,
) -> Made | None:
    """None if it was replaced or put off. A server that has no room for it raises a Refusal."""
    data, machine, until = prepared.data, MACHINE.get(), time.monotonic() + grace
    weights = (len(data.features) + 1) * (len(data.classes) if len(data.classes) > 2 else 1)

    def check() -> None:
        if time.monotonic() >= until and is_replaced():
            raise _Replaced

    try:
        with checking(check):
            checkpoint()
            machine.make_room_to_fit(len(data.y), len(data.features) + len(data.classes))
            machine.make_room(_BYTES_A_CURVATURE * weights**2 * (weights <= MOST_WEIGHTS))
            is_heavy = _HEAVY_HESSIAN < weights <= MOST_WEIGHTS
            made: Made | None = run(partial(_fit_and_try, prepared, penalty), progress, is_heavy)
            return made
    except _Replaced:
        return None
