"""The numbers that the prose quotes."""

from logreg_app.kit.formats import number, plain
from logreg_app.lessons.descent.speed import NEAR, Speed
from logreg_app.scenarios.logins import POOR_GUESS
from logreg_app.training.run import Run
from logreg_core.datasets import Dataset


def _run(data: Dataset, rate: float, steps: int, standardize: bool = False) -> Run:
    run = Run(data, POOR_GUESS, rate=rate, standardize=standardize)
    for _ in range(steps):
        run.step()
    return run


def _first_losses(data: Dataset, rate: float) -> str:
    return ", ".join(number(each.loss, 3) for each in _run(data, rate, 3).history.checkpoints[1:])


def figures(data: Dataset, five: Dataset, speed: Speed) -> dict[str, str]:
    run, p = _run(data, 0.1, 1), POOR_GUESS.probabilities(POOR_GUESS.scores(data.X))
    (dw, db), (five_dw, five_db) = (POOR_GUESS.gradient(each.X, each.y) for each in (data, five))
    to_three_places = {
        "first_loss": run.history.checkpoints[0].loss,
        "second_loss": run.now.loss,
        "best_loss": run.goal.loss,
        "p_3": p[2],
        "error_3": p[2] - data.y[2],
        "error_18": p[17] - data.y[17],
        "five_dw1": five_dw[0],
        "five_dw2": five_dw[1],
        "five_db": five_db,
        "dw1": dw[0],
        "dw2": dw[1],
        "db": db,
        "new_w1": run.now.model.w[0],
        "new_w2": run.now.model.w[1],
        "new_b": run.now.model.b,
        "standardized_b": _run(data, 1, 1, standardize=True).now.model.b,
    }
    return {name: number(float(value), 3) for name, value in to_three_places.items()} | {
        "count": f"{data.cases:,}",
        "first_b": plain(float(POOR_GUESS.b)),
        "best_b": number(float(run.goal.solution.model.b), 1),
        "typical": number(data.X.mean(), 0),
        "crawl": _first_losses(data, 0.01),
        "zigzag": _first_losses(data, 0.3),
        "bounce": _first_losses(data, 1),
        "near": plain(NEAR),
        "raw_steps": f"{speed.steps_needed(False):,}",
        "standardized_steps": f"{speed.steps_needed(True):,}",
    }
