"""The engine for rows that fit in memory: threads over pieces."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from logitreport.sums.parts import Held, Part, Parts, Piece

T = TypeVar("T")
U = TypeVar("U")

# Each thread holds a piece, so more than this would cost memory for little speed.
MOST_THREADS = 8


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(work: Callable[[U], T], items: Iterable[U], threads: int) -> Iterator[T]:
    """Like `map`. Executor.map would take every item at once, and answers would pile up."""
    if threads <= 1:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(threads) as pool:
        ahead: deque[Future[T]] = deque()
        for item in items:
            ahead.append(pool.submit(work, item))
            if len(ahead) > 2 * threads:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()


class MemoryEngine:
    in_memory = True
    spare_bytes = 480e6

    def each(self, pieces: Sequence[Piece], work: Callable[[Piece], T]) -> Iterator[T]:
        threads = min(len(pieces), usable_cores(), MOST_THREADS)
        return in_threads(lambda piece: work(_computed(piece)), pieces, threads)

    def store(
        self, pieces: Sequence[Piece], work: Callable[[Piece], Iterable[Part]]
    ) -> list[Piece]:
        def hold_all(piece: Piece) -> list[Piece]:
            return [self.hold(part) for part in work(piece)]

        return [piece for batch in self.each(pieces, hold_all) for piece in batch]

    def hold(self, part: Part) -> Piece:
        return Held([part])


def held(parts: Iterable[T]) -> Parts[T]:
    """Parts that are already in memory."""
    return Parts(MemoryEngine(), [Held([part]) for part in parts])


def _computed(piece: Part) -> Piece:
    """A partition of a Dask DataFrame is a piece only once it is computed."""
    return piece.compute() if hasattr(piece, "dask") else piece
