"""The engine for rows that do not fit in memory: parts wait in temporary files."""

import pickle
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from logitreport.errors import OutputError
from logitreport.sums.memory import MemoryEngine
from logitreport.sums.parts import Piece


@dataclass(frozen=True)
class _Spilled:
    path: Path

    def __call__(self) -> list[object]:
        with self.path.open("rb") as file:
            return [pickle.load(file)]


class StreamEngine(MemoryEngine):
    in_memory = False
    spare_bytes = 0.0

    def __init__(self, folder: Path) -> None:
        self._folder, self._numbers = folder, count()

    def hold(self, part: object) -> Piece:
        path = self._folder / str(next(self._numbers))
        try:
            with path.open("wb") as file:
                pickle.dump(part, file, protocol=pickle.HIGHEST_PROTOCOL)
        except OSError as error:
            raise OutputError(
                f"The columns in use cannot be set aside in a temporary folder: {error.strerror}. "
                "Set TMPDIR to a disk with more room."
            ) from None
        return _Spilled(path)


@contextmanager
def stream_engine() -> Iterator[StreamEngine]:
    # The folder is private to this user, so nobody else can plant a pickle in it.
    with tempfile.TemporaryDirectory(prefix="logitreport-") as folder:
        yield StreamEngine(Path(folder))
