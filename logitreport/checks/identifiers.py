"""Columns outside the model that may say whose each row is, seen in the first rows only."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from logitreport.data.column_names import OWN_ID, PERSON, PLACE, is_named
from logitreport.data.reader import RawRows, as_text
from logitreport.data.source import Source
from logitreport.design.cases import row_keys
from logitreport.design.plan import Plan
from logitreport.table import FRAME_ROWS, Frame

FEWEST_GROUPS = 10
_MOST_COLUMNS = 4
# In so small a table every column is looked at, whatever its name.
_SMALL_CELLS = 200_000
_NAME = (
    rf"{OWN_ID}|(.* )?(uid|psu|cluster|(p|hh|fam)id)"
    rf"|({PERSON}|{PLACE}|customer|user|animal|litter|district|store)"
    r"( (no|nr|num|number|code|name))?"
)
_BLANKS = ["", "NA", "N/A", "NULL", "."]


@dataclass(frozen=True)
class Identifier:
    name: str
    keys: np.ndarray  # of the rows that were looked at, ascending
    codes: np.ndarray  # −1 for a blank
    is_whole: bool  # no row went unseen

    def of(self, frame: Frame) -> np.ndarray:
        """Each row's code; −1 if it is blank, or was not looked at."""
        keys = row_keys(frame)
        places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[places] == keys, self.codes[places], -1)


def _is_panel(sizes: np.ndarray) -> bool:
    """Many values, most of which occur equally often, as those of no measurement do."""
    alike = np.bincount(sizes, minlength=3)[2:].max()
    return len(sizes) >= 2 * FEWEST_GROUPS and bool(alike >= 0.7 * len(sizes))


def _repeating(names: list[str], parts: list[RawRows], rows: int) -> Iterator[Identifier]:
    keys = np.concatenate([row_keys(Frame({}, part.lines, part.origin)) for part in parts])
    order = np.argsort(keys[:FRAME_ROWS])
    for place, name in enumerate(names):
        cells = [np.asarray(as_text(part.columns[place])) for part in parts]
        codes, values = pd.factorize(np.concatenate(cells)[:FRAME_ROWS])
        codes[np.isin(codes, np.flatnonzero(pd.Index(values).isin(_BLANKS)))] = -1
        sizes = np.unique(codes[codes >= 0], return_counts=True)[1]
        if (sizes > 1).sum() >= FEWEST_GROUPS and (is_named(name, _NAME) or _is_panel(sizes)):
            yield Identifier(name, keys[order], codes[order], len(order) >= rows)


def find_identifiers(source: Source, plan: Plan, rows: int) -> list[Identifier]:
    """Those that repeat, unless the spec allows for groups. The source has so many rows."""
    if plan.cluster_columns or plan.formula.grouping:
        return []
    used = {*plan.model_columns, *plan.roles.values()}
    unused = [name for name in dict.fromkeys(source.names) if name and name not in used]
    names = [name for name in unused if is_named(name, _NAME)][:_MOST_COLUMNS]
    if rows * len(source.names) <= _SMALL_CELLS:
        names = list(dict.fromkeys([*names, *unused]))
    if not names or rows < 2 * FEWEST_GROUPS:
        return []
    try:
        return list(_repeating(names, source.first_rows(names), rows))[:_MOST_COLUMNS]
    except Exception:  # no fault in a column that the model does not use may stop the build
        return []
