"""Types for the columns that `predict` copies, in the formats that have types."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from logitreport.data.locate import format_of
from logitreport.data.spelling import MARKS

# Only what loses nothing by it: 010 and a number of 20 digits are codes, and stay text.
_SPELLINGS = {
    pa.int64(): r"^-?(0|[1-9][0-9]{0,17})$",
    pa.float64(): r"^-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?$",
    pa.date32(): r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$",
    pa.timestamp("s"): r"^[0-9]{4}-[0-9]{2}-[0-9]{2}([ T][0-9]{2}:[0-9]{2}(:[0-9]{2})?)?$",
}
_GAPS = pa.array(["", *MARKS])


def typed(texts: pa.Array, kind: pa.DataType) -> pa.Array:
    gaps = pa.array([""]) if kind == pa.string() else _GAPS
    return pc.if_else(pc.is_in(texts, gaps), None, texts).cast(kind)


def _fits(texts: pa.Array, kind: pa.DataType, is_declared: bool) -> bool:
    try:
        filled = texts.filter(typed(texts, kind).is_valid())
    except pa.ArrowException:
        return False
    if is_declared:
        return True
    return pc.all(pc.match_substring_regex(filled, _SPELLINGS[kind]), min_count=0).as_py()


def _declared(files: Sequence[Path]) -> dict[str, pa.DataType]:
    if not files or format_of(files[0]) != "parquet":
        return {}
    from pyarrow.parquet import read_schema

    return {field.name: field.type for field in read_schema(files[0])}


def column_types(
    names: Sequence[str], parts: Iterable[pa.Table], files: Sequence[Path]
) -> list[pa.DataType]:
    """A Parquet file's own types; otherwise the first that suits every cell. `parts` are text."""
    declared = _declared(files)
    choices = [[declared[name]] if name in declared else list(_SPELLINGS) for name in names]
    has_values = [name in declared for name in names]
    for part in parts:
        for place, (name, texts) in enumerate(zip(names, part.columns, strict=True)):
            choices[place] = [one for one in choices[place] if _fits(texts, one, name in declared)]
            has_values[place] |= not pc.all(pc.is_in(texts, _GAPS), min_count=0).as_py()
    # Where no cell is a number or a date, NA may well be a country.
    chosen = zip(choices, has_values, strict=True)
    return [kinds[0] if kinds and has_value else pa.string() for kinds, has_value in chosen]
