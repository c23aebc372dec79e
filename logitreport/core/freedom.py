"""How firmly a covariance is itself known: the degrees of freedom of a gradient."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from logitreport.core.distributions import f_tail


class Freedom(Protocol):
    def of(self, gradients: np.ndarray) -> np.ndarray:
        """`gradients` is by question, constraint and coefficient. Infinity means the normal."""

    def tail(self, chi_square: float, gradients: np.ndarray) -> float:
        """The p-value of a Wald statistic, for one question's constraints."""

    def by_column(self, root: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Another root of the same covariance, and the degrees of freedom of each column.

        This summary is all that is saved, and single rows are predicted from it.
        """


@dataclass(frozen=True)
class Fixed:
    """The same for every gradient."""

    df: float = np.inf

    def of(self, gradients: np.ndarray) -> np.ndarray:
        return np.full(len(gradients), self.df)

    def tail(self, chi_square: float, gradients: np.ndarray) -> float:
        constraints = len(gradients)
        return f_tail(chi_square, constraints, self.df) if constraints <= self.df else np.nan

    def by_column(self, root: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return root, np.full(root.shape[1], self.df)
