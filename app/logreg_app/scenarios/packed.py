"""A table as one line of text, for a link or an export. docs/links.md gives the format.

Anyone can write such a line, so nothing in one is trusted.
"""

import json
import zlib
from base64 import b64decode, urlsafe_b64encode
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from logreg_app.refusal import Refusal
from logreg_app.scenarios.scenario import Scenario
from logreg_app.scenarios.tables import data_scenario
from logreg_app.tables.limits import (
    MAX_CASES,
    MAX_CLASSES,
    MAX_FEATURES,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
)
from logreg_app.tables.numbers import LARGEST, LEAST_SPAN
from logreg_core.arrays import Floats
from logreg_core.datasets import Dataset

_VERSION = "1"


class Room(NamedTuple):
    """The most that a packed table may take."""

    rows: int
    characters: int
    unpacked_bytes: int


IN_A_LINK = Room(1_000, 30_000, 1_000_000)
IN_A_COURSE = Room(MAX_ROWS, MAX_UNPACKED_BYTES, MAX_UNPACKED_BYTES)


class TooLarge(Refusal):
    pass


def _check(count: int, most: int, unit: str) -> None:
    if count > most:
        raise TooLarge(f"The table takes more than the limit of {most:,} {unit}.")


def _listed(values: Floats) -> list[float]:
    """Whole numbers are written without their `.0`."""
    whole = not (values % 1).any() and np.abs(values).max() < 2**53
    return list((values.astype(np.int64) if whole else values).tolist())


def pack(scenario: Scenario, room: Room = IN_A_COURSE) -> str:
    data, numbers = scenario.data, scenario.row_numbers
    _check(len(data.y), room.rows, "rows")
    fields = {
        "name": scenario.name,
        "target": scenario.target,
        "caption": scenario.caption,
        "features": data.features,
        "classes": data.classes,
        "axes": scenario.axes,
        "X": [_listed(column) for column in data.X.T],
        "y": data.y.tolist(),
        "counts": None if data.counts is None else _listed(data.counts),
        "row_steps": None if numbers is None else np.diff(numbers, prepend=0).tolist(),
    }
    content = json.dumps(fields, separators=(",", ":")).encode()
    _check(len(content), room.unpacked_bytes, "bytes")
    text = f"{_VERSION}.{urlsafe_b64encode(zlib.compress(content)).decode().rstrip('=')}"
    _check(len(text), room.characters, "characters")
    return text


def unpack(text: str, room: Room = IN_A_COURSE) -> Scenario:
    _check(len(text), room.characters, "characters")
    version, _, letters = text.partition(".")
    if letters and version.isdecimal() and version != _VERSION:
        raise Refusal("The table was packed by another release of the lab, which is needed for it.")
    try:
        _require(version == _VERSION)
        reader = zlib.decompressobj()
        squeezed = b64decode(letters + "=" * (-len(letters) % 4), "-_", validate=True)
        content = reader.decompress(squeezed, room.unpacked_bytes + 1)
        _check(len(content), room.unpacked_bytes, "bytes")
        _require(reader.eof and not reader.unused_data)
        return _scenario(json.loads(content), room)
    except TooLarge:
        raise
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError, zlib.error):
        raise Refusal("The table is damaged, or was cut short.") from None


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _texts(given: Any) -> tuple[str, ...]:
    _require(isinstance(given, list))
    # Encoding fails on anything but text, and on half of a surrogate pair.
    return tuple(str.encode(text).decode() for text in given)


def _numbers(given: Any, shape: tuple[int, ...], low: float, high: float) -> Floats:
    values = np.array(given, np.float64)
    _require(values.shape == shape and ((low <= values) & (values <= high)).all())
    return values


def _scenario(fields: Any, room: Room) -> Scenario:
    name, target, caption = _texts([fields["name"], fields["target"], fields["caption"]])
    features, classes, rows = (
        _texts(fields["features"]),
        _texts(fields["classes"]),
        len(fields["y"]),
    )
    _check(rows, room.rows, "rows")
    _check(len(features), MAX_FEATURES, "features")
    _check(len(classes), MAX_CLASSES, "classes")
    _require(0 < len(features) == len(set(features)) and 1 < len(classes) == len(set(classes)))

    X = np.ascontiguousarray(_numbers(fields["X"], (len(features), rows), -LARGEST, LARGEST).T)
    _require((np.ptp(X, axis=0) > LEAST_SPAN).all())  # a column that never changes is no feature
    y = _numbers(fields["y"], (rows,), 0, len(classes) - 1)
    _require(set(y.tolist()) == set(range(len(classes))))
    counts, steps = fields["counts"], fields["row_steps"]
    if counts is not None:
        counts = _numbers(counts, (rows,), 1, MAX_CASES)
    if steps is not None:
        steps = _numbers(steps, (rows,), 0, 2**31).astype(np.intp).cumsum()
    across, up = map(int, _numbers(fields["axes"], (2,), 0, len(features) - 1))
    _require(across != up or len(features) == 1)

    plain = data_scenario(Dataset(X, y.astype(np.intp), features, classes, counts))
    named = replace(plain, name=name, target=target, caption=caption, row_numbers=steps)
    return named.along(across, up)
