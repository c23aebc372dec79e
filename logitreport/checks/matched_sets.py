"""A category of many tiny groups. A coefficient for each exaggerates every other odds ratio."""

from dataclasses import replace
from functools import partial

from logitreport.checks import remedies
from logitreport.checks.context import Checked, Conclusion, Evidence
from logitreport.design.grouping import GroupingTerm, grouping_problems
from logitreport.design.predictors import Predictor
from logitreport.design.sample import Sample
from logitreport.design.syntax import column
from logitreport.results.checks import MatchedSets

_FEWEST_GROUPS = 10
# In groups of m, a log odds ratio comes out about m / (m − 1) times too large.
_TINY = 10


def _as_sets(sample: Sample, predictor: Predictor, text: str) -> remedies.Remedy | None:
    formula, grouping = sample.plan.formula, GroupingTerm("matched", predictor.columns, text)
    if formula.grouping or any(grouping_problems(sample.plan.spec, grouping)):
        return None
    own = [term.factors for term in predictor.coded_terms(sample.encoder)]
    terms = [(), *(term for term in formula.terms if term and term not in own)]
    return partial(remedies.with_formula, replace(formula, terms=terms, grouping=grouping))


def matched_sets(evidence: Evidence) -> Conclusion:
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
