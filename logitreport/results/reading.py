"""Notes on how the data were read, where that was not plain."""

from typing import Literal

from typing_extensions import TypedDict

RowsCode = Literal["title-rows", "heading-rows", "footer-rows", "later-rows", "short-rows"]
WritingCode = Literal["decimal-comma", "thousands-marks", "day-first", "month-first", "hours"]


class RowsNote(TypedDict):
    code: RowsCode
    rows: int


class WritingNote(TypedDict):
    code: WritingCode
    columns: list[str]


class MarksNote(TypedDict):
    code: Literal["missing-marks"]
    column: str
    marks: list[str]
    cells: int | None  # None if those of one group cannot be told from its empty cells


class LevelsNote(TypedDict):
    code: Literal["merged-levels"]
    column: str
    level: str
    levels: list[str]


class CellsNote(TypedDict):
    code: Literal["merged-cells"]
    cells: int


class SheetNote(TypedDict):
    code: Literal["sheet"]
    name: str


class FilesNote(TypedDict):
    code: Literal["files"]
    files: int


ReadingNote = RowsNote | WritingNote | MarksNote | LevelsNote | CellsNote | SheetNote | FilesNote
