"""The same model as a script to take away."""

import numpy as np
import param

from logreg_app.lessons.base import Lesson
from logreg_app.lessons.python import scripts
from logreg_app.lessons.python.highlight import highlight
from logreg_app.models.logins import Logins
from logreg_app.models.penalties import PenaltyChoice
from logreg_app.models.settings import Actions, Settings, settings_of
from logreg_app.models.snapshot import Snapshot
from logreg_app.views import controls, figures, login_options
from logreg_app.views.exercise import Verdict
from logreg_app.views.frame import Frame
from logreg_app.views.map import LOGIN_BOX, MapView, map_chart
from logreg_app.views.markup import tag
from logreg_app.views.penalty_options import penalty_controls
from logreg_app.views.scene import Plot, Scene
from logreg_core.datasets import Dataset
from logreg_core.model import probability, score
from logreg_core.solver import solve

_LIBRARIES = {"sklearn": "scikit-learn", "numpy": "NumPy"}
_ASKED = (6, 2)
_NO_BEST = (
    "These logins are separable, so with no penalty there are no best weights. "
    "Each script prints wherever it happens to stop. Choose L2."
)


class _ModestPenalty(PenaltyChoice):
    # Past this, the from-scratch script would take minutes on separable data.
    C = param.Number(default=1.0, bounds=(0.001, 100))


class Python(Lesson):
    slug = "python"
    judges_the_screen = True

    library: param.Selector[str] = param.Selector(default="sklearn", objects=list(_LIBRARIES))

    def __init__(self) -> None:
        super().__init__()
        self.logins, self.choice = Logins(), _ModestPenalty()
        self.logins.on_change = self._use
        self.choice.param.watch(lambda *_: self._fit(), ["penalty", "C"])
        self._use(self.logins.dataset)

    def _use(self, data: Dataset) -> None:
        self.map = MapView(data, LOGIN_BOX)
        self._fit()

    def _fit(self) -> None:
        data = self.logins.dataset
        best = solve(data.X, data.y, self.choice.chosen)
        self.fitted, self.converges = Snapshot(data, best.w, best.b), best.status != "separated"

    def _chance_of(self, login: tuple[float, float]) -> float:
        return float(probability(np.array(login), self.fitted.w, float(self.fitted.b)))

    @property
    def script(self) -> str:
        if self.library == "sklearn":
            return scripts.sklearn_script(self.logins.dataset, self.choice.chosen)
        return scripts.numpy_script(self.logins.dataset, self.choice.chosen, self.converges)

    @property
    def output(self) -> str:
        if not self.converges:
            return _NO_BEST
        return scripts.expected_output(self.fitted, self._chance_of(scripts.NEW_LOGIN))

    def settings(self) -> Settings:
        return (
            self.logins.settings()
            | settings_of(self.choice, "penalty", "C")
            | settings_of(self, "library")
        )

    def actions(self) -> Actions:
        return {"download": lambda _: self._offer()}

    def _offer(self) -> None:
        self.download = f"logins_{self.library}.py", self.script

    def scenes(self) -> list[Scene]:
        toolbar = controls.row(
            controls.choice("library", "Library", _LIBRARIES, titled=False),
            tag("button", "Copy", type="button", data_copy="script"),
            controls.button("download", "Download"),
        )
        code = tag(
            "pre.code",
            id="script",
            data_bind="script",
            tabindex=0,
            role="group",
            aria_label="The script",
        )
        data = self.logins.dataset
        panel = [
            login_options.data_picker(),
            penalty_controls(100, 0.001),
            tag("div", tag("p.hint", "The script prints"), controls.slot("output", "pre.output")),
            Plot(map_chart(LOGIN_BOX, data.features, 7, small=True), "The fitted model"),
        ]
        lede = "Change a setting and the script follows."
        return [Scene("The same model in Python", lede, [toolbar, code], panel)]

    def figures(self) -> dict[str, str]:
        return {"failed": str(_ASKED[0]), "risk": str(_ASKED[1])}

    def draw(self, frame: Frame) -> None:
        self.map.draw(frame, self.fitted)
        frame.html("script", highlight(self.script))
        frame.text("output", self.output)
        frame.announce(self.output)

    def judge(self, answer: float) -> Verdict:
        p = self._chance_of(_ASKED)
        z = figures.number(float(score(np.array(_ASKED), self.fitted.w, self.fitted.b)))
        if abs(answer - p) <= 0.006:
            return Verdict(
                True,
                f"The score is {z}, so p {figures.equals_chance(p)}. predict_proba does just what "
                "you did in the first lesson, with coef_ as the weights and intercept_ as the "
                "bias.",
            )
        if abs(answer - (1 - p)) <= 0.006:
            return Verdict(False, "That is column 0, the probability of a normal login.")
        return Verdict(
            False,
            "Run the script with that login, or work out z from the printed w1, w2 and b and "
            "put it through the sigmoid.",
        )
