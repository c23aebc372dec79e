"""Every column of a data file, thinned if it is long, or why it cannot be read."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np

from logitreport.data.column_names import is_named
from logitreport.data.source import Source, open_data
from logitreport.names import number_text
from logitreport.spec import DataSpec
from logitreport.spec.loading import reading_options
from logitreport.spec.rules import MOST_OUTCOMES
from logitreport.sums.memory import MemoryEngine
from logitreport.sums.stream import stream_engine
from logitreport.table import Column, Frame

_MOST_ROWS = 200_000


@dataclass(eq=False)
class Sampled:
    """A column's cells as numbers or codes, with NaN where one is missing."""

    column: Column
    cells: np.ndarray

    def __post_init__(self) -> None:
        self.name = self.column.name
        self.filled = ~np.isnan(self.cells)
        self.values, self.counts = np.unique(self.cells[self.filled], return_counts=True)
        self.distinct, self.rows = len(self.values), int(self.filled.sum())
        self.is_category = self.column.kind == "category"
        self.is_number = self.column.kind == "number"
        self.is_whole = self.is_number and not (self.values % 1).any()

    def levels(self) -> list[str]:
        names = self.column.levels
        return [names[int(code)] if names else number_text(code) for code in self.values]

    def is_named(self, pattern: str) -> bool:
        return is_named(self.name, pattern)

    def pairs_with(self, other: "Sampled") -> int:
        """How many different pairs of values the two columns have."""
        both = self.filled & other.filled
        own, others = (np.searchsorted(one.values, one.cells[both]) for one in (self, other))
        return len(np.unique(own * other.distinct + others))


@dataclass
class SampledFile:
    source: Source
    reading: Mapping[str, object]  # keys of the spec's `data`
    options: DataSpec  # the same, checked
    columns: dict[str, Sampled] = field(default_factory=dict)  # those that have no part yet
    left_out: dict[str, str] = field(default_factory=dict)  # name -> why

    def leave_out(self, column: Sampled, why: str) -> None:
        del self.columns[column.name]
        self.left_out[column.name] = why


def _thinned(step: int, frame: Frame) -> list[Frame]:
    """Runs of rows, which keep neighbours together, and each value of a possible response."""
    run = min(100, _MOST_ROWS // 30)
    rows = [np.flatnonzero(np.arange(len(frame)) // run % step == 0)]
    for cells in frame.cells.values() if step > 1 else ():
        if len(np.unique(cells[: 10 * MOST_OUTCOMES])) <= MOST_OUTCOMES:
            rows.append(np.unique(cells, return_index=True)[1][: MOST_OUTCOMES + 2])
    return [frame.take(np.unique(np.concatenate(rows)))]


def sample_file(path: Path, reading: Mapping[str, object]) -> SampledFile:
    options = reading_options(reading)
    file = SampledFile(source := open_data(path, options), reading, options)
    for name in filter(None, source.names):
        if source.names.count(name) > 1:
            file.left_out[name] = "two columns have this name."
        elif "${" in name or not name.isprintable():
            file.left_out[name] = "a formula cannot spell this name."
    usable = [name for name in source.names if name and name not in file.left_out]
    step = max((source.size or 0) // (8 * _MOST_ROWS), 1)
    with nullcontext(MemoryEngine()) if step == 1 else stream_engine() as engine:
        found = source.survey(dict.fromkeys(usable), {}, engine)
        for name in usable:
            if found.problems[name]:
                file.left_out[name] = str(found.leave_out(name)[-1])
        table = found.table([])
        frames = table.frames.total(partial(_thinned, step))
    for name, column in table.columns.items():
        cells = np.concatenate([frame.cells[name] for frame in frames])
        is_coded = column.kind == "category"
        file.columns[name] = Sampled(
            column, np.where(cells < 0, np.nan, cells) if is_coded else cells
        )
    return file
