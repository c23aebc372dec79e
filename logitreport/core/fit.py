"""From a likelihood to its maximum, and the covariance there."""

from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from logitreport.core.basis import Basis
from logitreport.core.blocks import Block
from logitreport.core.distributions import Fixed, Freedom
from logitreport.core.families import Likelihood
from logitreport.core.firth import Firth, penalty_near
from logitreport.core.inverse import invert, root_of
from logitreport.core.layout import Layout
from logitreport.core.newton import Maximum, Objective, highest, maximise
from logitreport.core.objectives import LogLikelihood, Ridge, Weigh
from logitreport.core.profile import Summit
from logitreport.core.separation import gives_cause, is_separated, mean_squares
from logitreport.core.variance import ModelBased, Variance, floored, singular_root
from logitreport.sums.passes import Passes, together, viewing

# For each individual: the log odds are then right to about 1e-9.
PRECISION = 1e-18
_NEAR = 1e-7
# For the models that are fitted only to stand beside the main one: about 1e-6.
SIDE_PRECISION = 1e-13
# A fit with a finite maximum seldom needs more.
_STEPS_BEFORE_SUSPICION = 18
_SEVERAL_STARTS_UP_TO = (20_000, 200)  # individuals, coefficients


class Separated(Exception):
    """The likelihood has no finite maximum."""


class NotConverged(Exception):
    """The solver found no maximum, though one may exist."""


# A model that only stands beside the main one is left out after any of these.
FAILURES = (Separated, NotConverged, np.linalg.LinAlgError)


@dataclass(frozen=True)
class Fit:
    """Of a likelihood that is a sum over rows. Checks and side models start from it."""

    problem: "Problem"
    summit: Summit
    log_likelihood: float  # without any penalty
    covariance: np.ndarray  # of theta
    freedom: Freedom = field(default_factory=Fixed)
    variance: Variance = field(default_factory=ModelBased)

    @property
    def likelihood(self) -> LogLikelihood:
        return self.problem.likelihood

    @property
    def theta(self) -> np.ndarray:
        return self.summit.theta

    @property
    def is_firth(self) -> bool:
        return isinstance(self.summit.objective, Firth)

    @property
    def root(self) -> np.ndarray:
        """R such that R Rᵀ is the covariance. Unlike that, it loses no digits when transformed."""
        try:
            return root_of(self.covariance)
        except np.linalg.LinAlgError:  # no more clusters than coefficients
            return singular_root(self.covariance, self.summit.inverse)

    def for_chances(self, strict: bool = True) -> Passes[np.ndarray]:
        """After Firth, the intercepts are refitted without the penalty (Puhr et al. 2017)."""
        basis = self.problem.basis
        if not self.is_firth or basis.constant is None:
            return self.theta
        layout, tolerance = Layout(basis.working.equations, 1), PRECISION * basis.total_weight
        climb = maximise(replace(self.likelihood, layout=layout), np.zeros(layout.size), tolerance)
        found = yield from viewing(partial(_intercepts_alone, self.likelihood, self.theta), climb)
        return self.theta + (_converged(found) if strict else found).theta @ basis.intercepts

    def reweighted(self, weigh: Weigh, share: float) -> Passes[np.ndarray | None]:
        """The coefficients for chances, roughly, with about this share of the weight left."""
        problem = replace(self.problem, weigh=weigh)
        objective: Objective = Firth(problem.likelihood) if self.is_firth else problem.likelihood
        # The rest may be separated. Its predictions still settle, so a loose tolerance is enough.
        top = yield from maximise(objective, self.theta, 1e-3, inverse=self.summit.inverse / share)
        if not top.converged:
            return None
        trained = replace(self, problem=problem, summit=replace(self.summit, theta=top.theta))
        return problem.basis.lifted((yield from trained.for_chances(strict=False)))

    def for_profiles(self) -> Passes[Summit]:
        summit = self.summit
        if not isinstance(summit.objective, Firth) or summit.may_have_other_peaks:
            return summit
        shortcut = yield from penalty_near(summit.objective, self.theta, summit.inverse)
        return replace(summit, shortcut=shortcut)

    def with_errors(self, variance: Variance) -> Passes["Fit"]:
        bread, scorer = self.summit.inverse, partial(self.likelihood.scores, self.theta)
        covariance, freedom = yield from variance.uncertainty(scorer, bread)
        if covariance is bread:
            return self
        if self.is_firth:
            # In a separated group every residual is small, so the sandwich alone would claim the
            # most certainty where there is the least.
            covariance = floored(covariance, bread, below=1)
        elif variance.units > len(bread):
            # It is blind where the fit forces every score to 0, as for a level in one cluster.
            covariance = floored(covariance, bread, below=1e-8)
        return replace(self, covariance=covariance, freedom=freedom, variance=variance)


def _intercepts_alone(likelihood: LogLikelihood, theta: np.ndarray, block: Block) -> Block:
    return replace(block, x=np.ones((len(block.y), 1)), offset=likelihood.log_odds(theta, block))


def _converged(found: Maximum) -> Maximum:
    if not (found.converged and np.isfinite(found.value)):
        raise NotConverged
    return found


@dataclass(frozen=True)
class Problem:
    family: Likelihood
    basis: Basis
    shares: np.ndarray  # of each outcome
    mean_offset: float = 0.0
    precision: float = PRECISION
    weigh: Weigh = LogLikelihood.weigh

    @cached_property
    def likelihood(self) -> LogLikelihood:
        return LogLikelihood(self.family, self.basis.working, self.weigh)

    def beside(self, family: Likelihood, basis: Basis) -> "Problem":
        """Of a model that only stands beside this one."""
        return replace(self, family=family, basis=basis, precision=SIDE_PRECISION)

    def centred(self, theta: np.ndarray) -> np.ndarray:
        return self.basis.centred(theta, self.family.log_odds(self.shares) - self.mean_offset)

    @cached_property
    def null(self) -> np.ndarray:
        return self.centred(np.zeros(self.basis.working.size))

    def pilot(self) -> Passes[Maximum]:
        """To be run on a sample of the rows, in which a rare level may be separated or absent."""
        ridge = Ridge(self.likelihood, self.null, np.maximum(mean_squares(self.basis), 1))
        return (yield from maximise(ridge, self.null, 1.0))

    def approach(self, pilot: Maximum, share: float) -> Passes[np.ndarray]:
        """Steps on all rows with the pilot's information, which is the costly part of a step."""
        if not pilot.converged:
            return self.null
        tolerance, inverse = _NEAR * self.basis.total_weight, pilot.inverse * share
        found = yield from maximise(self.likelihood, pilot.theta, tolerance, None, inverse, 5)
        return found.theta

    def maximum_likelihood(self, start: np.ndarray) -> Passes[Fit]:
        likelihood, tolerance = self.likelihood, self.precision * self.basis.total_weight
        found = yield from maximise(
            likelihood, start, tolerance, most_steps=_STEPS_BEFORE_SUSPICION
        )
        is_suspect = gives_cause(found, self.basis, tolerance)
        if is_suspect and (yield from is_separated(self.family, self.basis)):
            raise Separated
        if not found.converged:
            again = yield from maximise(likelihood, self.null, tolerance, most_steps=200)
            found = _converged(again)
        summit = Summit(likelihood, found.theta, found.value, found.inverse, self.null)
        return Fit(self, summit, found.value, found.inverse)

    def _climb_penalised(self, start: np.ndarray) -> Passes[Maximum]:
        penalised, tolerance = Firth(self.likelihood), self.precision * self.basis.total_weight
        near = yield from maximise(penalised, start, 0.1)
        if not near.converged:
            return near
        # The penalty's curvature is known only roughly, and the solver's updates supply the rest.
        return (yield from maximise(penalised, near.theta, tolerance, None, near.inverse, 500))

    def firth(self, start: np.ndarray) -> Passes[Fit]:
        """The penalty can have several peaks: one far value of x holds the slope near 0 at one.

        So small data are also climbed from points along the way that the plain fit takes.
        """
        likelihood, starts = self.likelihood, [start]
        is_small = self.basis.total_weight <= _SEVERAL_STARTS_UP_TO[0]
        is_small = is_small and len(start) <= _SEVERAL_STARTS_UP_TO[1]
        for steps in (4, 3, 4) if is_small else ():
            further = yield from maximise(likelihood, starts[-1], 1e-3, most_steps=steps)
            starts.append(further.theta)
        peaks = yield from together(map(self._climb_penalised, starts))
        found = highest(peaks)
        point = yield from likelihood(_converged(found).theta, True)
        inverse, _ = invert(point.information)
        penalised = Firth(likelihood)
        steering = invert((yield partial(penalised.curvature, found.theta, inverse)))[0]
        summit = Summit(penalised, found.theta, found.value, inverse, self.null, is_small, steering)
        return Fit(self, summit, point.value, inverse)
