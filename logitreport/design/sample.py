"""From a table to the rows that the model will use, and the encoder learned from them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from logitreport.design.cases import CaseMaker, Cases, keys_in, row_keys
from logitreport.design.cells import Groups, count_cells
from logitreport.design.counting import (
    RowCounts,
    count_rows,
    first_with_outcome,
    levels_in_use,
    no_usable_row,
)
from logitreport.design.encoder import Encoder, check_size
from logitreport.design.evaluate import Evaluator
from logitreport.design.formula import term_text
from logitreport.design.outcome import Outcome, settle_outcome
from logitreport.design.plan import Plan, placed
from logitreport.design.predictors import Predictor, find_predictors
from logitreport.design.rows import RowRules
from logitreport.design.survey import SurveyDesign, survey_design
from logitreport.design.syntax import FormulaError, Node, column
from logitreport.design.values import Coded
from logitreport.design.vetting import vet
from logitreport.errors import DataError, LogitReportError, raise_all
from logitreport.sums.parts import Parts
from logitreport.sums.passes import Passes, together
from logitreport.sums.tally import Tally
from logitreport.table import Frame, Table


@dataclass(frozen=True)
class Census:
    rows_selected: int
    rows_dropped: int
    rows_used: int
    individuals_dropped: float
    missing: dict[str, int]
    dropped_by_outcome: np.ndarray
    clusters: int | None  # those that the spec declares


@dataclass(frozen=True)
class Sample:
    plan: Plan
    table: Table
    rules: RowRules
    selected: Parts[Frame]  # after the filter, with their gaps
    cases: Parts[Cases]
    encoder: Encoder
    predictors: dict[str, Predictor]
    outcome: Outcome
    outcome_codes: list[int]  # each outcome's code among the response's own levels
    census: Census
    maker: CaseMaker
    cluster_keys: np.ndarray | None  # ascending
    survey: SurveyDesign | None
    imputed: "Imputed | None" = None  # if so, `cases` holds only what was recorded, with its gaps

    @property
    def n(self) -> float:
        return float(self.outcome.counts.sum())

    @cached_property
    def cells(self) -> Groups:
        is_clustered = self.cluster_keys is not None
        outcomes = len(self.outcome.levels)
        return count_cells(self.cases, self.encoder, self.predictors, outcomes, is_clustered)

    def in_batches(self) -> "Sample":
        """With each row of counts as a cluster."""
        maker = replace(self.maker, cluster=row_keys)
        cases = self.selected.flat_map(maker).cache()
        return replace(self, cases=cases, maker=maker, cluster_keys=_cluster_keys(cases))


@dataclass(frozen=True)
class Imputed:
    copies: list[Sample]  # they share one encoder
    filled: dict[str, int]  # for each column, the individuals whose value was filled in
    complete: Callable[[], Sample] | None  # the rows that needed nothing filled in


def _learn(
    rules: RowRules, node: Node, plan: Plan, problems: list[LogitReportError]
) -> Passes[None]:
    with placed(plan.spec, "formula", into=problems):
        yield from rules.evaluator.learn(node, rules.cell_counts)
        rules.evaluator.on_no_rows(node)


def select_rows(
    plan: Plan, table: Table, may_be_empty: bool = False
) -> tuple[RowRules, Parts[Frame]]:
    def role(name: str) -> Node | None:
        return column(plan.roles[name]) if name in plan.roles else None

    response = plan.formula.response
    if plan.response_column:
        response = column(plan.response_column)
    elif not response.is_call("cbind"):
        response = Node(f"factor({response.text})", "call", "factor", (response,), (None,))
    columns = {n: replace(c, date_format=plan.options(n).format) for n, c in table.columns.items()}
    evaluator, frames = Evaluator(columns), table.frames
    shared = (
        response,
        plan.model_columns,
        plan.filter,
        role("frequency"),
        role("sampling_weights"),
    )
    rules = RowRules(evaluator, *shared, uses=plan.uses)
    if plan.filter:
        # What the filter learns, from all rows, is not what the formula learns from the rest.
        filtering = RowRules(Evaluator(table.columns), *shared)
        with placed(plan.spec, "filter"):
            frames.run(filtering.evaluator.learn(plan.filter, lambda _: None))
            frames = frames.map(filtering.select).cache()
            if not (may_be_empty or frames.total(len)):
                raise FormulaError("no row passes it. Check its values against the data.")
    return rules, frames


def _response_levels(rules: RowRules) -> tuple[tuple[str, ...], bool]:
    if not rules.response.is_call("cbind"):
        value = rules.evaluator.on_no_rows(rules.response)
        return value.levels, value.ordered
    given = zip(rules.response.keywords, rules.count_nodes, strict=True)
    levels = tuple(keyword or term_text((node,)) for keyword, node in given)
    if len(set(levels)) < max(len(levels), 2):
        raise FormulaError(
            "cbind() needs a different count for each outcome: cbind(events, others)."
        )
    return levels, True


def learned_rows(plan: Plan, table: Table) -> tuple[RowRules, Parts[Frame]]:
    """The rows that pass the filter, with the formula's knots and centres learned from them."""
    rules, frames = select_rows(plan, table)
    nodes = [*plan.formula.factors, *plan.formula.offsets, *(rules.count_nodes or [rules.response])]
    problems: list[LogitReportError] = []
    with placed(plan.spec, "formula"):
        frames.run(together(_learn(rules, node, plan, problems) for node in nodes))
    raise_all(problems)
    return rules, frames


def prepare(plan: Plan, table: Table, whole: Table) -> Sample:
    """`table` is the `whole`, or one of its `by` groups."""
    return sample_of(plan, table, whole, *learned_rows(plan, table))


def sample_of(
    plan: Plan,
    table: Table,
    whole: Table,
    rules: RowRules,
    frames: Parts[Frame],
    encoder: Encoder | None = None,
) -> Sample:
    """An `encoder` is given where other rows have already settled the columns."""
    spec, formula = plan.spec, plan.formula
    nodes = formula.factors + formula.offsets
    problems: list[LogitReportError] = []
    with placed(spec, "formula"):
        levels, ordered = _response_levels(rules)
        found: RowCounts | None = frames.total(partial(count_rows, rules, nodes, len(levels)))
    if found is None or not found.rows[2]:
        raise no_usable_row(table, found)
    if encoder is None:
        vet(plan, table, rules, frames, found.levels)
    problems += [DataError(first.entries[0][2]) for first in found.problems.values()]
    used_levels, outcome = {}, None
    with placed(spec, "formula", into=problems):
        outcome = settle_outcome(
            plan,
            table.columns.get(plan.response_column or ""),
            levels,
            ordered,
            found.outcomes,
            lambda code: frames.total(partial(first_with_outcome, rules, code)).entries[0][2],
        )
    for factor in formula.factors if encoder is None else ():
        with placed(spec, "formula", into=problems):
            if factor in found.levels and factor not in found.problems:
                used_levels[factor] = levels_in_use(
                    plan, rules, frames, factor, found.levels[factor]
                )
    raise_all(problems)
    assert outcome is not None
    with placed(spec, "formula"):
        encoder = encoder or Encoder(
            rules.evaluator, formula.terms, used_levels, formula.offsets, plan.nonparallel
        )
        own = encoder.own_width if spec.family == "ordinal" else encoder.width
        check_size(encoder.width + own * (len(outcome.levels) - 2))
    outcome_of_code = Coded(np.arange(len(levels)), levels).recoded(outcome.levels).codes
    mean_weight = found.weight / outcome.counts.sum() if found.weight else 1.0
    survey = survey_design(plan, rules, whole) if plan.is_survey else None
    maker = CaseMaker(
        rules,
        formula.right_columns,
        partial(keys_in, plan.cluster_columns) if plan.cluster_columns else None,
        survey.strata if survey and "strata" in plan.roles else None,
        outcome_of_code.astype(np.int8),
        mean_weight,
    )
    cases = frames.flat_map(maker).cache()
    keys = _cluster_keys(cases) if maker.cluster else None
    if keys is not None and len(keys) < 2:
        raise spec.error(("cluster",), "all rows are in one cluster. Name another column.")
    selected, dropped, used = found.rows.tolist()
    codes = [levels.index(level) for level in outcome.levels]
    census = Census(
        selected,
        dropped,
        used,
        found.lost,
        found.missing,
        found.lost_outcomes[codes],
        None if keys is None else len(keys),
    )
    predictors = find_predictors(encoder, formula.columns)
    return Sample(
        plan,
        table,
        rules,
        frames,
        cases,
        encoder,
        predictors,
        outcome,
        codes,
        census,
        maker,
        keys,
        survey,
    )


def _cluster_keys(cases: Parts[Cases]) -> np.ndarray:
    return cases.total(lambda part: Tally.of(np.asarray(part.cluster), None)).bins().keys
