"""The engine for rows that do not fit in memory: parts wait in a temporary file."""

import os
import pickle
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO

from logitreport.errors import OutputError
from logitreport.sums.memory import MemoryEngine
from logitreport.sums.parts import Piece


class StreamEngine(MemoryEngine):
    in_memory = False
    spare_bytes = 0.0

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._turn = file, threading.Lock()

    def _read(self, start: int) -> list[object]:
        with self._turn:
            self._file.seek(start)
            return [pickle.load(self._file)]

    def hold(self, part: object) -> Piece:
        try:
            with self._turn:
                start = self._file.seek(0, os.SEEK_END)
                pickle.dump(part, self._file, protocol=pickle.HIGHEST_PROTOCOL)
                self._file.flush()
        except OSError as error:
            raise OutputError(
                f"The columns in use cannot be set aside in a temporary folder: {error.strerror}. "
                "Set TMPDIR to a disk with more room."
            ) from None
        return partial(self._read, start)


@contextmanager
def stream_engine() -> Iterator[StreamEngine]:
    # The file has no name, so nobody can plant a pickle in it, and not even a kill leaves it.
    file = tempfile.TemporaryFile()  # noqa: SIM115
    try:
        yield StreamEngine(file)
    finally:
        with suppress(OSError):  # a full disk has been reported already
            file.close()
