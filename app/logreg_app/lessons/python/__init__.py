"""The four lines that everyone writes, each tied to the picture."""

from functools import partial
from typing import Any

import param

from logreg_app import kit
from logreg_app.kit import join, tag
from logreg_app.lessons.python import program, questions, scripts
from logreg_app.lessons.python.highlight import highlight
from logreg_app.lessons.python.picture import Outcome, Picture
from logreg_app.lessons.python.program import LINES
from logreg_app.scenarios.logins import Logins, login_at
from logreg_app.training.penalties import PenaltyChoice
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.options import data_picker, penalty_controls
from logreg_core.classifier import Model
from logreg_core.datasets import HIGHEST_RISK, MOST_FAILED_LOGINS
from logreg_core.solver import solve

_STEP_PIECES = {line: ("sklearn", line) for line in LINES} | {"fit-code": ("numpy", "fit")}
_NO_BEST = (
    "These logins are separable, so with no penalty there are no best weights. "
    "Each script prints wherever it happens to stop."
)
_ONE_CLASS = "The training logins are all of one class, so there is nothing to learn."
_SEPARABLE = (
    "The training logins are separable, so with no penalty there are no best weights. "
    "The map shows one line that splits them; scikit-learn will stop at another."
)


class Python(kit.Lesson):
    library: Any = param.Selector(objects={"scikit-learn": "sklearn", "NumPy": "numpy"})
    line: Any = param.Selector(default="fit", objects=list(LINES), label="The code")
    failed = param.Integer(4, bounds=(0, MOST_FAILED_LOGINS), label="failed logins")
    risk = param.Number(7.5, bounds=(0, HIGHEST_RISK), step=0.1, label="location risk")

    def __init__(self) -> None:
        super().__init__()
        self.logins, self.choice = Logins(), PenaltyChoice()
        # Past this, the from-scratch script would take minutes on separable data.
        self.choice.param.C.bounds = 0.001, 100
        self.logins.param.watch(self._take_logins, "scenario")
        self.choice.param.watch(self._fit, ["penalty", "C"])
        self._take_logins()

    def _take_logins(self, *_: object) -> None:
        self.split = program.Split(self.logins.scenario)
        self._data_lines = scripts.data_lines(self.logins.scenario.data)
        self._fit()

    def _fit(self, *_: object) -> None:
        """The download fits every login; the lines on screen fit the training ones."""
        data, train, penalty = self.logins.scenario.data, self.split.train.data, self.choice.chosen
        best = solve(data.X, data.y, penalty)
        self._whole, self._converges = Snapshot(data, best.model), best.status != "separated"
        self._trained = solve(train.X, train.y, penalty) if len(set(train.y.tolist())) > 1 else None

    def model(self) -> Model | None:
        if self._trained is None:
            return None
        return self._trained.model if self._shown[0] == "sklearn" else self.split.looped

    def _download(self) -> kit.Download:
        data, penalty = self._whole.data, self.choice.chosen
        if self.library == "sklearn":
            return kit.Download("logins_sklearn.py", scripts.sklearn_script(data, penalty))
        return kit.Download("logins_numpy.py", scripts.numpy_script(data, penalty, self._converges))

    @property
    def _shown(self) -> tuple[str, str]:
        """The library and the line. A step that is about one line shows it, whatever is chosen."""
        about = (_STEP_PIECES[name] for name in self.screen.in_step & _STEP_PIECES.keys())
        return next(about, (self.library, self.line))

    def _move_star(self, gesture: kit.Gesture) -> None:
        if self._shown[1] == "predict" and gesture.moves:
            failed, _ = gesture.moved(self.failed, self.risk, 1)
            _, risk = gesture.moved(self.failed, self.risk, 0.1)
            self.failed, self.risk, _ = login_at(failed, risk, 0)

    def settings(self) -> list[kit.Parameter]:
        return [*self.logins.settings(), *kit.declared(self.choice, self)]

    def _listing(self) -> kit.Control:
        self._imports = kit.Slot("imports", "code.imports")
        self._code = [kit.Slot(f"{line}-code", "code") for line in LINES]
        choices = (
            kit.Slot(line, "label", tag("input", type="radio", name="line", value=line), code)
            for line, code in zip(LINES, self._code, strict=True)
        )
        about = {"role": "radiogroup", "aria_label": "A line of the code", "data_bind": "line"}
        return kit.Control(self.param.line, tag("div.listing", self._imports, *choices, **about))

    def scenes(self) -> list[kit.Scene]:
        self.picture = Picture()
        self.picture.chart.on_gesture(self._move_star, "Arrow keys move the star, if it is shown.")
        self._result, self._output = kit.Slot("result", "div.result"), kit.Slot("output", "pre")
        self._copied = kit.Slot("script", "pre.unseen", id="script", aria_hidden="true")
        copy = tag("button", "Copy", type="button", data_copy="script", title="With the data")
        toolbar = kit.row(kit.choice(self.param.library, titled=False), copy, self._copied)
        about = tag("p.hint", "A longer script fits all the logins exactly, and prints:")
        download = (
            tag("div", about, self._output),
            kit.Button("download", "Download", self._download),
        )
        panel = [
            kit.Slot("toolbar", "div", toolbar),
            self._listing(),
            self._result,
            kit.more_options(
                data_picker(self.logins),
                penalty_controls(self.choice),
                tag("div.sliders", kit.slider(self.param.failed), kit.slider(self.param.risk)),
            ),
        ]
        picture = [self.picture.chart, kit.Slot("take-away", "div.take-away", *download)]
        lede = "Choose a line to see what it does."
        return [kit.Scene("The same model in Python", lede, picture, panel)]

    def numbers(self) -> dict[str, str]:
        return {
            "train": str(len(self.split.train.points)),
            "test": str(len(self.split.test.points)),
            "steps": str(program.STEPS),
        }

    def snapshot(self) -> Snapshot:
        return self._whole

    def _draw_line(self, library: str, line: str) -> Outcome:
        picture, model, sklearn = self.picture, self.model(), library == "sklearn"
        if line == "split" or model is None:
            outcome = picture.split(self.split)
            return outcome if line == "split" else ([], _ONE_CLASS)
        if line == "fit":
            values, words = picture.fit(self.split, model, nested=sklearn)
            words += self._caveat(library)
        elif line == "predict":
            values, words = picture.predict(self.split, model, (self.failed, self.risk))
        else:
            values, words = picture.score(self.split, model)
        if sklearn and self._trained and self._trained.status == "separated":
            return [], _SEPARABLE
        return values, words

    def _caveat(self, library: str) -> str:
        if library == "numpy":
            return f" It takes {program.STEPS} steps, with no penalty."
        return " Your last digits may differ: the solver stops once it is close."

    def draw(self) -> None:
        (library, line), login = self._shown, (self.failed, self.risk)
        code = program.parts(library, self.split, self.choice.chosen, login)
        self._imports.show(highlight(program.IMPORTS[library]))
        for slot, part in zip(self._code, code, strict=True):
            slot.show(highlight(part))
        self._copied.show(program.runnable(library, self._data_lines, code))
        self.picture.chart.allow_drags(line == "predict")
        values, words = self._draw_line(library, line)
        pairs = list(zip(program.LOOKS[library][line], values, strict=False))
        shown = (tag("span", tag("code", look), " ", tag("b", value)) for look, value in pairs)
        self._result.show(join([tag("p.values", *shown), tag("p", words)]))
        self.announce(" ".join([words, *(f"{look}: {value}." for look, value in pairs)]))
        self._output.show(scripts.expected_output(self._whole) if self._converges else _NO_BEST)

    def questions(self) -> dict[str, kit.Template]:
        return {
            "call": questions.call,
            "column": questions.column,
            "find": partial(questions.find, lambda: (self.model(), self.failed, self.risk)),
            "test-score": questions.scored,
        }
