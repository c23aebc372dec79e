"""The one solver: Newton's method with step halving, under linear constraints."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from logitreport.core.compact import Matrix, plus_product
from logitreport.core.inverse import invert, restrict
from logitreport.sums.passes import Passes

_MOST_HALVINGS = 40
_UPDATES_BEFORE_REFRESH = 6


class Point(NamedTuple):
    """Those of several blocks add up."""

    value: float
    score: np.ndarray
    information: Matrix = None  # unless it was asked for
    individuals: float = 0.0  # each adds its own rounding to the value
    error: float = 0.0  # in a value that is found by quadrature


# Takes theta, and whether the information is needed.
Objective = Callable[[np.ndarray, bool], Passes[Point]]


@dataclass(frozen=True)
class Maximum:
    theta: np.ndarray
    value: float
    score: np.ndarray  # not 0 in the directions that were held
    inverse: np.ndarray  # of the information, within the directions that were free
    converged: bool
    decrement: float = 0.0  # twice the gain of the last step, which was not checked


def highest(peaks: list[Maximum]) -> Maximum:
    """Of those reached. Between equals the first wins, so that rounding does not choose."""
    reached = [peak for peak in peaks if peak.converged and np.isfinite(peak.value)] or peaks[:1]
    top = max(peak.value for peak in reached)
    return next(peak for peak in reached if not peak.value < top - 1e-6)


def _bfgs(inverse: Matrix, step: np.ndarray, fall_in_score: np.ndarray) -> Matrix:
    curvature = step @ fall_in_score
    if curvature <= 0:
        return inverse
    expected = inverse @ fall_in_score
    half = (1 + fall_in_score @ expected / curvature) / 2 * step - expected
    both = np.column_stack([half, step / curvature])
    return plus_product(inverse, both, both[:, ::-1])


def maximise(
    objective: Objective,
    theta: np.ndarray,
    tolerance: float,
    held: np.ndarray | None = None,
    inverse: np.ndarray | None = None,
    most_steps: int = 100,
) -> Passes[Maximum]:
    """Climb from `theta`, keeping held·theta as it is, until twice the gain left is `tolerance`.

    A caller who knows the inverse information nearby passes it as `inverse`. Steps then update
    it from the scores (BFGS), and the information is summed again only if progress is slow.
    """
    updates_allowed = 0 if inverse is None else _UPDATES_BEFORE_REFRESH
    updates_left = updates_allowed
    point = yield from objective(theta, inverse is None)
    free = np.broadcast_to(0.0, (len(theta), len(theta)))
    try:
        if inverse is not None:
            free = restrict(inverse, held)
        for _ in range(most_steps if np.isfinite(point.value) else 0):
            if not updates_left:
                free, updates_left = restrict(invert(point.information)[0], held), updates_allowed
            step = free @ point.score
            decrement = step @ point.score
            # A quadrature that changes its nodes near the top leaves a gain that no step can win.
            if decrement < tolerance + point.error / 100:
                value = point.value + decrement / 2
                return Maximum(theta + step, value, point.score, free, True, decrement)
            updates_left = max(updates_left - 1, 0)
            rounding = 1e-12 * (1 + abs(point.value)) + 1e-14 * point.individuals
            for _ in range(_MOST_HALVINGS):
                trial = yield from objective(theta + step, not updates_left)
                if trial.value >= point.value - rounding - point.error - trial.error:
                    break
                step = step / 2
            else:
                break
            if updates_left:
                free = _bfgs(free, step, point.score - trial.score)
            theta, point = theta + step, trial
    except np.linalg.LinAlgError:
        pass
    return Maximum(theta, point.value, point.score, free, False)
