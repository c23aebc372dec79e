"""A survey's design, counted over all of its rows: a filter or a gap only marks a subpopulation."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from logitreport.design.cases import keys_in
from logitreport.design.evaluate import has_gap
from logitreport.design.plan import Plan
from logitreport.design.rows import RowRules
from logitreport.design.values import numbers
from logitreport.errors import DataError
from logitreport.sums.parts import Parts
from logitreport.sums.tally import Extent, Tally
from logitreport.table import Frame, Table, first_row


def _stratum_keys(plan: Plan, frame: Frame) -> np.ndarray:
    name = plan.roles.get("strata")
    return (keys_in([name], frame) if name else np.zeros(len(frame))).astype(np.uint64)


def _in_design(plan: Plan, frame: Frame) -> Frame:
    named = [plan.roles[role] for role in ("strata", "sampling_weights") if role in plan.roles]
    kept = ~has_gap(frame, [*named, *plan.cluster_columns])
    if "strata" not in plan.roles and "cluster" not in plan.roles and named:
        kept &= frame.cells[named[0]] > 0
    return frame if kept.all() else frame.where(kept)


def _individuals(rules: RowRules, frame: Frame) -> np.ndarray:
    """Rows outside the model are not checked, so a count there may be missing or wrong."""
    counts = np.ones(len(frame))
    for nodes in filter(None, [rules.count_nodes, [rules.frequency] if rules.frequency else []]):
        amounts = (numbers(rules.evaluator.on(node, frame)) for node in nodes)
        counts *= sum(np.fmax(amount, 0) for amount in amounts)
    return counts


@dataclass(frozen=True)
class SurveyDesign:
    strata: Callable[[Frame], np.ndarray]  # gives each row's place among them
    units: np.ndarray  # in each stratum
    sampled: np.ndarray  # each stratum's share of its population; 0 if that is not given
    cluster_keys: np.ndarray | None
    cluster_strata: np.ndarray | None


def _population_sizes(
    frames: Parts[Frame], strata: Callable[[Frame], np.ndarray], name: str, units: np.ndarray
) -> np.ndarray:
    def extents(frame: Frame) -> Extent:
        known = frame.where(~np.isnan(frame.cells[name]))
        return Extent.by_group(strata(known), len(units), known.cells[name])

    sizes = frames.total(extents)
    is_wrong = (sizes.low < sizes.high) | (sizes.low < units)
    if is_wrong.any() and (row := first_row(frames, lambda frame: is_wrong[strata(frame)])):
        stratum = strata(row)[0]
        low, high = sizes.low[stratum], sizes.high[stratum]
        found = f"runs from {low:g} to {high:g}" if low < high else f"is {low:g}"
        raise DataError(
            f"{row.place(0)}: in this row's stratum {name} {found}, and {units[stratum]:g} units "
            "were sampled. `population_size` must be one number for each stratum: the units in "
            "its population, not a share."
        )
    return sizes.low


def survey_design(plan: Plan, rules: RowRules, whole: Table) -> SurveyDesign:
    frames = whole.frames.map(partial(_in_design, plan))
    counted = frames.total(
        lambda frame: Tally.of(_stratum_keys(plan, frame), _individuals(rules, frame)[None])
    ).bins()
    units, cluster_keys, cluster_strata = counted.sums[0], None, None

    def strata(frame: Frame) -> np.ndarray:
        return np.searchsorted(counted.keys, _stratum_keys(plan, frame))

    def cluster_sums(frame: Frame) -> Tally:
        sums = np.array([np.ones(len(frame)), strata(frame)])
        return Tally.of(keys_in(plan.cluster_columns, frame), sums)

    if plan.cluster_columns:
        clusters = frames.total(cluster_sums).bins()
        cluster_keys = clusters.keys
        cluster_strata = (clusters.sums[1] / clusters.sums[0]).astype(int)
        units = np.bincount(cluster_strata, minlength=len(units)).astype(float)
    sampled = np.zeros(len(units))
    if name := plan.roles.get("population_size"):
        sampled = units / _population_sizes(frames, strata, name, units)
    return SurveyDesign(strata, units, sampled, cluster_keys, cluster_strata)
