"""The logins on screen: a seeded data set, and the visitor's edits to it."""

from collections import deque
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import param

from logreg_app.models.settings import (
    Setting,
    Settings,
    parse_within,
    quoted,
    settings_of,
    write_number,
)
from logreg_app.refusal import Refusal
from logreg_core import datasets
from logreg_core.datasets import HIGHEST_RISK, LOGIN_KINDS, MOST_FAILED_LOGINS, Dataset

LARGEST_SEED = 999_999_999
MOST_LOGINS = 400  # with every one edited, a link still fits a web server's 8 kB
_MOST_UNDOS = 200


class Login(NamedTuple):
    failed: int
    risk: float
    label: int


Edits = dict[int, Login | None]  # by login number, from 0; None is a removed login


def login_at(failed: float, risk: float, label: int) -> Login:
    """The nearest login that could really happen."""
    return Login(
        round(min(max(failed, 0), MOST_FAILED_LOGINS)),
        round(min(max(risk, 0.0), HIGHEST_RISK), 1),
        label,
    )


seeded_logins = lru_cache(maxsize=64)(datasets.logins)


class Logins(param.Parameterized):
    data: param.Selector[str] = param.Selector(default="overlapping", objects=list(LOGIN_KINDS))
    seed = param.Integer(default=0, bounds=(0, LARGEST_SEED))

    def __init__(self) -> None:
        super().__init__()
        self.on_change: Callable[[Dataset], None] = lambda _: None
        self._undos: deque[tuple[str, int, Edits]] = deque(maxlen=_MOST_UNDOS)
        self._apply({}, undoable=False)

    @param.depends("data", "seed", watch=True)
    def _draw_afresh(self) -> None:
        self._apply({})

    def _apply(self, edits: Edits, undoable: bool = True) -> None:
        base = seeded_logins(self.data, self.seed)
        rows = zip(base.X.tolist(), base.y.tolist(), strict=True)
        seeded = {number: Login(int(x[0]), x[1], y) for number, (x, y) in enumerate(rows)}
        logins = {number: login for number, login in sorted((seeded | edits).items()) if login}
        for label, name in enumerate(base.classes):
            if all(login.label != label for login in logins.values()):
                raise Refusal(f"that would leave no {name} login, and a model needs both classes")
        self.edits = {n: login for n, login in edits.items() if login != seeded.get(n)}
        if undoable and self._shown != (self.data, self.seed, self.edits):
            self._undos.append(self._shown)
        self._shown: tuple[str, int, Edits] = self.data, self.seed, self.edits
        self.by_number = logins
        self.numbers = list(logins)
        table = np.array(list(logins.values()))
        self.dataset = Dataset(
            table[:, :2].copy(), table[:, 2].astype(np.intp), base.features, base.classes
        )
        self.on_change(self.dataset)

    def put(self, number: int, login: Login | None, undoable: bool = True) -> None:
        self._apply(self.edits | {number: login}, undoable)

    def add(self, login: Login) -> int:
        first = len(seeded_logins(self.data, self.seed).y)
        number = next((n for n in range(first, MOST_LOGINS) if n not in self.by_number), None)
        if number is None:
            raise Refusal(f"at most {MOST_LOGINS - first} logins can be added")
        self.put(number, login)
        return number

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    def forget_undos(self) -> None:
        self._undos.clear()

    def undo(self) -> None:
        if self._undos:
            kind, seed, edits = self._undos.pop()
            with param.parameterized.discard_events(self):
                self.data, self.seed = kind, seed
            self._apply(edits, undoable=False)

    def _write_edits(self) -> str:
        return "~".join(
            "_".join(map(write_number, (number + 1, *(login or ()))))
            for number, login in sorted(self.edits.items())
        )

    def _read_edits(self, text: str) -> None:
        edits: Edits = {}
        for entry in filter(None, text.split("~")):
            first, *rest = entry.split("_")
            if len(rest) not in (0, 3):
                raise Refusal(f"{quoted(entry)} is not number_failed_risk_class")
            number = int(parse_within(first, 1, MOST_LOGINS, whole=True)) - 1
            edits[number] = None
            if rest:
                edits[number] = login_at(
                    parse_within(rest[0], 0, MOST_FAILED_LOGINS, whole=True),
                    parse_within(rest[1], 0, HIGHEST_RISK),
                    int(parse_within(rest[2], 0, 1, whole=True)),
                )
        self._apply(edits)

    def settings(self) -> Settings:
        edits = Setting(self._write_edits, self._read_edits)
        return settings_of(self, "data", "seed") | {"points": edits}
