"""What the prose quotes. All of it is about the opening logins."""

import numpy as np

from logreg_app.kit import formats
from logreg_app.scenarios.logins import POOR_GUESS, Login, Logins
from logreg_app.training.run import Run
from logreg_app.training.snapshot import Snapshot
from logreg_core.classifier import Model
from logreg_core.descent import step

_SHARPER = 5
_POISON = [Login(failed, risk, 0) for failed in range(7, 12) for risk in (2, 2.5, 3, 3.5, 4, 4.5)]


def words() -> dict[str, str]:
    logins = Logins()
    data = logins.scenario.data
    run = Run(data, POOR_GUESS)
    best = Snapshot(data, run.goal.solution.model)
    rounded = Snapshot(data, best.model.with_flat(best.model.flat.round(2)))
    sharp = Snapshot(data, best.model.with_flat(_SHARPER * rounded.model.flat))
    run.step()
    for login in _POISON:
        logins.add(login)
    poisoned = Run(logins.scenario.data, POOR_GUESS).goal.solution.model

    def missed(model: Model) -> str:
        return str(np.sum(Snapshot(data, model).wrong[data.y == 1]))

    return {
        "easiest": str(rounded.losses.argmin() + 1),
        "hardest": str(rounded.losses.argmax() + 1),
        "good": "restore&w1={}&w2={}&b={}".format(*rounded.model.flat),
        "sharper": str(_SHARPER),
        "good_loss": formats.number(rounded.loss, 3),
        "sharp_loss": formats.number(sharp.loss, 3),
        "best_accuracy": formats.percent(best.accuracy),
        "first_b": formats.number(float(POOR_GUESS.b)),
        "lab_b": formats.number(float(run.now.model.b)),
        "textbook_b": formats.number(float(step(data.X, data.y, *POOR_GUESS, run.rate)[1])),
        "poison": logins.points,
        "planted": str(len(_POISON)),
        "missed": missed(best.model),
        "missed_poisoned": missed(poisoned),
    }
