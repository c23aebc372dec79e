"""Sums over a block of rows with some predictors set, from which averages are made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from scipy import sparse

from logitreport.core.blocks import BATCHED_FROM, dense, row_sums
from logitreport.core.compact import COMPACT_FROM, Compact, Matrix
from logitreport.core.shifted import MODERATE, ShiftedSums, shifted_sums
from logitreport.design.encoder import CodedTerm
from logitreport.design.evaluate import Cells
from logitreport.design.predictors import Setting
from logitreport.estimators.estimates import Estimates
from logitreport.estimators.rows import Rows
from logitreport.questions.agenda import Agenda
from logitreport.questions.overlap import Picker

_SHIFTS_AT_ONCE = 16


@dataclass(frozen=True)
class SettingChange:
    """Only the terms that use a set predictor change, so only those are encoded again."""

    terms: list[CodedTerm]
    settings: list[Cells]  # needed only if `fixed` is None
    fixed: Matrix | None  # the terms' columns for each setting, if they are alike in all rows
    among: Picker | None
    known: Callable[[Cells], np.ndarray] | None = None  # if a setting can make a row's gap matter

    @classmethod
    def to(
        cls, agenda: Agenda, settings: Sequence[Setting], among: Picker | None
    ) -> "SettingChange":
        encoder, named = agenda.sample.encoder, set(settings[0])
        predictors = [agenda.sample.predictors[name] for name in named]
        terms = [encoder.terms[place] for place in sorted({t for p in predictors for t in p.terms})]
        in_offsets = {name for node in encoder.offsets for name in node.columns}
        if any(set(p.partners) - named or in_offsets & {*p.columns} for p in predictors):
            needs = agenda.sample.rules.needs
            known = partial(needs.known, encoder.evaluator) if needs.spared else None
            cells = [agenda.cells_for([setting]) for setting in settings]
            return cls(terms, cells, None, among, known)
        fixed = encoder.encode(agenda.cells_for(settings), len(settings), terms)
        return cls(
            terms, [], dense(fixed) if len(settings) < COMPACT_FROM else Compact.of(fixed), among
        )

    @cached_property
    def columns(self) -> list[int]:
        return [column for term in self.terms for column in term.columns]

    def placed(self, width: int) -> Matrix:
        """`fixed`, among all the design's columns."""
        assert self.fixed is not None
        if isinstance(self.fixed, Compact):
            return self.fixed @ Compact.of(sparse.eye_array(width, format="csr")[self.columns])
        rows = np.zeros((len(self.fixed), width))
        rows[:, self.columns] = self.fixed
        return rows

    def kept(self, rows: Rows) -> Rows:
        for setting in self.settings:
            if self.known:
                is_known = self.known({**rows.cases.frame.cells, **setting})
                rows = rows.take(np.flatnonzero(np.broadcast_to(is_known, len(rows.y))))
        return rows.take(np.flatnonzero(self.among(rows.cases))) if self.among else rows


@dataclass(frozen=True)
class Averager:
    estimates: Estimates
    change: SettingChange
    # What `fixed` adds to the log odds. Each gradient then ends with the slope by that.
    shifts: np.ndarray | None

    @cached_property
    def coefficients(self) -> tuple[np.ndarray, np.ndarray]:
        """Those of the changed columns; and all, with those at 0."""
        others = self.estimates.for_chances[self.estimates.layout.slots]
        own, others[:, self.change.columns] = others[:, self.change.columns], 0
        return own, others

    @property
    def is_batched(self) -> bool:
        encoder, is_one = self.estimates.encoder, self.estimates.layout.equations == 1
        is_wide = encoder.width >= BATCHED_FROM and not encoder.is_sparse
        is_few = self.shifts is not None and self.shifts.shape[1] <= _SHIFTS_AT_ONCE
        return is_one and is_wide and is_few and self.change.among is None

    @staticmethod
    def at_once(
        averagers: list["Averager"], rows: Rows
    ) -> list[tuple[float, np.ndarray, np.ndarray]]:
        """For those that are batched, with two products for them all."""
        rests = np.dot([one.coefficients[1][0] for one in averagers], rows.design.T)
        rests += 0 if rows.offset is None else rows.offset
        each = [
            one._at(rest + np.asarray(one.shifts)[..., None], rows.weight)
            for one, rest in zip(averagers, rests, strict=True)
        ]
        slopes = np.concatenate([own[0] for _, own in each])
        sums = np.column_stack([np.dot(slopes, rows.design), slopes.sum(axis=1)])[:, None]
        ends, weight = np.cumsum([len(own[0]) for _, own in each]), rows.weight.sum()
        return [
            (weight, one[0].T, own)
            for one, own in zip(each, np.split(sums, ends[:-1]), strict=True)
        ]

    def __call__(self, rows: Rows) -> tuple[float, np.ndarray, np.ndarray] | None:
        rows, encoder = self.change.kept(rows), self.estimates.encoder
        if not len(rows.y):
            return None
        columns, (own, others) = self.change.columns, self.coefficients
        rest = others @ rows.design.T
        means, gradients = [], []
        if self.shifts is None:
            for setting in self.change.settings:
                cells = {**rows.cases.frame.cells, **setting}
                changed = encoder.encode(cells, len(rows.y), self.change.terms)
                offset = encoder.offset(cells)
                eta = rest + own @ changed.T + (0 if offset is None else offset)
                mean, slopes = self._at(eta, rows.weight)
                gradient = row_sums(slopes, rows.design)
                gradient[:, columns] = row_sums(slopes, changed)
                means.append(mean[None])
                gradients.append(gradient[None])
        else:
            rest = rest if rows.offset is None else rest + rows.offset
            for start in range(0, self.shifts.shape[1], _SHIFTS_AT_ONCE):
                mean, sums = self._shifted(
                    rest, self.shifts[:, start : start + _SHIFTS_AT_ONCE], rows
                )
                means.append(mean)
                gradients.append(sums)
        return rows.weight.sum(), np.concatenate(means), np.concatenate(gradients)

    def _at(self, eta: np.ndarray, weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The total of each mean, and each row's weighted slopes."""
        means, slopes, by_sd = self.estimates.moments(eta)
        if by_sd is not None:  # summed beside the means, as if by more equations
            means = np.concatenate([means, by_sd])
        return means @ weight, np.array(list(slopes.values())) * weight

    def _shifted(self, rest: np.ndarray, shifts: np.ndarray, rows: Rows) -> ShiftedSums:
        rest, shifts = rest + shifts[:, :1], shifts - shifts[:, :1]
        is_moderate = max(rest.max(), -rest.min(), np.abs(shifts).max()) < MODERATE
        if is_moderate and not self.estimates.intercept:
            return shifted_sums(self.estimates.family, rest, shifts, rows.weight, rows.design)
        means, sums = [], []
        for mean, slopes in (self._at(rest + shift[:, None], rows.weight) for shift in shifts.T):
            means.append(mean)
            sums.append(np.column_stack([row_sums(slopes, rows.design), slopes.sum(axis=1)]))
        return np.array(means), np.array(sums)
