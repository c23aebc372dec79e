"""The likelihood under one random intercept, by adaptive Gauss–Hermite quadrature.

A group's intercept is sd·z, with z standard normal, and sd is the last entry of theta. The
likelihood is smooth and even in sd, so 0 is an ordinary maximum and needs no boundary.
"""

from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import roots_hermitenorm

from logitreport.core.blocks import Block, Matrix, beside, dense, gram, scale_rows
from logitreport.core.families import Likelihood
from logitreport.core.layout import Layout
from logitreport.core.newton import Point
from logitreport.core.runs import Runs, by_rows, summits
from logitreport.sums.passes import Passes, total_of

# Each block takes the first of these that leaves its groups a mean error within the tolerance.
_NODES = (7, 13, 25, 51, 101, 201, 401)
_QUADRATURE_TOLERANCE = 2e-7


@dataclass(frozen=True)
class GroupedBlock:
    """Whole groups, as binary events that all happened, each with chance F(x·theta ± sd·z).

    A level in the middle of an ordinal scale is two events, "below this cut" and "above that
    one", times a factor that depends only on the gap between the cuts.
    """

    x: Matrix
    offset: np.ndarray
    sign: np.ndarray  # of the group's intercept
    count: np.ndarray
    groups: Runs
    gaps: Matrix  # times theta, the gap around each middle level
    gap_count: np.ndarray
    gap_events: np.ndarray  # the first event of each

    def log_odds(self, slopes: np.ndarray) -> np.ndarray:
        """With the group's intercept at 0."""
        return self.x @ slopes + self.offset

    def of_gaps(self, slopes: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        """The log of the middle levels' factors; and by each gap, its slope and its bend."""
        narrowness = 1 / np.expm1(self.gaps @ slopes)
        pull = self.gap_count * narrowness
        return -self.gap_count @ np.log1p(narrowness), pull, pull * (1 + narrowness)


def grouped_block(family: Likelihood, layout: Layout, block: Block) -> GroupedBlock:
    """From rows sorted by their `cluster`."""
    keys = np.asarray(block.cluster)
    by_level = [family.agreements(level) for level in range(family.levels)]
    events = np.array([len(one) for one in by_level])
    each_row = Runs(np.append(0, np.cumsum(events[block.y])))
    rows = each_row.spread(np.arange(len(keys)))
    first_of_level = np.cumsum(events) - events
    which = each_row.spread(first_of_level[block.y] - each_row.starts) + np.arange(len(rows))
    signs = np.vstack(by_level)[which]
    sign = signs.sum(axis=1)
    x = by_rows(block.x)[rows]
    own = [scale_rows(x[:, : layout.own], column) for column in signs.T]
    x = by_rows(beside(*own, scale_rows(x[:, layout.own :], sign)))
    middle = each_row.starts[each_row.sizes == 2]
    return GroupedBlock(
        x,
        np.zeros(len(rows)) if block.offset is None else sign * block.offset[rows],
        sign,
        block.count[rows],
        Runs.of(keys[rows]),
        sparse.csr_array(x[middle] + x[middle + 1]),
        block.count[rows[middle]],
        middle,
    )


@cache
def _hermite(nodes: int) -> tuple[np.ndarray, np.ndarray]:
    """Points, and the logs of weights that integrate f(t) exp(−t²/2) / √(2π) as f exp(−t²/2)."""
    points, weights = roots_hermitenorm(nodes)
    points, weights = points[weights > 1e-250, None], weights[weights > 1e-250, None]
    return points, np.log(weights / weights.sum()) + points**2 / 2


def _odds_against(block: GroupedBlock, eta: np.ndarray, intercepts: np.ndarray) -> np.ndarray:
    odds = block.groups.spread(-intercepts)
    odds *= block.sign
    odds -= eta
    return np.exp(np.minimum(odds, 700, out=odds), out=odds)


def _modes(
    block: GroupedBlock, eta: np.ndarray, sd: float, tolerance: float
) -> tuple[np.ndarray, np.ndarray]:
    """Each group's likeliest z, and the precision about it."""
    groups, signed = block.groups, block.sign * block.count

    def slope_and_bend(z: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        chance = 1 / (1 + _odds_against(block, eta, sd * z))
        miss = 1 - chance
        bend = sd**2 * groups.sum(block.count * chance * miss) + 1
        return sd * groups.sum(signed * miss) - z, bend

    reach = 2 * abs(sd) * groups.sum(block.count)
    return summits(slope_and_bend, np.zeros(len(groups)), -reach, reach, tolerance)


class _Quadrature(NamedTuple):
    """Nodes down, and groups or events across."""

    value: float
    error: float
    z: np.ndarray
    shares: np.ndarray  # of each group's integral
    miss: np.ndarray  # the chance against each event
    mean_miss: np.ndarray  # over the nodes
    pull: np.ndarray  # the derivative of a group's log-likelihood by its intercept

    @property
    def by_sd(self) -> np.ndarray:
        """Each group's score."""
        return (self.shares * self.z * self.pull).sum(axis=0)


def _integrate(block: GroupedBlock, theta: np.ndarray) -> _Quadrature:
    groups, eta, sd = block.groups, block.log_odds(theta[:-1]), theta[-1]
    mode, precision = _modes(block, eta, sd, 0.05)
    width = precision**-0.5
    for nodes in _NODES:
        points, log_weights = _hermite(nodes)
        z = mode + width * points
        odds = _odds_against(block, eta, sd * z)
        total = 1 + odds
        logs = log_weights - z**2 / 2 - groups.sum(block.count * np.log(total))
        top = logs.max(axis=0)
        shares = np.exp(logs - top)
        integral = shares.sum(axis=0)
        shares /= integral
        miss = np.divide(odds, total, out=odds)
        pull = groups.sum(miss * (block.sign * block.count))
        # An exact integral would not change with the centre or the width of its nodes.
        slopes = shares * (sd * pull - z) * width
        error = (np.abs(slopes.sum(axis=0)) + np.abs(1 + points[:, 0] @ slopes)).sum()
        if not error > _QUADRATURE_TOLERANCE * len(groups):
            break
    value = (np.log(integral * width) + top).sum()
    mean_miss = np.einsum("ki,ki->i", groups.spread(shares), miss)
    return _Quadrature(value, error, z, shares, miss, mean_miss, pull)


def _information(block: GroupedBlock, found: _Quadrature) -> np.ndarray:
    """The mean of the information given z, less the variance of the score (Louis 1982)."""
    groups, x, z, shares = block.groups, block.x, found.z, found.shares
    bend = groups.spread(shares) * found.miss * (1 - found.miss) * block.count
    by_sd = np.sqrt(shares) * (z * found.pull - found.by_sd)
    slopes = gram(x, bend.sum(axis=0))
    across = (block.sign * np.einsum("ki,ki->i", bend, groups.spread(z))) @ x
    for node in np.flatnonzero(shares.max(axis=1) > 1e-13):
        rooted = groups.spread(np.sqrt(shares[node])) * block.count
        by_slope = groups.combine(x, rooted * (found.miss[node] - found.mean_miss))
        slopes -= dense(by_slope.T @ by_slope)
        across -= by_sd[node] @ by_slope
    corner = (groups.sum(bend) * z**2 - by_sd**2).sum()
    return np.block([[slopes, across[:, None]], [across, corner]])


def _sums(theta: np.ndarray, second: bool, block: GroupedBlock) -> Point:
    with np.errstate(all="ignore"):  # the solver halves a step that gives no number
        found = _integrate(block, theta)
        value, score = found.value, (block.count * found.mean_miss) @ block.x
        information = _information(block, found) if second else None
        if len(block.gap_count):
            of_gaps, pull, bend = block.of_gaps(theta[:-1])
            value, score = value + of_gaps, score + pull @ block.gaps
            if information is not None:
                information[:-1, :-1] += gram(block.gaps, bend)
        score = np.append(score, found.by_sd.sum())
    return Point(value, score, information, block.count.sum(), found.error)


def _uphill(information: np.ndarray) -> np.ndarray:
    """Away from its maximum this likelihood can curve upward. Steps must still climb."""
    scale = np.sqrt(np.abs(np.diag(information)))
    if not (np.isfinite(information).all() and scale.all()):
        return information
    sizes, axes = np.linalg.eigh(information / np.outer(scale, scale))
    if sizes[0] > 0:
        return information
    return (axes * np.maximum(np.abs(sizes), 1e-6)) @ axes.T * np.outer(scale, scale)


def marginal_likelihood(theta: np.ndarray, second: bool) -> Passes[Point]:
    """An `Objective`, over grouped blocks."""
    point = yield from total_of(partial(_sums, theta, second))
    return point._replace(information=_uphill(point.information)) if second else point


def squared_group_scores(theta: np.ndarray, block: GroupedBlock) -> np.ndarray:
    """The meat of a sandwich with each group as a cluster."""
    with np.errstate(all="ignore"):
        found = _integrate(block, theta)
    pulls, of_gaps = block.count * found.mean_miss, block.of_gaps(theta[:-1])[1]
    pulls[block.gap_events] += of_gaps
    pulls[block.gap_events + 1] += of_gaps
    scores = beside(block.groups.combine(block.x, pulls), found.by_sd[:, None])
    return gram(scores, np.ones(len(block.groups)))


class OwnIntercepts(NamedTuple):
    """Each group's likeliest intercept, given theta."""

    estimate: np.ndarray
    variance: np.ndarray  # if theta were known
    gradient: np.ndarray  # by theta, through which its doubt adds more (Booth and Hobert 1998)


def _at_modes(theta: np.ndarray, block: GroupedBlock) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """As `_modes`, and each event's information there."""
    eta, sd = block.log_odds(theta[:-1]), theta[-1]
    z, precision = _modes(block, eta, sd, 1e-8)
    chance = 1 / (1 + _odds_against(block, eta, sd * z))
    return z, precision, block.count * chance * (1 - chance)


def own_intercepts(theta: np.ndarray, block: GroupedBlock) -> OwnIntercepts:
    (z, precision, bend), sd = _at_modes(theta, block), theta[-1]
    by_slopes = -(sd**2) * dense(block.groups.combine(block.x, block.sign * bend))
    gradient = np.column_stack([by_slopes, 2 * z]) / precision[:, None]
    return OwnIntercepts(sd * z, sd**2 / precision, gradient)


def split_information(theta: np.ndarray, block: GroupedBlock) -> tuple[np.ndarray, np.ndarray]:
    """About how much comes from comparisons within groups, and how much from those between."""
    bend, sd = _at_modes(theta, block)[2], theta[-1]
    total = np.maximum(block.groups.sum(bend), 1e-100)
    sums = block.groups.combine(block.x, block.sign * bend)
    of_gaps = gram(block.gaps, block.of_gaps(theta[:-1])[2])
    within = gram(block.x, bend) + of_gaps - gram(sums, 1 / total)
    return within, gram(sums, 1 / (total + (sd * total) ** 2))
