"""The predictors that put the rows into groups, and who is in each group."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from logitreport.design.cases import Cases
from logitreport.design.encoder import Encoder
from logitreport.design.predictors import Predictor, PredictorValue, Setting
from logitreport.sums.parts import Parts
from logitreport.sums.passes import Passes, together, total_of
from logitreport.sums.tally import Tally

ENOUGH_CLUSTERS = 5  # for one group
_MAIN_SHARE = 0.05
_SCREENING_ROWS = 1_000


@dataclass(frozen=True)
class Grouping:
    """A category, or a number with two values."""

    encoder: Encoder
    predictor: Predictor
    values: tuple[PredictorValue, ...]

    def codes(self, cases: Cases) -> np.ndarray:
        """Each row's place among the values; −1 for a gap."""
        cells = self.predictor.read(self.encoder, cases.frame.cells)
        if self.predictor.levels:
            return cells.astype(np.intp)
        return (cells == self.values[1]).astype(np.intp) - np.isnan(cells)


@dataclass(frozen=True)
class Cell:
    setting: Setting
    counts: np.ndarray  # by outcome
    weights: np.ndarray


@dataclass(frozen=True)
class Groups:
    groupings: dict[str, Grouping]
    tables: dict[tuple[str, ...], list[Cell]]  # for each grouping, and each set that shares a term
    thin: list[tuple[Setting, int]]  # the groups in few clusters, and in how many

    def of(self, name: str) -> dict[PredictorValue, Cell]:
        """The predictor's values that have rows; none for a number with more than two."""
        return {cell.setting[name]: cell for cell in self.tables.get((name,), ())}

    def main_values(self, name: str) -> list[PredictorValue]:
        """Those of at least one individual in twenty, or else the two commonest."""
        sizes = {value: cell.counts.sum() for value, cell in self.of(name).items()}
        least = min(_MAIN_SHARE * sum(sizes.values()), sorted(sizes.values())[-2:][0])
        return [value for value, size in sizes.items() if size >= least]


def _few_values(names: Sequence[str], cases: Cases) -> dict[str, list[float]]:
    """Up to three of each column's values."""
    found = {}
    for name in names:
        cells = cases.filled(name).frame.cells[name]
        early = np.unique(cells[:32])
        found[name] = (early if len(early) > 2 else pd.unique(cells))[:3].tolist()
    return found


def _groupings(
    cases: Parts[Cases], encoder: Encoder, predictors: dict[str, Predictor]
) -> dict[str, Grouping]:
    seen = cases.total(partial(_few_values, [n for n, one in predictors.items() if not one.levels]))
    groupings = {}
    for name, predictor in predictors.items():
        values: tuple[PredictorValue, ...] = predictor.levels or tuple(sorted(set(seen[name])))
        values = (0.0, 1.0) if set(values) <= {0, 1} else values
        if predictor.levels or len(values) == 2:
            groupings[name] = Grouping(encoder, predictor, values)
    return groupings


def _keyed(crossed: Sequence[Grouping], cases: Cases) -> tuple[np.ndarray, Cases]:
    """A key for the cell of each row that is in one, and those rows."""
    codes = [one.codes(cases) for one in crossed]
    if not (is_filled := np.all([own >= 0 for own in codes], axis=0)).all():
        codes, cases = [own[is_filled] for own in codes], cases.take(np.flatnonzero(is_filled))
    return np.ravel_multi_index(codes, [len(one.values) for one in crossed]), cases


def _setting(crossed: Sequence[Grouping], key: int) -> Setting:
    codes = np.unravel_index(key, [len(one.values) for one in crossed])
    return {one.predictor.name: one.values[code] for one, code in zip(crossed, codes, strict=True)}


def _table(crossed: Sequence[Grouping], outcomes: int) -> Passes[list[Cell]]:
    def tally(cases: Cases) -> Tally:
        keys, cases = _keyed(crossed, cases)
        return Tally.of(keys * outcomes + cases.y, np.array([cases.count, cases.weight]))

    bins = (yield from total_of(tally)).bins()
    keys, cell = np.unique(bins.keys.astype(np.intp) // outcomes, return_inverse=True)
    sums = np.zeros((len(keys), 2, outcomes))
    sums[cell, :, bins.keys.astype(np.intp) % outcomes] = bins.sums.T
    return [Cell(_setting(crossed, key), *own) for key, own in zip(keys, sums, strict=True)]


def _in_few_clusters(crossed: Sequence[Grouping]) -> Passes[list[tuple[Setting, int]]]:
    def first_clusters(cases: Cases) -> list[pd.DataFrame]:
        keys, cases = _keyed(crossed, cases)
        pairs = pd.DataFrame({"cell": keys, "cluster": cases.cluster}, copy=False)
        # A few rows settle most cells, and then only the other cells' rows need be looked at.
        early = pairs[:: len(pairs) // _SCREENING_ROWS + 1].drop_duplicates()
        seen, counts = np.unique(early["cell"], return_counts=True)
        if (is_open := ~np.isin(keys, seen[counts >= ENOUGH_CLUSTERS])).any():
            early = pd.concat([early, pairs[is_open]]).drop_duplicates()
        return [early.groupby("cell").head(ENOUGH_CLUSTERS)]

    counts = pd.concat((yield from total_of(first_clusters))).groupby("cell")["cluster"].nunique()
    return [(_setting(crossed, key), n) for key, n in counts.items() if n < ENOUGH_CLUSTERS]


def count_cells(
    cases: Parts[Cases],
    encoder: Encoder,
    predictors: dict[str, Predictor],
    outcomes: int,
    is_clustered: bool,
) -> Groups:
    groupings = _groupings(cases, encoder, predictors)
    in_term: dict[int, list[str]] = {}
    for name, grouping in groupings.items():
        for place in grouping.predictor.terms:
            in_term.setdefault(place, []).append(name)
    sets = dict.fromkeys([*((name,) for name in groupings), *map(tuple, in_term.values())])
    members = [[groupings[name] for name in names] for names in sets]
    in_model = [crossed for crossed in members if is_clustered and crossed[0].predictor.terms]
    tables = cases.run(together(_table(crossed, outcomes) for crossed in members))
    thin = cases.run(together(map(_in_few_clusters, in_model)))
    return Groups(groupings, dict(zip(sets, tables, strict=True)), [g for own in thin for g in own])
