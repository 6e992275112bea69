"""Picking a login, and changing it."""

from typing import Any

import param
from markupsafe import Markup

from logreg_app import kit
from logreg_app.kit import tag
from logreg_app.kit.gesture import ARROWS, neighbor, touched
from logreg_app.scenarios.logins import MOST_LOGINS, Login, Logins, login_at
from logreg_app.views.workbench import Workbench
from logreg_core.datasets import HIGHEST_RISK, MOST_FAILED_LOGINS

_HINT = (
    "Drag a login to move it, or click an empty spot to add one. With the plot in focus, "
    "Shift and the arrow keys move the picked login, Enter relabels it and Delete removes it."
)


class Editor(param.Parameterized):
    pick = param.Integer(0, bounds=(0, MOST_LOGINS), doc="A login's number; 0 is none")
    edit = param.Boolean(False, label="Edit points")
    new: Any = param.Selector(
        default="compromised",
        objects={"Normal": "normal", "Compromised": "compromised"},
        label="New logins",
    )
    failed = kit.derived(
        param.Integer,
        lambda self: self.login and self.login.failed,
        lambda self, failed: self._move(failed, self._picked().risk),
        bounds=(0, MOST_FAILED_LOGINS),
        label="Failed logins",
    )
    risk = kit.derived(
        param.Number,
        lambda self: self.login and self.login.risk,
        lambda self, risk: self._move(self._picked().failed, risk),
        bounds=(0, HIGHEST_RISK),
    )

    def __init__(self, logins: Logins, bench: Workbench) -> None:
        super().__init__()
        self._logins, self._bench = logins, bench
        self._grip: kit.Gesture | None = None  # the press that began this drag
        done = kit.Button("stop-editing", "Done", lambda: self.param.update(edit=False))
        self.badge = kit.Slot("editing", "p.badge", "Editing logins", done)
        bench.map.chart.on_gesture(self._respond, "Arrow keys pick a login.")

    def settings(self) -> list[kit.Parameter]:
        return [self.param.pick, self.param.edit, self.param.new]

    def tools(self) -> Markup:
        self._changes = (
            kit.Button("relabel", "Relabel", self._relabel),
            kit.Button("remove", "Remove", self._remove),
        )
        self._tools = kit.Slot(
            "tools",
            "div.stack",
            tag("p.hint.roomy-only", _HINT),
            kit.control(self.param.new),
            kit.row(kit.box(self.param.failed), kit.box(self.param.risk)),
            kit.row(kit.Button("add", "Add", self._add), *self._changes),
        )
        return tag("div.stack", kit.control(self.param.edit), self._tools)

    def draw(self) -> None:
        self._bench.picked = self._row
        self._bench.editing = self.edit
        self._tools.show_if(self.edit)
        self.badge.show_if(self.edit)
        for button in self._changes:
            button.enable_if(self.login)

    @property
    def login(self) -> Login | None:
        return self._logins.by_number.get(self.pick)

    @property
    def _row(self) -> int | None:
        return list(self._logins.by_number).index(self.pick) if self.login else None

    def _picked(self) -> Login:
        if self.login is None:
            raise kit.Refusal("pick a login on the plot first")
        return self.login

    def pick_row(self, row: int | None) -> None:
        self.pick = 0 if row is None else self._logins.scenario.number_of(row)

    def _move(self, failed: float, risk: float) -> None:
        if (login := login_at(failed, risk, self._picked().label)) != self.login:
            self._logins.put(self.pick, login)

    def _add(self, failed: float = MOST_FAILED_LOGINS / 2, risk: float = HIGHEST_RISK / 2) -> None:
        label = self._logins.scenario.data.classes.index(self.new)
        self.pick = self._logins.add(login_at(failed, risk, label))

    def _relabel(self) -> None:
        login = self._picked()
        self._logins.put(self.pick, login._replace(label=1 - login.label))

    def _remove(self) -> None:
        self._picked()
        self._logins.put(self.pick, None)
        self.pick = 0

    def _respond(self, gesture: kit.Gesture) -> None:
        self._bench.picked = self._row
        points, login = self._logins.scenario.points, self.login if self.edit else None
        if self._bench.moves_line(gesture):
            self.pick_row(self._bench.picked)
        elif gesture.kind == "press":
            self.pick_row(touched(points, gesture))
            self._grip = gesture
            if self.edit and not self.login:
                self._add(gesture.x, gesture.y)
        elif gesture.kind == "drag":
            if login and not (self._grip and gesture.is_near(self._grip)):
                self._grip = None
                self._move(gesture.x, gesture.y)
        elif gesture.kind in ARROWS and gesture.shift and login:
            right, up = ARROWS[gesture.kind]
            self._move(login.failed + right, login.risk + up * 0.2)
        elif gesture.kind in ARROWS:
            self.pick_row(neighbor(points, self._row, gesture.kind))
        elif gesture.kind == "Escape":
            self.pick = 0
        elif gesture.kind == "Enter" and login:
            self._relabel()
        elif gesture.kind in ("Delete", "Backspace") and login:
            self._remove()
