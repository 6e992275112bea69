"""A table as a line of text: what it keeps, and what it refuses."""

import json
import tracemalloc
import zlib
from base64 import urlsafe_b64encode

import numpy as np
import pytest
from sklearn.metrics import log_loss

from logreg_app.course.catalog import COURSE
from logreg_app.refusal import Refusal
from logreg_app.scenarios.given import from_table
from logreg_app.scenarios.packed import IN_A_LINK, pack, unpack
from logreg_app.scenarios.tables import data_scenario
from logreg_core.datasets import Dataset

FIELDS = {
    "name": "grades.csv",
    "target": "passed",
    "caption": "6 rows.",
    "features": ["hours", "sömn"],
    "classes": ["no", "yes"],
    "axes": [1, 0],
    "X": [[1, 2, 3, 4, 5, 6], [6.5, 8, 5.25, 7, 6, 9]],
    "y": [0, 1, 0, 0, 1, 1],
    "counts": [3, 1, 2, 1, 2, 5],
    "row_steps": [2, 1, 1, 3, 1, 1],
}
# Links like this one are in course pages. Every release must read it, so never write it anew.
FROZEN = (
    "1.eJwdjl0OwiAQhK9ieN4Q2gr-nMSkNoa0tJpYaFhQG-PdHfqwm-GbnWW_wtvZibOYoh0cy55fgkSycXIJdLHMbgDp"
    "7ZIewQOZXQxvlmCjsylHx-LcinvIkcH4mpUazexFh9CzxDffB5grNLD9bKwihccFCrKmhvakyXTUGqnpKBVpWWs6QB"
    "jUSaoO4yvGFSFKpVflk5B9KvsaKmtKaWAceePkluIUWlGzBX5_eONEKg"
)


def by_hand(content):
    """As docs/links.md describes it."""
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return "1." + urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")


def test_the_frozen_table_opens_to_the_same_numbers():
    table = unpack(FROZEN, IN_A_LINK)
    assert (table.name, table.target, table.axes) == ("grades.csv", "passed", (1, 0))
    assert (table.data.features, table.data.classes) == (("hours", "sömn"), ("no", "yes"))
    assert table.row_numbers.tolist() == [2, 3, 4, 7, 8, 9]
    p = 1 / (1 + np.exp(-(np.array([0.5, 0.25]) @ FIELDS["X"] - 3)))
    frame = COURSE.open("boundary", "weights=0.5_0.25_-3", table=table).frame()
    assert (
        frame["text:log-loss"] == f"{log_loss(FIELDS['y'], p, sample_weight=FIELDS['counts']):.3f}"
    )
    assert COURSE.open("boundary", table=table).lesson.run.start.flat.tolist() == [0.3, 0.0, -1.2]


def test_it_keeps_every_digit_and_only_the_columns_in_use():
    columns = {
        "who": ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"],
        "x": [0.1 + 0.2, 1e-30, -1e40, 3, 2**53 + 2.0, 7],
        "site": ["n", "s", "n", "s", "s", "n"],
        "y": [0, 1, 1, 0, 1, 0],
    }
    table = from_table(columns, target="y", features=["x", "site"]).scenario
    back = unpack(pack(table))
    assert np.array_equal(back.data.X, table.data.X) and np.array_equal(back.data.y, table.data.y)
    assert (back.data.features, back.caption) == (("x", "site=s"), table.caption)


@pytest.mark.parametrize(
    "change",
    [
        {"name": 5},
        {"target": "\ud800"},
        {"features": "ab"},
        {"features": ["a", "a"]},
        {"features": [], "X": []},
        {"classes": ["no"]},
        {"classes": ["no", "yes", "never seen"]},
        {"X": [[1, 2, 3, 4, 5, 6], [1]]},
        {"X": [[1, 2, 3, 4, 5, float("nan")]] * 2},
        {"X": [[1, 2, 3, 4, 5, 10**400]] * 2},
        {"X": [[1, 2, 3, 4, 5, {}]] * 2},
        {"X": [[1, 2, 3, 4, 5, 6], [1] * 6]},
        {"y": [0, 1, 0, 0, 1, 0.5]},
        {"y": None},
        {"counts": [1, 1, 1, 1, 1, 0]},
        {"counts": [1, 1, 1, 1, 1, 1e-9]},
        {"row_steps": [1]},
        {"axes": [0, 2]},
        {"axes": [1, 1]},
    ],
    ids=ascii,
)
def test_a_field_that_makes_no_sense_is_refused(change):
    assert unpack(by_hand(FIELDS))
    with pytest.raises(Refusal, match="damaged"):
        unpack(by_hand(FIELDS | change), IN_A_LINK)


def test_a_link_that_is_cut_short_or_mangled_is_refused():
    cut = [FROZEN[:length] for length in range(len(FROZEN))]
    others = [FROZEN + "AAAA", FROZEN.replace("e", "é"), by_hand([1]), by_hand(b"[" * 200_000)]
    for text in (*cut, *others):
        with pytest.raises(Refusal, match="damaged"):
            unpack(text, IN_A_LINK)
    with pytest.raises(Refusal, match="another release"):
        unpack("2" + FROZEN[1:])


def test_a_bomb_is_refused_without_being_unpacked():
    bomb = by_hand(b" " * 20_000_000)
    assert len(bomb) < IN_A_LINK.characters
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="1,000,000 bytes"):
            unpack(bomb, IN_A_LINK)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_a_link_holds_hundreds_of_rows_and_refuses_more():
    def table(rows, features):
        X = np.random.default_rng(0).normal(50, 10, (rows, features)).round(2)
        names = tuple(f"c{j}" for j in range(features))
        return data_scenario(Dataset(X, np.arange(rows) % 2, names, ("a", "b")))

    assert unpack(pack(table(800, 10), IN_A_LINK), IN_A_LINK)
    for large, limit in (table(1001, 1), "1,000 rows"), (table(1000, 20), "30,000 characters"):
        with pytest.raises(Refusal, match=limit):
            pack(large, IN_A_LINK)
        with pytest.raises(Refusal, match=limit):
            unpack(pack(large), IN_A_LINK)
