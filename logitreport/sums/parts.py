"""The rows as a lazy sequence of parts, and what an engine must do to total over them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import chain
from typing import Any, Generic, Protocol, TypeVar

from logitreport.sums.passes import OfPart, Passes, Total, add

T = TypeVar("T")
U = TypeVar("U")

# A piece is the unit of work: called, it gives its parts. It must survive pickling.
Part = Any
Piece = Callable[[], Iterable[Part]]
Step = Callable[[Part], Iterable[Part]]


class Engine(Protocol):
    @property
    def in_memory(self) -> bool: ...

    @property
    def spare_bytes(self) -> float:
        """For keeping what could instead be made again at each pass."""

    def each(self, pieces: Sequence[Piece], work: Callable[[Piece], T]) -> Iterator[T]:
        """Do the work on each piece, and give the answers in the order of the pieces."""

    def store(
        self, pieces: Sequence[Piece], work: Callable[[Piece], Iterable[Part]]
    ) -> list[Piece]:
        """Save what the work gives, and return pieces that give it again."""


@dataclass(frozen=True)
class Held:
    """A piece whose parts are already in memory."""

    parts: Sequence[Part]

    def __call__(self) -> Sequence[Part]:
        return self.parts


def _through(steps: tuple[Step, ...], piece: Piece) -> Iterable[Part]:
    parts = piece()
    for step in steps:
        parts = chain.from_iterable(map(step, parts))
    return parts


def _piece_total(steps: tuple[Step, ...], function: OfPart, piece: Piece) -> Total:
    return reduce(add, map(function, _through(steps, piece)), None)


def _alone(function: OfPart, part: Part) -> tuple[Part]:
    return (function(part),)


@dataclass(frozen=True)
class Parts(Generic[T]):
    """Functions given to these methods may run in other threads or on other machines."""

    engine: Engine
    pieces: Sequence[Piece]
    steps: tuple[Step, ...] = ()

    def flat_map(self, step: Callable[[T], Iterable[U]]) -> "Parts[U]":
        return Parts(self.engine, self.pieces, (*self.steps, step))

    def map(self, function: Callable[[T], U]) -> "Parts[U]":
        return self.flat_map(partial(_alone, function))

    def keep(self) -> "Parts[T]":
        """Compute the parts now, so that the source is not read again."""
        stored = self.engine.store(self.pieces, partial(_through, self.steps))
        return replace(self, pieces=stored, steps=())

    def cache(self) -> "Parts[T]":
        """Keep the parts if the engine holds its data in memory; else make them at each pass."""
        return self.keep() if self.engine.in_memory else self

    def total(self, function: Callable[[T], Total]) -> Total:
        """The sum over the parts, or None if there are none.

        The order of addition is fixed, so the number of threads cannot change a digit.
        """
        work = partial(_piece_total, self.steps, function)
        return reduce(add, self.engine.each(self.pieces, work), None)

    def listed(self) -> list[T]:
        """All the parts, brought into this process."""
        return self.total(lambda part: [part]) or []

    def run(self, calculation: Passes[U]) -> U:
        total = None
        while True:
            try:
                function = calculation.send(total)
            except StopIteration as finished:
                answer: U = finished.value
                return answer
            total = self.total(function)
