"""Missing values drawn from a regression on the recorded ones, whose slopes are drawn too."""

import math

import numpy as np
from scipy.linalg import cho_solve, solve_triangular

from logitreport.core.blocks import Block
from logitreport.core.families import Multinomial, chances
from logitreport.core.layout import Layout
from logitreport.core.newton import maximise
from logitreport.core.objectives import LogLikelihood, Ridge
from logitreport.sums.memory import held

_FEWEST_DONORS = 5
_FEWEST_RESIDUALS = 5  # degrees of freedom
# In residual standard deviations. A donor so near gives its value as it is, which keeps a heap,
# such as of zeros, whole.
_NEAR = 0.2
# For each standard deviation of an input. It keeps a level that is perfectly predicted finite.
_PRIOR_SD = 2.5


def standardised(inputs: np.ndarray) -> np.ndarray:
    """Overwrites the inputs (down), of which the first is 1. Those that never vary are left out.

    Rows run down in the answer.
    """
    sizes, others = np.abs(inputs[1:, 0]), inputs[1:]
    others -= others.mean(axis=1, keepdims=True)
    sds = np.sqrt(np.einsum("ij,ij->i", others, others) / inputs.shape[1])
    varies = sds > 1e-12 * sizes
    others /= np.where(varies, sds, 1)[:, None]
    return (inputs if varies.all() else inputs[np.append(True, varies)]).T


def _rows_of(x: np.ndarray, is_kept: np.ndarray) -> np.ndarray:
    """Still stored by column."""
    return x.T.compress(is_kept, axis=1).T


def _ranks(scaled: np.ndarray) -> np.ndarray:
    """In the same order, but with no ties, so that they need no stable sort, which is slow."""
    return (scaled * 1e9).round().astype(np.int64) * len(scaled) + np.arange(len(scaled))


def _near(donors: np.ndarray, wanted: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """For each wanted value, the place of one of the donors around it, which are in order.

    A fixed handful would fill every gap beyond the last donor, and pass on their luck to all.
    """
    width = min(max(math.isqrt(len(donors)), _FEWEST_DONORS), len(donors))
    # Donors with equal predictions are equally near, however many they are.
    first, last = np.searchsorted(donors, wanted), np.searchsorted(donors, wanted, "right")
    starts = np.clip((first + last - width) // 2, 0, len(donors) - width)
    return random.integers(np.minimum(starts, first), np.maximum(starts + width, last))


def _drawn_line(
    x: np.ndarray, values: np.ndarray, random: np.random.Generator
) -> tuple[np.ndarray, float]:
    """A regression's slopes and residual standard deviation, from their posterior (Rubin 1987)."""
    centred = values - values.mean()
    root = np.linalg.cholesky(x.T @ x + 1e-5 * len(x) * np.eye(x.shape[1]))
    slopes = cho_solve((root, True), x.T @ centred)
    squares = ((centred - x @ slopes) ** 2).sum()
    sd = np.sqrt(squares / random.chisquare(max(len(x) - len(slopes), 1)))
    return slopes + sd * solve_triangular(root.T, random.standard_normal(len(slopes))), sd


def _rounded_to(allowed: np.ndarray, values: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """To the next one up or down, with the chances that keep the mean."""
    places = np.interp(values, allowed, np.arange(len(allowed)))
    return allowed[np.floor(places).astype(np.intp) + (random.random(len(values)) < places % 1)]


def matched_numbers(
    x: np.ndarray, values: np.ndarray, is_gap: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """Predictive mean matching (Little 1988): each gap takes a like individual's recorded value.

    Where nobody is much alike, that would pull the gaps toward the others. The value is then moved
    by the difference of the two predictions (Schenker and Taylor 1996).
    """
    recorded = values[~is_gap]
    # A line through every recorded value would know of no doubt, so the last inputs must go.
    x = x[:, : max(len(recorded) - _FEWEST_RESIDUALS, (len(recorded) + 1) // 2)]
    slopes, sd = _drawn_line(_rows_of(x, ~is_gap), recorded, random)
    predicted = x @ slopes
    scale = np.abs(predicted).max() or 1
    offered, wanted = ((predicted[rows] / scale).round(9) for rows in (~is_gap, is_gap))
    # The drawn slopes change few matches, so the doubt about the donors needs a draw of its own.
    donors = random.integers(len(recorded), size=len(recorded))
    donors = donors[np.argsort(_ranks(offered[donors]))]
    chosen = donors[_near(offered[donors], wanted, random)]
    filled, apart = recorded[chosen], (wanted - offered[chosen]) * scale
    is_far = np.abs(apart) > _NEAR * sd
    filled[is_far] = _rounded_to(np.unique(recorded), (filled + apart)[is_far], random)
    return filled


def drawn_levels(
    x: np.ndarray,
    values: np.ndarray,
    is_gap: np.ndarray,
    random: np.random.Generator,
    start: np.ndarray | None,
) -> tuple[np.ndarray, np.ndarray]:
    """From a logistic model. Also gives its estimates, from which the next round can start."""
    levels, y = np.unique(values[~is_gap], return_inverse=True)
    if len(levels) == 1:
        return np.repeat(levels, is_gap.sum()), np.zeros(0)
    family, layout = Multinomial(len(levels), 0), Layout(len(levels) - 1, x.shape[1])
    strength = np.full(layout.size, _PRIOR_SD**-2)
    strength[layout.slots[:, 0]] = 1e-4
    objective = Ridge(LogLikelihood(family, layout), np.zeros(layout.size), strength)
    start = start if start is not None and len(start) == layout.size else np.zeros(layout.size)
    rows = held([Block.counted(_rows_of(x, ~is_gap), y, np.ones(len(y)))])
    # A last step follows, so this leaves a small share of a standard error.
    found = rows.run(maximise(objective, start, 0.2 * layout.size))
    drawn = found.theta + np.linalg.cholesky(found.inverse) @ random.standard_normal(layout.size)
    means = family.means(layout.log_odds(x[is_gap], drawn, None))
    below = np.cumsum(chances(family, means), axis=0)
    return levels[(random.random(below.shape[1]) > below[:-1]).sum(axis=0)], found.theta
