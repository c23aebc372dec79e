"""Whether a finite maximum exists, decided by a linear program (Konis 2007).

The data are separated if some change of the coefficients lowers no individual's chance and
raises someone's. That is one constraint or more for each row. The program starts with none of
them, and each pass over the data adds those that its latest answer breaks the most.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from logitreport.core.basis import Basis
from logitreport.core.blocks import Block, dense
from logitreport.core.families import Likelihood
from logitreport.core.layout import Layout
from logitreport.core.newton import Maximum
from logitreport.sums.passes import Passes
from logitreport.sums.tally import Least

# In log odds, for a change of up to 1 for each typical size of each column.
_BROKEN = 1e-9
_SEPARATED = 1e-6


def _by_coefficient(basis: Basis, by_column: np.ndarray) -> np.ndarray:
    spread = np.empty(basis.working.size)
    spread[basis.working.slots] = by_column
    return spread


def mean_squares(basis: Basis) -> np.ndarray:
    """For each entry of theta, the mean square of its column."""
    return _by_coefficient(basis, basis.products.diagonal() / basis.total_weight)


def gives_cause(fit: Maximum, basis: Basis, tolerance: float) -> bool:
    """Under separation the information in some direction vanishes as the solver climbs."""
    inflation = fit.inverse.diagonal() * mean_squares(basis) * basis.total_weight
    return not fit.converged or bool(inflation.max() > min(1e8, 0.01 / tolerance))


def _constraint_sum(family: Likelihood, layout: Layout, block: Block) -> np.ndarray:
    by_level = np.array([family.agreements(level).sum(axis=0) for level in range(family.levels)])
    return layout.gather(by_level[block.y].T @ block.x)


def margins(
    family: Likelihood, layout: Layout, change: np.ndarray, block: Block
) -> tuple[Least, Least]:
    """The most broken constraints, and the greatest margin by which one is met."""
    eta = layout.log_odds(block.x, change, None)
    broken: list[tuple[float, bytes]] = []
    most, widest = 50 + 2 * layout.size, 0.0
    for level in np.unique(block.y):
        rows, agreements = np.flatnonzero(block.y == level), family.agreements(level)
        met = agreements @ eta[:, rows]
        widest = max(widest, met.max())
        worst = np.flatnonzero(met.ravel() < -_BROKEN)
        # Equal margins mostly come from equal rows, which would crowd out the others.
        worst = worst[np.unique(met.ravel()[worst], return_index=True)[1][:most]]
        which, row = np.unravel_index(worst, met.shape)
        x = dense(block.x[rows[row]])
        constraints = layout.gather(agreements[which][:, :, None] * x[:, None, :])
        broken += zip(met.ravel()[worst], map(np.ndarray.tobytes, constraints), strict=True)
    return Least(sorted(broken)[:most], most), Least([-widest])


def is_separated(family: Likelihood, basis: Basis, held: np.ndarray | None = None) -> Passes[bool]:
    """Whether the model, with held·theta kept at 0, has no finite maximum."""
    gain = yield partial(_constraint_sum, family, basis.working)
    return (yield from climbs_forever(gain, partial(margins, family, basis.working), basis, held))


def climbs_forever(
    gain: np.ndarray,
    margins_of: Callable[..., tuple[Least, Least]],
    basis: Basis,
    held: np.ndarray | None,
) -> Passes[bool]:
    """`gain` is the sum of the constraints, and `margins_of` takes a change and a block."""
    from scipy.optimize import linprog  # slow to import, and seldom needed

    layout, scale = basis.working, 1 / np.sqrt(mean_squares(basis))
    gain = gain * scale
    fixed = np.zeros((0, layout.size)) if held is None else held * scale
    fixed = fixed / np.linalg.norm(fixed, axis=1, keepdims=True)
    constraints: dict[bytes, np.ndarray] = {}
    while True:
        rows = np.reshape(list(constraints.values()), (-1, layout.size))
        answer = linprog(
            -gain / max(1.0, np.abs(gain).max() / 1e3),
            A_ub=-rows,
            b_ub=np.zeros(len(rows)),
            A_eq=fixed,
            b_eq=np.zeros(len(fixed)),
            bounds=(-1, 1),
            options={"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10},
        )
        if answer.x is None or gain @ answer.x < _SEPARATED:
            return False
        broken, widest = yield partial(margins_of, answer.x * scale)
        new = {row: np.frombuffer(row) * scale for _, row in broken.entries}
        if new.keys() <= constraints.keys():
            return bool(-widest.entries[0] > _SEPARATED)
        constraints |= new
