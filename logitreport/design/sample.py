"""From a table to the rows that the model will use, and the encoder learned from them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from logitreport.design.cases import CaseMaker, Cases, keys_in, row_keys
from logitreport.design.cells import Groups, count_cells
from logitreport.design.coding import check_size
from logitreport.design.counting import Census, count_rows, levels_in_use, no_usable_row
from logitreport.design.encoder import Encoder
from logitreport.design.evaluate import Evaluator
from logitreport.design.outcome import Outcome, settle_outcome
from logitreport.design.plan import Plan, placed
from logitreport.design.predictors import Predictor, find_predictors
from logitreport.design.rows import UNDECIDED, RowRules, learned_condition, passing
from logitreport.design.survey import SurveyDesign, survey_design
from logitreport.design.syntax import FormulaError, Node, column
from logitreport.design.values import numbers, places_in
from logitreport.design.vetting import vet
from logitreport.errors import LogitReportError, raise_all
from logitreport.sums.parts import Parts
from logitreport.sums.passes import Passes, together
from logitreport.sums.tally import Tally
from logitreport.table import Frame, Table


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


def select_rows(
    plan: Plan, table: Table, may_be_empty: bool = False
) -> tuple[RowRules, Parts[Frame]]:
    """The rows that pass the filter, and those that a gap keeps it from judging."""
    response, frames = plan.formula.response, table.frames
    if plan.response_column:
        response = column(plan.response_column)
    elif not response.is_call("cbind"):
        response = Node(f"factor({response.text})", "call", "factor", (response,), (None,))
    columns = {n: replace(c, date_format=plan.options(n).format) for n, c in table.columns.items()}
    roles = {role: column(name) for role, name in plan.roles.items()}
    rules = RowRules(
        Evaluator(columns),
        response,
        plan.model_columns,
        plan.filter,
        roles.get("frequency"),
        roles.get("sampling_weights"),
        plan.uses,
    )
    if plan.filter:
        with placed(plan.spec, "filter"):
            verdicts = learned_condition(plan.filter, table)
            frames = frames.map(lambda frame: passing(verdicts(frame), UNDECIDED, frame)).cache()
            if not (may_be_empty or frames.total(len)):
                raise FormulaError("no row passes it. Check its values against the data.")
    return rules, frames


def learned_rows(plan: Plan, table: Table) -> tuple[RowRules, Parts[Frame]]:
    """The rows that pass the filter, with the formula's knots and centres learned from them."""
    rules, frames = select_rows(plan, table)
    problems: list[LogitReportError] = []

    def learn(node: Node) -> Passes[None]:
        with placed(plan.spec, "formula", into=problems):
            yield from rules.evaluator.learn(node, rules.cell_counts)
            value = rules.evaluator.on_no_rows(node)
            if node in plan.formula.offsets:
                numbers(value)  # which refuses words, and a spline

    nodes = [*plan.formula.nodes, *(rules.count_nodes or [rules.response])]
    with placed(plan.spec, "formula"):
        frames.run(together(map(learn, nodes)))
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
    with placed(spec, "formula"):
        levels = rules.response_levels().levels
        found: Census | None = frames.total(partial(count_rows, rules, formula.nodes))
    if found is None or not found.rows_used:
        raise no_usable_row(table, found)
    if encoder is None:
        vet(plan, table, rules, frames, found.levels)
    problems: list[LogitReportError] = [errors[0] for errors in found.problems.values()]
    with placed(spec, "formula", into=problems):
        outcome = settle_outcome(plan, rules, frames, found.outcomes)
    in_use = {}
    for factor in formula.factors if encoder is None else ():
        with placed(spec, "formula", into=problems):
            if factor in found.levels and factor not in found.problems:
                in_use[factor] = levels_in_use(plan, rules, frames, factor, found.levels[factor])
    raise_all(problems)
    with placed(spec, "formula"):
        encoder = encoder or Encoder(
            rules.evaluator, formula.terms, in_use, formula.offsets, plan.nonparallel
        )
        own = encoder.own_width if spec.family == "ordinal" else encoder.width
        check_size(encoder.width + own * (len(outcome.levels) - 2))
    mean_weight = found.weight / outcome.counts.sum() if found.weight else 1.0
    survey = survey_design(plan, rules, whole) if plan.is_survey else None
    maker = CaseMaker(
        rules,
        formula.right_columns,
        partial(keys_in, plan.cluster_columns) if plan.cluster_columns else None,
        survey.strata if survey and "strata" in plan.roles else None,
        places_in(outcome.levels, levels).astype(np.int8),
        mean_weight,
    )
    cases = frames.flat_map(maker).cache()
    keys = _cluster_keys(cases) if maker.cluster else None
    if keys is not None and len(keys) < 2:
        raise spec.error(("cluster",), "all rows are in one cluster. Name another column.")
    codes = [levels.index(level) for level in outcome.levels]
    clusters = None if keys is None else len(keys)
    return Sample(
        plan=plan,
        table=table,
        rules=rules,
        selected=frames,
        cases=cases,
        encoder=encoder,
        predictors=find_predictors(encoder, formula.columns),
        outcome=outcome,
        outcome_codes=codes,
        census=replace(
            found, dropped_by_outcome=found.dropped_by_outcome[codes], clusters=clusters
        ),
        maker=maker,
        cluster_keys=keys,
        survey=survey,
    )


def _cluster_keys(cases: Parts[Cases]) -> np.ndarray:
    return cases.total(lambda part: Tally.of(np.asarray(part.cluster), None)).bins().keys
