"""One fit of each imputed copy, pooled by Rubin's (1987) rules."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import partial

import numpy as np

from logitreport.core.distributions import critical_value, hotelling_tail
from logitreport.design.sample import Sample
from logitreport.estimators.estimates import Estimates
from logitreport.estimators.inference import Estimand, Inference, infer
from logitreport.estimators.mixed import spread_of
from logitreport.estimators.model import Estimator, Model
from logitreport.results.grouping import RandomEffect
from logitreport.sums.passes import without_passes


def barnard_rubin(share: np.ndarray, copies: int, complete: np.ndarray | float) -> np.ndarray:
    """Degrees of freedom, from the share of the variance that lies between the copies (1999)."""
    observed = (complete + 1) / (complete + 3) * complete * (1 - share)
    with np.errstate(divide="ignore"):
        return 1 / (share**2 / (copies - 1) + 1 / observed)


@dataclass(frozen=True)
class Rubin:
    copies: Sequence[Estimates]
    residual_df: float  # of complete data, unless a copy's own are finite
    root: np.ndarray  # of the total covariance
    shares: np.ndarray  # of each column's variance, that between the copies

    def complete(self, gradients: np.ndarray) -> np.ndarray:
        own = self.copies[0].degrees_of_freedom(gradients)
        return np.where(own == np.inf, self.residual_df, own)

    def of(self, gradients: np.ndarray) -> np.ndarray:
        loadings = np.nan_to_num(gradients) @ self.root[: gradients.shape[-1]]
        axes = np.linalg.qr(loadings.mT)[0]
        share = (axes**2 * self.shares[:, None]).sum(axis=1).mean(axis=-1)
        return barnard_rubin(share, len(self.copies), self.complete(gradients).min(axis=-1))

    def tail(self, chi_square: float, gradients: np.ndarray) -> float:
        return hotelling_tail(chi_square, len(gradients), self.of(gradients[None])[0])

    def by_column(self, root: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        complete = min(float(np.median(self.copies[0].column_df)), self.residual_df)
        return root, barnard_rubin(self.shares, len(self.copies), complete)


class PooledEstimates(Estimates):
    def infer(self, estimand: Estimand) -> Inference:
        """For a linear function, pooling its values is the same as using the pooled estimates."""
        found, rubin = super().infer(estimand), self.freedom
        if not estimand.copies or not isinstance(rubin, Rubin):
            return found
        each = [own.infer(one) for own, one in zip(rubin.copies, estimand.copies, strict=True)]
        between = (1 + 1 / len(each)) * np.var([one.estimate for one in each], axis=0, ddof=1)
        total = np.mean([one.std_error**2 for one in each], axis=0) + between
        share = between / np.maximum(total, 1e-300)
        df = barnard_rubin(share, len(each), rubin.complete(estimand.gradients))
        return infer(estimand.measure, found.estimate, np.sqrt(total), df, self.confidence)


def _and_root(own: Estimates) -> tuple[np.ndarray, np.ndarray]:
    """The estimates and the root of their covariance, with a random intercept's sd last."""
    if own.intercept is None:
        return own.coefficients, own.covariance_root
    root = np.vstack([own.covariance_root, own.intercept.root])
    return np.append(own.coefficients, own.intercept.sd), root


def pooled_estimates(copies: Sequence[Estimates], residual_df: float) -> Estimates:
    first, count, size = copies[0], len(copies), len(copies[0].coefficients)
    values, roots = zip(*map(_and_root, copies), strict=True)
    apart = (values - np.mean(values, axis=0)) * np.sqrt((1 + 1 / count) / (count - 1))
    axes, triangle = np.linalg.qr(np.vstack([apart, *(root.T / np.sqrt(count) for root in roots)]))
    shares, turn = np.linalg.eigh(axes[:count].T @ axes[:count])
    root = triangle.T @ turn
    freedom = Rubin(copies, residual_df, root, shares.clip(0, 1 - 1e-9))
    intercept = first.intercept
    if intercept:
        own = [copy.intercept for copy in copies if copy.intercept]
        centres = np.array([one.intercepts for one in own])
        intercept = replace(
            intercept,
            sd=float(np.mean([one.sd for one in own])),
            root=root[-1],
            intercepts=centres.mean(axis=0),
            variances=np.mean([one.variances for one in own], axis=0) + centres.var(axis=0, ddof=1),
        )
    empty = [[group["values"] for group in copy.empty_groups] for copy in copies]
    return replace(
        PooledEstimates(**{one.name: getattr(first, one.name) for one in fields(first)}),
        coefficients=np.mean([copy.coefficients for copy in copies], axis=0),
        for_chances=np.mean([copy.for_chances for copy in copies], axis=0),
        covariance_root=root[:size],
        column_df=freedom.by_column(root)[1],
        undetermined=np.unique(np.vstack([copy.undetermined for copy in copies]), axis=0),
        empty_groups=[g for g in first.empty_groups if all(g["values"] in own for own in empty)],
        freedom=freedom,
        to_freedom=None,
        intercept=intercept,
    )


def _pooled_spread(effects: Sequence[RandomEffect], confidence: float) -> RandomEffect:
    """Each side of the interval is widened by the variance between the copies."""
    sds = np.array([one["sd"] for one in effects])
    sd, z = float(sds.mean()), critical_value(confidence, np.inf)
    between = z * np.sqrt((1 + 1 / len(sds)) * sds.var(ddof=1))
    below = np.hypot(sd - np.mean([one["sd_ci_low"] for one in effects]), between)
    above = np.hypot(np.mean([one["sd_ci_high"] or np.inf for one in effects]) - sd, between)
    nearest = effects[int(np.abs(sds - sd).argmin())]
    spread = spread_of(sd, max(sd - float(below), 0.0), sd + float(above))
    return {**nearest, **spread, "p_value": float(np.median([one["p_value"] for one in effects]))}


@without_passes
def _alone(
    sample: Sample, copies: Sequence[Model], columns: list[int], names: set[str]
) -> Model | None:
    found = [copy.alone and copy.rows.run(copy.alone(columns, names)) for copy in copies]
    return pool(sample, list(filter(None, found))) if all(found) else None


def pool(sample: Sample, copies: Sequence[Model]) -> Model:
    """`sample` holds what was recorded. Questions that need whole rows get the first copy's."""
    first, designs = copies[0], copies[0].designs.copy()
    estimates = pooled_estimates(
        [copy.estimates for copy in copies], max(sample.n - first.basis.working.size, 1)
    )
    if designs.get("random_effects"):
        effects = [copy.designs["random_effects"][0] for copy in copies]
        designs["random_effects"] = [_pooled_spread(effects, estimates.confidence)]
    return replace(
        first,
        sample=sample,
        estimates=estimates,
        intervals="wald",
        log_likelihood=None,
        designs=designs,
        separating=next((copy.separating for copy in copies if copy.separating), None),
        summit=None,
        row_fit=None,
        alone=partial(_alone, sample, copies) if first.alone else None,
        null_log_likelihood=None,
        copies=copies,
    )


def fit(estimator: Estimator, sample: Sample) -> Model:
    assert sample.imputed is not None
    copies = list(map(estimator, sample.imputed.copies))
    if len({copy.method for copy in copies}) > 1:  # estimates by two methods are not one estimator
        plan = replace(sample.plan, spec=sample.plan.spec.model_copy(update={"method": "firth"}))
        copies = [
            one if one.method == "firth" else estimator(replace(one.sample, plan=plan))
            for one in copies
        ]
    return pool(sample, copies)
