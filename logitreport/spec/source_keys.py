"""The keys that say how to read the data, and each of their columns."""

import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from logitreport.spec.fields import Section, Several, Typed, choice, key

_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}

ColumnType = Literal["category", "number", "date"]
Decimal = Literal[".", ","]


def _not_run_together(value: object) -> object:
    """Taken for one mark, `-98, -99` would let both codes pass for numbers."""
    if isinstance(value, str) and re.search(r"[,;]|\d\s+-?\d", value):
        raise ValueError(f'"{value}" needs brackets, and commas between marks: [-98, -99].')
    return value


def _line_or_none(value: object) -> object:
    typed = str(value).strip().lower()
    if typed != "none" and not re.fullmatch(r"0*[1-9][0-9]*", typed):
        raise ValueError("give the number of the line that holds the names, from 1, or `none`.")
    return typed if typed == "none" else int(typed)


Line = Annotated[int, Field(ge=1)]
Marks = Annotated[Several[Typed], BeforeValidator(_not_run_together)]


class DataSpec(Section):
    path: Typed | None = key("A file, or a folder or glob of like files, relative to the spec.")
    sheet: Typed | None = key("The sheet of a workbook. Needed if several sheets hold tables.")
    encoding: Typed | None = key("A text file's encoding, such as `cp1252`. Default: UTF-8.")
    separator: Typed | None = key(
        "The character between cells, or `tab`, or `space` for any run of spaces and tabs. "
        "Default: the one that the file uses."
    )
    header: Annotated[Line | Literal["none"], BeforeValidator(_line_or_none)] | None = key(
        "The line that holds the names, as an editor or Excel counts, or `none` to name the "
        "columns `V1`, `V2`, … Default: the first line below any titles."
    )
    first_row: Line | None = key("The first line of data. Default: the one below the header.")
    last_row: Line | None = key("The last line of data. Default: the last above any notes.")
    decimal: Annotated[Decimal, choice(Decimal, point=".", comma=",")] | None = key(
        'The decimal mark, `"."` or `","`. Default: the one that the file shows.'
    )
    missing: Marks | None = key(
        "More values that mean a missing cell in any column, such as `[NA, -99]`. "
        "`[]` says that `NA` and its like are levels when they stand among words."
    )
    unweighted: bool | None = key("`true` sets aside the `WEIGHT BY` of an SPSS file.")
    database: Typed | None = key("A database URL, such as `sqlite:///trial.db`.")
    database_env: Typed | None = key("The environment variable that holds the database URL.")
    query: Typed | None = key("One SELECT statement. It cannot change the database.")

    @property
    def separator_sign(self) -> str | None:
        return self.separator and _SEPARATOR_NAMES.get(self.separator.lower(), self.separator)


def _path_alone(value: object) -> object:
    return {"path": value} if isinstance(value, str | Path) else value


DataKey = Annotated[DataSpec, BeforeValidator(_path_alone, json_schema_input_type=DataSpec | str)]


class VariableSpec(Section):
    label: Typed | None = key("Words for the column. Default: the file's own label, or its name.")
    unit: Typed | None = key("The unit of a number, such as `years`.")
    labels: dict[Typed, Typed] = key("Words for each level. Levels with one label are merged.", {})
    groups: dict[Typed, Typed] = key(
        "For each level, words for those who have it: `{Yes: mothers who smoked}`.", {}
    )
    type: Annotated[ColumnType, choice(ColumnType)] | None = key(
        "`category`, `number` or `date`. Default: what most filled cells are; `levels`, "
        "`reference` or `labels` make it a category."
    )
    format: Typed | None = key("How dates are written, such as `%d/%m/%Y`. Dates count in days.")
    missing: Marks | None = key("Values that mean a missing cell in this column alone: `[9]`.")
    levels: Several[Typed] | None = key(
        "A category's levels in order. Default: sorted, ignoring case, numbers as numbers."
    )
    reference: Typed | None = key("The level that others are compared with. Default: the first.")
    trend: bool | None = key("`true` also gives the odds ratio for one level up, and its test.")
    step: Annotated[float, Field(gt=0)] | None = key(
        "The difference that an odds ratio is for. Default: the power of ten at or below the "
        "interquartile range. Under a logarithm it is a factor, by default 2."
    )
    compare: tuple[Typed, Typed] | None = key(
        "`[from, to]`: the two values compared on a curve. Default: the quartiles."
    )
    at: Several[Typed] | None = key(
        "The values at which variables that interact with this one are reported. "
        "Default: each level; 0 and 1; or as for `compare`."
    )
