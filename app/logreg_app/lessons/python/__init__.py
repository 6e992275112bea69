"""The same model as a script to take away."""

from typing import Any

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, tag
from logreg_app.lessons.python import scripts
from logreg_app.lessons.python.highlight import highlight
from logreg_app.scenarios.logins import Logins
from logreg_app.training.penalties import PenaltyChoice
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.map import Map
from logreg_app.views.options import data_picker, penalty_controls
from logreg_core.model import sigmoid
from logreg_core.solver import solve

_ASKED = (6, 2)
_NO_BEST = (
    "These logins are separable, so with no penalty there are no best weights. "
    "Each script prints wherever it happens to stop."
)


class Python(kit.Lesson):
    library: Any = param.Selector(objects={"scikit-learn": "sklearn", "NumPy": "numpy"})

    def __init__(self) -> None:
        super().__init__()
        self.logins, self.choice = Logins(), PenaltyChoice()
        # Past this, the from-scratch script would take minutes on separable data.
        self.choice.param.C.bounds = 0.001, 100
        self.logins.param.watch(self._fit, "scenario")
        self.choice.param.watch(self._fit, ["penalty", "C"])
        self._fit()

    def _fit(self, *_: object) -> None:
        data = self.logins.scenario.data
        best = solve(data.X, data.y, self.choice.chosen)
        self.fitted, self.converges = Snapshot(data, best.model), best.status != "separated"

    def _score(self, login: tuple[float, float]) -> float:
        return float(self.fitted.model.scores(np.array(login)))

    def _script(self) -> str:
        if self.library == "sklearn":
            return scripts.sklearn_script(self.fitted.data, self.choice.chosen)
        return scripts.numpy_script(self.fitted.data, self.choice.chosen, self.converges)

    def settings(self) -> list[kit.Parameter]:
        return [*self.logins.settings(), *kit.declared(self.choice, self)]

    def scenes(self) -> list[kit.Scene]:
        toolbar = kit.row(
            kit.choice(self.param.library, titled=False),
            tag("button", "Copy", type="button", data_copy="script"),
            kit.Button(
                "download",
                "Download",
                lambda: kit.Download(f"logins_{self.library}.py", self._script()),
            ),
        )
        self.code = kit.Slot(
            "script", "pre.code", id="script", tabindex=0, role="group", aria_label="The script"
        )
        self.output, self.map = (
            kit.Slot("output", "pre.output"),
            Map("The fitted model", 7, small=True),
        )
        panel = [
            data_picker(self.logins),
            penalty_controls(self.choice),
            tag("div", tag("p.hint", "The script prints"), self.output),
            self.map.chart,
        ]
        lede = "Change a setting and the script follows."
        return [kit.Scene("The same model in Python", lede, [toolbar, self.code], panel)]

    def numbers(self) -> dict[str, str]:
        return {"failed": str(_ASKED[0]), "risk": str(_ASKED[1])}

    def snapshot(self) -> Snapshot:
        return self.fitted

    def draw(self) -> None:
        p_new = float(sigmoid(self._score(scripts.NEW_LOGIN)))
        output = scripts.expected_output(self.fitted, p_new) if self.converges else _NO_BEST
        self.map.draw(self.logins.scenario, self.fitted)
        self.code.show(highlight(self._script()))
        self.output.show(output)
        self.announce(output)

    def judge(self, answer: float) -> kit.Verdict:
        z = self._score(_ASKED)
        p = float(sigmoid(z))
        if abs(answer - p) <= 0.006:
            return kit.Verdict(
                True,
                f"The score is {formats.number(z)}, so p {formats.equals_chance(p)}. predict_proba "
                "does just what you did in the first lesson, with coef_ as the weights and "
                "intercept_ as the bias.",
            )
        if abs(answer - (1 - p)) <= 0.006:
            return kit.Verdict(False, "That is column 0, the probability of a normal login.")
        return kit.Verdict(
            False,
            "Run the script with that login, or work out z from the printed w1, w2 and b and "
            "put it through the sigmoid.",
        )
