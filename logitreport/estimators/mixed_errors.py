"""The errors under a random intercept: few groups, and rows of counts that scatter within them."""

from functools import partial
from typing import NamedTuple

import numpy as np

from logitreport.core.basis import Basis
from logitreport.core.between import BetweenGroups
from logitreport.core.freedom import Fixed
from logitreport.core.mixed import GroupedBlock, OwnIntercepts, own_intercepts, split_information
from logitreport.core.spread import MixedFit
from logitreport.design.cases import keys_in
from logitreport.estimators import batches
from logitreport.estimators.likelihood import outcomes_of
from logitreport.estimators.whole_groups import WholeGroups
from logitreport.sums.parts import Parts
from logitreport.table import Frame


class Climbed(NamedTuple):
    basis: Basis
    blocks: Parts[GroupedBlock]
    found: MixedFit

    def own_intercepts(self) -> OwnIntercepts:
        parts = self.blocks.total(partial(own_intercepts, self.found.theta))
        return OwnIntercepts(*map(np.concatenate, zip(*parts, strict=True)))


class MixedErrors(NamedTuple):
    freedom: BetweenGroups | Fixed
    root: np.ndarray  # of the covariance of theta, which ends in the sd
    column_df: np.ndarray
    scatter: batches.Dispersion | None  # if the errors allow for it
    sd_shortfall: float = 0.0  # by how many of its standard errors the sd tends to come out low


def _of_own_group(
    columns: tuple[str, ...], keys: np.ndarray, values: np.ndarray, frame: Frame
) -> np.ndarray:
    return values[np.searchsorted(keys, keys_in(columns, frame))]


def dispersion(groups: WholeGroups, climbed: Climbed) -> batches.Dispersion | None:
    """Of rows of counts about their own group's chances."""
    sample, (basis, _, found) = groups.sample, climbed
    if not sample.rules.count_nodes or sample.rules.frequency:
        return None
    if sample.census.rows_used == len(groups.runs):  # all their scatter is then the spread
        return None
    own, columns = climbed.own_intercepts(), groups.grouping.columns
    keys = keys_in(columns, groups.cases.frame.take(groups.runs.starts))
    order = np.argsort(keys)
    shift = partial(_of_own_group, columns, keys[order], own.estimate[order])
    # A group's intercept costs the share of a coefficient by which its own rows settle it.
    cost = len(keys) - own.variance.sum() / found.sd**2 if found.sd else 0.0
    coefficients, size = basis.to_coefficients @ found.theta[:-1], basis.working.size + cost
    family = outcomes_of(sample).likelihood
    return batches.dispersion(sample, family, basis.design, coefficients, size, shift)


def errors_of(
    groups: WholeGroups, climbed: Climbed, scatter: batches.Dispersion | None
) -> MixedErrors:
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
    root, column_df = freedom.by_column(np.linalg.cholesky(covariance))
    return MixedErrors(freedom, root, column_df, scatter, shortfall)
