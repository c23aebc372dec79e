"""R's `scale`, `poly`, `ns` and `bs`: what each learns from the data, and its columns."""

from collections.abc import Callable, Sequence

import numpy as np

from logitreport.design.syntax import FormulaError
from logitreport.design.values import (
    Argument,
    Operand,
    column_of_numbers,
    constant_numbers,
    flag,
    one_number,
    whole_number,
)
from logitreport.sums.passes import Passes
from logitreport.sums.tally import Counted, Extent, quantiles

State = dict[str, object]
_MOST_COLUMNS = 100


def _total(
    counted: Counted, quantities: Callable[[np.ndarray], list[np.ndarray]]
) -> Passes[np.ndarray]:
    """The sums, by count, of the rows that `quantities` makes from the values."""

    def sums(part: object) -> np.ndarray:
        x, counts = counted(part)
        with np.errstate(all="ignore"):
            stacked = np.array(quantities(x))
            return stacked.sum(axis=1) if counts is None else stacked @ counts

    return (yield sums)


def extent(counted: Counted) -> Passes[list[float]]:
    found = yield lambda part: Extent.of(counted(part)[0])
    if not found.low < found.high:
        raise FormulaError("it needs at least two different values in the data.")
    return [float(found.low), float(found.high)]


def learn_scale(counted: Counted, center: Operand = True, scale: Operand = True) -> Passes[State]:
    yield from extent(counted)
    n, total = yield from _total(counted, lambda x: [np.ones_like(x), x])
    centre = total / n if center is True else one_number(center, "center")
    (squares,) = yield from _total(counted, lambda x: [(x - centre) ** 2])
    spread = np.sqrt(squares / (n - 1)) if scale is True else one_number(scale, "scale")
    return {"centre": float(centre), "spread": 1.0 if scale is False else float(spread)}


def scale(x: Operand, centre: float, spread: float) -> np.ndarray:
    return (column_of_numbers(x) - centre) / spread


def _orthogonal(
    x: np.ndarray, centres: Sequence[float], norms: Sequence[float]
) -> list[np.ndarray]:
    """The three-term recurrence of R's predict.poly."""
    columns = [np.ones_like(x)]
    for order, centre in enumerate(centres):
        earlier = norms[order] / norms[order - 1] * columns[-2] if order else 0
        columns.append((x - centre) * columns[-1] - earlier)
    return columns


def learn_poly(counted: Counted, degree: Operand = 1.0, raw: Operand = False) -> Passes[State]:
    highest = whole_number(degree, "degree", 1, 25)
    if flag(raw, "raw"):
        return {"degree": highest}
    low, high = yield from extent(counted)
    centres: list[float] = []
    norms: list[float] = []

    def next_moments(x: np.ndarray) -> list[np.ndarray]:
        squares = _orthogonal(x, centres, norms)[-1] ** 2
        return [squares, x * squares]

    for _ in range(highest + 1):
        norm, moment = yield from _total(counted, next_moments)
        if norms and not 1e-16 * norms[-1] * (high - low) * (high - low) < norm < np.inf:
            raise FormulaError("`degree` must be less than the number of different values.")
        centres.append(float(moment / norm))
        norms.append(float(norm))
    return {"degree": highest, "centres": centres[:-1], "norms": norms}


def poly(
    x: Operand, degree: int, centres: Sequence[float] = (), norms: Sequence[float] = ()
) -> np.ndarray:
    x = column_of_numbers(x)
    if not centres:
        return np.array([x**power for power in range(1, degree + 1)])
    return (np.array(_orthogonal(x, centres, norms)) / np.sqrt(norms)[:, None])[1:]


def _knots(
    counted: Counted, number: int, given: Argument, boundary: Argument
) -> Passes[list[float]]:
    """The boundary knots with the inner ones between them."""
    if boundary is None:
        ends = yield from extent(counted)
    else:
        ends = sorted(constant_numbers(boundary, "Boundary.knots").tolist())
    if len(ends) != 2 or not -np.inf < ends[0] < ends[1] < np.inf:
        raise FormulaError("`Boundary.knots` must be two different numbers.")
    low, high = ends

    def inside(part: object) -> tuple[np.ndarray, np.ndarray | None]:
        x, counts = counted(part)
        kept = (low <= x) & (x <= high)
        return x[kept], None if counts is None else counts[kept]

    inner = np.sort(constant_numbers([] if given is None else given, "knots"))
    if given is None and number > 0:
        yield from extent(inside)
        found = yield from quantiles(inside, np.arange(1, number + 1) / (number + 1))
        inner = np.array(found)
        # As in R, a knot on a boundary moves an eighth of the way to the next.
        if (inner > low).any():
            inner[inner == low] += (inner[inner > low].min() - low) / 8
        if (inner < high).any():
            inner[inner == high] -= (high - inner[inner < high].max()) / 8
    if len(inner) > _MOST_COLUMNS or not ((low < inner) & (inner < high)).all():
        raise FormulaError(
            f"it takes up to {_MOST_COLUMNS} inner knots, strictly between {low:g} and {high:g}. "
            "Give `knots` that are, or a smaller `df`."
        )
    return [low, *inner.tolist(), high]


def learn_ns(
    counted: Counted,
    df: Operand = 1.0,
    knots: Argument = None,
    intercept: Operand = False,
    Boundary_knots: Argument = None,
) -> Passes[State]:
    whole = flag(intercept, "intercept")
    number = whole_number(df, "df", 1, _MOST_COLUMNS) - 1 - whole
    return {"knots": (yield from _knots(counted, number, knots, Boundary_knots)), "whole": whole}


def learn_bs(
    counted: Counted,
    df: Operand = 1.0,
    knots: Argument = None,
    degree: Operand = 3.0,
    intercept: Operand = False,
    Boundary_knots: Argument = None,
) -> Passes[State]:
    whole, power = flag(intercept, "intercept"), whole_number(degree, "degree", 1, 10)
    number = whole_number(df, "df", 1, _MOST_COLUMNS) - power - whole
    found = yield from _knots(counted, number, knots, Boundary_knots)
    return {"knots": found, "whole": whole, "degree": power}


def _b_splines(x: np.ndarray, knots: list[float], degree: int, derivative: int = 0) -> np.ndarray:
    """De Boor's recursion. Beyond the boundary the end pieces carry on, as in R's bs.

    scipy.interpolate would add a third of a second to the start of a small build.
    """
    t = np.array([knots[0]] * degree + knots + [knots[-1]] * degree)
    piece = np.searchsorted(knots[1:-1], x, side="right") + degree
    basis = (piece == np.arange(len(t) - 1)[:, None]).astype(float)
    for order in range(1, degree + 1):
        width = t[order:] - t[:-order]
        basis *= np.divide(1, width, out=np.zeros_like(width), where=width > 0)[:, None]
        if order > degree - derivative:
            basis = order * (basis[:-1] - basis[1:])
        else:
            rising, falling = x - t[: -order - 1, None], t[order + 1 :, None] - x
            basis = rising * basis[:-1] + falling * basis[1:]
    return basis


def bs(x: Operand, knots: list[float], whole: bool, degree: int) -> np.ndarray:
    return _b_splines(column_of_numbers(x), knots, degree)[not whole :]


def ns(x: Operand, knots: list[float], whole: bool) -> np.ndarray:
    x, ends = column_of_numbers(x), np.array([knots[0], knots[-1]])
    inside = np.clip(x, *ends)
    basis = _b_splines(inside, knots, 3)
    if (inside != x).any():  # straight beyond the boundary
        basis += _b_splines(ends, knots, 3, 1)[:, (x > inside).astype(int)] * (x - inside)
    bends = _b_splines(ends, knots, 3, 2)[not whole :]
    return np.linalg.qr(bends, mode="complete")[0][:, 2:].T @ basis[not whole :]
