"""The lab as a widget, for a Panel layout, a notebook or a plain script."""

import os
import warnings
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import numpy as np
import param

from logreg_app.course.catalog import COURSE, LANDING, lesson_in_file
from logreg_app.course.open_lesson import OpenLesson
from logreg_app.course.shared import SharedLesson
from logreg_app.kit import Lesson
from logreg_app.lab_parameters import plain_copy, set_value
from logreg_app.lessons.own_data import OwnData
from logreg_app.parameters import text_of
from logreg_app.reports import encode_table
from logreg_app.scenarios import given
from logreg_app.tables import from_columns
from logreg_app.training.own_gradient import OwnGradient
from logreg_app.training.pacer import Pacer
from logreg_app.training.run import Run
from logreg_app.training.snapshot import Snapshot
from logreg_core import FitWarning, LogisticRegression
from logreg_core.arrays import Floats, Labels
from logreg_core.datasets import Dataset
from logreg_core.penalty import NO_PENALTY

_WEIGHTS, _READOUTS = ("w1", "w2", "b"), ("accuracy", "log_loss", "steps")


class Lab(param.Parameterized):
    """A lesson that can be displayed, and driven from Python.

    Lab()                                     the logins
    Lab(table, target="passed")               a path, a data frame or a dict of columns
    Lab(X, y)                                 arrays
    Lab(lesson="threshold", threshold=0.2)    any lesson, and its settings by their link names
    Lab(gradient=my_gradient)                 my_gradient(X, y, w, b) -> (dw, db)

    Besides the parameters below, it has one for each of the lesson's settings.
    """

    w1 = param.Number(None, doc="The weight of the feature across the plot")
    w2 = param.Number(None, doc="The weight of the feature up the plot")
    b = param.Number(None, doc="The bias")
    accuracy = param.Number(None, constant=True, doc="From 0 to 1")
    log_loss = param.Number(None, constant=True)
    steps = param.Integer(0, constant=True)

    def __init__(
        self,
        table: Any = None,
        y: Any = None,
        *,
        target: str | None = None,
        features: Sequence[str] | None = None,
        lesson: str | os.PathLike[str] | type[Lesson] | None = None,
        gradient: Callable[..., Any] | None = None,
        **settings: Any,
    ) -> None:
        named = {"name": settings.pop("name")} if "name" in settings else {}
        others = {"y": y, "target": target, "features": features}
        settings |= {key: value for key, value in others.items() if value is not None}
        slug, chosen, self._given = _open(settings.pop("X", table), lesson, settings)
        self._opened = OpenLesson(chosen)
        self._gradient = None if gradient is None else _use_gradient(chosen, gradient)
        self._shared = SharedLesson(slug, self._opened, self._follow_lesson)
        self._opened.frame()  # a mistake in the lesson shows now

        weights = {name: each for name, each in self._opened.parameters.items() if name in _WEIGHTS}
        self._inputs = {each.name: each for each in self._opened.settings} | weights
        own = {
            name: copy
            for name, each in self._inputs.items()
            if (name in _WEIGHTS or not hasattr(Lab, name))
            and (copy := plain_copy(each, name in _WEIGHTS))
        }
        # A class for each lab, because Param has no parameters that belong to one instance alone.
        self.__class__ = type(type(self).__name__, (type(self),), own)
        super().__init__(**named)
        self._mirrored = list(dict.fromkeys([*_WEIGHTS, *own]))
        self._apply(settings)
        self._opened.undo.recall([])
        if chosen.pacer and isinstance(run := chosen.pacer.run, Run) and run.opening:
            run.opening = run.start  # for Reset
        self.param.watch(self._lead_lesson, self._mirrored)

    def __setattr__(self, name: str, value: Any) -> None:
        ready = "_mirrored" in vars(self)
        if (
            ready
            and type(self).__base__ is Lab
            and not (name.startswith("_") or name in self.param)
        ):
            raise AttributeError(f"{name} cannot be set. {self._names_like(name)}")
        try:
            super().__setattr__(name, value)
        except (TypeError, ValueError):
            if ready:
                self._follow_lesson()  # an `update` that fails halfway takes back its first half
            raise

    def _names_like(self, name: str) -> str:
        close = get_close_matches(name, self._inputs, 1)
        hint = f"Did you mean {close[0]}? " if close else ""
        return f"{hint}This lab’s settings are: {', '.join(self._inputs)}"

    def _apply(self, settings: dict[str, Any]) -> None:
        known = {name.lower(): name for name in self._inputs}
        if unknown := [name for name in settings if name.lower() not in known]:
            raise TypeError(f"There is no setting {unknown[0]!r}. {self._names_like(unknown[0])}")
        wanted = {known[name.lower()]: value for name, value in settings.items()}
        if "penalty" in wanted:
            wanted["penalty"] = wanted["penalty"] or "none"
        elif "C" in wanted and "penalty" in known and text_of(self._inputs["penalty"]) == "auto":
            wanted["penalty"] = "l2"  # as in `fit`
        with self._shared.changing():
            self._opened.undo.mark()
            try:
                for name, parameter in self._inputs.items():
                    if name in wanted:
                        set_value(parameter, wanted[name])
            except ValueError:
                self._opened.undo.return_to_mark()
                raise
            self._opened.frame()  # sliders learn their ranges as they are drawn

    def _lead_lesson(self, *events: Any) -> None:
        with self._shared.lock:
            wanted, shown = (
                {event.name: getattr(self, event.name) for event in events},
                self._state(),
            )
            if changes := {name: new for name, new in wanted.items() if new != shown[name]}:
                self._apply(changes)

    def _state(self) -> dict[str, Any]:
        inputs, lesson = self._inputs, self._opened.lesson
        state = {
            name: getattr(inputs[name].owner, name) if name in inputs else None
            for name in self._mirrored
        }
        snapshot, steps = lesson.snapshot(), lesson.pacer.run.steps if lesson.pacer else 0
        scores = (snapshot.accuracy, snapshot.loss) if snapshot else (None, None)
        return state | dict(zip(_READOUTS, (*scores, steps), strict=True))

    def _follow_lesson(self) -> None:
        for name in self._inputs.keys() & _WEIGHTS:
            own, source = self.param[name], self._inputs[name]
            if own.softbounds != source.softbounds:
                own.softbounds, own.step = source.softbounds, source.step
        changes = {name: new for name, new in self._state().items() if new != getattr(self, name)}
        if changes:
            with param.parameterized.batch_call_watchers(self), param.edit_constant(self):
                self.param.update(changes)

    def _pacer(self) -> Pacer:
        if self._opened.lesson.pacer is None:
            raise TypeError("This lesson has nothing to train")
        self._opened.undo.mark()
        return self._opened.lesson.pacer

    def step(self) -> None:
        """One step of gradient descent."""
        with self._shared.changing():
            self._pacer().step()
        self._warn("")

    def train(self, max_steps: int = 20_000) -> None:
        """Steps until the run reaches the optimum. It warns if the run ends short of that."""
        with self._shared.changing():
            pacer = self._pacer()
            pacer.step()
            for _ in range(max_steps - 1):
                if pacer.run.finished:
                    break
                pacer.run.step()
        run = pacer.run
        self._warn(_why_short(run) if isinstance(run, Run) and not run.optimal else "")

    def reset(self) -> None:
        """Back to the weights that the lab opened with."""
        with self._shared.changing():
            self._pacer().run.reset()

    def _warn(self, problem: str) -> None:
        if problem := (self._gradient and self._gradient.problem) or problem:
            warnings.warn(problem, FitWarning, stacklevel=3)

    def _snapshot(self) -> Snapshot:
        with self._shared.lock:
            snapshot = self._opened.lesson.snapshot()
        if snapshot is None:
            raise AttributeError("This lesson has no one model on screen")
        return snapshot

    @property
    def _labels(self) -> Labels:
        return self._given.labels if self._given else np.arange(len(self._snapshot().data.classes))

    @property
    def model(self) -> LogisticRegression:
        """A model with the weights on screen. It does not change when they do."""
        lesson, names = self._opened.lesson, self._given.names if self._given else None
        run, chosen = lesson.pacer.run if lesson.pacer else None, self._inputs.get("penalty")
        kind, C = (
            run.penalty if isinstance(run, Run) else chosen.owner.chosen if chosen else NO_PENALTY
        )
        return self._snapshot().model.estimator(self._labels, names).set_params(penalty=kind, C=C)

    def encode(self, rows: Any) -> Floats:
        """A data frame or a dict of new rows as X for `model`, with categories as 0s and 1s."""
        if not (self._given and self._given.prepared):
            raise TypeError("This lab was not made from a table, so its model takes X as it is")
        X, problems = encode_table(self._given.prepared, from_columns(rows))
        for row, problem in problems.items():
            raise ValueError(f"In row {row}, counting from 0, {problem}")
        return X

    @property
    def notes(self) -> tuple[str, ...]:
        """What was skipped, left out or assumed in reading the table."""
        return self._given.notes if self._given else ()

    @property
    def dataset(self) -> Dataset:
        """A copy of what the lab learns from: X and y as `model` takes them, and their names."""
        data = self._snapshot().data
        return replace(deepcopy(data), y=self._labels[data.y])

    @property
    def link(self) -> str:
        """The query string of this state."""
        slug, link = self._shared.slug, self._opened.link()
        lesson = f"lesson={slug}" if slug in COURSE.titles and slug != LANDING else ""
        return "&".join(filter(None, [lesson, link]))

    def __panel__(self) -> Any:
        from logreg_app.hosts.pane import lab_pane

        return lab_pane(self._shared.slug, self._shared.connect)

    def _display_(self) -> Any:
        """marimo asks for this."""
        from logreg_app.hosts.notebook import lab_widget

        return lab_widget(self._shared.slug, self._shared.connect)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self._display_()._repr_mimebundle_(**options)


def _open(
    table: Any, lesson: Any, settings: dict[str, Any]
) -> tuple[str, Lesson, given.Given | None]:
    """The lesson's slug, the lesson, and any data given. It takes the settings that it uses."""
    if table is not None:
        if lesson not in (None, LANDING):
            raise TypeError(
                f"The lesson {lesson!r} has data of its own: give Lab a table or a lesson"
            )
        if "y" in settings:
            data = given.from_arrays(table, settings.pop("y"))
        else:
            options = {name: settings.pop(name, None) for name in (*given.READING, *given.CHOOSING)}
            options = {name: value for name, value in options.items() if value is not None}
            data = given.from_table(table, **options)
        return "table", OwnData(data), data
    if isinstance(lesson, type) and issubclass(lesson, Lesson):
        return "added", lesson(), None
    if lesson is None or lesson in COURSE.titles:
        return (lesson or LANDING), COURSE.kind_of(lesson or LANDING)(), None
    if str(lesson).endswith(".py"):
        return "added", lesson_in_file(Path(lesson))(), None
    raise ValueError(f"There is no lesson {lesson!r}. The lessons are: {', '.join(COURSE.titles)}")


def _use_gradient(lesson: Lesson, function: Callable[..., Any]) -> OwnGradient:
    if not callable(function):
        raise TypeError(f"gradient must be a function of (X, y, w, b), not {function!r}")
    if not (lesson.pacer and isinstance(lesson.pacer.run, Run)):
        raise TypeError("This lesson has no single run for a gradient to drive")
    lesson.pacer.run.gradient = gradient = OwnGradient(function)
    return gradient


def _why_short(run: Run) -> str:
    why = "A larger max_steps or rate would get further."
    if run.rising:
        why = "The loss is rising: lower the rate."
    elif run.separated:
        why = "The classes are separated, so with no penalty there is none."
    return f"Training stopped after {run.steps:,} steps, short of an optimum. {run.halted or why}"
