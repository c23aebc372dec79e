from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from logitreport.sums.memory import MemoryEngine
from tests.data.reading import cells, frames, read, refusal, source

DAYS = pd.to_datetime(["1970-01-02 12:00", None])


@pytest.mark.parametrize(
    ("values", "kind", "expected"),
    [
        (np.array([1, 2], "uint8"), "number", [1, 2]),
        (np.array([0.5, np.nan], "float32"), "number", [0.5, None]),
        (np.array([0.5, np.nan], "float16"), "number", [0.5, None]),
        (pd.array([1, None], "Int64"), "number", [1, None]),
        (pd.array([0.5, None], "float64[pyarrow]"), "number", [0.5, None]),
        (pd.arrays.SparseArray([0.0, 2.0]), "number", [0, 2]),
        ([Decimal("1.234"), None], "number", [1.234, None]),
        ([1.234, "2", pd.NA], "number", [1.234, 2, None]),
        ([None, None], "number", [None, None]),
        ([True, False], "category", ["True", "False"]),
        (pd.array([True, None], "boolean"), "category", ["True", None]),
        (pd.array([" a", None, ""], "string"), "category", ["a", None, None]),
        (pd.array(["a", None], pd.ArrowDtype(pa.string())), "category", ["a", None]),
        (pd.Series(["a", np.nan, None], dtype=object), "category", ["a", None, None]),
        (pd.Categorical([2.0, None]), "category", ["2", None]),
        (pd.cut([1, 3], [0, 2, 4]), "category", ["(0, 2]", "(2, 4]"]),
        (DAYS, "date", [1.5, None]),
        (DAYS.as_unit("ns"), "date", [1.5, None]),
        (DAYS.tz_localize("Etc/GMT-6"), "date", [1.25, None]),
        ([date(1970, 1, 3), None], "date", [2, None]),
    ],
)
def test_every_dtype_keeps_its_meaning(values, kind, expected):
    frame = pd.DataFrame({"x": values})
    before = frame.copy(deep=True)
    table = read(frame)
    assert (table.columns["x"].kind, cells(table)["x"]) == (kind, expected)
    assert [rows.num_rows for rows in source(frame)[0].text_rows()] == [len(frame)]
    pd.testing.assert_frame_equal(frame, before)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([1.0, -0.0, np.nan], ["1", "0", None]),
        ([2**60, 2**60 + 1], [str(2**60), str(2**60 + 1)]),
        (DAYS.normalize(), ["1970-01-02", None]),
        ([None, None], [None, None]),
    ],
)
def test_any_column_can_be_a_category(values, expected):
    assert cells(read(pd.DataFrame({"x": values}), {"x": "category"}))["x"] == expected


@pytest.mark.parametrize("ordered", [True, False])
def test_a_categorical_keeps_its_own_order(ordered):
    frame = pd.DataFrame({"x": pd.Categorical(["NA", "EU"], ["NA", "SA", "EU"], ordered)})
    column = read(frame).columns["x"]
    assert (column.levels, column.ordered) == (("NA", "SA", "EU"), ordered)


def test_floats_are_shared_but_cannot_be_written():
    frame = pd.DataFrame({"x": np.arange(5.0)})
    values = frames(read(frame, engine=MemoryEngine()))[0].cells["x"]
    assert np.shares_memory(values, frame["x"].to_numpy())
    assert not values.flags.writeable


def test_problems_have_row_numbers_whatever_the_index():
    frame = pd.DataFrame({"x": [1, np.inf], 7: pd.to_timedelta([1, 2], "D")}, index=[9, 9])
    message = refusal(frame)
    assert 'the data frame, row 2: column "x" has "inf"' in message
    assert 'column "7" holds duration' in message
    assert "not a date" in refusal(frame[:1], {"x": "date"})
    assert "no rows" in refusal(frame[:0])
    assert "not a list" in refusal([1, 2])


def test_the_digest_follows_values_names_and_level_order():
    frame = pd.DataFrame({"x": [1.0, 2], "g": pd.Categorical(["a", "b"]), "o": [[1], "b"]})
    others = [
        frame.assign(x=[2.0, 1]),
        frame.assign(o=[[2], "b"]),
        frame.rename(columns={"x": "z"}),
        frame.assign(g=frame["g"].cat.reorder_categories(["b", "a"])),
    ]
    digests = [source(one)[0].digest() for one in (frame, frame.copy(), *others)]
    assert digests[0] == digests[1]
    assert len(set(digests)) == 1 + len(others)


def test_a_dask_frame_is_read_by_partition():
    dask_frames = pytest.importorskip("dask.dataframe")

    frame = pd.DataFrame({"x": [1.0, 2, 3, 4], "unused": 0, "g": ["c", "b", "a", "c"]})
    parted = dask_frames.from_pandas(frame, npartitions=2).astype({"g": "category"})
    table = read(parted, {"g": None, "x": None}, engine=MemoryEngine())
    assert cells(table) == {"g": ["c", "b", "a", "c"], "x": [1, 2, 3, 4]}
    assert table.columns["g"].levels == ("a", "b", "c")
    assert source(parted)[0].digest() != source(parted.assign(x=0.0))[0].digest()


@pytest.mark.parametrize("kind", ["polars", "table", "reader"])
def test_any_frame_with_arrows_stream_is_read(kind):
    polars = pytest.importorskip("polars")
    frame = polars.DataFrame(
        {
            "x": [1, None, 3],
            "word": ["b", None, "a"],
            "group": polars.Series(["b", "a", None], dtype=polars.Categorical),
            "grade": polars.Series(["high", "low", "low"], dtype=polars.Enum(["low", "high"])),
            "day": polars.Series([0, 1, 2]).cast(polars.Date),
            "is": [True, False, None],
        }
    )
    data = {"polars": frame, "table": pa.table(frame), "reader": pa.table(frame).to_reader()}[kind]
    table = read(data)
    assert cells(table) == {
        "x": [1, None, 3],
        "word": ["b", None, "a"],
        "group": ["b", "a", None],
        "grade": ["high", "low", "low"],
        "day": [0, 1, 2],
        "is": ["True", "False", None],
    }
    group, grade = table.columns["group"], table.columns["grade"]
    assert (group.levels, group.ordered) == (("a", "b"), False)
    assert (grade.levels, grade.ordered) == (("low", "high"), True)
    assert source(frame)[0].digest() != source(frame.reverse())[0].digest()
