"""Data frames: pandas, Dask, and any that offers Arrow's stream interface."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api.extensions import ExtensionArray

from logitreport.data.reader import (
    Arrow,
    RawRows,
    Reader,
    RowsPiece,
    as_arrow,
    column_name,
    combined,
    damaged,
    from_objects,
    row_numbers,
)
from logitreport.errors import DataError
from logitreport.names import level_order
from logitreport.spec import DataSpec
from logitreport.table import FRAME_ROWS

_ORIGIN = "the data frame"


def frame_reader(data: object, options: DataSpec) -> Reader:
    if isinstance(data, pd.DataFrame):
        return PandasFrame(data, options.decimal)
    if hasattr(data, "to_delayed") and hasattr(data, "columns"):
        return DaskFrame(data, options.decimal)
    if hasattr(data, "__arrow_c_stream__"):
        return PandasFrame(_from_arrow(data), options.decimal)
    raise DataError(
        "`data` must be a path, a pandas or Dask DataFrame, or a frame with Arrow's stream "
        f"interface, such as Polars', not a {type(data).__name__}."
    )


def as_table(data: Any, options: DataSpec) -> pa.Table:
    """A frame of any kind, as it would be read."""
    reader = frame_reader(data, options)
    frame = reader.frame if isinstance(reader, PandasFrame) else data.compute()
    columns = [as_arrow(as_column(one.array, options.decimal)) for _, one in frame.items()]
    return pa.table(columns, names=reader.names)


def _from_arrow(data: object) -> pd.DataFrame:
    try:
        table = pa.RecordBatchReader.from_stream(data).read_all()
    except pa.ArrowException as error:
        raise damaged("The data frame", "a table", error) from None
    is_from_pandas = table.schema.pandas_metadata is not None
    columns = [_as_series(column, is_from_pandas) for column in table.columns]
    return pd.DataFrame(dict(enumerate(columns)), copy=False).set_axis(table.column_names, axis=1)


def _as_series(column: pa.ChunkedArray, is_from_pandas: bool) -> pd.Series:
    kind = column.type
    if not pa.types.is_dictionary(kind):
        plain = column.cast(pa.large_string()) if kind == pa.string_view() else column
        return plain.to_pandas(types_mapper=pd.ArrowDtype)
    series = column.cast(pa.dictionary(pa.int32(), pa.string(), kind.ordered)).to_pandas()
    if kind.ordered or is_from_pandas:
        return series
    # The order of a plain dictionary is only that in which its values were met.
    return series.cat.reorder_categories(sorted(series.cat.categories, key=level_order))


def as_column(values: ExtensionArray, decimal: str | None) -> Arrow | np.ndarray:
    """A slice of a pandas column as Arrow, or as it is if that is float64."""
    if isinstance(values, pd.Categorical):
        categories = as_column(values.categories.array, decimal)
        codes = pa.array(values.codes, mask=values.codes < 0)
        if isinstance(categories, pa.ChunkedArray):
            categories = categories.combine_chunks()
        return pa.DictionaryArray.from_arrays(codes, categories, ordered=bool(values.ordered))
    if isinstance(values.dtype, pd.IntervalDtype | pd.PeriodDtype):
        values = np.where(pd.isna(values), "", values.astype(str)).astype(object)
    elif isinstance(values, pd.arrays.NumpyExtensionArray | pd.arrays.SparseArray):
        values = np.asarray(values)
    if not isinstance(values, np.ndarray):
        return pa.array(values, from_pandas=True)
    if values.dtype == np.float64:
        view = values.view()
        view.flags.writeable = False
        return view
    if values.dtype.kind in "biuf" and values.dtype.isnative and values.dtype.itemsize <= 8:
        return pa.array(values, from_pandas=True)
    if pd.api.types.infer_dtype(values) == "string":
        with suppress(pa.ArrowException, UnicodeError):
            return pa.array(values, pa.string(), from_pandas=True)
    return from_objects(pd.Series(values, dtype=object).to_numpy(na_value=None).tolist(), decimal)


def _rows(frame: pd.DataFrame, before: int, origin: str, decimal: str | None) -> Iterator[RawRows]:
    for start in range(0, len(frame), FRAME_ROWS):
        rows = frame.iloc[start : start + FRAME_ROWS]
        columns = [as_column(column.array, decimal) for _, column in rows.items()]
        yield RawRows(columns, row_numbers(before + start, len(rows)), origin)


def _digest(frame: pd.DataFrame) -> str:
    content = hashlib.sha256()
    for name, column in frame.items():
        order = column.dtype.categories.tolist() if column.dtype == "category" else None
        ordered = getattr(column.dtype, "ordered", None)
        content.update(ascii((name, str(column.dtype), order, ordered)).encode())
        hashable = column.map(ascii) if column.dtype == object else column
        try:
            hashes = pd.util.hash_pandas_object(hashable, index=False)
        except (TypeError, NotImplementedError):  # a column of lists, which no model can use
            continue
        content.update(hashes.to_numpy().tobytes())
    return content.hexdigest()


class PandasFrame(Reader):
    def __init__(self, frame: pd.DataFrame, decimal: str | None) -> None:
        self.frame, self.decimal, self.origin, self.rows = frame, decimal, _ORIGIN, len(frame)
        self.names = list(map(column_name, frame.columns))

    def pieces(self, places: Sequence[int]) -> list[RowsPiece]:
        # Taking a list of columns would copy them in pandas 2.
        columns = {at: self.frame.iloc[:, place] for at, place in enumerate(places)}
        used = pd.DataFrame(columns, self.frame.index, copy=False)
        # Each piece holds only its own rows, since an engine may send it to another machine.
        return [
            partial(_rows, used.iloc[at : at + FRAME_ROWS], at, _ORIGIN, self.decimal)
            for at in range(0, len(used), FRAME_ROWS)
        ]

    def digest(self) -> str:
        return _digest(self.frame)


class DaskFrame(Reader):
    def __init__(self, frame: Any, decimal: str | None) -> None:
        self.frame, self.decimal, self.origin = frame, decimal, _ORIGIN
        self.names = list(map(column_name, frame.columns))

    def pieces(self, places: Sequence[int]) -> list[RowsPiece]:
        from dask.delayed import delayed

        partitions = self.frame.iloc[:, list(places)].to_delayed()
        return [
            delayed(partial)(_rows, rows, 0, f"{_ORIGIN}, partition {number}", self.decimal)
            for number, rows in enumerate(partitions)
        ]

    def digest(self) -> str:
        from dask.base import compute
        from dask.delayed import delayed

        return combined(compute(*map(delayed(_digest), self.frame.to_delayed())))
