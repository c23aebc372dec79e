"""An Excel file whose bytes depend on its content alone."""

from __future__ import annotations

import datetime
from importlib.util import find_spec
from typing import TYPE_CHECKING, BinaryIO

from logitreport.errors import missing_extra

if TYPE_CHECKING:
    from xlsxwriter import Workbook


def require_extra() -> None:
    if not find_spec("xlsxwriter"):
        raise missing_extra("Writing an Excel file", "excel")


def new_workbook(file: BinaryIO, is_large: bool = False, **properties: str) -> Workbook:
    """A large one must be written row by row."""
    require_extra()
    from xlsxwriter import Workbook

    book = Workbook(file, {"constant_memory" if is_large else "in_memory": True})
    book.set_properties({**properties, "created": datetime.datetime(1980, 1, 1)})
    return book
