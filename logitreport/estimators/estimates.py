"""Chances, with intervals, for any design rows: from a fresh fit or from saved results."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from logitreport.core.basis import determined
from logitreport.core.blocks import Matrix, dense
from logitreport.core.families import Cumulative, Family, Multinomial, chances
from logitreport.core.layout import Layout
from logitreport.design.encoder import Encoder
from logitreport.results import Results, SavedModel


def family_of(
    name: str, levels: Sequence[str], target: str | None, reference: str | None
) -> Family:
    if name == "ordinal":
        return Cumulative(len(levels), 1 if target == levels[0] else -1)
    return Multinomial(len(levels), levels.index(reference))


class Chances(NamedTuple):
    """Outcomes down, and rows or settings across. NaN where the model has no answer."""

    estimate: np.ndarray
    std_error: np.ndarray
    low: np.ndarray
    high: np.ndarray


@dataclass(frozen=True)
class Forecast:
    encoder: Encoder
    family: Family
    layout: Layout
    estimates: np.ndarray
    covariance_root: np.ndarray
    undetermined: np.ndarray
    critical_value: float

    def with_limits(self, estimate: np.ndarray, std_error: np.ndarray) -> Chances:
        """The interval is made on the log-odds scale, so it stays between 0 and 1."""
        # Only crossed cuts of a nonparallel model give a chance that is truly below 0.
        known = ~np.isnan(std_error).any(axis=0) & (estimate > -1e-12).all(axis=0)
        estimate = np.where(known, np.clip(estimate, 0, 1), np.nan)
        inside = np.clip(estimate, 1e-300, 1 - 1e-16)
        margin = self.critical_value * std_error / (inside * (1 - inside))
        low, high = (expit(logit(inside) + sign * margin) for sign in (-1, 1))
        low, high = np.minimum(low, estimate), np.maximum(high, estimate)
        return Chances(estimate, np.where(known, std_error, np.nan), low, high)

    def log_odds(self, x: Matrix, offset: np.ndarray | None) -> np.ndarray:
        eta = self.layout.log_odds(x, self.estimates, offset)
        for equation, slots in enumerate(self.layout.slots if len(self.undetermined) else ()):
            eta[equation, ~determined(dense(x), self.undetermined[:, slots])] = np.nan
        return eta

    def chances(self, x: Matrix, offset: np.ndarray | None) -> Chances:
        means = self.family.means(self.log_odds(x, offset))
        spread = [x @ self.covariance_root[slots] for slots in self.layout.slots]
        moved = np.zeros((len(means), *spread[0].shape))
        for (j, k), slope in self.family.slopes(means).items():
            moved[j] += slope[:, None] * spread[k]
            if j != k:
                moved[k] += slope[:, None] * spread[j]
        by_level = np.tensordot(self.family.to_levels[0], moved, axes=1)
        std_error = np.sqrt(np.einsum("kij,kij->ki", by_level, by_level))
        return self.with_limits(chances(self.family, means), std_error)

    def saved(self) -> SavedModel:
        return {
            "encoder": self.encoder.saved(),
            "slots": self.layout.slots.tolist(),
            "estimates": self.estimates.tolist(),
            "covariance_root": self.covariance_root.tolist(),
            "undetermined": self.undetermined.tolist(),
            "critical_value": self.critical_value,
        }

    @classmethod
    def restored(cls, results: Results) -> "Forecast":
        saved, response = results["model"], results["response"]
        encoder, estimates = Encoder.restored(saved["encoder"]), np.array(saved["estimates"])
        own = encoder.own_width if results["family"] == "ordinal" else encoder.width
        return cls(
            encoder,
            family_of(
                results["family"], response["levels"], response["target"], response["reference"]
            ),
            Layout(len(saved["slots"]), own, encoder.width - own),
            estimates,
            np.array(saved["covariance_root"]),
            np.reshape(saved["undetermined"], (-1, len(estimates))),
            saved["critical_value"],
        )
