"""The plans of the models beside the main one, and why some have no rows to fit."""

from dataclasses import replace
from functools import partial

import numpy as np

from logitreport.design.evaluate import Evaluator
from logitreport.design.formula import Formula, Term, parse_expression
from logitreport.design.plan import Plan, placed
from logitreport.design.rows import RowRules
from logitreport.design.sample import Sample, learned_rows, select_rows
from logitreport.design.syntax import Node, quote
from logitreport.design.values import Coded
from logitreport.results.other_models import Unfitted
from logitreport.table import Frame, Table


def lies_within(own: Formula, other: Formula) -> bool:
    """Whether it is the other, or that less some terms."""
    return (
        own.response == other.response
        and own.grouping in (None, other.grouping)
        and set(own.offsets) <= set(other.offsets)
        and set(map(frozenset, own.terms)) <= set(map(frozenset, other.terms))
    )


def _distinct(terms: list[Term]) -> list[Term]:
    first: dict[frozenset[Node], Term] = {}
    for term in sorted(terms, key=len):
        first.setdefault(frozenset(term), term)
    return list(first.values())


def _with_terms(plan: Plan, terms: list[Term], nonparallel: list[Term]) -> Plan:
    formula = replace(plan.formula, terms=_distinct(terms))
    nonparallel = [term for term in _distinct(nonparallel) if term]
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
    each = dict(
        zip((name for name, one in plan.variants.items() if one.peers), others, strict=True)
    )
    peers = (own, *(each[name] for name in names)) if names else ()
    variants = {
        name: replace(one, peers=peers if name in names else ())
        for name, one in plan.variants.items()
    }
    return replace(plan, variants=variants, peers=peers)


def _counts(rules: RowRules, factors: list[Node], frame: Frame) -> dict[Node, np.ndarray]:
    """The rows used at each level of each category, and of the response."""
    used = rules.used(frame)
    outcomes = len(rules.count_nodes) or len(rules.evaluator.on_no_rows(rules.response).levels)
    found = {rules.response: rules.outcome_counts(used, outcomes)}
    for factor in factors:
        if isinstance(value := rules.evaluator.on(factor, used), Coded):
            found[factor] = np.bincount(value.codes, minlength=len(value.levels))
    return found


def _passes_no_row(plan: Plan, table: Table) -> bool:
    if plan.filter is None:
        return False
    rules, frames = select_rows(replace(plan, filter=None), table)
    rules = replace(rules, evaluator=Evaluator(table.columns), filter=plan.filter)
    with placed(plan.spec, "filter"):
        frames.run(rules.evaluator.learn(plan.filter, lambda _: None))
        return not frames.map(rules.select).total(len)


def shortfall(plan: Plan, table: Table) -> Unfitted | list[Node]:
    """What the rows lack: the reason that there is no fit, or any categories with one level."""
    if _passes_no_row(plan, table):
        return "no-rows"
    rules, frames = learned_rows(plan, table)
    with placed(plan.spec, "formula"):
        counts = frames.total(partial(_counts, rules, plan.formula.factors))
    outcomes = np.count_nonzero(counts.pop(rules.response))
    if outcomes < 2:
        return "one-outcome" if outcomes else "no-rows"
    return [factor for factor, rows in counts.items() if np.count_nonzero(rows) < 2]


def _complete(rules: RowRules, frame: Frame) -> float:
    used = rules.used(frame)
    counts = rules.individuals(used)
    return len(used) if counts is None else float(counts.sum())


def lost_to_peers(sample: Sample) -> float:
    """The individuals whom the model could use, but for gaps in what its variants need."""
    if not sample.plan.peers:
        return 0
    alone = replace(sample.plan, peers=())
    rules = replace(sample.rules, needed=alone.model_columns, uses=alone.uses)
    each = (sample.selected.total(partial(_complete, one)) for one in (rules, sample.rules))
    return float(np.subtract(*each))
