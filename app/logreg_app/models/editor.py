"""Picking a login, and changing it."""

import param

from logreg_app.models.logins import MOST_LOGINS, Login, Logins, login_at
from logreg_app.models.pointing import ARROWS, Gesture, neighbor, touched
from logreg_app.models.settings import (
    Actions,
    Setting,
    Settings,
    parse_within,
    settings_of,
    write_number,
)
from logreg_app.refusal import Refusal
from logreg_core.datasets import HIGHEST_RISK, MOST_FAILED_LOGINS


class Editor(param.Parameterized):
    pick = param.Integer(default=0, bounds=(0, MOST_LOGINS), doc="Counted from 1; 0 is none")
    edit = param.Boolean(default=False)
    new: param.Selector[str] = param.Selector(
        default="compromised", objects=["normal", "compromised"]
    )

    def __init__(self, logins: Logins) -> None:
        super().__init__()
        self.logins = logins
        self._grip: Gesture | None = None  # the press that began this drag
        self._drag_is_undoable = True

    @property
    def login(self) -> Login | None:
        return self.logins.by_number.get(self.pick - 1)

    @property
    def row(self) -> int | None:
        return self.logins.numbers.index(self.pick - 1) if self.login else None

    def _picked(self) -> Login:
        if self.login is None:
            raise Refusal("pick a login on the plot first")
        return self.login

    def _pick_row(self, row: int | None) -> None:
        self.pick = 0 if row is None else self.logins.numbers[row] + 1

    def _move(self, failed: float, risk: float, undoable: bool = True) -> bool:
        login = login_at(failed, risk, self._picked().label)
        changed = login != self.login
        if changed:
            self.logins.put(self.pick - 1, login, undoable)
        return changed

    def add(self, failed: float = MOST_FAILED_LOGINS / 2, risk: float = HIGHEST_RISK / 2) -> None:
        label = self.logins.dataset.classes.index(self.new)
        self.pick = self.logins.add(login_at(failed, risk, label)) + 1

    def relabel(self) -> None:
        login = self._picked()
        self.logins.put(self.pick - 1, login._replace(label=1 - login.label))

    def remove(self) -> None:
        self._picked()
        self.logins.put(self.pick - 1, None)
        self.pick = 0

    def gesture(self, gesture: Gesture) -> None:
        if gesture.kind == "press":
            self._press(gesture)
        elif gesture.kind == "drag":
            self._drag(gesture)
        else:
            self._key(gesture)

    def _press(self, press: Gesture) -> None:
        self._pick_row(touched(self.logins.dataset.X, press))
        self._grip, self._drag_is_undoable = press, True
        if self.edit and not self.login:
            self.add(press.x, press.y)
            self._drag_is_undoable = False  # adding and placing it are one edit

    def _drag(self, drag: Gesture) -> None:
        if not (self.edit and self.login):
            return
        grip = self._grip
        # A click that wobbles by a pixel or two is still only a click.
        if (
            grip
            and max(abs(drag.x - grip.x) / drag.reach_x, abs(drag.y - grip.y) / drag.reach_y) < 0.25
        ):
            return
        self._grip = None
        if self._move(drag.x, drag.y, self._drag_is_undoable):
            self._drag_is_undoable = False

    def _key(self, key: Gesture) -> None:
        login = self.login if self.edit else None
        if key.kind in ARROWS and key.shift and login:
            right, up = ARROWS[key.kind]
            self._move(login.failed + right, login.risk + up * 0.2)
        elif key.kind in ARROWS:
            self._pick_row(neighbor(self.logins.dataset.X, self.row, key.kind))
        elif key.kind == "Escape":
            self.pick = 0
        elif key.kind == "Enter" and login:
            self.relabel()
        elif key.kind in ("Delete", "Backspace") and login:
            self.remove()

    def _set_failed(self, text: str) -> None:
        self._move(parse_within(text, 0, MOST_FAILED_LOGINS, whole=True), self._picked().risk)

    def _set_risk(self, text: str) -> None:
        self._move(self._picked().failed, parse_within(text, 0, HIGHEST_RISK))

    def _coordinate(self, index: int) -> str:
        return write_number(self.login[index]) if self.login else ""

    def settings(self) -> Settings:
        return settings_of(self, "pick", "edit", "new") | {
            "failed": Setting(lambda: self._coordinate(0), self._set_failed, in_link=False),
            "risk": Setting(lambda: self._coordinate(1), self._set_risk, in_link=False),
        }

    def actions(self) -> Actions:
        return {
            "map": lambda event: self.gesture(Gesture(**event)),
            "add": lambda _: self.add(),
            "relabel": lambda _: self.relabel(),
            "remove": lambda _: self.remove(),
            "undo": lambda _: self.logins.undo(),
        }
