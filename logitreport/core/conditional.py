"""The exact likelihood of matched sets, given the number of cases in each.

It is the chance that just these members were the cases, over the chance that so many were.
With one case that is a softmax. With more, the chance of the count is read from its
characteristic function, which needs at most about 25 frequencies however large the set.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.special import expit, log_expit

from logitreport.core.basis import Basis, to_working
from logitreport.core.blocks import Block, Matrix, dense, gram
from logitreport.core.families import Multinomial
from logitreport.core.fit import NotConverged, Separated
from logitreport.core.layout import Layout
from logitreport.core.newton import Point, maximise
from logitreport.core.profile import Summit
from logitreport.core.runs import Runs, by_rows, summits
from logitreport.core.separation import climbs_forever, gives_cause, margins
from logitreport.sums.passes import Passes, total_of
from logitreport.sums.tally import Least

# Terms below exp(−36) are lost to rounding anyway.
_NEGLIGIBLE = 36.0


@dataclass(frozen=True)
class MatchedBlock(Block):
    """Whole sets, each with a case (y = 1) and a control.

    `x` and `offset` are differences from one of the set's cases, so whatever is the same
    throughout every set is a column of zeros.
    """

    sets: Runs
    cases: np.ndarray  # in each set

    def transformed(self, transform: Matrix | None) -> "MatchedBlock":
        return replace(self, x=by_rows(to_working(transform, self.x)))

    @property
    def informative_sets(self) -> int:
        """Those whose members differ in some predictor."""
        return int(np.count_nonzero(self.sets.sum(abs(self.x) @ np.ones(self.x.shape[1]))))


def matched_blocks(block: Block, case: int) -> Iterator[MatchedBlock]:
    """From rows sorted by their `cluster`: the sets with one case, then those with more."""
    keys, is_case = np.asarray(block.cluster), block.y == case
    runs = Runs.of(keys)
    cases, controls = runs.sum(block.count * is_case), runs.sum(block.count * ~is_case)
    a_case = runs.spread(runs.max(np.arange(len(keys)) * is_case))
    x = by_rows(block.x)
    for chosen in ((cases == 1) & (controls > 0), (cases > 1) & (controls > 0)):
        if chosen.any():
            rows = np.flatnonzero(runs.spread(chosen))
            anchors, count = a_case[rows], block.count[rows]
            yield MatchedBlock(
                x=(x if chosen.all() else x[rows]) - x[anchors],
                y=is_case[rows].astype(np.int8),
                count=count,
                weight=count,
                offset=None if block.offset is None else block.offset[rows] - block.offset[anchors],
                cluster=None,
                sets=Runs.of(keys[rows]),
                cases=cases[chosen],
            )


def _one_case(block: MatchedBlock, eta: np.ndarray, second: bool) -> Point:
    sets = block.sets
    shift = sets.max(eta) if eta.max() > 500 else np.zeros(len(sets))  # exp would soon overflow
    odds = block.count * np.exp(eta - sets.spread(shift))
    total = sets.sum(odds)
    chance = odds / sets.spread(total)
    value = -(np.log(total) + shift).sum()
    if not second:
        return Point(value, -chance @ block.x)
    means = sets.combine(block.x, chance)
    return Point(value, -np.ones(len(sets)) @ means, gram(block.x, chance) - dense(means.T @ means))


def _tilted(block: MatchedBlock, eta: np.ndarray) -> np.ndarray:
    """eta, moved in each set so that its count of cases is the expected one.

    The likelihood is the same, but the count's chance is then never small: nothing cancels.
    """
    sets = block.sets

    def slope_and_bend(tilt: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        chance = expit(eta + sets.spread(tilt))
        expected = block.count * chance
        return block.cases - sets.sum(expected), sets.sum(expected * (1 - chance))

    size = sets.sum(block.count)
    level = np.log(block.cases / (size - block.cases))
    start = level - sets.sum(block.count * eta) / size
    tilt, _ = summits(slope_and_bend, start, level - sets.max(eta), level + sets.max(-eta), 0.1)
    return eta + sets.spread(tilt)


def _frequencies(block: MatchedBlock, variance: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Angles (down) for each set (across), and their weights in the inverse Fourier transform."""
    # Counts a period apart are confounded. They are impossible, or by Bernstein's bound negligible.
    reach = np.maximum(block.cases, block.sets.sum(block.count) - block.cases) + 1
    third = _NEGLIGIBLE / 3
    period = np.minimum(reach, third + np.sqrt(third**2 + 2 * _NEGLIGIBLE * variance))
    half = np.ceil((period - 1) / 2)
    period = 2 * half + 1  # odd, so that no angle is π, where a row's factor can be 0
    widest = np.arcsin(np.sqrt(_NEGLIGIBLE / np.maximum(2 * variance, _NEGLIGIBLE)))
    steps = np.arange(np.minimum(half, widest * period / np.pi).max() + 1)[:, None]
    # Each angle but 0 stands for its negative too.
    weights = np.where(steps == 0, 1, 2 * (steps <= half)) / period
    return 2 * np.pi * np.minimum(steps, half) / period, weights


def _several_cases(block: MatchedBlock, eta: np.ndarray, second: bool) -> Point:
    sets, count, x = block.sets, block.count, block.x
    eta = _tilted(block, eta)
    case, control = expit(eta), expit(-eta)
    angles, weights = _frequencies(block, sets.sum(count * case * control))
    turned = case * sets.spread(np.exp(1j * angles))
    factors = control + turned
    terms = weights * np.exp(sets.sum(count * np.log(factors)) - 1j * angles * block.cases)
    of_count = terms.real.sum(axis=0)
    value = count @ log_expit(np.where(block.y, eta, -eta)) - np.log(of_count).sum()
    # The moments given the count are those of a mixture over the angles, with complex shares.
    shares, chances = terms / of_count, turned / factors
    parts = sets.spread(shares) * chances
    expected = parts.real.sum(axis=0)
    score = (count * (block.y - expected)) @ x
    if not second:
        return Point(value, score)
    information = gram(x, count * (parts * (1 - chances)).real.sum(axis=0))
    for gaps in sets.spread(np.sqrt(shares)) * (chances - expected):
        real, imaginary = (sets.combine(x, count * part) for part in (gaps.real, gaps.imag))
        information += dense(real.T @ real - imaginary.T @ imaginary)
    return Point(value, score, information)


def _sums(theta: np.ndarray, second: bool, block: MatchedBlock) -> Point:
    eta = block.x @ theta if block.offset is None else block.x @ theta + block.offset
    of_sets = _one_case if block.cases[0] == 1 else _several_cases
    with np.errstate(all="ignore"):  # the solver halves a step that gives no number
        return of_sets(block, eta, second)._replace(individuals=block.count.sum())


def conditional_likelihood(theta: np.ndarray, second: bool) -> Passes[Point]:
    """An `Objective`, over matched blocks."""
    return total_of(partial(_sums, theta, second))


def _pair_sum(block: MatchedBlock) -> np.ndarray:
    """Of each case less each of its controls."""
    sets = block.sets
    cases, size = sets.spread(block.cases), sets.spread(sets.sum(block.count))
    return (block.count * (block.y * size - cases)) @ block.x


def _pair_margins(layout: Layout, change: np.ndarray, block: MatchedBlock) -> tuple[Least, Least]:
    """In each set, only the pairs that this change of theta sets least and most apart matter."""
    eta, sets, rows = block.x @ change, block.sets, np.arange(len(block.y))

    def highest(values: np.ndarray, y: int) -> np.ndarray:
        values = np.where(block.y == y, values, -np.inf)
        return sets.max(rows * (values == sets.spread(sets.max(values))))

    cases = np.append(highest(-eta, 1), highest(eta, 1))
    controls = np.append(highest(eta, 0), highest(-eta, 0))
    pairs = Block.counted(block.x[cases] - block.x[controls], block.y[cases], np.ones(len(cases)))
    return margins(Multinomial(2, 0), layout, change, pairs)


def sets_are_separated(basis: Basis, held: np.ndarray | None = None) -> Passes[bool]:
    """Whether some change of theta ranks no control above its case, and some case above one."""
    gain = yield _pair_sum
    return (yield from climbs_forever(gain, partial(_pair_margins, basis.working), basis, held))


def conditional_summit(basis: Basis, precision: float) -> Passes[Summit]:
    null, tolerance = np.zeros(basis.working.size), precision * basis.total_weight
    found = yield from maximise(conditional_likelihood, null, tolerance, most_steps=60)
    if gives_cause(found, basis, tolerance) and (yield from sets_are_separated(basis)):
        raise Separated
    if not found.converged:
        raise NotConverged
    return Summit(conditional_likelihood, found.theta, found.value, found.inverse, null)
