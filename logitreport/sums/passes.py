"""Calculations that see the data only as sums.

A calculation is a generator. It yields a function of one part of the rows, and is sent back
that function's total over all parts. So it knows nothing of where the rows are, and many
calculations can share each pass over them.
"""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from functools import partial, wraps
from itertools import islice
from typing import Any, Generic, ParamSpec, TypeVar

T = TypeVar("T")
P = TypeVar("P")
Arguments = ParamSpec("Arguments")
# What a pass gives depends on what it was asked, which a generator's type cannot say.
Total = Any
OfPart = Callable[[Any], Total]
Passes = Generator[OfPart, Total, T]

_LARGEST_BATCH = 64


def add(left: Total, right: Total) -> Total:
    """Add tuples and dicts entry by entry, and all else with `+`. None is nothing."""
    if left is None or right is None:
        return right if left is None else left
    if isinstance(left, tuple):
        sums = (add(*pair) for pair in zip(left, right, strict=True))
        return getattr(left, "_make", tuple)(sums)  # a named tuple stays one
    if isinstance(left, dict):
        return left | {key: add(left.get(key), value) for key, value in right.items()}
    return left + right


@dataclass(frozen=True)
class Batched:
    """A function of a part that costs less beside others of its kind, as a product of matrices.

    `work` takes a list of items and a part, and gives an answer for each item.
    """

    work: Callable[[list[Total], Total], list[Total]]
    item: object

    def __call__(self, part: object) -> Total:
        return self.work([self.item], part)[0]


def _apply_each(functions: tuple[OfPart, ...], part: object) -> tuple[Total, ...]:
    answers: dict[int, Total] = {}
    kinds: dict[Callable[..., list[Total]], list[tuple[int, object]]] = {}
    for place, function in enumerate(functions):
        if isinstance(function, Batched):
            kinds.setdefault(function.work, []).append((place, function.item))
        else:
            answers[place] = function(part)
    for work, asked in kinds.items():
        for start in range(0, len(asked), _LARGEST_BATCH):
            places, items = zip(*asked[start : start + _LARGEST_BATCH], strict=True)
            answers.update(zip(places, work(list(items), part), strict=True))
    return tuple(answers[place] for place in range(len(functions)))


def together(calculations: Iterable[Passes[T]], at_once: int = 256) -> Passes[list[T]]:
    """Run calculations side by side, in as many passes as the longest needs."""
    waiting = enumerate(calculations)
    answers: dict[int, T] = {}
    running: list[tuple[int, Passes[T], Total]] = []
    while True:
        running += [(place, new, None) for place, new in islice(waiting, at_once - len(running))]
        if not running:
            return [answers[place] for place in sorted(answers)]
        asking = []
        for place, calculation, total in running:
            try:
                asking.append((place, calculation, calculation.send(total)))
            except StopIteration as finished:
                answers[place] = finished.value
        totals = (yield partial(_apply_each, tuple(ask[2] for ask in asking))) if asking else ()
        running = [(*ask[:2], total) for ask, total in zip(asking, totals, strict=True)]


def both(first: Passes[T], second: Passes[P]) -> Passes[tuple[T, P]]:
    """`together`, for two whose answers differ in type."""
    one, other = yield from together(list[Passes[Any]]([first, second]))
    return one, other


def _after(view: OfPart, function: OfPart, part: object) -> Total:
    return function(view(part))


def viewing(view: OfPart, calculation: Passes[T]) -> Passes[T]:
    """The calculation, seeing `view(part)` in place of each part."""
    total = None
    while True:
        try:
            function = calculation.send(total)
        except StopIteration as finished:
            answer: T = finished.value
            return answer
        total = yield partial(_after, view, function)


def total_of(function: Callable[[P], T]) -> Passes[T]:
    """One pass. Unlike a bare `yield`, it tells the type checker what comes back."""
    total: T = yield function
    return total


class Pending(Generic[T]):
    answer: T  # once the passes have been run


class SharedPasses:
    """`together`, for calculations whose answers differ in type."""

    def __init__(self) -> None:
        self._calculations: list[Passes[None]] = []

    def add(self, calculation: Passes[T]) -> Pending[T]:
        pending: Pending[T] = Pending()

        def settle() -> Passes[None]:
            pending.answer = yield from calculation

        self._calculations.append(settle())
        return pending

    def passes(self) -> Passes[list[None]]:
        return together(self._calculations)


def without_passes(work: Callable[Arguments, T]) -> Callable[Arguments, Passes[T]]:
    """Makes a calculation of work that needs no rows, or has rows of its own."""

    @wraps(work)
    def calculation(*arguments: Arguments.args, **keys: Arguments.kwargs) -> Passes[T]:
        yield from ()
        return work(*arguments, **keys)

    return calculation
