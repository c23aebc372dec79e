"""The spread of a random intercept: its estimate, which may be 0, and its limits."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.special import expit

from logitreport.core.fit import NotConverged, Separated
from logitreport.core.mixed import GroupedBlock, marginal_likelihood
from logitreport.core.newton import Maximum, Point, maximise
from logitreport.core.profile import Summit
from logitreport.sums.passes import Passes, together

# Groups whose odds typically differ ten billion times have told their outcomes, and no spread.
WIDEST = 25.0
# Twice the gain left. The estimates are then right to a thousandth of a standard error, and the
# solver's last step squares that.
_TOLERANCE = 1e-7


class EndlessSpread(Separated):
    """The likelihood rises without end as the groups are set further apart."""


def _excess(theta: np.ndarray, block: GroupedBlock) -> tuple[float, float, int]:
    """How far the groups stray from a model without them (DerSimonian and Laird 1986)."""
    chance = expit(block.log_odds(theta))
    pull = block.groups.sum(block.sign * block.count * (1 - chance))
    bend = block.groups.sum(block.count * chance * (1 - chance))
    return (pull**2 / (bend + 1e-3)).sum(), bend.sum(), len(bend)


def _between(low: float, high: float, theta: np.ndarray, second: bool) -> Passes[Point]:
    """The likelihood, with sd kept between these."""
    if not low <= theta[-1] <= high:
        return Point(-np.inf, np.zeros(len(theta)))
    return (yield from marginal_likelihood(theta, second))


_within_reach = partial(_between, -4 * WIDEST, 4 * WIDEST)


@dataclass(frozen=True)
class MixedFit:
    theta: np.ndarray  # ends in sd
    summit: Summit
    value_at_zero: float  # the log-likelihood if the groups do not differ

    @property
    def sd(self) -> float:
        return float(self.theta[-1])

    @property
    def statistic(self) -> float:
        """The likelihood ratio for a spread of 0."""
        return max(2 * (self.summit.value - self.value_at_zero), 0.0)

    def sd_limits(self, z: float, shortfall: float = 0.0) -> Passes[tuple[float, float]]:
        """From the profile likelihood: Wald's limits are poor for a spread.

        The upper one reaches `shortfall` further, in units of z.
        """
        summit = replace(self.summit, objective=partial(_between, 0, WIDEST), theta=self.theta)
        sd = np.eye(len(self.theta))[-1]
        sides = [z + shortfall, -z] if self.statistic > z**2 else [z + shortfall]
        high, *low = yield from together(summit.limit(sd, side) for side in sides)
        return max([0.0, *low]), high


def _climb(plain: Summit, sd: float) -> Passes[Maximum]:
    # Ratios within groups are further from 1 than ratios across them (Zeger et al. 1988).
    start = np.append(plain.theta * np.sqrt(1 + 0.346 * sd**2), sd)
    return (yield from maximise(_within_reach, start, _TOLERANCE, most_steps=60))


def fit_spread(plain: Summit) -> Passes[MixedFit]:
    """Over grouped blocks, from the fit of the same rows without their groups."""
    squares, information, groups = yield partial(_excess, plain.theta)
    slight = np.sqrt(groups / information) / 4
    rough = np.sqrt(max(squares - groups, 0) / information)
    found = yield from _climb(plain, min(max(rough, slight), 3))
    if abs(found.theta[-1]) > WIDEST:
        raise EndlessSpread
    if found.value < plain.value + 1e-6:
        theta, value = np.append(plain.theta, 0), plain.value
        inverse = np.pad(plain.inverse, (0, 1))
        inverse[-1, -1] = slight**2  # only a scale for searches: nothing varies with sd at 0
    elif found.converged:
        theta = np.append(found.theta[:-1], abs(found.theta[-1]))
        found = yield from maximise(_within_reach, theta, np.inf)  # the information at the very top
        theta, value, inverse = found.theta, found.value, found.inverse
    else:
        raise NotConverged
    # A refit that started with sd at 0 would stay there, since the slope at 0 is always 0.
    start = np.append(theta[:-1], theta[-1] or slight)
    fallback = np.append(plain.fallback, max(theta[-1], slight))
    summit = Summit(_within_reach, start, value, inverse, fallback)
    return MixedFit(theta, summit, plain.value)
