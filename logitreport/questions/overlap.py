"""Combinations that nobody has, such as pregnant men, and the rows that are left to compare.

A combination counts only if chance could hardly have left it empty.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, product
from math import lgamma, log

import numpy as np

from logitreport.design.cases import Cases
from logitreport.design.cells import Grouping
from logitreport.design.evaluate import is_missing
from logitreport.design.predictors import PredictorValue
from logitreport.design.sample import Sample
from logitreport.questions.twins import twin_numbers
from logitreport.sums.tally import Extent

_LUCK = 1e-4
_FEWEST_ALIKE = 0.05  # of the other groups, at the one value that a group has
_SCREENED_FROM, _SCREENING_ROWS = 20_000, 4_000
_MOST_CELLS = 1_000_000

Allowed = dict[str, list[PredictorValue]]
Picker = Callable[[Cases], np.ndarray]  # whether each row counts
Link = tuple[str, str]  # two groupings, or a number and a grouping


@dataclass(frozen=True)
class Among:
    """Picks the rows in which each named predictor has one of its allowed values."""

    groupings: Mapping[str, Grouping]
    allowed: Allowed

    def __call__(self, cases: Cases) -> np.ndarray:
        kept = np.ones(len(cases), dtype=bool)
        for name, values in self.allowed.items():
            if grouping := self.groupings.get(name):
                wanted = set(values)
                is_wanted = np.array([*(one in wanted for one in grouping.values), False])
                kept &= is_wanted[grouping.codes(cases)]
            else:
                kept &= np.isin(cases.frame.cells[name], values)
        return kept

    def individuals(self, cases: Cases) -> float:
        return float(cases.count @ self(cases))


@dataclass
class Overlap:
    allowed: Allowed = field(default_factory=dict)  # the rows that could have each compared value
    tied_to: list[str] = field(default_factory=list)  # these leave no such rows


@dataclass(frozen=True)
class Absence:
    """Where `other` is `given`, the variable never has `lacking`, or stays within `ends`."""

    variable: str
    other: str
    given: PredictorValue
    lacking: list[PredictorValue]
    ends: tuple[float, float] | None = None


def tabulate(
    groupings: Mapping[str, Grouping], links: list[Link], cases: Cases
) -> tuple[np.ndarray | Extent, ...]:
    """For each link, the counts of two groupings; or a number's range in each group."""
    named = {name for link in links for name in link}
    codes = {name: groupings[name].codes(cases) for name in named if name in groupings}
    gaps = {
        name: is_missing(codes[name] if name in codes else cases.frame.cells[name])
        for name in named
    }
    has_gaps = any(map(np.any, gaps.values()))
    found: list[np.ndarray | Extent] = []
    for one, other in links:
        across = len(groupings[other].values)
        own = codes[one] if one in codes else cases.frame.cells[one]
        kept = np.flatnonzero(~(gaps[one] | gaps[other])) if has_gaps else slice(None)
        if one in codes:
            size = len(groupings[one].values) * across
            counts = np.bincount((own * across + codes[other])[kept], cases.count[kept], size)
            found.append(counts.reshape(-1, across))
        else:
            found.append(Extent.by_group(codes[other][kept], across, own[kept]))
    return tuple(found)


def _is_beyond_doubt(found: np.ndarray | Extent) -> bool:
    return bool(found.low.max() < found.high.min() if isinstance(found, Extent) else found.all())


def _doubtful_links(sample: Sample) -> list[Link]:
    groupings = sample.cells.groupings
    spared = sample.rules.needs.spared
    names = [name for name, one in sample.predictors.items() if one.terms and one.key not in spared]
    grouped = [name for name in names if name in groupings]
    numbers = [name for name in names if name not in groupings]
    links = [
        (one, other)
        for one, other in combinations(grouped, 2)
        if len(groupings[one].values) * len(groupings[other].values) <= _MOST_CELLS
    ]
    links += product(numbers, grouped)
    if not links or sample.census.rows_used < _SCREENED_FROM:
        return links
    few = sample.cases.flat_map(partial(Cases.thinned, share=_SCREENING_ROWS / sample.n))
    seen = few.total(partial(tabulate, groupings, links))
    return [link for link, found in zip(links, seen, strict=True) if not _is_beyond_doubt(found)]


class Overlaps:
    def __init__(self, sample: Sample) -> None:
        self._sample, self._groupings = sample, sample.cells.groupings
        self.of = {name: Overlap() for name in sample.predictors}
        self.absences: list[Absence] = []
        links = _doubtful_links(sample)
        tables = sample.cases.total(partial(tabulate, self._groupings, links)) if links else ()
        for (one, other), found in zip(links, tables, strict=True):
            if isinstance(found, Extent):
                self._judge_ranges(one, other, found)
            elif not found.all():
                self._judge_table(one, other, found)
                self._judge_table(other, one, found.T)
        for one, other in twin_numbers(sample):
            self.of[one].tied_to.append(other)
            self.of[other].tied_to.append(one)
        for overlap in self.of.values():
            if overlap.allowed and not overlap.tied_to and not self._count(overlap.allowed):
                overlap.tied_to = list(overlap.allowed)
            overlap.allowed = {} if overlap.tied_to else self._fewest(overlap.allowed)

    def among(self, allowed: Allowed) -> Among | None:
        named = {name: self._groupings[name] for name in allowed if name in self._groupings}
        return Among(named, allowed) if allowed else None

    def _count(self, allowed: Allowed) -> float:
        return self._sample.cases.total(Among(self._groupings, allowed).individuals)

    def _fewest(self, allowed: Allowed) -> Allowed:
        """Without the conditions that the rest imply, so that the rows can be named briefly."""
        if len(allowed) < 2:
            return allowed
        size = self._count(allowed)
        for name in reversed(list(allowed)):
            rest = {other: values for other, values in allowed.items() if other != name}
            allowed = rest if self._count(rest) == size else allowed
        return allowed

    def _judge_table(self, name: str, other: str, counts: np.ndarray) -> None:
        down, across = counts.sum(axis=1)[:, None], counts.sum(axis=0)
        with np.errstate(divide="ignore", invalid="ignore"):
            luck = np.fmin(
                down * np.log1p(-across / down.sum()), across * np.log1p(-down / down.sum())
            )
        is_absent = (counts == 0) & (luck < log(4 * _LUCK / counts.size))
        if not is_absent.any():
            return
        values, levels = self._groupings[name].values, self._groupings[other].values
        for at in np.flatnonzero(is_absent.any(axis=0)):
            lacking = [values[place] for place in np.flatnonzero(is_absent[:, at])]
            self.absences.append(Absence(name, other, levels[at], lacking))
        has_all, has_two = (across > 0) & ~is_absent.any(axis=0), (counts > 0).sum(axis=0) > 1
        kept = has_all if has_all.any() else has_two
        if not kept.any():
            self.of[name].tied_to.append(other)
        elif not kept[across > 0].all():
            self.of[name].allowed[other] = [levels[at] for at in np.flatnonzero(kept)]

    def _judge_ranges(self, number: str, group: str, found: Extent) -> None:
        if _is_beyond_doubt(found):
            return
        cells, values = self._sample.cells.of(group), self._groupings[group].values
        places = {level: values.index(level) for level in self._sample.cells.main_values(group)}
        ends = {level: (found.low[at], found.high[at]) for level, at in places.items()}
        sizes = {level: cells[level].counts.sum() for level in ends}
        fixed = [
            level
            for level, (low, high) in ends.items()
            if low == high
            and (self._count({number: [low]}) / self._sample.n) ** sizes[level] < _LUCK
        ]
        varying = {level: own for level, own in ends.items() if level not in fixed}
        # One smoker of no cigarettes does not make smokers comparable with the rest.
        at_fixed = {number: [ends[fixed[0]][0]], group: list(varying)} if fixed and varying else {}
        least = _FEWEST_ALIKE * sum(sizes[level] for level in varying)
        if _fall_apart(ends, sizes) or (at_fixed and self._count(at_fixed) < least):
            self.of[group].tied_to.append(number)
        elif fixed:
            self.of[group].allowed[number] = [ends[fixed[0]][0]]
        else:
            return
        self.absences += [Absence(number, group, level, [], own) for level, own in ends.items()]
        if len(fixed) == len(cells) or _fall_apart(varying, sizes):
            self.of[number].tied_to.append(group)
        elif fixed:
            self.of[number].allowed[group] = [level for level in cells if level not in fixed]


def _fall_apart(
    ends: Mapping[PredictorValue, tuple[float, float]], sizes: Mapping[PredictorValue, float]
) -> bool:
    """Whether some groups lie wholly below all the others."""
    total, below, reached = sum(sizes[level] for level in ends), 0.0, -np.inf
    for level in sorted(ends, key=ends.__getitem__):
        orders = lgamma(total + 1) - lgamma(below + 1) - lgamma(total - below + 1)
        if ends[level][0] > reached and orders > -log(_LUCK / 2):
            return True
        below, reached = below + sizes[level], max(reached, ends[level][1])
    return False
