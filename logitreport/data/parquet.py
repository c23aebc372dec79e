"""Parquet files."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet

from logitreport.data.reader import RawRows, Reader, RowsPiece, column_name, damaged, row_numbers
from logitreport.table import FRAME_ROWS

_FRAME_CELLS = 2**22  # several frames are in hand at once
# An open column costs Arrow as much memory as this many of its cells.
_CELLS_OF_A_READER, _COLUMNS_AT_ONCE = 250_000, 16


@contextmanager
def _opened(path: Path, origin: str) -> Iterator[pyarrow.parquet.ParquetFile]:
    try:
        with path.open("rb") as file:
            # In nanoseconds, a time of Spark's after the year 2262 would overflow.
            yield pyarrow.parquet.ParquetFile(
                file, pre_buffer=False, buffer_size=1 << 16, coerce_int96_timestamp_unit="us"
            )
    except (OSError, ValueError, pa.ArrowException) as error:
        raise damaged(origin, "a Parquet file", error) from None


class Parquet(Reader):
    def __init__(self, path: Path, origin: str) -> None:
        self.path, self.origin = path, origin
        with _opened(path, origin) as file:
            self.fields: list[str] = file.schema_arrow.names
            self.groups = [
                file.metadata.row_group(at).num_rows for at in range(file.num_row_groups)
            ]
        self.rows = sum(self.groups)
        # pandas saves an index that has no name under one of its own.
        self.names = [
            "" if name.startswith("__index_level_") else column_name(name) for name in self.fields
        ]

    def pieces(self, places: Sequence[int]) -> list[RowsPiece]:
        """Row groups, with small ones taken together."""
        fields = [self.fields[place] for place in places]
        pieces: list[RowsPiece] = []
        first, before, count = 0, 0, 0
        for group, rows in enumerate(self.groups, 1):
            count += rows
            if count >= FRAME_ROWS or (count and group == len(self.groups)):
                groups = list(range(first, group))
                pieces.append(partial(_rows, self.path, self.origin, fields, groups, before))
                first, before, count = group, before + count, 0
        return pieces


def _rows(
    path: Path, origin: str, fields: list[str], groups: list[int], before: int
) -> Iterator[RawRows]:
    with _opened(path, origin) as file:
        for table in _slices(file, fields, groups):
            names = table.column_names
            columns = [table.column(names.index(name)) for name in fields]
            yield RawRows(columns, row_numbers(before, len(table)), origin)
            before += len(table)


def _slices(
    file: pyarrow.parquet.ParquetFile, fields: list[str], groups: list[int]
) -> Iterable[pa.Table | pa.RecordBatch]:
    """Few rows are read a few columns at a time, and many rows a few rows at a time."""
    most = min(FRAME_ROWS, _FRAME_CELLS // max(len(fields), 1))
    rows = sum(file.metadata.row_group(at).num_rows for at in groups)
    if rows > _CELLS_OF_A_READER or not fields:
        return file.iter_batches(most, groups, fields, use_threads=False)
    columns, names = list[pa.ChunkedArray](), list[str]()
    for at in range(0, len(fields), _COLUMNS_AT_ONCE):
        some = file.read_row_groups(groups, fields[at : at + _COLUMNS_AT_ONCE], use_threads=False)
        columns, names = columns + some.columns, names + some.column_names
    whole = pa.table(columns, names=names)
    return (whole.slice(at, most) for at in range(0, rows, most))
