"""All that the spec asks about a sample, settled before the fit: values, focus and profiles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod
from typing import Any

import numpy as np

from logitreport.core.blocks import dense
from logitreport.design.plan import placed
from logitreport.design.predictors import Predictor
from logitreport.design.sample import Sample
from logitreport.design.values import RowError
from logitreport.errors import LogitReportError, raise_all
from logitreport.names import match, suggestion
from logitreport.questions import describe
from logitreport.questions.variables import Choice, Domain, Setting, choose, variable_entry
from logitreport.results import Variable
from logitreport.results.values import Value
from logitreport.spec import Key
from logitreport.sums.passes import named, together
from logitreport.sums.tally import Extent

# Past this, the predictors that one interacts with are varied one at a time.
_MOST_COMBINATIONS = 200


@dataclass(frozen=True)
class Questions:
    sample: Sample
    choices: dict[str, Choice]
    cells: dict[tuple[str, ...], dict[tuple[Any, ...], np.ndarray]]  # counts in groups, by outcome
    ranges: dict[tuple[str, str], Extent]  # a number's, at each level of a partner
    base_group_size: float
    thin_groups: list[tuple[Setting, int]]  # those in few clusters, and in how many

    @property
    def lone_groups(self) -> list[Setting]:
        return [group for group, clusters in self.thin_groups if clusters == 1]

    @cached_property
    def compared(self) -> list[Choice]:
        return [choice for choice in self.choices.values() if choice.kind != "offset"]

    @cached_property
    def typical(self) -> Setting:
        return {name: choice.typical for name, choice in self.choices.items()}

    def find(self, typed: str, key: Key) -> Choice:
        owners = {c: name for name, one in self.choices.items() for c in one.predictor.columns}
        owners |= {name: name for name in self.choices}
        name = match(typed, list(owners))
        if name is None:
            choices = suggestion(typed, list(self.choices))
            raise self.sample.plan.spec.error(key, f'"{typed}" is not a predictor. {choices}')
        return self.choices[owners[name]]

    @cached_property
    def focus(self) -> list[str]:
        named = (self.find(typed, ("focus",)) for typed in self.sample.plan.spec.focus)
        return list(dict.fromkeys(choice.domain.name for choice in named))

    def in_focus(self, choice: Choice) -> bool:
        return choice.kind != "offset" and (not self.focus or choice.domain.name in self.focus)

    @cached_property
    def variables(self) -> list[Variable]:
        return [variable_entry(choice, self.in_focus(choice)) for choice in self.choices.values()]

    @cached_property
    def profiles(self) -> dict[str, Setting]:
        profiles = {}
        for name, given in self.sample.plan.spec.profiles.items():
            profiles[name] = dict(self.typical)
            for typed, value in given.items():
                domain = self.find(typed, ("profiles", name, typed)).domain
                profiles[name][domain.name] = domain.parse(value, ("profiles", name, typed))
            self.design_rows([profiles[name]], ("profiles", name))
        return profiles

    @cached_property
    def inverse(self) -> Choice | None:
        spec = self.sample.plan.spec
        if spec.inverse is None:
            return None
        choice = self.find(spec.inverse.variable, ("inverse", "variable"))
        if choice.kind not in ("linear", "log"):
            raise spec.error(
                ("inverse", "variable"),
                f"{choice.domain.name} must be a number that enters as itself or as its logarithm.",
            )
        return choice

    def givens(self, choice: Choice) -> list[Setting]:
        """The values of its partners at which a predictor is reported."""
        at = {name: self.choices[name].at for name in choice.predictor.partners}
        if prod(map(len, at.values())) <= _MOST_COMBINATIONS:
            return [dict(zip(at, values, strict=True)) for values in product(*at.values())]
        first = {name: values[0] for name, values in at.items()}
        return [first, *(first | {name: value} for name in at for value in at[name][1:])]

    def cells_for(self, settings: Sequence[Setting]) -> dict[Any, Any]:
        predictors = (self.choices[name].predictor for name in settings[0])
        return {
            one.key: one.cell([setting[one.name] for setting in settings]) for one in predictors
        }

    def design_rows(
        self, settings: Sequence[Setting], key: Key = ("variables",)
    ) -> tuple[np.ndarray, np.ndarray]:
        """Rows and offsets, with each predictor typical unless a setting says otherwise."""
        encoder, cells = self.sample.encoder, self.cells_for([self.typical | s for s in settings])
        try:
            with np.errstate(all="ignore"):
                x, offset = dense(encoder.encode(cells, len(settings))), encoder.offset(cells)
            offset = np.zeros(len(x)) if offset is None else offset
            finite = np.isfinite(x).all(axis=1) & np.isfinite(offset)
            if not finite.all():
                raise RowError(int(finite.argmin()), "")
        except RowError as error:
            values = self.shown(settings[error.row] or self.typical).items()
            raise self.sample.plan.spec.error(
                key,
                f"the formula has no value at {', '.join(f'{n} = {v}' for n, v in values)}. "
                "Choose other values, with `compare` or `at`.",
            ) from None
        return x, offset

    def shown(self, setting: Setting) -> dict[str, Value]:
        return {name: self.choices[name].domain.show(value) for name, value in setting.items()}

    def range_of(self, choice: Choice, given: Setting) -> tuple[float, float]:
        """A number's range among the rows that have its partners' given levels."""
        low, high = choice.domain.ends
        for name, value in given.items():
            if extent := self.ranges.get((choice.domain.name, name)):
                code = _code(self.choices[name].predictor, value)
                if code is not None and extent.low[code] <= extent.high[code]:
                    low, high = max(low, extent.low[code]), min(high, extent.high[code])
        return low, high


def _code(predictor: Predictor, value: Any) -> int | None:
    if predictor.levels:
        return predictor.levels.index(value)
    return int(value) if value in (0, 1) else None


def _count_cells(sample: Sample, grouped: dict[str, Predictor]) -> tuple[Any, Any]:
    """For each predictor with levels, and each set of them that shares a term."""
    in_term: dict[int, list[str]] = {}
    for name, predictor in grouped.items():
        for place in predictor.terms:
            in_term.setdefault(place, []).append(name)
    sets = list(dict.fromkeys([*((name,) for name in grouped), *map(tuple, in_term.values())]))
    members = [[grouped[name] for name in names] for names in sets]
    encoder, outcomes = sample.encoder, len(sample.outcome.levels)
    counting = together(describe.cell_counts(encoder, one, outcomes) for one in members)
    searching = together(
        describe.cells_in_few_clusters(encoder, one) for one in members if sample.census.clusters
    )
    found = sample.cases.run(named(counts=counting, thin=searching))

    def values(names: tuple[str, ...], codes: Sequence[int]) -> Setting:
        pairs = zip(names, codes, strict=True)
        return {name: (grouped[name].levels or (0.0, 1.0))[code] for name, code in pairs}

    cells = {
        names: {tuple(values(names, codes).values()): counts for codes, counts in own.items()}
        for names, own in zip(sets, found["counts"], strict=True)
    }
    thin = [(n, one) for n, own in zip(sets, found["thin"], strict=False) for one in own]
    return cells, [(values(n, codes), k) for n, (codes, k) in thin if grouped[n[0]].terms]


def settle_questions(sample: Sample) -> Questions:
    plan, encoder = sample.plan, sample.encoder
    predictors = sample.predictors
    facts = describe.describe_numbers(sample, [p for p in predictors.values() if not p.levels])
    grouped = {
        name: predictor
        for name, predictor in predictors.items()
        if predictor.levels or facts[name].filled.is_indicator
    }
    cells, thin_groups = _count_cells(sample, grouped)
    problems: list[LogitReportError] = []
    choices = {}
    for name, predictor in predictors.items():
        counts = {values[0]: counts for values, counts in cells.get((name,), {}).items()}
        column = sample.table.columns.get(name)
        with placed(plan.spec, "variables", into=problems):
            choices[name] = choose(Domain(plan, predictor, column, counts, facts.get(name)))
    raise_all(problems)
    pairs = [
        (n, g) for n in facts if n not in grouped for g in predictors[n].partners if g in grouped
    ]
    base = [_code(one, choices[name].values[0]) or 0 for name, one in grouped.items()]
    extents = (describe.ranges_by_level(encoder, predictors[n], grouped[g]) for n, g in pairs)
    at_base = describe.count_at(encoder, list(grouped.values()), base)
    found = sample.cases.run(named(extents=together(extents), at_base=at_base))
    ranges = dict(zip(pairs, found["extents"], strict=True))
    questions = Questions(sample, choices, cells, ranges, found["at_base"], thin_groups)
    for part in ("variables", "profiles", "inverse"):
        with placed(plan.spec, part, into=problems):
            getattr(questions, part)
    raise_all(problems)
    return questions
