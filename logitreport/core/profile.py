"""Profile-likelihood limits and tests for any linear function of the coefficients."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from logitreport.core.distributions import chi_square_tail
from logitreport.core.firth import PenaltyNear
from logitreport.core.inverse import nearest
from logitreport.core.newton import Maximum, Objective, Point, highest, maximise
from logitreport.sums.passes import Passes, both, together

REFIT_TOLERANCE = 1e-8
# A Newton step follows the last look, so the error is about the square of this.
_ROOT_TOLERANCE = 5e-4
# A climb stops this early if all it has to show is that it is going somewhere of no interest.
_ROUGH_TOLERANCE = 1e-2
_LOOK_TOLERANCE = 1e-6  # the gain left is allowed for, to within a small share of itself
_NEAR_ROOT = 0.05
_SAME_PEAK = 0.2  # standard errors
_MOST_LOOKS = 60


@dataclass(frozen=True)
class Summit:
    """A maximum, from which smaller models and profiles start.

    Contrasts and constraints may leave out a random intercept's sd, which ends theta.
    """

    objective: Objective
    theta: np.ndarray
    value: float
    inverse: np.ndarray  # of the information at theta
    fallback: np.ndarray  # a safe start with every slope at 0
    may_have_other_peaks: bool = False
    steering: np.ndarray | None = None  # the inverse of the curvature, where a penalty adds to it
    shortcut: PenaltyNear | None = None  # climbed in place of the objective
    # By direction: a number's ratio for any step is a power of that for one.
    _profiled: dict[bytes, tuple[float, float, float]] = field(default_factory=dict, init=False)

    @property
    def _guide(self) -> np.ndarray:
        return self.inverse if self.steering is None else self.steering

    def through(self, run: Callable[[Passes[Point]], Passes[Point]]) -> "Summit":
        """For an objective that has rows of its own, or its own view of those it is shown."""
        return replace(self, objective=lambda theta, second: run(self.objective(theta, second)))

    def interval(
        self, contrast: np.ndarray, shift: float, z: float
    ) -> Passes[tuple[float, float, float]]:
        """The limits of contrast·theta + shift, and the p-value of its being 0."""
        contrast = np.pad(contrast, (0, len(self.theta) - len(contrast)))
        scale = contrast[np.flatnonzero(np.abs(contrast) > 1e-6 * np.abs(contrast).max())[0]]
        key = ((np.append(contrast, shift) / scale).round(11) + 0.0).tobytes()
        if key not in self._profiled:
            self._profiled[key] = yield from self._interval(contrast / scale, -shift / scale, z)
        *limits, p_value = self._profiled[key]
        low, high = sorted(scale * limit + shift for limit in limits)
        return low, high, p_value

    def _interval(
        self, contrast: np.ndarray, null_value: float, z: float
    ) -> Passes[tuple[float, float, float]]:
        limits = together(self.limit(contrast, side) for side in (-z, z))
        (low, high), null = yield from both(limits, self.without(contrast[None], at=null_value))
        loss = self.ratio_to(null)
        if loss < z**2:
            # A second peak can put a ratio of 1 inside the interval, beyond a dip that ended it.
            low = (yield from self.limit(contrast, -z, null.theta)) if low > null_value else low
            high = (yield from self.limit(contrast, z, null.theta)) if high < null_value else high
        return low, high, chi_square_tail(loss, 1)

    def without(
        self, held: np.ndarray, objective: Objective | None = None, at: float = 0.0
    ) -> Passes[Maximum]:
        """The maximum among the models in which held·theta is `at`."""
        if held.shape[1] < len(self.theta):
            held = np.pad(held, ((0, 0), (0, 1)))
        if objective is None and self.shortcut:
            found = yield from self.without(held, self.shortcut, at)
            if found.converged:
                return replace(found, value=(yield from self.shortcut.exactly(found.theta)))
        objective = objective or self.objective
        start, loss = nearest(self._guide, held, self.theta, at)
        # The gain left is then allowed for, so a large loss is right to about seven digits.
        tolerance = REFIT_TOLERANCE + 1e-14 * abs(self.value) + min((2e-5 * loss) ** 2, 0.05)
        found = yield from maximise(objective, start, tolerance, held, self._guide, 30)
        if found.converged and np.isfinite(found.value) and not self.may_have_other_peaks:
            return found
        start = nearest(self.inverse, held, self.fallback, at)[0]
        other = yield from maximise(objective, start, _ROUGH_TOLERANCE, held)
        is_same = (other.theta - found.theta) ** 2 < _SAME_PEAK**2 * self._guide.diagonal()
        if not other.converged or (found.converged and is_same.all()):
            return found
        return highest([found, (yield from maximise(objective, other.theta, tolerance, held))])

    def ratio_to(self, smaller: Maximum) -> float:
        """The likelihood-ratio statistic."""
        return max(2 * (self.value - smaller.value), 0.0) if smaller.converged else np.nan

    def _root(self, found: Maximum) -> float:
        return np.sqrt(max(2 * (self.value - found.value), 1e-300))

    def limit(
        self, contrast: np.ndarray, signed_root: float, inside: np.ndarray | None = None
    ) -> Passes[float]:
        """The contrast·theta at which the signed root of the likelihood ratio has this value.

        Newton's method on the root, which is nearly linear, within a bracket. If that fails,
        the answer is the bracket's far end, which may be infinite. The search goes outward from
        `inside`, a theta that is known to lie within the interval.
        """
        climb = partial(
            maximise, self.shortcut or self.objective, held=contrast[None], inverse=self._guide
        )
        direction, wanted = np.sign(signed_root), abs(signed_root)
        spread = np.sqrt(contrast @ self._guide @ contrast)
        path = direction * (self._guide @ contrast) / spread**2
        theta = self.theta if inside is None else inside
        inner = reached = direction * contrast @ (theta - self.theta)
        outer, distance = np.inf, reached + wanted * spread
        for _ in range(_MOST_LOOKS):
            start = theta + (distance - reached) * path
            found = yield from climb(start, _ROUGH_TOLERANCE)
            is_near = abs(self._root(found) - wanted) < _NEAR_ROOT * max(1, 2 / wanted)
            if found.converged and is_near and found.decrement > _LOOK_TOLERANCE:
                found = yield from climb(found.theta, _LOOK_TOLERANCE)
            if not found.converged:
                distance = (reached + distance) / 2
                continue
            root = self._root(found)
            inner, outer = (distance, outer) if root < wanted else (inner, distance)
            if abs(distance - reached) > 1e-3 * spread:
                path = (found.theta - theta) / (distance - reached)
            theta, reached = found.theta, distance
            slope = -(found.score @ path) / root
            distance += (wanted - root) / slope if slope > 0 else np.inf
            if abs(wanted - root) < _ROOT_TOLERANCE and slope > 0:
                return float(contrast @ self.theta + direction * distance)
            if not inner < distance < min(outer, 3 * reached):
                distance = min((inner + outer) / 2, 3 * reached)
        return float(contrast @ self.theta + direction * outer)
