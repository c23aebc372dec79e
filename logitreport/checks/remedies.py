"""A sample with one problem put right, to be fitted again."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from logitreport.checks.identifiers import Identifier
from logitreport.design.formula import Formula, Term
from logitreport.design.plan import Plan
from logitreport.design.sample import Sample
from logitreport.imputing.copies import prepare_copies
from logitreport.table import Column, Frame, Table

Remedy = Callable[[Sample], Sample]


def _with_keys(plan: Plan, **keys: object) -> Plan:
    return replace(plan, spec=plan.spec.model_copy(update=keys))


def _prepared(plan: Plan, table: Table) -> Sample:
    # Only the findings are asked of it, and the other questions may not suit the new model.
    plan = _with_keys(plan, inverse=None, profiles={})
    return prepare_copies(plan, table, table)


def with_formula(formula: Formula, sample: Sample) -> Sample:
    return _prepared(replace(sample.plan, formula=formula), sample.table)


def with_terms(terms: Sequence[Term], sample: Sample) -> Sample:
    formula = sample.plan.formula
    return with_formula(replace(formula, terms=sorted([*formula.terms, *terms], key=len)), sample)


def with_default_errors(sample: Sample) -> Sample:
    return _prepared(_with_keys(sample.plan, errors="auto"), sample.table)


def _kept(is_left_out: Callable[[Frame], np.ndarray], frame: Frame) -> list[Frame]:
    kept = np.flatnonzero(~is_left_out(frame))
    return [frame.take(kept)] if len(kept) else []


def without_rows(is_left_out: Callable[[Frame], np.ndarray], sample: Sample) -> Sample:
    frames = sample.table.frames.flat_map(partial(_kept, is_left_out))
    return _prepared(sample.plan, replace(sample.table, frames=frames))


def _identified(identifier: Identifier, frame: Frame) -> Frame:
    codes = identifier.of(frame)
    clusters = np.where(codes < 0, -frame.lines.astype(float), codes)  # a blank stands alone
    return replace(frame, cells=frame.cells | {identifier.name: clusters})


def in_clusters(identifier: Identifier, sample: Sample) -> Sample:
    name, table = identifier.name, sample.table
    plan = _with_keys(sample.plan, errors="auto", cluster=name)
    columns = table.columns | {name: Column(name, "number")}
    table = replace(
        table, columns=columns, frames=table.frames.map(partial(_identified, identifier))
    )
    return _prepared(replace(plan, roles=plan.roles | {"cluster": name}), table)
