"""Working columns: the design's own, less the aliased, and made orthogonal if they need it."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from scipy import sparse

from logitreport.core.blocks import Block, Matrix, dense, gram, scale_rows
from logitreport.core.compact import COMPACT_FROM, Compact, diagonal_matrix, identity
from logitreport.core.inverse import invert
from logitreport.core.layout import Layout
from logitreport.sums.passes import Passes, total_of, viewing

# Past this condition number, as with a year and its square, cross-products lose needed digits.
_WORST_CONDITION = 1e6
# A column is aliased if the earlier ones leave less than this share of its length.
_ALIASED = 1e-10
_QR_ROWS = 8192


@dataclass(frozen=True)
class _Triangle:
    """The R of a QR decomposition. Adding two gives that of the stacked rows."""

    r: np.ndarray

    def __add__(self, other: "_Triangle") -> "_Triangle":
        return _Triangle(np.asarray(np.linalg.qr(np.vstack([self.r, other.r]), mode="r")))


def _triangle(block: Block) -> _Triangle:
    rooted = scale_rows(block.x, np.sqrt(block.weight))
    starts = range(0, len(block.y), _QR_ROWS)
    slices = (_Triangle(dense(rooted[start : start + _QR_ROWS])) for start in starts)
    return sum(slices, _Triangle(np.zeros((0, rooted.shape[1]))))


def _largest_eigenvalue(matrix: Matrix) -> float:
    from scipy.sparse.linalg import LinearOperator, eigsh

    operator = LinearOperator(matrix.shape, matrix.__matmul__, dtype=float)
    return eigsh(operator, 1, v0=np.sin(np.arange(len(matrix))), tol=1e-3)[0][0]


def _well_conditioned(products: Matrix) -> bool:
    lengths = np.sqrt(products.diagonal())
    if not lengths.all():
        return False
    if not isinstance(products, Compact):
        eigenvalues = np.linalg.eigvalsh(products / np.outer(lengths, lengths))
        return bool(eigenvalues[0] * _WORST_CONDITION > eigenvalues[-1])
    scaled = diagonal_matrix(1 / lengths) @ products @ diagonal_matrix(1 / lengths)
    try:
        inverse = invert(scaled)[0]
    except np.linalg.LinAlgError:
        return False
    return bool(_largest_eigenvalue(scaled) * _largest_eigenvalue(inverse) < _WORST_CONDITION)


def _independent(r: np.ndarray) -> list[int]:
    """The columns that add something to those before them (Gram–Schmidt, done twice)."""
    kept: list[int] = []
    axes = np.zeros((r.shape[1], r.shape[0]))
    for place, column in enumerate(r.T):
        earlier, rest = axes[: len(kept)], column
        for _ in range(2):
            rest = rest - (earlier @ rest) @ earlier
        if np.linalg.norm(rest) > _ALIASED * np.linalg.norm(column):
            axes[len(kept)] = rest / np.linalg.norm(rest)
            kept.append(place)
    return kept


@dataclass(frozen=True)
class Basis:
    """The fit's `theta` belongs to the working columns; "coefficients" belong to the design's."""

    design: Layout
    working: Layout
    products: Matrix  # of the working columns
    sums: np.ndarray  # of the working columns
    total_weight: float
    transform: Matrix | None = None  # working = design · transform; sparse if it moves few columns
    loadings: Matrix | None = None  # design = working · loadings
    aliases: np.ndarray | None = None  # design · aliases = 0; a column for each design column

    @staticmethod
    def _for_every_equation(matrix: Matrix | None, down: Layout, across: Layout) -> Matrix:
        if matrix is None:
            return identity(down.size)
        if sparse.issparse(matrix) and down == across and down.size >= COMPACT_FROM:
            cells = matrix.tocoo()
            places = (down.slots[:, cells.row] * down.size + down.slots[:, cells.col]).ravel()
            places, first = np.unique(places, return_index=True)  # the equations share some
            values = np.tile(cells.data, down.equations)[first]
            return Compact.of(sparse.coo_array((values, np.divmod(places, down.size))))
        lifted = np.zeros((down.size, across.size))
        for rows, columns in zip(down.slots, across.slots, strict=True):
            lifted[np.ix_(rows, columns)] = dense(matrix)
        return lifted

    @cached_property
    def to_coefficients(self) -> np.ndarray:
        return self._for_every_equation(self.transform, self.design, self.working)

    @cached_property
    def to_theta(self) -> np.ndarray:
        return self._for_every_equation(self.loadings, self.working, self.design)

    def lifted(self, of_theta: Matrix) -> Matrix:
        """The same for the coefficients."""
        return of_theta if self.transform is None else self.to_coefficients @ of_theta

    @cached_property
    def undetermined(self) -> np.ndarray:
        """Rows that span the changes to the coefficients which change no fitted value."""
        if self.aliases is None:
            return np.zeros((0, self.design.size))
        directions = self._for_every_equation(self.aliases, self.design, self.design).T
        return directions[directions.any(axis=1)]

    @property
    def lost_columns(self) -> np.ndarray:
        """Whether each design column's coefficient is undetermined."""
        if self.aliases is None:
            return np.zeros(self.design.own + self.design.shared, dtype=bool)
        return np.count_nonzero(self.aliases, axis=1) > 0

    @cached_property
    def constant(self) -> np.ndarray | None:
        """The mix of working columns that is 1 in every row, if there is one."""
        mix = invert(self.products)[0] @ self.sums
        return mix if abs(mix @ self.sums / self.total_weight - 1) < 1e-9 else None

    @cached_property
    def intercepts(self) -> np.ndarray:
        """For each equation, the change in theta that adds 1 to its log odds."""
        if self.constant is None:
            return np.zeros((0, self.working.size))
        equations = np.arange(self.working.equations)
        mix = np.where(np.arange(len(self.constant)) < self.working.own, self.constant, 0)
        return self.working.functionals(np.tile(mix, (len(equations), 1)), equations)

    def dropping(self, columns: list[int]) -> np.ndarray:
        """Rows A such that A·theta = 0 is the model without these design columns."""
        dropped = self.design.coefficients_of(columns)
        if self.aliases is None:
            rows = self.to_coefficients[dropped]
            is_plain = isinstance(rows, Compact) and rows.base.nnz == len(rows)
            return rows if self.transform is None or is_plain else orthonormal(rows)
        # An aliased column that stays can take over from one that goes.
        return complement(np.delete(self.to_theta, dropped, axis=1).T)

    def reshaped(self, equations: int) -> "Basis":
        """The same columns, each with a coefficient of its own in so many equations."""
        design = Layout(equations, self.design.own + self.design.shared)
        return replace(self, design=design, working=Layout(equations, len(self.sums)))

    def centred(self, theta: np.ndarray, log_odds: np.ndarray) -> np.ndarray:
        """theta, with its intercepts moved so that the mean row has these log odds."""
        if self.constant is None:
            return theta
        now = theta[self.working.slots] @ self.sums / self.total_weight
        return theta + (log_odds - now) @ self.intercepts


def to_working(transform: Matrix | None, x: Matrix) -> Matrix:
    if transform is None:
        return x
    return (transform.T @ x.T).T if isinstance(x, np.ndarray) else x @ transform


def transformed(transform: Matrix | None, block: Block) -> Block:
    return block if transform is None else replace(block, x=to_working(transform, block.x))


def orthonormal(rows: np.ndarray) -> np.ndarray:
    """The same span. Nearly parallel rows, as of a year and its square, would lose digits."""
    return np.linalg.qr(rows.T)[0].T


def complement(rows: np.ndarray) -> np.ndarray:
    """Rows that span everything at right angles to the given ones."""
    lengths = np.linalg.norm(rows, axis=1)
    _, sizes, axes = np.linalg.svd(rows[lengths > 0] / lengths[lengths > 0, None])
    return axes[np.count_nonzero(sizes > _ALIASED / 10) :]


def determined(functionals: np.ndarray, undetermined: np.ndarray) -> np.ndarray:
    """Whether the data fix each of these linear functions of the coefficients."""
    if not len(undetermined):
        return np.ones(functionals.shape[:-1], dtype=bool)
    size = np.abs(functionals) @ np.abs(undetermined).T
    return (np.abs(functionals @ undetermined.T) <= 1e-6 * size).all(axis=-1)


def _moments(block: Block) -> tuple[np.ndarray, np.ndarray, float]:
    with np.errstate(over="ignore", invalid="ignore"):
        return gram(block.x, block.weight), block.weight @ block.x, block.weight.sum()


def _beside_levels(layout: Layout, products: Compact, total: float) -> Passes[Basis | None]:
    """With only the columns that meet most others made orthogonal, so that the rest stay sparse.

    That is enough for a year beside a large category. None if it is not enough.
    """
    is_hub = np.diff(products.as_sparse().indptr) > len(products) / 2
    if not 1 < is_hub.sum() < len(products) / 4:
        return None
    hubs = sparse.eye_array(len(products), format="csc")[:, is_hub]
    others = sparse.diags_array(1.0 - is_hub)
    r = (yield from viewing(partial(transformed, hubs), total_of(_triangle))).r / np.sqrt(total)
    if len(_independent(r)) < is_hub.sum():
        return None
    transform, loadings = (
        sparse.csr_array(others + hubs @ sparse.csr_array(one) @ hubs.T)
        for one in (np.triu(np.linalg.inv(r)), r)
    )
    own, sums, _ = yield from viewing(partial(transformed, transform), total_of(_moments))
    found = Basis(layout, layout, own, sums, total, transform, loadings)
    return found if _well_conditioned(own) else None


def find_basis(layout: Layout) -> Passes[Basis]:
    """Raises OverflowError if the columns cannot be squared, or are all 0."""
    products, sums, total = yield _moments
    if not (np.isfinite(products.diagonal()).all() and products.diagonal().any()):
        raise OverflowError
    if _well_conditioned(products):
        return Basis(layout, layout, products, sums, total)
    if isinstance(products, Compact):
        found = yield from _beside_levels(layout, products, total)
        if found:
            return found
    r = (yield _triangle).r
    kept = _independent(r)
    axes, triangle = np.linalg.qr(r[:, kept])
    selection = np.eye(r.shape[1])[:, kept]
    in_kept = np.linalg.solve(triangle, axes.T @ r)
    lengths = np.linalg.norm(r, axis=0)
    in_kept[np.abs(in_kept) * lengths[kept, None] < 1e-8 * lengths] = 0  # rounding, not overlap
    in_kept[:, kept] = np.eye(len(kept))
    aliases = np.eye(r.shape[1]) - selection @ in_kept if len(kept) < r.shape[1] else None
    products = triangle.T @ triangle
    if _well_conditioned(products):
        transform, loadings = sparse.csr_array(selection), in_kept
    else:
        triangle /= np.sqrt(total)
        transform, loadings = selection @ np.triu(np.linalg.inv(triangle)), triangle @ in_kept
        products = total * np.eye(len(kept))
    own = int(np.searchsorted(kept, layout.own))
    working = Layout(layout.equations, own, len(kept) - own)
    return Basis(layout, working, products, sums @ transform, total, transform, loadings, aliases)
