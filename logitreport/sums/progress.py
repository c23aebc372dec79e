"""An engine that reports how far its work has come."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from logitreport.sums.parts import Engine, Piece

T = TypeVar("T")

# Takes what is being done, how much is done, and how much there is to do if that is known.
Watch = Callable[[str, float, float | None], None]


class Watched:
    def __init__(self, engine: Engine, watch: Watch | None) -> None:
        self.engine, self._watch = engine, watch
        self.begin("Reading", None)

    @property
    def in_memory(self) -> bool:
        return self.engine.in_memory

    @property
    def spare_bytes(self) -> float:
        return self.engine.spare_bytes

    def begin(self, label: str, passes: int | None) -> None:
        """`passes` is how many such a stage usually takes."""
        self._label, self._passes, self._done = label, passes, 0.0
        self._advance(0)

    def _advance(self, share: float) -> None:
        self._done += share
        if self._watch:
            self._watch(self._label, self._done, self._passes and max(self._passes, self._done + 1))

    def each(self, pieces: Sequence[Piece], work: Callable[[Piece], T]) -> Iterator[T]:
        for answer in self.engine.each(pieces, work):
            self._advance(1 / len(pieces))
            yield answer

    def store(self, pieces: Sequence[Piece], work: Callable[[Piece], Iterable]) -> list[Piece]:
        stored = self.engine.store(pieces, work)
        self._advance(1)
        return stored
