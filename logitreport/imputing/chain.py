"""Chained equations: each incomplete column in turn is drawn again, given all the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logitreport.core.blocks import dense
from logitreport.core.draws import drawn_levels, matched_numbers, standardised
from logitreport.design.encoder import CodedTerm, Encoder
from logitreport.design.evaluate import is_missing

ROUNDS = 10
MOST_LEVELS = 50

Columns = dict[str, np.ndarray]


def indicators(cells: np.ndarray) -> np.ndarray:
    """A number as it is, or a row for each of a category's levels but the first."""
    if cells.dtype.kind == "f":
        return cells[None]
    return (cells == np.flatnonzero(np.bincount(cells))[1:, None]).astype(float)


def _finite(values: np.ndarray) -> np.ndarray:
    return np.where(np.isfinite(values), values, 0)


def _group_means(rows: np.ndarray, group: np.ndarray) -> np.ndarray:
    sums = [np.bincount(group, row) for row in rows]
    return np.reshape(sums, (len(rows), group.max() + 1)) / np.bincount(group)


def _means_of_others(rows: np.ndarray, group: np.ndarray) -> np.ndarray:
    """Of the rest of each row's group, drawn toward the overall mean where they are few."""
    centred, sizes = rows - rows.mean(axis=1, keepdims=True), np.bincount(group)
    return ((_group_means(centred, group) * sizes)[:, group] - centred) / sizes[group]


def first_guesses(recorded: Columns, gaps: Columns, random: np.random.Generator) -> Columns:
    cells = {name: values.copy() for name, values in recorded.items()}
    for name, is_gap in gaps.items():
        cells[name][is_gap] = random.choice(cells[name][~is_missing(cells[name])], is_gap.sum())
    return cells


@dataclass(frozen=True)
class Chain:
    encoder: Encoder
    recorded: Columns
    gaps: Columns  # for each incomplete column, the rows to fill
    outcome: np.ndarray  # its indicators
    helping: Sequence[str]
    weight: np.ndarray | None
    groups: Sequence[np.ndarray]  # each row's stratum, and its cluster or set, numbered from 0

    @property
    def _size(self) -> int:
        return self.outcome.shape[1]

    @cached_property
    def _typical(self) -> Columns:
        """The middle one of each incomplete column's values."""
        columns = {name: self.recorded[name] for name in self.gaps}
        values = {name: np.sort(own[~is_missing(own)]) for name, own in columns.items()}
        return {name: own[[len(own) // 2]] for name, own in values.items()}

    @cached_property
    def _is_category(self) -> dict[str, bool]:
        values = {name: self.recorded[name][~is_gap] for name, is_gap in self.gaps.items()}
        return {n: own.dtype.kind != "f" or len(np.unique(own)) <= 2 for n, own in values.items()}

    @cached_property
    def _shared_by(self) -> Columns:
        """For each column that has one value throughout a cluster, each row's cluster."""
        found = {}
        for name, is_gap in self.gaps.items():
            for group in self.groups[-1:]:
                members, values = group[~is_gap], self.recorded[name][~is_gap]
                last = np.zeros(group.max() + 1)
                last[members] = values
                is_evident = len(members) >= 1.5 * len(np.unique(members))
                if is_evident and np.array_equal(last[members], values):
                    found[name] = group
        return found

    @cached_property
    def _design(self) -> np.ndarray:
        rows = [self.outcome, *(_means_of_others(self.outcome, group) for group in self.groups)]
        if self.weight is not None:
            centred = np.log(self.weight) - np.log(self.weight).mean()
            rows += [centred[None], centred * self.outcome]
        return np.vstack(rows)

    def _encoded(self, cells: Columns, terms: Sequence[CodedTerm]) -> np.ndarray:
        if not terms:
            return np.zeros((0, self._size))
        with np.errstate(all="ignore"):
            return _finite(dense(self.encoder.encode(cells, self._size, terms)).T)

    def _partners(self, name: str, cells: Columns, terms: Sequence[CodedTerm]) -> np.ndarray:
        """What the column is multiplied by in its interactions."""
        values = self.recorded[name][~self.gaps[name]]
        held = (cells | {name: np.array([end])} for end in (values.min(), values.max()))
        low, high = (self._encoded(one, terms) for one in held)
        moved = (high - low)[(high != low).any(axis=1)]
        return moved - moved.mean(axis=1, keepdims=True)

    def _others(self, name: str, cells: Columns) -> np.ndarray:
        """The rest of the model. With `after` held still, `I(after - before)` gives `before`."""
        held = cells | {name: self._typical[name]}
        terms = [
            term
            for term in self.encoder.terms
            if term.factors and all(factor.columns != [name] for factor in term.factors)
        ]
        with np.errstate(all="ignore"):
            offset = self.encoder.offset(held)
        rows = [self._encoded(held, terms)]
        if offset is not None:
            rows.append(np.broadcast_to(_finite(offset), self._size))
        return np.vstack(rows)

    def _inputs(self, name: str, cells: Columns) -> np.ndarray:
        rows = [np.ones((1, self._size)), self._design, self._others(name, cells)]
        uses = [(term, {c for f in term.factors for c in f.columns}) for term in self.encoder.terms]
        crossed = [term for term, own in uses if name in own and len(own) > 1]
        if crossed:
            partners = self._partners(name, cells, crossed)
            rows += [partners, *(partners * level for level in self.outcome)]
        rows += [indicators(cells[other]) for other in self.helping if other != name]
        related = self.groups[:-1] if name in self._shared_by else self.groups
        rows += [_means_of_others(indicators(cells[name]), group) for group in related]
        return np.vstack(rows)

    def _draw(
        self, name: str, cells: Columns, starts: Columns, random: np.random.Generator
    ) -> np.ndarray:
        inputs, values, is_gap = self._inputs(name, cells), self.recorded[name], self.gaps[name]
        is_unknown, group = is_missing(values), self._shared_by.get(name)
        if group is not None:  # then each cluster is one row, and gets one value
            inputs, shared = _group_means(inputs, group), np.zeros(group.max() + 1, values.dtype)
            shared[group[~is_unknown]] = values[~is_unknown]
            values, is_unknown = shared, np.bincount(group, ~is_unknown) == 0
        x, values = standardised(inputs), values.copy()
        if is_unknown.any() and self._is_category[name]:
            values[is_unknown], starts[name] = drawn_levels(
                x, values, is_unknown, random, starts.get(name)
            )
        elif is_unknown.any():
            values[is_unknown] = matched_numbers(x, values, is_unknown, random)
        return (values if group is None else values[group])[is_gap]

    def __call__(self, copy: int) -> Columns:
        random = np.random.default_rng([3, copy])
        cells, starts = first_guesses(self.recorded, self.gaps, random), Columns()
        # One column alone depends on no other guesses, so once is enough.
        for _ in range(ROUNDS if len(self.gaps) > 1 or self.groups else 1):
            for name, is_gap in self.gaps.items():
                cells[name][is_gap] = self._draw(name, cells, starts, random)
        return cells
