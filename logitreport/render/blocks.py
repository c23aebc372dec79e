"""What a section hands to its template: finished text, tables and figures."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from markupsafe import Markup


class TableRow(NamedTuple):
    label: str
    cells: Sequence[str] = ()
    kind: Literal["", "group", "level", "total"] = ""


@dataclass(frozen=True)
class ReportTable:
    id: str
    caption: str
    head: list[str]
    rows: list[TableRow]
    note: str = ""
    numeric: bool = True
    main: int = 0  # the place in `head` of the column that a phone shows first


@dataclass(frozen=True)
class Figure:
    picture: Markup
    caption: str


@dataclass(frozen=True)
class Part:
    """A heading and what stands under it."""

    title: str
    paragraphs: list[str]
    figures: list[Figure] = field(default_factory=list)
    tables: list[ReportTable] = field(default_factory=list)
    status: str = ""


def paragraph(*sentences: object) -> str:
    """Those of the sentences that there are: anything false is left out."""
    return " ".join(str(sentence) for sentence in sentences if sentence)
