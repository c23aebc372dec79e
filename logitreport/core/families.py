"""The likelihoods, as functions of each row's log odds `eta` (equations down, rows across)."""

from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple, Protocol

import numpy as np

from logitreport.core.layout import RowMatrices, pairs_of


class Derivatives(NamedTuple):
    """For one individual in each row."""

    log_likelihood: np.ndarray
    score: np.ndarray
    information: RowMatrices  # observed; empty unless asked for


class Likelihood(Protocol):
    @property
    def levels(self) -> int: ...

    def derivatives(self, eta: np.ndarray, y: np.ndarray, second: bool) -> Derivatives: ...

    def log_odds(self, shares: np.ndarray) -> np.ndarray:
        """The eta at which the levels have these chances."""

    def agreements(self, level: int) -> np.ndarray:
        """Rows a such that a change d of eta with all a·d ≥ 0 cannot lower the level's chance."""


class Family(Likelihood, Protocol):
    def means(self, eta: np.ndarray) -> np.ndarray:
        """The chance of each equation's event."""

    def slopes(self, means: np.ndarray) -> RowMatrices:
        """d means / d eta, in the order of j and then k."""

    @property
    def to_levels(self) -> tuple[np.ndarray, np.ndarray]:
        """(A, b) such that the levels' chances are A means + b."""


def chances(family: Family, means: np.ndarray) -> np.ndarray:
    matrix, constant = family.to_levels
    return matrix @ means + constant[:, None]


def _logistic(eta: np.ndarray) -> np.ndarray:
    # Several times as fast as scipy's expit, which is not vectorised.
    found = np.negative(eta, dtype=float)
    with np.errstate(over="ignore"):
        np.exp(found, out=found)
    found += 1
    return np.reciprocal(found, out=found)


@dataclass(frozen=True)
class Multinomial:
    """Each level against the base. With two levels, this is the binary model."""

    levels: int
    base: int

    @cached_property
    def others(self) -> np.ndarray:
        return np.delete(np.arange(self.levels), self.base)

    def _normalise(self, eta: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray | float]:
        shift: np.ndarray | float = 0.0
        if eta.max(initial=0) > 500:  # exp would soon overflow
            shift = np.maximum(eta.max(axis=0), 0)
            eta = eta - shift
        odds = np.exp(eta)
        total = reduce(np.add, odds, np.exp(-shift))
        odds /= total
        return odds, total, shift

    def derivatives(self, eta: np.ndarray, y: np.ndarray, second: bool) -> Derivatives:
        means, total, shift = self._normalise(eta)
        score = (y == self.others.astype(y.dtype)[:, None]).astype(float)
        log_likelihood = np.einsum("ji,ji->i", score, eta)
        log_likelihood -= np.log(total, out=total)
        log_likelihood -= shift
        score -= means
        return Derivatives(log_likelihood, score, self.slopes(means) if second else {})

    def means(self, eta: np.ndarray) -> np.ndarray:
        return self._normalise(eta)[0]

    def slopes(self, means: np.ndarray) -> RowMatrices:
        return {
            (j, k): means[j] * (1 - means[j] if j == k else -means[k])
            for j, k in pairs_of(len(means))
        }

    @cached_property
    def to_levels(self) -> tuple[np.ndarray, np.ndarray]:
        base = np.eye(self.levels)[self.base]
        return np.eye(self.levels)[:, self.others] - base[:, None], base

    def log_odds(self, shares: np.ndarray) -> np.ndarray:
        return np.log(shares[self.others] / shares[self.base])

    def agreements(self, level: int) -> np.ndarray:
        own = np.eye(self.levels)[:, self.others]
        return np.delete(own[level] - own, level, axis=0)


@dataclass(frozen=True)
class Cumulative:
    """With sign +1, eta[j] is the log odds of Y ≤ j. With sign −1, it is that of Y > j."""

    levels: int
    sign: int

    def derivatives(self, eta: np.ndarray, y: np.ndarray, second: bool) -> Derivatives:
        rows = len(y)
        cuts = np.empty((self.levels + 1, rows))
        cuts[0], cuts[-1] = -np.inf, np.inf
        np.multiply(eta, self.sign, out=cuts[1:-1])
        below = y.astype(np.intp) * rows + np.arange(rows)
        above = below + rows
        lower, upper = cuts.take(below), cuts.take(above)

        def place(at_lower: np.ndarray, at_upper: np.ndarray | float) -> np.ndarray:
            placed = np.zeros(cuts.size)
            placed[below], placed[above] = at_lower, at_upper
            return placed.reshape(cuts.shape)[1:-1]

        # F(upper) − F(lower) as a product of three terms, so that nothing cancels in the tails.
        under, over, overlap = _logistic(upper), _logistic(-lower), np.exp(lower - upper)
        with np.errstate(divide="ignore", invalid="ignore"):  # crossed cuts give no number
            log_likelihood = np.log(under * over * (1 - overlap))
            gap = overlap / (1 - overlap)
        score = place(self.sign * (over - 1 - gap), self.sign * (1 - under + gap))
        if not second:
            return Derivatives(log_likelihood, score, {})
        shared = gap * (1 + gap)
        diagonal = place(over * (1 - over) + shared, under * (1 - under) + shared)
        information = {(j, j): weight for j, weight in enumerate(diagonal)}
        information |= {(j, j + 1): weight for j, weight in enumerate(place(-shared, 0.0)[:-1])}
        return Derivatives(log_likelihood, score, information)

    def means(self, eta: np.ndarray) -> np.ndarray:
        return _logistic(eta)

    def slopes(self, means: np.ndarray) -> RowMatrices:
        return {(j, j): mean * (1 - mean) for j, mean in enumerate(means)}

    @cached_property
    def to_levels(self) -> tuple[np.ndarray, np.ndarray]:
        shape = (self.levels, self.levels - 1)
        steps = np.eye(*shape) - np.eye(*shape, k=-1)
        return self.sign * steps, np.eye(self.levels)[-1 if self.sign > 0 else 0]

    @cached_property
    def sides(self) -> np.ndarray:
        """Whether each level (across) is on the target's side of each cut (down)."""
        return np.tri(self.levels - 1, self.levels, dtype=bool) == (self.sign > 0)

    def log_odds(self, shares: np.ndarray) -> np.ndarray:
        return np.log((self.sides @ shares) / (~self.sides @ shares))

    def agreements(self, level: int) -> np.ndarray:
        return np.diag(self.to_levels[0][level])[max(level - 1, 0) : level + 1]


@dataclass(frozen=True)
class SeparateCuts:
    """One binary model at each cut of an ordinal response, fitted as if they were unrelated."""

    ordinal: Cumulative

    @property
    def levels(self) -> int:
        return self.ordinal.levels

    def log_odds(self, shares: np.ndarray) -> np.ndarray:
        return self.ordinal.log_odds(shares)

    def agreements(self, level: int) -> np.ndarray:
        return np.diag(np.where(self.ordinal.sides[:, level], 1.0, -1.0))

    def derivatives(self, eta: np.ndarray, y: np.ndarray, second: bool) -> Derivatives:
        happened = self.ordinal.sides.take(y, axis=1).ravel()
        flat = Multinomial(2, 0).derivatives(eta.reshape(1, -1), happened, second)
        weights = flat.information[0, 0].reshape(eta.shape) if second else ()
        return Derivatives(
            flat.log_likelihood.reshape(eta.shape).sum(axis=0),
            flat.score.reshape(eta.shape),
            {(j, j): weight for j, weight in enumerate(weights)},
        )

    def score_covariances(self, eta: np.ndarray, uncross: bool) -> RowMatrices:
        """Brant (1990): the event at one cut implies that at the next.

        Separate fits can cross. With `uncross` the rarer event implies the commoner, row by row.
        """
        means, covariances = self.ordinal.means(eta), {}
        for j, k in pairs_of(len(eta)):
            both = means[j if self.ordinal.sign > 0 else k]
            both = np.minimum(means[j], means[k]) if uncross else both
            covariances[j, k] = both - means[j] * means[k]
        return covariances
