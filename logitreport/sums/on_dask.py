"""The engine for many machines: Dask's workers hold the parts, and send back only sums."""

import logging
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from functools import partial
from types import ModuleType
from typing import TYPE_CHECKING, TypeVar

from logitreport.errors import DataError, LogitReportError, SpecError, missing_extra
from logitreport.sums.blas import one_blas_thread
from logitreport.sums.memory import usable_cores
from logitreport.sums.parts import Held, Piece

if TYPE_CHECKING:
    from distributed import Client, Future

T = TypeVar("T")

_CONNECT_SECONDS = 5
_WORKER_SECONDS = 30
_SPARE_SHARE = 0.2  # of the workers' memory, which also holds the rows
_LEAVE_CTRL_C_TO_THE_PARENT = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)"


def _task(work: Callable[[Piece], object], piece: Piece | LogitReportError) -> object:
    """Returns a user's error as its value: a worker would log a raised one with a traceback."""
    if isinstance(piece, LogitReportError):
        return piece
    try:
        with one_blas_thread():
            return work(piece)
    except LogitReportError as error:
        return error


def _hold(work: Callable[[Piece], Iterable[object]], piece: Piece) -> Held:
    return Held(list(work(piece)))


class DaskEngine:
    in_memory = False

    def __init__(self, client: "Client") -> None:
        self._client = client
        workers = client.scheduler_info(n_workers=-1)["workers"].values()
        self.spare_bytes = _SPARE_SHARE * sum(worker["memory_limit"] or 0 for worker in workers)

    def _submit(self, pieces: Sequence[Piece], work: Callable[[Piece], object]) -> list:
        from dask.delayed import Delayed

        ready = [self._client.compute(p) if isinstance(p, Delayed) else p for p in pieces]
        return list(self._client.map(partial(_task, work), ready, key="logitreport", pure=False))

    def each(self, pieces: Sequence[Piece], work: Callable[[Piece], T]) -> Iterator[T]:
        from distributed import KilledWorker

        futures = self._submit(pieces, work)[::-1]
        while futures:
            try:
                answer = self._result(futures.pop())
            except KilledWorker:
                raise DataError(
                    "Dask's workers keep dying on one piece of the data, most likely for lack of "
                    "memory. Split the data into smaller files, or use `--engine stream`."
                ) from None
            if isinstance(answer, LogitReportError):
                raise answer
            yield answer

    def _result(self, future: "Future[T]") -> T:
        while True:
            try:
                return future.result(timeout=_WORKER_SECONDS)
            except TimeoutError:
                _wait_for_a_worker(self._client)
            except CancelledError:
                raise SpecError(
                    "The Dask scheduler went away. Check it, and build again."
                ) from None

    def store(self, pieces: Sequence[Piece], work: Callable[[Piece], Iterable[object]]) -> list:
        # Dask remembers how each was made, and makes it again if its worker is lost.
        held = self._submit(pieces, partial(_hold, work))
        for _ in self.each(held, bool):
            pass
        return held


def _wait_for_a_worker(client: "Client") -> None:
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError:
        raise SpecError(
            f"The Dask scheduler has had no worker for {_WORKER_SECONDS} seconds. "
            "Start one with `dask worker ADDRESS`."
        ) from None


@contextmanager
def _without_the_script() -> Iterator[None]:
    """A new process first runs the user's script, which need have no `__main__` guard for us."""
    script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script


@contextmanager
def dask_engine(address: str | None) -> Iterator[DaskEngine]:
    """On the scheduler at `address`; else on the program's own client, or a local cluster."""
    try:
        import dask
        import distributed
    except ImportError:
        raise missing_extra("The dask engine", "dask") from None
    with ExitStack() as stack:
        if address:
            try:
                client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
            except (OSError, ValueError):
                raise SpecError(
                    f"No Dask scheduler answers at {address}. Check the address, such as "
                    "tcp://HOST:8786, and that `dask scheduler` is running there."
                ) from None
            stack.enter_context(client)
            _wait_for_a_worker(client)
        else:
            try:
                client = distributed.default_client()
            except ValueError:
                scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="logitreport-"))
                stack.enter_context(dask.config.set(temporary_directory=scratch))
                with _without_the_script():
                    cluster = distributed.LocalCluster(
                        n_workers=usable_cores(),
                        threads_per_worker=1,
                        host="127.0.0.1",
                        dashboard_address=None,
                        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
                        silence_logs=logging.CRITICAL,
                        preload=[_LEAVE_CTRL_C_TO_THE_PARENT],
                    )
                stack.enter_context(cluster)
                client = stack.enter_context(distributed.Client(cluster, set_as_default=False))
        yield DaskEngine(client)
