"""Worker processes that start early, and whose death costs only the task in hand.

A ProcessPoolExecutor would fail every task when one worker dies, and cannot stop a running one.
"""

import gc
import logging
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from logitreport.builds.failures import Crash, attempt
from logitreport.builds.stopping import stop_once
from logitreport.errors import LogitReportError

T = TypeVar("T")

_SECONDS_TO_TIDY = 15
_CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


def _stop_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)


class _Notices(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.held: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.held.append(record.getMessage())


def _tidy() -> None:
    """What one report leaves behind is mostly cycles, and none of it is long-lived."""
    gc.collect(1)


def _serve(pipe: Connection, prepare: Callable[[], object] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent passes it on as SIGTERM
    signal.signal(signal.SIGTERM, stop_once)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    notices, log = _Notices(), logging.getLogger("logitreport")
    log.handlers, log.propagate = [notices], False
    if prepare:
        attempt(prepare)  # the first task will meet the same failure, and report it
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send((attempt(pipe.recv()), notices.held, time.process_time()))
            notices.held.clear()
            _tidy()


class Workers:
    """With no processes started, the tasks run in this one."""

    def __init__(
        self, prepare: Callable[[], object] | None = None, lifetime: float = math.inf
    ) -> None:
        """A worker is replaced once it has worked for `lifetime` seconds."""
        self._prepare, self._lifetime = prepare, lifetime
        self._processes: dict[Connection, BaseProcess] = {}
        self._busy: dict[Connection, tuple[int, str]] = {}

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *failure: object) -> None:
        for pipe in self._busy:
            self._processes[pipe].terminate()
        for pipe in self._busy:
            self._processes[pipe].join(_SECONDS_TO_TIDY)
        for pipe in list(self._processes):
            self._end(pipe)

    def start(self, count: int) -> None:
        """Have at least this many. It is safest and cheapest before the data are read."""
        while len(self._processes) < count:
            ours, theirs = _CONTEXT.Pipe()
            process = _CONTEXT.Process(target=_serve, args=(theirs, self._prepare))
            process.start()
            theirs.close()
            self._processes[ours] = process

    def answers(
        self, tasks: Iterable[tuple[str, Callable[[], T]]]
    ) -> Iterator[T | LogitReportError]:
        """In order. Each task comes with the words that go before any notice it logs."""
        count = len(self._processes)
        if not count:
            for place, (_, task) in enumerate(tasks):
                if place:
                    _tidy()
                yield attempt(task)
            return
        done: dict[int, T | LogitReportError] = {}
        sent = given = 0
        for label, task in tasks:
            while len(self._busy) == count:
                done |= self._collect()
            self.start(count)
            self._send(task, sent, label)
            sent += 1
            while given in done:
                yield done.pop(given)
                given += 1
        for place in range(given, sent):
            while place not in done:
                done |= self._collect()
            yield done.pop(place)

    def _send(self, task: Callable[[], object], place: int, label: str) -> None:
        pipe = next(pipe for pipe in self._processes if pipe not in self._busy)
        self._busy[pipe] = place, label
        with suppress(ConnectionError):  # a death shows when the answer is collected
            pipe.send(task)

    def _collect(self) -> dict[int, Any]:
        done = {}
        for pipe in self._busy.keys() & wait(list(self._busy)):
            place, label = self._busy.pop(pipe)
            try:
                done[place], notices, seconds = pipe.recv()
                if seconds > self._lifetime:
                    self._end(pipe)
            except (EOFError, OSError):
                done[place], notices = _death(self._end(pipe)), []
            for notice in notices:
                logging.getLogger("logitreport").warning("%s%s", label, notice)
        return done

    def _end(self, pipe: Connection) -> int:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()
        return process.exitcode or 0


def _death(status: int) -> Crash:
    return Crash(
        f"The process that was working on it died (status {status}). If the memory ran out, "
        "try fewer --jobs, or --engine stream."
    )
