"""Too few individuals for what is asked: of an outcome, in a group, or for each coefficient."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from logitreport.checks import remedies
from logitreport.checks.context import MOST_LISTED, Checked, Conclusion, Evidence
from logitreport.core.families import Cumulative
from logitreport.design.cells import Cell
from logitreport.design.grouping import GroupingTerm, grouping_problems
from logitreport.design.predictors import Predictor
from logitreport.design.sample import Sample
from logitreport.design.syntax import column
from logitreport.questions.variables import whole
from logitreport.results.checks import (
    FewEvents,
    GroupCounts,
    MatchedSets,
    Separation,
    SparseCell,
    SparseCells,
)

_FEW_IN_A_CELL = 3
_FEWEST_EVENTS = 5  # for each coefficient (Vittinghoff and McCulloch 2007)
_FEWEST_GROUPS = 10
# In groups of m, a log odds ratio comes out about m / (m − 1) times too large.
_TINY = 10


def _resting_on(evidence: Evidence, cell: Cell) -> list[str]:
    """The variables whose findings use the group, and whose outcome few in it have or few lack."""
    fewer = np.minimum(cell.counts, cell.counts.sum() - cell.counts)
    is_thin = dict(zip(evidence.model.sample.outcome.levels, fewer < _FEW_IN_A_CELL, strict=True))
    thin = {one["variable"] for one in evidence.findings if is_thin[one["outcome"]]}
    group = evidence.agenda.shown(cell.setting)
    return [name for name in evidence.comparing(group) if name in thin]


def separation(evidence: Evidence) -> Conclusion:
    """Values of the predictors that rule out an outcome."""
    model, sets = evidence.model, evidence.model.separating or []
    empty = [
        cell
        for names, table in model.sample.cells.tables.items()
        if any(set(names) == set(one) for one in sets)
        for cell in table
        if model.estimates.outcomes.are_ruled_out(cell.counts)
    ]
    shown = evidence.agenda.shown
    cells = [GroupCounts(values=shown(one.setting), counts=whole(one.counts)) for one in empty]
    variables = [name for one in sets for name in one]
    facts = Separation(code="separation", variables=variables, cells=cells)
    counted = {name for cell in cells for name in cell["values"]}
    about = [name for cell in empty for name in _resting_on(evidence, cell)]
    about += [name for name in variables if name not in counted]
    return Checked(facts, model.separating is not None, about)


def _thin_counts(evidence: Evidence, cell: Cell) -> Iterator[SparseCell]:
    outcomes, total = evidence.model.estimates.outcomes, round(cell.counts.sum())
    counts: dict[str | None, float] = dict(zip(outcomes.levels, cell.counts, strict=True))
    if outcomes.family == "ordinal":
        counts = {None: total - max(cell.counts[0], cell.counts[-1])}
    for level, count in counts.items():
        if count < _FEW_IN_A_CELL:
            values = evidence.agenda.shown(cell.setting)
            yield SparseCell(values=values, outcome=level, count=round(count), total=total)


def sparse_cells(evidence: Evidence) -> Conclusion:
    model, sample = evidence.model, evidence.model.sample
    tables = [own for key, own in sample.cells.tables.items() if sample.predictors[key[0]].terms]
    if not tables:
        return "no-categories"
    thin = [cell for table in tables for cell in table if any(_thin_counts(evidence, cell))]
    cells = [one for cell in thin for one in _thin_counts(evidence, cell)]
    cells.sort(key=lambda cell: cell["count"])
    facts = SparseCells(
        code="sparse-cells", cells=cells[:MOST_LISTED], number=len(cells), limit=_FEW_IN_A_CELL
    )
    if model.separating:  # a group with none at all is then the matter of `separation`
        thin = [one for one in thin if not model.estimates.outcomes.are_ruled_out(one.counts)]
    if model.estimates.has_chances:
        # A group large enough to expect many has a well-measured chance, however few it shows.
        thin = [one for one in thin if one.counts.sum() * model.shares.min() < 2 * _FEW_IN_A_CELL]
    about = {name for cell in thin for name in _resting_on(evidence, cell)}
    return Checked(facts, bool(cells), about)


def few_events(evidence: Evidence) -> Conclusion:
    model, outcome = evidence.model, evidence.model.sample.outcome
    slopes = len(model.basis.sums) - (model.basis.constant is not None)
    if not slopes:
        return "no-predictors"
    name, events = outcome.levels[int(outcome.counts.argmin())], round(outcome.counts.min())
    if isinstance(model.estimates.family, Cumulative):
        toward = model.estimates.family.sides @ outcome.counts
        smaller = np.minimum(toward, model.sample.n - toward)
        name = str(model.estimates.outcomes.equations[int(smaller.argmax())])
        events = round(smaller.max())
    facts = FewEvents(
        code="few-events",
        outcome=name,
        events=events,
        coefficients=slopes,
        per_coefficient=events / slopes,
        limit=_FEWEST_EVENTS,
    )
    return Checked(facts, events < _FEWEST_EVENTS * slopes)


def _as_sets(sample: Sample, predictor: Predictor, text: str) -> remedies.Remedy | None:
    formula, grouping = sample.plan.formula, GroupingTerm("matched", predictor.columns, text)
    if formula.grouping or any(grouping_problems(sample.plan.spec, grouping)):
        return None
    own = [term.factors for term in predictor.coded_terms(sample.encoder)]
    terms = [(), *(term for term in formula.terms if term and term not in own)]
    return partial(remedies.with_formula, replace(formula, terms=terms, grouping=grouping))


def matched_sets(evidence: Evidence) -> Conclusion:
    """Many tiny groups. A coefficient for each exaggerates every other odds ratio."""
    sample = evidence.model.sample
    sizes = {
        name: len(sample.cells.of(name)) for name, one in sample.predictors.items() if one.terms
    }
    name = max(sizes, key=sizes.__getitem__, default="")
    if len(sizes) < 2 or sizes[name] < _FEWEST_GROUPS:
        return None
    predictor, size = sample.predictors[name], sample.n / sizes[name]
    text = ", ".join(column(one).text for one in predictor.columns)
    is_binary = evidence.model.estimates.outcomes.family == "binary"
    term = f"strata({text})" if is_binary else None
    facts = MatchedSets(
        code="matched-sets", variable=name, groups=sizes[name], size=size, term=term
    )
    return Checked(facts, size < _TINY, remedy=_as_sets(sample, predictor, term) if term else None)
