"""The logins: a seeded data set, and the visitor's edits to it."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import param

from logreg_app.parameters import Parameter, derived, parse_number, quoted, write_number
from logreg_app.refusal import Refusal
from logreg_app.scenarios.scenario import Scenario
from logreg_core import datasets
from logreg_core.boundary import Box
from logreg_core.classifier import Model
from logreg_core.datasets import HIGHEST_RISK, MOST_FAILED_LOGINS, Dataset

LARGEST_SEED = 999_999_999
MOST_LOGINS = 400
LOGIN_BOX = Box(-0.6, MOST_FAILED_LOGINS + 0.6, -0.5, HIGHEST_RISK + 0.5)
POOR_GUESS = Model(np.array([-0.2, 0.6]), -2.5)
_KINDS = {
    "Overlapping": "overlapping",
    "Separable": "separable",
    "Rare attacks": "rare",
    "No line fits": "crossed",
}


class Login(NamedTuple):
    failed: int
    risk: float
    label: int


Edits = dict[int, Login | None]  # by login number, from 1; None is a removed login


def login_at(failed: float, risk: float, label: int) -> Login:
    """The nearest login that could really happen."""
    return Login(
        round(min(max(failed, 0), MOST_FAILED_LOGINS)),
        round(min(max(risk, 0.0), HIGHEST_RISK), 1),
        label,
    )


seeded_logins = lru_cache(maxsize=64)(datasets.logins)


def login_scenario(data: Dataset, numbers: list[int] | None = None) -> Scenario:
    return Scenario(
        data,
        "login",
        class_names=("normal login", "compromised account"),
        caption="These logins are synthetic. Pick one to see its arithmetic.",
        row_numbers=None if numbers is None else np.array(numbers),
        fixed_box=LOGIN_BOX,
        reaches=(2, 2, 15),
    )


class Logins(param.Parameterized):
    data: Any = param.Selector(default="overlapping", objects=_KINDS)
    seed = param.Integer(0, bounds=(0, LARGEST_SEED))
    edits_dropped = param.Event()
    scenario: Any = param.Parameter(doc="Follows the other three; watch it")

    def __init__(self) -> None:
        super().__init__()
        self._apply({})

    @param.depends("data", "seed", watch=True)
    def _draw_afresh(self) -> None:
        if self._edits:
            self.param.trigger("edits_dropped")
        self._apply({})

    def _apply(self, edits: Edits) -> None:
        base = seeded_logins(self.data, self.seed)
        rows = zip(*base.X.T.tolist(), base.y.tolist(), strict=True)
        seeded = {number: Login(*row) for number, row in enumerate(rows, 1)}
        logins = {number: login for number, login in sorted((seeded | edits).items()) if login}
        for label, name in enumerate(base.classes):
            if all(login.label != label for login in logins.values()):
                raise Refusal(f"that would leave no {name} login, and a model needs both classes")
        self._edits = {n: login for n, login in edits.items() if login != seeded.get(n)}
        self.by_number = logins
        table = np.array(list(logins.values()))
        data = Dataset(
            table[:, :2].copy(), table[:, 2].astype(np.intp), base.features, base.classes
        )
        self.scenario = login_scenario(data, list(logins))

    def put(self, number: int, login: Login | None) -> None:
        self._apply(self._edits | {number: login})

    def add(self, login: Login) -> int:
        seeded = len(seeded_logins(self.data, self.seed).y)
        for number in range(seeded + 1, MOST_LOGINS + 1):
            if number not in self.by_number:
                self.put(number, login)
                return number
        raise Refusal(f"at most {MOST_LOGINS - seeded} logins can be added")

    def _write_edits(self) -> str:
        return "~".join(
            "_".join(map(write_number, (number, *(login or ()))))
            for number, login in sorted(self._edits.items())
        )

    def _read_edits(self, text: str) -> None:
        edits: Edits = {}
        for entry in filter(None, text.split("~")):
            first, *rest = entry.split("_")
            if len(rest) not in (0, 3):
                raise Refusal(f"{quoted(entry)} is not number_failed_risk_class")
            number = int(parse_number(first, 1, MOST_LOGINS, whole=True))
            edits[number] = None
            if rest:
                edits[number] = login_at(
                    parse_number(rest[0], 0, MOST_FAILED_LOGINS, whole=True),
                    parse_number(rest[1], 0, HIGHEST_RISK),
                    int(parse_number(rest[2], 0, 1, whole=True)),
                )
        self._apply(edits)

    points = derived(param.String, _write_edits, _read_edits)

    def settings(self) -> list[Parameter]:
        return [self.param.data, self.param.seed, self.param.points]
