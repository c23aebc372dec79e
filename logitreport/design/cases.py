"""Complete rows as the likelihood wants them: one outcome each, with identical rows merged."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from logitreport.design.evaluate import is_missing
from logitreport.design.rows import RowRules
from logitreport.sums.tally import keys_of, mixed
from logitreport.table import Frame

# Up to here rows are always merged and sorted, so that their order cannot change a digit.
_ALWAYS_MERGED = 8192
_PROBE = 1024


@dataclass(frozen=True)
class Cases:
    frame: Frame  # the predictors; a merged row has the first of its lines
    y: np.ndarray
    count: np.ndarray
    sampling_weight: np.ndarray | None
    cluster: np.ndarray | None
    stratum: np.ndarray | None = None

    def __len__(self) -> int:
        return len(self.y)

    @property
    def weight(self) -> np.ndarray:
        return self.count if self.sampling_weight is None else self.count * self.sampling_weight

    def take(self, rows: np.ndarray | slice) -> "Cases":
        weight, cluster, stratum = (
            None if v is None else v[rows]
            for v in (self.sampling_weight, self.cluster, self.stratum)
        )
        return Cases(
            self.frame.take(rows), self.y[rows], self.count[rows], weight, cluster, stratum
        )

    def filled(self, *keys: object) -> "Cases":
        """Those with a value in each of these columns. A term such as is.na(x) keeps the rest."""
        gaps = [is_missing(cells) for name, cells in self.frame.cells.items() if name in keys]
        return self.take(np.flatnonzero(~np.any(gaps, axis=0))) if any(map(np.any, gaps)) else self

    def random(self, purpose: int) -> np.random.Generator:
        """Seeded by the rows themselves, so that no engine or thread can change the draws."""
        start = [cells[:16].astype(float) for cells in (self.y, *self.frame.cells.values())]
        return np.random.default_rng([purpose, len(self), zlib.crc32(np.concatenate(start).data)])

    def thinned(self, share: float) -> Iterator["Cases"]:
        """A random share of the individuals."""
        random = self.random(purpose=1)
        if self.count.max() == 1:
            counts = (random.random(len(self)) < share).astype(float)
        else:
            counts = random.binomial(self.count.astype(np.int64), share).astype(float)
        if counts.any():
            yield replace(self, count=counts).take(np.flatnonzero(counts))


def _patterns(columns: list[np.ndarray]) -> np.ndarray:
    """Codes that are equal, and sort, as the rows do."""
    codes, size = np.zeros(len(columns[0]), dtype=np.int64), 1
    for column in columns:
        own, values = pd.factorize(column, sort=True, use_na_sentinel=False)
        codes, size = codes * len(values) + own, size * len(values)
        if size > 2**40:
            codes, values = pd.factorize(codes, sort=True)
            if (size := len(values)) == len(codes):
                break  # no two rows are alike, so no later column can change their order
    return pd.factorize(codes, sort=True)[0]


def _merged(cases: Cases) -> Cases:
    extras = (cases.cluster, cases.sampling_weight, cases.stratum)
    columns = [*cases.frame.cells.values(), *(one for one in extras if one is not None), cases.y]
    if len(cases) > _ALWAYS_MERGED:
        probes = [column[:: len(cases) // _PROBE] for column in columns]
        varied = any(len(pd.unique(probe)) > len(probe) / 2 for probe in probes)
        if varied or _patterns(probes).max() > 0.98 * len(probes[0]):
            return cases
    patterns = _patterns(columns)
    first = np.full(patterns.max() + 1, len(cases))
    np.minimum.at(first, patterns, np.arange(len(cases)))
    return replace(cases.take(first), count=np.bincount(patterns, cases.count))


def keys_in(columns: Sequence[str], frame: Frame) -> np.ndarray:
    """A key for each row's values. A column that is also a predictor may hold numbers."""
    cells = [frame.cells[name] for name in columns]
    if len(cells) > 1:
        return mixed(cells)
    return keys_of(cells[0]) if cells[0].dtype.kind == "f" else cells[0]


def row_keys(frame: Frame) -> np.ndarray:
    """Makes each row of the data a cluster."""
    file = zlib.crc32(frame.origin.encode(errors="replace"))
    return frame.lines.astype(np.uint64) + np.uint64(file << 32)


@dataclass(frozen=True)
class CaseMaker:
    rules: RowRules
    predictors: list[str]
    cluster: Callable[[Frame], np.ndarray] | None
    stratum: Callable[[Frame], np.ndarray] | None
    outcome_of_code: np.ndarray
    mean_weight: float
    keeps_gaps: bool = False  # then the frames must hold only the rows to be used

    def __call__(self, frame: Frame) -> Iterator[Cases]:
        frame = frame if self.keeps_gaps else self.rules.used(frame)
        if not len(frame):
            return
        outcomes = list(self.rules.outcomes(frame))
        weights = self.rules.sampling_weights(frame)
        cases = Cases(
            replace(frame, cells={name: frame.cells[name] for name in self.predictors}),
            self.outcome_of_code.take(np.concatenate([codes for codes, _ in outcomes])),
            np.concatenate([np.ones(len(frame)) if n is None else n for _, n in outcomes]),
            None if weights is None else weights / self.mean_weight,
            self.cluster(frame) if self.cluster else None,
            self.stratum(frame) if self.stratum else None,
        )
        if len(outcomes) > 1:
            filled = np.flatnonzero(cases.count)
            rows = cases.take(filled % len(frame))
            cases = replace(rows, y=cases.y[filled], count=cases.count[filled])
        yield _merged(cases)
