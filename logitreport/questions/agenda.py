"""All that the spec asks about a sample, settled before the fit: values, focus and profiles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod

import numpy as np

from logitreport.core.blocks import dense
from logitreport.design.evaluate import Cells
from logitreport.design.plan import placed
from logitreport.design.predictors import Predictor, Setting, cells_for
from logitreport.design.sample import Sample
from logitreport.design.values import RowError
from logitreport.errors import LogitReportError, raise_all
from logitreport.names import match, suggestion
from logitreport.questions.describe import describe_numbers
from logitreport.questions.overlap import Among, Overlaps, tabulate
from logitreport.questions.variables import Choice, Domain, choose, variable_entry
from logitreport.results import Variable
from logitreport.results.values import Value
from logitreport.spec import Key
from logitreport.sums.tally import Extent

# Past this, the predictors that one interacts with are varied one at a time.
_MOST_COMBINATIONS = 200


@dataclass(frozen=True)
class Agenda:
    sample: Sample
    choices: dict[str, Choice]
    overlaps: Overlaps
    ranges: dict[tuple[str, str], Extent]  # a number's, at each level of a partner
    base_group_size: float
    asked: list[str] | None = None  # in place of the spec's `focus`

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
        if self.asked is not None:
            return self.asked
        spec = self.sample.plan.spec
        named = [self.find(typed, ("focus",)) for typed in spec.focus]
        if offsets := [choice.name for choice in named if choice.kind == "offset"]:
            raise spec.error(("focus",), f"{offsets[0]} is only an offset, so it has no finding.")
        return list(dict.fromkeys(choice.name for choice in named))

    def in_focus(self, choice: Choice) -> bool:
        return choice.kind != "offset" and (not self.focus or choice.name in self.focus)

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
                f"{choice.name} must be a number that enters as itself or as its logarithm.",
            )
        return choice

    def givens(self, choice: Choice) -> list[Setting]:
        """The values of its partners at which a predictor is reported."""
        at = {name: self.choices[name].at for name in choice.predictor.partners}
        if prod(map(len, at.values())) <= _MOST_COMBINATIONS:
            return [dict(zip(at, values, strict=True)) for values in product(*at.values())]
        first = {name: values[0] for name, values in at.items()}
        return [first, *(first | {name: value} for name in at for value in at[name][1:])]

    def cells_for(self, settings: Sequence[Setting]) -> Cells:
        return cells_for(self.sample.predictors, settings)

    def among(self, name: str, given: Setting) -> Among | None:
        """The rows of the given groups that could have each of the predictor's values."""
        allowed = dict(self.overlaps.of[name].allowed)
        for other, value in given.items():
            if value in self.choices[other].domain.cells:
                allowed[other] = [value] if value in allowed.get(other, [value]) else []
        return self.overlaps.among(allowed)

    def design_rows(
        self, settings: Sequence[Setting], key: Key = ("variables",), only: Predictor | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Rows and offsets, with each predictor typical unless a setting says otherwise.

        With `only`, the rows have just the columns of that predictor's terms.
        """
        encoder, typical = self.sample.encoder, self.typical
        terms = only.coded_terms(encoder) if only else None
        if only and not encoder.offsets:
            typical = {name: typical[name] for name in only.partners}
        cells = self.cells_for([typical | setting for setting in settings])
        try:
            with np.errstate(all="ignore"):
                x = dense(encoder.encode(cells, len(settings), terms))
                offset = encoder.offset(cells)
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

    def confined_to(self, name: str) -> dict[str, list[Value]]:
        """The groups that could have each of the predictor's values, unless all could."""
        allowed = self.overlaps.of[name].allowed.items()
        return {other: list(map(self.choices[other].domain.show, own)) for other, own in allowed}

    def range_of(self, choice: Choice, given: Setting) -> tuple[float, float]:
        """A number's range among the rows that have its partners' given levels."""
        assert choice.domain.facts is not None
        low, high = choice.domain.ends if given else choice.domain.facts.compared.ends
        for name, value in given.items():
            extent = self.ranges.get((choice.name, name))
            if extent and value in self.choices[name].domain.cells:
                code = self.sample.cells.groupings[name].values.index(value)
                low, high = max(low, extent.low[code]), min(high, extent.high[code])
        return low, high


def settle_agenda(sample: Sample) -> Agenda:
    plan, groupings, overlaps = sample.plan, sample.cells.groupings, Overlaps(sample)
    facts = describe_numbers(sample, overlaps)
    problems: list[LogitReportError] = []
    choices = {}
    for name, predictor in sample.predictors.items():
        column = sample.table.columns.get(name)
        domain = Domain(plan, predictor, column, sample.cells.of(name), facts.get(name))
        with placed(plan.spec, "variables", into=problems):
            choices[name] = choose(domain)
    raise_all(problems)
    links = [
        (name, other)
        for name in facts
        for other in (*sample.predictors[name].partners, *overlaps.of[name].tied_to)
        if other in groupings and name not in groupings
    ]
    bases = Among(groupings, {name: [choices[name].values[0]] for name in groupings})
    extents, at_base = sample.cases.total(
        lambda cases: (tabulate(groupings, links, cases), bases.individuals(cases))
    )
    agenda = Agenda(sample, choices, overlaps, dict(zip(links, extents, strict=True)), at_base)
    for part in ("variables", "profiles", "inverse"):
        with placed(plan.spec, part, into=problems):
            getattr(agenda, part)
    raise_all(problems)
    return agenda
