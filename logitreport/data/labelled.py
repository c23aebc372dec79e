"""SPSS, Stata and SAS files, with their labels. Declared missing codes arrive as missing."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from math import nan
from pathlib import Path
from typing import Any

from pandas.api.extensions import ExtensionArray

from logitreport.data.declared import clock_of, spss_weight
from logitreport.data.frames import as_column
from logitreport.data.locate import catalogues
from logitreport.data.reader import (
    Labelled,
    RawColumn,
    RawRows,
    Reader,
    RowsPiece,
    as_arrow,
    column_name,
    damaged,
    row_numbers,
)
from logitreport.errors import missing_extra
from logitreport.spec import DataSpec
from logitreport.table import FRAME_ROWS

_FUNCTIONS = {".zsav": "sav", ".xpt": "xport"}
# Each read of a compressed file starts again from its first row, so few and large ones are best.
_CELLS_IN_A_READ = 16_000_000


class StatisticsFile(Reader):
    def __init__(self, path: Path, origin: str, options: DataSpec) -> None:
        self.path, self.origin = path, origin
        suffix = path.suffix.lower()
        kind = _FUNCTIONS.get(suffix, suffix[1:])
        self.function = f"read_{kind}"
        self.options = {"encoding": options.encoding} if options.encoding else {}
        _, facts = self._read(self.function, path, metadataonly=True)
        self.fields: list[str] = facts.column_names
        self.names, self.rows = list(map(column_name, self.fields)), facts.number_rows
        labels = zip(self.names, facts.column_labels, strict=True)
        self.labels = {name: column_name(label) for name, label in labels if label}
        self.words = facts.variable_value_labels
        self.stored_as = facts.readstat_variable_types
        numeric = [name for name in self.fields if self.stored_as[name] != "string"]
        self.clocks = {
            name: clock_of(kind, facts.original_variable_types[name]) for name in numeric
        }
        if kind == "sav" and (place := spss_weight(path)) is not None:
            self.weight = column_name(numeric[place])
        for catalogue in catalogues([path]):
            formats = self._read("read_sas7bcat", catalogue)[1].value_labels
            self.words = {name: formats.get(used) for name, used in facts.variable_to_label.items()}
        self.codes = {column_name(name): words for name, words in self.words.items() if words}

    def _read(self, function: str, path: Path, **options: object) -> Any:
        try:
            import pyreadstat
        except ImportError:
            raise missing_extra(f"Reading {self.origin}", "stats") from None
        try:
            return getattr(pyreadstat, function)(path, **self.options, **options)
        except Exception as error:  # Its C parser fails on a damaged file in many ways.
            kind = "an SPSS, Stata or SAS file (an old one may need `encoding`)"
            raise damaged(self.origin, kind, error) from None

    def pieces(self, places: Sequence[int]) -> list[RowsPiece]:
        return [partial(self._rows, [self.fields[place] for place in places])]

    def _rows(self, fields: list[str]) -> Iterator[RawRows]:
        read = fields or self.fields[:1]
        size = FRAME_ROWS * max(_CELLS_IN_A_READ // (FRAME_ROWS * len(read)), 1)
        for before in count(0, size):
            limits = {"row_offset": before, "row_limit": size}
            frame, _ = self._read(
                self.function, self.path, usecols=read, disable_datetime_conversion=True, **limits
            )
            for start in range(0, len(frame), FRAME_ROWS):
                rows = frame[start : start + FRAME_ROWS]
                columns = [self._column(name, rows[name].array) for name in fields]
                yield RawRows(columns, row_numbers(before + start, len(rows)), self.origin)
            if len(frame) < size:
                return

    def _column(self, name: str, values: ExtensionArray) -> RawColumn:
        if clock := self.clocks.get(name):
            return clock.moments(values.to_numpy(dtype=float, na_value=nan))
        if self.stored_as[name] == "float" and values.dtype.kind == "f":  # Stata's default
            values = values.astype("float32")
        column, words = as_column(values, None), self.words.get(name)
        return Labelled(as_arrow(column), words) if words else column
