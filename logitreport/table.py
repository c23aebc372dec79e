"""Typed rows, as they pass from the readers to the design."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np

from logitreport.results.reading import ReadingNote
from logitreport.sums.parts import Parts

Kind = Literal["number", "category", "date"]
LineWord = Literal["line", "row"]

FRAME_ROWS = 65_536
MISSING_CODE = -1


@dataclass(frozen=True)
class Column:
    """What is known of a column once all of its rows have been seen."""

    name: str
    kind: Kind
    levels: tuple[str, ...] = ()  # in order; may hold declared levels that have no rows
    labels: dict[str, str] = field(default_factory=dict)  # level -> words for it
    merged: dict[str, str] = field(default_factory=dict)  # spelling in the data -> its level
    label: str | None = None  # the file's own words for the column
    ordered: bool = False  # the order was declared, or the levels are numbers
    date_format: str | None = None  # as the spec gave it, so that new rows are read alike
    missing: tuple[str, ...] = ()  # the spec's marks for a missing cell, for the same reason
    undeclared: int = 0  # the last levels, which are not among `levels` and must be filtered out

    @property
    def declared(self) -> tuple[str, ...]:
        return self.levels[: len(self.levels) - self.undeclared]


@dataclass(frozen=True)
class Frame:
    """Up to FRAME_ROWS rows of one file.

    Numbers are float64 and dates are float64 days since 1970-01-01, with NaN for a missing
    cell. Categories are signed integer positions in `Column.levels`, or MISSING_CODE.
    """

    cells: dict[str, np.ndarray]
    lines: np.ndarray  # as an editor counts them, or row numbers from 1
    origin: str  # the file's name, never an absolute path
    line_word: LineWord = "line"

    def __len__(self) -> int:
        return len(self.lines)

    def take(self, rows: np.ndarray | slice) -> "Frame":
        cells = {name: values[rows] for name, values in self.cells.items()}
        return replace(self, cells=cells, lines=self.lines[rows])

    def where(self, is_kept: np.ndarray) -> "Frame":
        return self.take(np.flatnonzero(is_kept))  # with many columns, faster than the mask itself

    @staticmethod
    def joined(frames: Sequence["Frame"]) -> "Frame":
        """The rows of them all, under the first one's origin."""
        first = frames[0]
        cells = {name: np.concatenate([one.cells[name] for one in frames]) for name in first.cells}
        return replace(first, cells=cells, lines=np.concatenate([one.lines for one in frames]))

    def place(self, row: int) -> str:
        return f"{self.origin}, {self.line_word} {self.lines[row]}"


def non_empty(frames: Parts[Frame]) -> Parts[Frame]:
    return frames.flat_map(lambda frame: [frame] if len(frame) else [])


def first_row(frames: Parts[Frame], test: Callable[[Frame], np.ndarray]) -> Frame | None:
    """The first row that passes the test, as a frame of its own."""
    firsts = frames.total(lambda frame: [frame.take(np.flatnonzero(test(frame))[:1])])
    return next(filter(len, firsts or ()), None)


class TotalRow(NamedTuple):
    origin: str
    line: int
    label: str


@dataclass(frozen=True)
class Table:
    name: str  # the source in words that are safe to print
    columns: dict[str, Column]
    frames: Parts[Frame]
    rows: int
    reading: list[ReadingNote]
    # What the source shows that could mislead, depending on the model and the filter:
    weight: str | None = None  # the column that the file says to weight by
    totals: dict[str, list[TotalRow]] = field(default_factory=dict)  # by the column that says so
    off_scale: dict[str, list[str]] = field(default_factory=dict)  # levels such as "Don't know"
