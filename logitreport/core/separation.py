"""Whether a finite maximum exists, decided by a linear program (Konis 2007).

The data are separated if some change of the coefficients lowers no individual's chance and
raises someone's. That is one constraint or more for each row. The program starts with none of
them, and each pass over the data adds those that its latest answer breaks the most.
"""

from collections.abc import Callable, Collection
from functools import partial
from itertools import pairwise

import numpy as np
from scipy import sparse

from logitreport.core.basis import Basis
from logitreport.core.blocks import Block, Matrix
from logitreport.core.compact import Compact
from logitreport.core.families import Likelihood
from logitreport.core.layout import Layout
from logitreport.core.newton import Maximum
from logitreport.sums.passes import Passes
from logitreport.sums.tally import Least

# In log odds, for a change of up to 1 for each typical size of each column.
_BROKEN = 1e-9
_SEPARATED = 1e-6


def mean_squares(basis: Basis) -> np.ndarray:
    """For each entry of theta, the mean square of its column."""
    squares = np.empty(basis.working.size)
    squares[basis.working.slots] = basis.products.diagonal() / basis.total_weight
    return squares


def gives_cause(fit: Maximum, basis: Basis, tolerance: float) -> bool:
    """Under separation the information in some direction vanishes as the solver climbs."""
    inflation = fit.inverse.diagonal() * mean_squares(basis) * basis.total_weight
    return not fit.converged or bool(inflation.max() > min(1e8, 0.01 / tolerance))


def _constraint_sum(family: Likelihood, layout: Layout, block: Block) -> np.ndarray:
    by_level = np.array([family.agreements(level).sum(axis=0) for level in range(family.levels)])
    return layout.gather(by_level[block.y].T @ block.x)


def _packed(rows: Matrix) -> list[bytes]:
    """Each row's filled cells, in a form that can be compared and sorted."""
    cells = np.column_stack([rows.indices, rows.data])
    return [cells[start:stop].tobytes() for start, stop in pairwise(rows.indptr)]


def _unpacked(rows: Collection[bytes], width: int) -> Matrix:
    columns, values = np.frombuffer(b"".join(rows)).reshape(-1, 2).T
    ends = np.cumsum([0, *map(len, rows)]) // (2 * values.itemsize)
    return sparse.csr_array((values, columns.astype(int), ends), shape=(len(rows), width))


def _constraints(layout: Layout, agreements: np.ndarray, x: Matrix) -> Matrix:
    cells = sparse.coo_array(x)
    values, slots = agreements[cells.row].T * cells.data, layout.slots[:, cells.col]
    places = (np.tile(cells.row, layout.equations), slots.ravel())
    return sparse.csr_array((values.ravel(), places), shape=(x.shape[0], layout.size))


def margins(
    family: Likelihood, layout: Layout, change: np.ndarray, block: Block
) -> tuple[Least, Least]:
    """The most broken constraints, and the greatest margin by which one is met."""
    eta = layout.log_odds(block.x, change, None)
    # Equal rows would crowd out the others. They are told by their margins under another change.
    marks = layout.log_odds(block.x, np.sin(np.arange(1, layout.size + 1) ** 2), None)
    broken: list[tuple[float, bytes]] = []
    most, widest = 50 + 2 * layout.size, 0.0
    for level in np.unique(block.y):
        rows, agreements = np.flatnonzero(block.y == level), family.agreements(level)
        met = (agreements @ eta[:, rows]).ravel()
        widest = max(widest, met.max())
        worst = np.flatnonzero(met < -_BROKEN)
        both = met[worst] + 1j * (agreements @ marks[:, rows]).ravel()[worst]
        worst = worst[np.unique(both, return_index=True)[1][:most]]
        which, row = np.divmod(worst, len(rows))
        constraints = _constraints(layout, agreements[which], block.x[rows[row]])
        broken += zip(met[worst], _packed(constraints), strict=True)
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
    held = np.zeros((0, layout.size)) if held is None else held
    fixed = Compact.of(held).as_sparse() @ sparse.diags_array(scale)
    fixed = sparse.diags_array(1 / np.sqrt((fixed * fixed).sum(axis=1))) @ fixed
    constraints: dict[bytes, None] = {}
    while True:
        rows = _unpacked(constraints, layout.size) @ sparse.diags_array(scale)
        answer = linprog(
            -gain / max(1.0, np.abs(gain).max() / 1e3),
            A_ub=-rows,
            b_ub=np.zeros(rows.shape[0]),
            A_eq=fixed,
            b_eq=np.zeros(fixed.shape[0]),
            bounds=(-1, 1),
            options={"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10},
        )
        if answer.x is None or gain @ answer.x < _SEPARATED:
            return False
        broken, widest = yield partial(margins_of, answer.x * scale)
        new = dict.fromkeys(row for _, row in broken.entries)
        if new.keys() <= constraints.keys():
            return bool(-widest.entries[0] > _SEPARATED)
        constraints |= new
