"""The errors under a random intercept: few groups, counts that scatter, and slopes that vary."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from logitreport.core.basis import Basis, orthonormal
from logitreport.core.between import BetweenGroups
from logitreport.core.blocks import dense
from logitreport.core.distributions import Fixed, chi_square_tail
from logitreport.core.mixed import (
    GroupedBlock,
    OwnIntercepts,
    own_intercepts,
    split_information,
    squared_group_scores,
)
from logitreport.core.spread import MixedFit
from logitreport.core.variance import floored
from logitreport.design.cases import keys_in
from logitreport.estimators import batches
from logitreport.estimators.whole_groups import WholeGroups
from logitreport.sums.parts import Parts
from logitreport.table import Frame

_NOTABLY_WIDER = 1.25  # in variance


class Climbed(NamedTuple):
    basis: Basis
    blocks: Parts[GroupedBlock]
    found: MixedFit

    def own_intercepts(self) -> OwnIntercepts:
        parts = self.blocks.map(partial(own_intercepts, self.found.theta)).listed()
        return OwnIntercepts(*map(np.concatenate, zip(*parts, strict=True)))


class MixedErrors(NamedTuple):
    freedom: BetweenGroups | Fixed
    root: np.ndarray  # of the covariance of theta, which ends in the sd
    column_df: np.ndarray
    scatter: batches.Dispersion | None  # if the errors allow for it
    sd_shortfall: float = 0.0  # by how many of its standard errors the sd tends to come out low
    varying: Sequence[str] = ()  # predictors whose slopes differ by group, as the errors allow


def dispersion(groups: WholeGroups, climbed: Climbed) -> batches.Dispersion | None:
    """Of rows of counts about their own group's chances."""
    sample, (basis, _, found) = groups.sample, climbed
    if not sample.rules.count_nodes or sample.rules.frequency:
        return None
    if sample.census.rows_used == len(groups.runs):  # all their scatter is then the spread
        return None
    own, columns = climbed.own_intercepts(), groups.grouping.columns
    keys = keys_in(columns, groups.cases.frame.take(groups.runs.starts))
    order, intercepts = np.argsort(keys), own.estimate

    def shift(frame: Frame) -> np.ndarray:
        return intercepts[order[np.searchsorted(keys, keys_in(columns, frame), sorter=order)]]

    # A group's intercept costs the share of a coefficient by which its own rows settle it.
    cost = len(keys) - own.variance.sum() / found.sd**2 if found.sd else 0.0
    return batches.dispersion(sample, basis, found.theta[:-1], basis.working.size + cost, shift)


def _with_varying_slopes(
    groups: WholeGroups, climbed: Climbed, covariance: np.ndarray, freedom: BetweenGroups
) -> tuple[np.ndarray, BetweenGroups, list[str]]:
    """Slopes that differ from group to group get the variance of a sandwich over the groups."""
    basis, bread, count = climbed.basis, climbed.found.summit.inverse, len(groups.runs)
    meat = climbed.blocks.total(partial(squared_group_scores, climbed.found.theta))
    sandwich, varying = bread @ meat @ bread * count / (count - 1), []
    df = max(groups.sizes.sum() ** 2 / (groups.sizes**2).sum() - 1, 1)
    for name, predictor in groups.sample.predictors.items():
        own = predictor.design_columns(groups.sample.encoder)
        if basis.lost_columns[own].any() or not 0 < len(own) < count - 1:
            continue
        rows = orthonormal(dense(basis.to_coefficients[basis.design.coefficients_of(own)]))
        padded, size = np.pad(rows, ((0, 0), (0, 1))), len(rows)
        usual, robust = (padded @ one @ padded.T for one in (covariance, sandwich))
        whole, between = (rows @ one @ rows.T for one in (freedom.covariance, freedom.between))
        ratio = np.trace(np.linalg.solve(usual, robust)) / size
        is_within = np.trace(np.linalg.solve(whole, between)) < size / 2
        p_value = chi_square_tail(ratio * df * size, df * size) * len(groups.sample.predictors)
        if is_within and ratio > _NOTABLY_WIDER and p_value < batches.LEVEL:
            lift = np.linalg.solve(usual, padded @ covariance).T
            extra = lift @ (floored(robust, usual, below=1) - usual) @ lift.T
            moved = lift[:-1] @ (whole - between) @ lift[:-1].T  # it now all rests on the groups
            covariance = covariance + extra
            freedom = replace(
                freedom,
                covariance=freedom.covariance + extra[:-1, :-1],
                between=freedom.between + extra[:-1, :-1] + moved,
            )
            varying.append(name)
    return covariance, freedom, varying


def errors_of(
    groups: WholeGroups, climbed: Climbed, scatter: batches.Dispersion | None, is_whole: bool = True
) -> MixedErrors:
    """`is_whole` says that the fit has all the formula's terms."""
    spec, found = groups.sample.plan.spec, climbed.found
    covariance = found.summit.inverse
    if spec.errors == "model" or spec.intervals == "profile":
        return MixedErrors(Fixed(), *Fixed().by_column(np.linalg.cholesky(covariance)), None)
    within, between = climbed.blocks.total(partial(split_information, found.theta))
    freedom = BetweenGroups.of_information(within, between, len(groups.runs))
    # That of the signed root of a normal variance, with so many coefficients fitted beside it.
    fitted = np.trace(np.linalg.solve(freedom.covariance, freedom.between))
    shortfall = float((fitted + 2 / 3) / np.sqrt(2 * len(groups.runs)))
    if scatter and scatter.p_value < batches.LEVEL and scatter.dispersion > 1:
        # The spread has already taken up what the scatter adds between groups.
        extra = (scatter.dispersion - 1) * (freedom.covariance - freedom.between)
        covariance = covariance + np.pad(extra, (0, 1))
        freedom = BetweenGroups(freedom.covariance + extra, freedom.between, freedom.df, scatter.df)
    else:
        scatter = None
    varying: list[str] = []
    if is_whole and groups.sample.predictors:
        covariance, freedom, varying = _with_varying_slopes(groups, climbed, covariance, freedom)
    root, column_df = freedom.by_column(np.linalg.cholesky(covariance))
    return MixedErrors(freedom, root, column_df, scatter, shortfall, varying)
