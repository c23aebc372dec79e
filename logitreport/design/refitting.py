"""The plans of the models beside the main one, and why some have no rows to fit."""

from dataclasses import replace
from functools import partial

import numpy as np

from logitreport.design.counting import count_rows
from logitreport.design.formula import Formula, Term, distinct_terms, parse_expression
from logitreport.design.plan import Plan, placed
from logitreport.design.sample import Sample, learned_rows, select_rows
from logitreport.design.syntax import Node, quote
from logitreport.errors import raise_all
from logitreport.results.other_models import Unfitted
from logitreport.table import Table


def lies_within(own: Formula, other: Formula) -> bool:
    """Whether it is the other, or that less some terms."""
    return (
        own.response == other.response
        and own.grouping in (None, other.grouping)
        and set(own.offsets) <= set(other.offsets)
        and set(map(frozenset, own.terms)) <= set(map(frozenset, other.terms))
    )


def _with_terms(plan: Plan, terms: list[Term], nonparallel: list[Term]) -> Plan:
    formula = replace(plan.formula, terms=distinct_terms(sorted(terms, key=len)))
    nonparallel = distinct_terms(sorted(filter(None, nonparallel), key=len))
    return replace(plan, formula=formula, nonparallel=nonparallel, variants={}, subgroups=[])


def crossed(plan: Plan, own: list[Term], factor: Node) -> Plan:
    """With the factor, and its interaction with each of these terms."""
    by_cut = [(*term, factor) for term in own if term in plan.nonparallel]
    added = [(factor,), *((*term, factor) for term in own)]
    return _with_terms(plan, plan.formula.terms + added, plan.nonparallel + by_cut)


def scored(plan: Plan, factor: Node, levels: list[str]) -> tuple[Plan, Node]:
    """With the levels' places, from 1, instead of the factor."""
    names = ", ".join(quote(level, '"') for level in levels)
    places = ", ".join(map(str, range(1, len(levels) + 1)))
    text = f"as.numeric(factor({factor.text}, levels = c({names}), labels = c({places})))"
    score = parse_expression(text, factor.columns)

    def swapped(terms: list[Term]) -> list[Term]:
        return [(score,) if term == (factor,) else term for term in terms]

    return _with_terms(plan, [(), *swapped(plan.formula.terms)], swapped(plan.nonparallel)), score


def without(plan: Plan, factors: list[Node]) -> Plan:
    """A category with one level adjusts for nothing, so this changes no estimate."""

    def rest(terms: list[Term]) -> list[Term]:
        return [tuple(factor for factor in term if factor not in factors) for term in terms]

    return _with_terms(plan, rest(plan.formula.terms), rest(plan.nonparallel))


def sharing_with(plan: Plan, names: list[str]) -> Plan:
    """Of the variants that share the main model's rows, only these still do."""
    own, *others = plan.peers
    sharing = (name for name, one in plan.variants.items() if one.peers)
    each = dict(zip(sharing, others, strict=True))
    peers = (own, *(each[name] for name in names)) if names else ()
    variants = {
        name: replace(one, peers=peers if name in names else ())
        for name, one in plan.variants.items()
    }
    return replace(plan, variants=variants, peers=peers)


def shortfall(plan: Plan, table: Table) -> Unfitted | list[Node]:
    """What the rows lack: the reason that there is no fit, or any categories with one level."""
    if plan.filter and not select_rows(plan, table, may_be_empty=True)[1].total(len):
        return "no-rows"
    rules, frames = learned_rows(plan, table)
    with placed(plan.spec, "formula"):
        found = frames.total(partial(count_rows, rules, plan.formula.factors))
    raise_all([errors[0] for errors in found.problems.values()])
    outcomes = np.count_nonzero(found.outcomes)
    if outcomes < 2:
        return "one-outcome" if outcomes else "no-rows"
    return [factor for factor, rows in found.levels.items() if np.count_nonzero(rows) < 2]


def lost_to_peers(sample: Sample) -> float:
    """The individuals whom the model could use, but for gaps in what its variants need."""
    if not sample.plan.peers:
        return 0
    alone = replace(sample.plan, peers=())
    own = replace(sample.rules, needed=alone.model_columns, uses=alone.uses)
    with_peers, without_peers = (
        sample.selected.map(rules.used).total(rules.outcome_counts).sum()
        for rules in (sample.rules, own)
    )
    return float(without_peers - with_peers)
