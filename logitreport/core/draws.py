"""Missing values drawn from a regression on the recorded ones, whose slopes are drawn too."""

import numpy as np
from scipy.linalg import solve_triangular

from logitreport.core.blocks import Block
from logitreport.core.families import Multinomial, chances
from logitreport.core.layout import Layout
from logitreport.core.newton import maximise
from logitreport.core.objectives import LogLikelihood, Ridge
from logitreport.sums.memory import MemoryEngine
from logitreport.sums.parts import Held, Parts

_DONORS = 5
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


def _ranks(scaled: np.ndarray) -> np.ndarray:
    """In the same order, but with no ties, so that they need no stable sort, which is slow."""
    return (scaled * 1e9).round().astype(np.int64) * len(scaled) + np.arange(len(scaled))


def _near(donors: np.ndarray, wanted: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """For each wanted value, the place of one of the nearest donors, which are in order."""
    width = min(2 * _DONORS, len(donors))
    starts = np.clip(np.searchsorted(donors, wanted) - _DONORS, 0, len(donors) - width)
    around = starts[:, None] + np.arange(width)
    nearest = np.argsort(np.abs(donors[around] - wanted[:, None]), axis=1, kind="stable")
    rows = np.arange(len(wanted))
    chosen = donors[
        around[rows, nearest[rows, random.integers(min(_DONORS, width), size=len(rows))]]
    ]
    # Donors with equal predictions are equally near, however many they are.
    return random.integers(
        np.searchsorted(donors, chosen), np.searchsorted(donors, chosen, "right")
    )


def matched_numbers(
    x: np.ndarray, values: np.ndarray, is_gap: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """Predictive mean matching (Little 1988): each gap takes a like individual's recorded value."""
    seen, recorded = x.T.compress(~is_gap, axis=1).T, values[~is_gap]
    centred, products = recorded - recorded.mean(), seen.T @ seen
    root = np.linalg.cholesky(products + 1e-5 * len(seen) * np.eye(len(products)))
    slopes = solve_triangular(root.T, solve_triangular(root, seen.T @ centred, lower=True))
    predicted = seen @ slopes
    sd = np.sqrt(
        ((centred - predicted) ** 2).sum() / random.chisquare(max(len(seen) - len(slopes), 1))
    )
    drawn = slopes + sd * solve_triangular(root.T, random.standard_normal(len(slopes)))
    scale = np.abs(predicted).max() or 1
    scaled, donors = (predicted / scale).round(9), np.arange(len(seen))
    if _DONORS * len(np.unique(scaled)) < len(seen):
        # With few distinct predictions the drawn slopes change no match, so the donors are drawn.
        donors = random.integers(len(seen), size=len(seen))
    donors = donors[np.argsort(_ranks(scaled[donors]))]
    return recorded[donors[_near(scaled[donors], x[is_gap] @ drawn / scale, random)]]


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
    family, layout, ones = (
        Multinomial(len(levels), 0),
        Layout(len(levels) - 1, x.shape[1]),
        np.ones(len(y)),
    )
    strength = np.full(layout.size, _PRIOR_SD**-2)
    strength[layout.slots[:, 0]] = 1e-4
    objective = Ridge(LogLikelihood(family, layout), np.zeros(layout.size), strength)
    start = start if start is not None and len(start) == layout.size else np.zeros(layout.size)
    rows: Parts[Block] = Parts(
        MemoryEngine(), [Held([Block(x.T.compress(~is_gap, axis=1).T, y, ones, ones, None, None)])]
    )
    # A last step follows, so this leaves a small share of a standard error.
    found = rows.run(maximise(objective, start, 0.2 * layout.size))
    drawn = found.theta + np.linalg.cholesky(found.inverse) @ random.standard_normal(layout.size)
    below = np.cumsum(
        chances(family, family.means(layout.log_odds(x[is_gap], drawn, None))), axis=0
    )
    return levels[(random.random(below.shape[1]) > below[:-1]).sum(axis=0)], found.theta
