"""All that questions may know of a fit, and all that results.json saves of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import logit

from logitreport.core.averaged import averaged_chances, log_odds_for
from logitreport.core.basis import determined
from logitreport.core.blocks import Matrix, dense
from logitreport.core.compact import Compact, CompactGrid, row_lengths
from logitreport.core.distributions import Fixed, Freedom, critical_value, wald
from logitreport.core.families import Cumulative, Family, Multinomial, chances
from logitreport.core.layout import Layout, RowMatrices
from logitreport.design.encoder import Encoder
from logitreport.design.predictors import Setting
from logitreport.design.sample import Sample
from logitreport.estimators.inference import Estimand, Inference, fieller, infer
from logitreport.estimators.intercepts import RandomIntercept
from logitreport.results.model import EmptyGroup, FamilyName, SavedModel, SparseMatrix


class Outcomes(NamedTuple):
    family: FamilyName
    levels: tuple[str, ...]
    target: str | None
    reference: str | None

    @property
    def likelihood(self) -> Family:
        if self.family == "ordinal":
            return Cumulative(len(self.levels), 1 if self.target == self.levels[0] else -1)
        return Multinomial(len(self.levels), self.levels.index(self.reference))

    @property
    def equations(self) -> list[str | None]:
        if self.family == "ordinal":
            return [f"{a}|{b}" for a, b in zip(self.levels, self.levels[1:], strict=False)]
        others = [level for level in self.levels if level != self.reference]
        return [None] if self.family == "binary" else [*others]

    @property
    def reported(self) -> list[tuple[int, str]]:
        """The outcomes whose chances are given, with their places."""
        is_binary = self.family == "binary"
        return [
            (k, one) for k, one in enumerate(self.levels) if one == self.target or not is_binary
        ]

    def events_in(self, counts: np.ndarray) -> int | None:
        return round(counts[self.reported[0][0]]) if self.family == "binary" else None

    def are_ruled_out(self, counts: np.ndarray) -> bool:
        """Whether a group with these counts would by itself leave the model no finite answer."""
        if self.family == "ordinal":
            return counts.sum() in (counts[0], counts[-1])
        return not counts.all()

    def layout(self, encoder: Encoder) -> Layout:
        own = encoder.own_width if self.family == "ordinal" else encoder.width
        return Layout(len(self.levels) - 1, own, encoder.width - own)


def outcomes_of(sample: Sample) -> Outcomes:
    outcome = sample.outcome
    return Outcomes(sample.plan.spec.family, outcome.levels, outcome.target, outcome.reference)


class Moments(NamedTuple):
    """The chance of each equation's event, and its derivatives."""

    means: np.ndarray
    slopes: RowMatrices  # by the log odds
    by_sd: np.ndarray | None = None  # of a random intercept


def _saved_root(root: Matrix) -> list[list[float]] | SparseMatrix:
    if not isinstance(root, Compact):
        return root.tolist()
    filled = root.as_sparse().tocoo()
    rows, columns = (one.tolist() for one in filled.coords)
    return {
        "shape": [*root.shape],
        "rows": rows,
        "columns": columns,
        "values": filled.data.tolist(),
    }


def _restored_root(saved: list[list[float]] | SparseMatrix) -> Matrix:
    if isinstance(saved, list):
        return np.array(saved)
    places = (saved["rows"], saved["columns"])
    return Compact.of(sparse.coo_array((saved["values"], places), shape=tuple(saved["shape"])))


@dataclass(frozen=True)
class Estimates:
    encoder: Encoder
    outcomes: Outcomes
    layout: Layout
    coefficients: np.ndarray
    for_chances: np.ndarray  # the same, but for Firth's intercepts
    covariance_root: Matrix
    column_df: np.ndarray  # for each column of the root
    undetermined: np.ndarray
    confidence: float
    has_chances: bool
    # Such a group cannot be told from its one cluster's own peculiarity, so it gets no limits.
    lone_groups: list[Setting] = field(default_factory=list)
    empty_groups: list[EmptyGroup] = field(default_factory=list)
    freedom: Freedom = field(default_factory=Fixed)
    to_freedom: np.ndarray | None = None  # takes a gradient to the coordinates of `freedom`
    # With this, a chance is an average over groups, and its gradient has a last entry for the sd.
    intercept: RandomIntercept | None = None

    @cached_property
    def family(self) -> Family:
        return self.outcomes.likelihood

    def for_sums(self) -> "Estimates":
        """They may go to another machine, which needs no more than the coefficients."""
        return replace(self, covariance_root=np.zeros(0), freedom=Fixed(), to_freedom=None)

    def is_withheld(self, settings: Sequence[Setting]) -> bool:
        return any(group.items() <= one.items() for group in self.lone_groups for one in settings)

    def linear(
        self,
        gradients: np.ndarray,
        shifts: np.ndarray | float,
        settings: Sequence[Sequence[Setting]],
    ) -> Estimand:
        return Estimand("log", gradients @ self.coefficients + shifts, gradients, settings)

    def loadings(self, gradients: Matrix) -> Matrix:
        """Rows whose products are the covariances of these functions."""
        size = len(self.coefficients)
        found = gradients[..., :size] @ self.covariance_root
        if self.intercept and gradients.shape[-1] > size:
            found += gradients[..., size:] * self.intercept.root
        return found

    def _for_freedom(self, gradients: np.ndarray) -> np.ndarray:
        own = np.asarray(gradients[..., : len(self.coefficients)])
        return own if self.to_freedom is None else own @ self.to_freedom

    def degrees_of_freedom(self, gradients: Matrix) -> np.ndarray:
        if isinstance(self.freedom, Fixed):
            return np.full(gradients.shape[:-1], self.freedom.df)
        each = self._for_freedom(gradients.reshape(-1, gradients.shape[-1]))
        found = self.freedom.of(each[:, None]) if len(each) else np.zeros(0)
        return found.reshape(gradients.shape[:-1])

    def infer(self, estimand: Estimand) -> Inference:
        gradients, shape = estimand.gradients, estimand.values.shape
        gradients = gradients.rows if isinstance(gradients, CompactGrid) else gradients
        is_known = determined(gradients[..., : len(self.coefficients)], self.undetermined)
        values = np.where(is_known.reshape(shape), estimand.values, np.nan)
        errors = row_lengths(self.loadings(gradients)).reshape(shape)
        is_lone = np.array([self.is_withheld(one) for one in estimand.settings], dtype=bool)
        df = self.degrees_of_freedom(gradients).reshape(shape)
        errors = np.where(is_lone | np.isnan(values), np.nan, errors)
        return infer(estimand.measure, values, errors, df, self.confidence)

    def test(self, values: np.ndarray, gradients: np.ndarray) -> tuple[float, float]:
        """Wald's statistic and p-value, for the values' all being 0."""
        spread = self.loadings(gradients)
        statistic = wald(values, spread @ spread.T)
        p_value = self.tail(statistic, gradients)
        return (np.nan, np.nan) if np.isnan(p_value) else (statistic, p_value)

    def tail(self, statistic: float, gradients: np.ndarray) -> float:
        return self.freedom.tail(statistic, self._for_freedom(gradients))

    def net_of(self, gradients: np.ndarray, others: np.ndarray) -> np.ndarray:
        """The mixes of the gradients whose estimates are uncorrelated with those of the others."""
        spread, other_spread = gradients @ self.covariance_root, others @ self.covariance_root
        return np.linalg.svd(other_spread @ spread.T)[2][len(others) :] @ gradients

    def root_of(self, line: Estimand, chance: float = 0.5) -> np.ndarray:
        """Where log odds, given by their start and slope, give this chance; and its limits."""
        wanted, gradients = logit(chance), line.gradients
        if self.intercept:
            wanted, by_sd = log_odds_for(chance, self.intercept.sd)
            gradients = np.column_stack([gradients, [-by_sd, 0]])
        line = replace(line, values=line.values - [wanted, 0], gradients=gradients)
        values, spread = self.infer(line).estimate, self.loadings(line.gradients)
        df = self.degrees_of_freedom(np.nan_to_num(values)[::-1] * [1, -1] @ line.gradients)
        is_lone = self.is_withheld(line.settings[0])
        critical = np.nan if is_lone else float(critical_value(self.confidence, df))
        return fieller(values, spread @ spread.T, critical)

    def log_odds(self, x: Matrix, offset: np.ndarray | None) -> np.ndarray:
        eta = self.layout.log_odds(x, self.for_chances, offset)
        for equation, slots in enumerate(self.layout.slots if len(self.undetermined) else ()):
            eta[equation, ~determined(dense(x), self.undetermined[:, slots])] = np.nan
        return eta

    def moments(self, eta: np.ndarray) -> Moments:
        if self.intercept:
            means, by_eta, by_sd = averaged_chances(eta, self.intercept.sd)
            return Moments(means, {(j, j): slope for j, slope in enumerate(by_eta)}, by_sd)
        means = self.family.means(eta.reshape(len(eta), -1)).reshape(eta.shape)
        return Moments(means, self.family.slopes(means))

    def by_outcome(self, means: np.ndarray) -> np.ndarray:
        each = chances(self.family, means)
        # Only crossed cuts of a nonparallel model give a chance that is truly below 0.
        return np.where((each > -1e-12).all(axis=0), np.clip(each, 0, 1), np.nan)

    def chances(self, x: Matrix, offset: np.ndarray | None, is_withheld: np.ndarray) -> Inference:
        """Of single rows, which run across; outcomes run down."""
        spread = [x @ self.covariance_root[slots] for slots in self.layout.slots]
        return self._chances(self.log_odds(x, offset), spread, is_withheld)

    def chances_in(self, groups: np.ndarray, x: Matrix, offset: np.ndarray | None) -> Inference:
        """Of rows in groups that the fit has seen, each at its group's own intercept."""
        own = self.intercept
        assert own is not None
        shared = self.loadings(own.gradients[groups]) if len(own.gradients) else 0
        sds = np.sqrt(own.variances[groups])
        roots = (self.covariance_root[slots] for slots in self.layout.slots)
        spread = [np.column_stack([x @ root + shared, sds]) for root in roots]
        eta = self.log_odds(x, offset) + own.intercepts[groups]
        plain = replace(self, intercept=None, column_df=np.append(self.column_df, np.inf))
        return plain._chances(eta, spread, np.zeros(len(groups), bool))

    def _chances(
        self, eta: np.ndarray, spread: list[np.ndarray], is_withheld: np.ndarray
    ) -> Inference:
        """`spread` has the loadings of each equation's log odds."""
        means, slopes, by_sd = self.moments(eta)
        moved = np.zeros((len(means), *spread[0].shape))
        if self.intercept and by_sd is not None:
            moved += by_sd[..., None] * self.intercept.root
        for (j, k), slope in slopes.items():
            moved[j] += slope[:, None] * spread[k]
            if j != k:
                moved[k] += slope[:, None] * spread[j]
        squares = np.tensordot(self.family.to_levels[0], moved, axes=1) ** 2
        values, variances, df = self.by_outcome(means), squares.sum(axis=-1), self.column_df[0]
        if (self.column_df != df).any():
            # Rounded, since each distinct value needs its own quantile of t.
            df = ((variances + 1e-300) / (squares @ (1 / self.column_df) + 1e-300)).round(2)
        errors = np.where(is_withheld | np.isnan(values), np.nan, np.sqrt(variances))
        return infer("chance", values, errors, df, self.confidence)

    def saved(self) -> SavedModel:
        return {
            "encoder": self.encoder.saved(),
            "family": self.outcomes.family,
            "reference": self.outcomes.reference,
            "has_chances": self.has_chances,
            "slots": self.layout.slots.tolist(),
            "estimates": self.for_chances.tolist(),
            "covariance_root": _saved_root(self.covariance_root),
            "undetermined": self.undetermined.tolist(),
            "critical_value": float(critical_value(self.confidence, self.column_df.min())),
            "freedom": self.column_df.tolist() if np.isfinite(self.column_df).all() else None,
            "lone_groups": self.lone_groups,
            "empty_groups": self.empty_groups,
            "random_intercept": self.intercept.saved() if self.intercept else None,
        }

    @classmethod
    def restored(
        cls, saved: SavedModel, levels: Sequence[str], target: str | None, confidence: float
    ) -> "Estimates":
        encoder, coefficients = Encoder.restored(saved["encoder"]), np.array(saved["estimates"])
        outcomes = Outcomes(saved["family"], tuple(levels), target, saved["reference"])
        root, intercept = _restored_root(saved["covariance_root"]), saved.get("random_intercept")
        layout = outcomes.layout(encoder)
        if layout.size < len(coefficients):  # the chances came from a slope at each cut
            layout = Layout(layout.equations, encoder.width)
        return cls(
            encoder,
            outcomes,
            layout,
            coefficients,
            coefficients,
            root,
            np.array(saved["freedom"] or [np.inf] * root.shape[1]),
            np.reshape(saved["undetermined"], (-1, len(coefficients))),
            confidence,
            saved["has_chances"],
            saved["lone_groups"],
            saved["empty_groups"],
            intercept=RandomIntercept.restored(intercept) if intercept else None,
        )
