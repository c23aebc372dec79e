"""Which rows lack a value that the model needs.

As in R, a gap in a column costs a row only if it leaves a term unknown: `TRUE | NA` is true.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce

import numpy as np

from logitreport.design.evaluate import Cells, Evaluator, has_gap, is_missing
from logitreport.design.syntax import Node
from logitreport.design.values import is_gap
from logitreport.results.reading import ReadingNote
from logitreport.sums.parts import Parts
from logitreport.table import Frame, Table


def _deciding(node: Node) -> Iterator[Node]:
    """The columns, and the outermost expressions that can have a value despite a gap."""
    is_lenient = node.is_call("is.na", "ifelse") or node.kind in ("|", "&")
    if node.kind == "column" or is_lenient or node.makes_gaps or node.is_call("pmin", "pmax"):
        yield node
    else:
        for part in node.parts:
            yield from _deciding(part)


@dataclass(frozen=True)
class Needs:
    columns: list[str]  # all that the model uses
    whole: frozenset[str]  # a gap in one of these always costs the row
    expressions: list[Node]  # a gap in the others does if one of these is unknown

    @classmethod
    def of(cls, columns: list[str], expressions: Iterable[Node]) -> "Needs":
        parts = dict.fromkeys(part for node in expressions for part in _deciding(node))
        lenient = [part for part in parts if part.kind != "column" and part.columns]
        spared = {name for part in lenient for name in part.columns}
        spared -= {part.value for part in parts if part.kind == "column"}
        return cls(columns, frozenset(columns) - spared, lenient)

    @property
    def spared(self) -> list[str]:
        """The columns in which a row that is used may have a gap."""
        return [name for name in self.columns if name not in self.whole]

    def known(self, evaluator: Evaluator, cells: Cells) -> np.ndarray:
        """Whether each row's terms have values, once some of its cells have been set."""
        own = (node for node in self.expressions if set(node.columns) <= cells.keys())
        unknown = (is_gap(evaluator.value(node, cells)) for node in own)
        return ~reduce(np.logical_or, unknown, np.zeros(1, dtype=bool))

    def gaps(self, evaluator: Evaluator, frame: Frame) -> dict[str, np.ndarray]:
        """For each column, the rows that it makes incomplete."""
        gaps = {name: is_missing(frame.cells[name]) for name in self.columns}
        gaps |= {name: np.zeros(len(frame), bool) for name in gaps if name not in self.whole}
        for node in self.expressions:
            unknown = has_gap(frame, node.columns)
            if evaluator.has_learned(node):
                asked = np.flatnonzero(unknown | node.makes_gaps)
                unknown[asked] = is_gap(evaluator.on(node, frame.take(asked)))
            for name, rows in blamed(node, unknown, frame).items():
                gaps[name] = gaps[name] | rows
        return gaps


def blamed(node: Node, unknown: np.ndarray, frame: Frame) -> dict[str, np.ndarray]:
    """The rows where it is unknown, by the columns with a gap there, or else by its first."""
    gaps = {name: unknown & is_missing(frame.cells[name]) for name in node.columns}
    for name in node.columns[:1]:
        gaps[name] |= unknown & ~np.any(list(gaps.values()), axis=0)
    return gaps


def _gap_counts(names: Sequence[str], frame: Frame) -> dict[str, int]:
    return {name: int(is_missing(frame.cells[name]).sum()) for name in names}


def part_of(table: Table, frames: Parts[Frame]) -> Table:
    """The table with only these rows, and with notes that count only their missing cells."""
    names = [note["column"] for note in table.reading if note["code"] == "missing-marks"]
    count = partial(_gap_counts, names)
    in_all, own = (rows.total(count) or {} if names else {} for rows in (table.frames, frames))
    notes: list[ReadingNote] = []
    for note in table.reading:
        if note["code"] != "missing-marks":
            notes.append(note)
        elif gaps := own.get(note["column"]):
            are_all_marked = note["cells"] == in_all[note["column"]]
            notes.append({**note, "cells": gaps if are_all_marked else None})
    return replace(table, frames=frames, reading=notes)
