"""What to fit when the user has not said."""

import re
from collections.abc import Sequence

import numpy as np

from logreg_app.tables.columns import Column
from logreg_app.tables.limits import MAX_CLASSES, TableError
from logreg_app.tables.table import Table
from logreg_app.tables.text import key

_TARGET_NAME = re.compile(
    r"y|target|label|class|outcome|result|response|species|diagnosis|default|churn(ed)?|survived"
    r"|admit(ted)?|pass(ed)?|fraud|spam|compromised"
)
_NEGATIVE = re.compile(
    r"no|n|false|neg(ative)?|normal|benign|healthy|control|absent|ham|legit(imate)?|stayed|retained"
    r"|rejected|denied|nein|non|(not?|non)[-_ ].*"
)


def _class_count(column: Column) -> int:
    if column.values is None or column.left_out or column.problem:
        return 0
    present = np.unique(column.values[~np.isnan(column.values)])
    return len(present) if (present == present.round()).all() else 0


def default_target(table: Table) -> str:
    """A column named like a target, else one with two values, else labels; the last such."""
    merits = {
        (bool(_TARGET_NAME.fullmatch(key(c.name))), count == 2, c.kind == "category", place): c.name
        for place, c in enumerate(table.columns)
        if 2 <= (count := _class_count(c)) <= MAX_CLASSES
    }
    if not merits:
        raise TableError(
            f"No column can be the target: one must hold 2 to {MAX_CLASSES} classes, "
            "such as yes and no."
        )
    return merits[max(merits)]


def default_positive(classes: Sequence[str]) -> str | None:
    """Of two sorted classes, the second, unless it alone is a word like "no" or "normal"."""
    if len(classes) != 2:
        return None
    first, second = (bool(_NEGATIVE.fullmatch(key(label))) for label in classes)
    return classes[0] if second and not first else classes[1]


def default_features(table: Table, target: str) -> tuple[str, ...]:
    chosen = table.column(target)
    return tuple(c.name for c in table.columns if c is not chosen and not c.left_out)
