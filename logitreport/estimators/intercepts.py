"""What Estimates hold of a random intercept: its spread, and the groups that the fit has seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logitreport.names import number_text, plain_number
from logitreport.results.grouping import SavedIntercept
from logitreport.table import Column, Frame

# Past this, each group's own doubt is so much the larger that the estimates' adds nothing to it.
_MOST_GRADIENT_CELLS = 100_000


def _short(values: np.ndarray) -> list[float]:
    return [float(f"{value:.7g}") for value in values.tolist()]


def _as_typed(column: Column, cell: float) -> str:
    if column.kind != "category":
        return number_text(cell)
    return column.levels[int(cell)] if cell >= 0 else ""


@dataclass(frozen=True)
class RandomIntercept:
    sd: float
    root: np.ndarray  # the row of the covariance root that belongs to `sd`
    columns: Sequence[str]
    values: Sequence[list[str]]  # for each column, each group's value
    spellings: Sequence[dict[str, str]]  # for each column, what else the data called its values
    intercepts: np.ndarray
    variances: np.ndarray
    gradients: np.ndarray  # by group, then by coefficient and `sd`; it may have no rows

    @cached_property
    def _places(self) -> dict[tuple[str, ...], int]:
        return {group: place for place, group in enumerate(zip(*self.values, strict=True))}

    @cached_property
    def _values_by_spelling(self) -> list[dict[str, str]]:
        found = []
        for values, others in zip(self.values, self.spellings, strict=True):
            numbers = ((plain_number(value), value) for value in values)
            alike = {number_text(number): value for number, value in numbers if number is not None}
            found.append(alike | others | {value: value for value in values})
        return found

    def place(self, group: Sequence[str]) -> int:
        """−1 for a group that the fit has not seen. 7 and 7.0 are one, unless it saw both."""
        own = []
        for typed, known in zip(group, self._values_by_spelling, strict=True):
            number = None if typed in known else plain_number(typed)
            own.append(known.get(typed if number is None else number_text(number), ""))
        return self._places.get(tuple(own), -1)

    def places(self, columns: Sequence[Column], frame: Frame) -> np.ndarray:
        """Of each row's group, which these columns name."""
        cells = np.column_stack([frame.cells[column.name] for column in columns])
        groups, which = np.unique(cells, axis=0, return_inverse=True)
        typed = ([*map(_as_typed, columns, group)] for group in groups.tolist())
        return np.array([self.place(group) for group in typed], dtype=int)[which]

    def saved(self) -> SavedIntercept:
        is_small = self.gradients.size <= _MOST_GRADIENT_CELLS
        return {
            "sd": self.sd,
            "root": self.root.tolist(),
            "columns": list(self.columns),
            "values": list(self.values),
            "spellings": list(self.spellings),
            "intercepts": _short(self.intercepts),
            "variances": _short(self.variances),
            "gradients": [_short(row) for row in self.gradients] if is_small else [],
        }

    @classmethod
    def restored(cls, saved: SavedIntercept) -> "RandomIntercept":
        return cls(
            saved["sd"],
            np.array(saved["root"]),
            saved["columns"],
            saved["values"],
            saved["spellings"],
            np.array(saved["intercepts"]),
            np.array(saved["variances"]),
            np.array(saved["gradients"]),
        )
