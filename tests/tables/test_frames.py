"""Data frames and dicts of columns."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

from logreg_app.tables import Choices, TableError, from_columns, prepare

COLUMNS = {
    "x": [0.1 + 0.2, -999, 5e-324, None, 7, 8],
    "region": ["NA", "EU", "NA", "EU", None, "EU"],
    "member": [True, False, False, True, True, None],
    "y": [0, 1, 1, 0, 1, 0],
}


@pytest.mark.parametrize(
    "make",
    [
        dict,
        pd.DataFrame,
        lambda columns: pd.DataFrame(columns).astype(
            {"x": "Float64", "region": "string", "member": "boolean"}
        ),
        lambda columns: pl.DataFrame(columns, strict=False),
    ],
)
def test_values_are_taken_at_their_word(make):
    prepared = prepare(from_columns(make(COLUMNS)), Choices("y", ("x", "region")))
    assert prepared.data.features == ("x", "region=NA")
    assert prepared.data.X.tolist() == [[0.1 + 0.2, 1], [-999, 0], [5e-324, 1], [8, 0]]
    assert prepared.table.column("member").labels == ("False", "True")
    assert prepared.table.column("member").missing == 1


def test_a_categorical_keeps_its_order_and_digits_in_text_are_labels():
    size = pd.Categorical([3, 1, None, 2, 3], categories=[3, 9, 1, 2])
    size, code = from_columns(pd.DataFrame({"size": size, "code": list("12121")})).columns
    assert size.labels == ("3", "1", "2")
    np.testing.assert_equal(size.values, [0, 1, np.nan, 2, 0])
    assert code.kind == "category"


def test_dates_are_left_out_and_infinity_is_no_number():
    days = pd.to_datetime(["2024-01-01", None, "2024-01-01"])
    day, x = from_columns(pd.DataFrame({"day": days, 0: [1, np.inf, 2]})).columns
    assert (day.left_out, day.missing) == ("holds dates or times", 1)
    assert (x.name, x.strays) == ("0", ((1, "inf"),))


def test_the_callers_array_is_neither_shared_nor_frozen():
    x = np.array([1.0, 2.0])
    table = from_columns({"x": x})
    x[0] = 5
    assert table.preview == (("1",), ("2",))


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ([1, 2], "data frame or a dict"),
        ({}, "no rows"),
        ({"a": [1, 2], "b": [1]}, "b has 1 row, but a has 2"),
        ({"a": 3}, "one value for each row"),
    ],
)
def test_what_is_no_table(columns, message):
    with pytest.raises(TableError, match=message):
        from_columns(columns)
