"""Degrees of freedom under a random intercept.

A contrast between groups rests on their spread, which few groups tell poorly. Its degrees of
freedom start from the number of groups, less the coefficients that they must pay for. A contrast
within groups has no such limit, and a mix of the two lies between (Satterthwaite 1946).
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtridf, stdtrit

from logitreport.core.distributions import f_tail

_SLIGHTEST_SHARE = 1e-6
_USUAL_TAIL = 0.975


@dataclass(frozen=True)
class BetweenGroups:
    covariance: np.ndarray
    between: np.ndarray  # the part of it that comparing groups accounts for
    df: float  # of a contrast that lies wholly between groups
    within_df: float = np.inf  # finite if the scatter within groups was estimated too

    @classmethod
    def of_information(
        cls, within: np.ndarray, between: np.ndarray, groups: int
    ) -> "BetweenGroups":
        covariance = np.linalg.inv(within + between)
        paid = covariance @ between
        left = max(groups - float(np.trace(paid)), 1.0)
        # Maximum likelihood divides the groups' sum of squares by their number, not what is left.
        # The standard errors stay the usual ones, so t takes up that factor.
        critical = stdtrit(left, _USUAL_TAIL) * np.sqrt(groups / left)
        return cls(covariance, paid @ covariance, float(stdtridf(_USUAL_TAIL, critical)))

    def _for_share(self, share: np.ndarray) -> np.ndarray:
        share = np.clip(np.nan_to_num(share), _SLIGHTEST_SHARE, 1)
        return 1 / (share**2 / self.df + (1 - share) ** 2 / self.within_df)

    def of(self, gradients: np.ndarray) -> np.ndarray:
        own = np.nan_to_num(gradients)
        whole, part = (own @ one @ own.swapaxes(1, 2) for one in (self.covariance, self.between))
        scale = 1 / np.sqrt(np.maximum(np.einsum("qii->qi", whole), 1e-300))
        scale = scale[:, None] * scale[..., None]
        shares = np.linalg.pinv(whole * scale, hermitian=True) @ (part * scale)
        return self._for_share(np.einsum("qii->q", shares) / gradients.shape[1])

    def tail(self, chi_square: float, gradients: np.ndarray) -> float:
        return f_tail(chi_square, len(gradients), self.of(gradients[None])[0])

    def by_column(self, root: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The root's last row is that of the spread, which rests wholly on the groups."""
        undo = np.linalg.inv(root)
        between = np.pad(self.between, (0, 1))
        between[-1, -1] = root[-1] @ root[-1]
        shares, turn = np.linalg.eigh(undo @ between @ undo.T)
        return root @ turn, self._for_share(shares)
