"""Worker processes that start early, and whose death costs only the task in hand.

The standard library's pool and loky fail every task when one worker dies. Pebble does not, but
to import, start and stop it takes twice as long as a whole batch that is skipped.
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
from logging.handlers import BufferingHandler
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from logitreport.builds.failures import Crash, attempt, stop_once
from logitreport.errors import LogitReportError

T = TypeVar("T")

_SECONDS_TO_TIDY = 15
_CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


def _stop_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)


def _tidy() -> None:
    """What one report leaves behind is mostly cycles, and none of it is long-lived."""
    gc.collect(1)


def _serve(pipe: Connection, prepare: Callable[[], object] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent passes it on as SIGTERM
    signal.signal(signal.SIGTERM, stop_once)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    notices, log = BufferingHandler(sys.maxsize), logging.getLogger("logitreport")
    log.handlers, log.propagate = [notices], False
    if prepare:
        attempt(prepare)  # the first task will meet the same failure, and report it
    with suppress(EOFError, ConnectionError):
        while True:
            answer = attempt(pipe.recv())
            pipe.send((answer, [one.getMessage() for one in notices.buffer], time.process_time()))
            notices.flush()
            _tidy()


class Workers:
    """With no processes started, the tasks run in this one."""

    def __init__(
        self, prepare: Callable[[], object] | None = None, lifetime: float = math.inf
    ) -> None:
        """A worker is replaced once it has worked for `lifetime` seconds."""
        self._prepare, self._lifetime, self.count = prepare, lifetime, 0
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
        """Have this many. It is safest and cheapest before the data are read."""
        self.count = count
        while len(self._processes) < count:
            ours, theirs = _CONTEXT.Pipe()
            process = _CONTEXT.Process(target=_serve, args=(theirs, self._prepare))
            process.start()
            theirs.close()
            self._processes[ours] = process

    def answers(
        self, tasks: Iterable[tuple[str, Callable[[], T]]]
    ) -> Iterator[tuple[str, T | LogitReportError]]:
        """In order, and each with its task's name, which also goes before any notice it logs."""
        if not self.count:
            for place, (name, task) in enumerate(tasks):
                if place:
                    _tidy()
                yield name, attempt(task)
            return
        done: dict[int, tuple[str, T | LogitReportError]] = {}
        sent = given = 0
        for name, task in tasks:
            while len(self._busy) == self.count:
                done |= self._collect()
            self.start(self.count)
            pipe = next(pipe for pipe in self._processes if pipe not in self._busy)
            self._busy[pipe] = sent, name
            with suppress(ConnectionError):  # a death shows when the answer is collected
                pipe.send(task)
            sent += 1
            while given in done:
                yield done.pop(given)
                given += 1
        for place in range(given, sent):
            while place not in done:
                done |= self._collect()
            yield done.pop(place)

    def _collect(self) -> dict[int, tuple[str, Any]]:
        done = {}
        for pipe in self._busy.keys() & wait(list(self._busy)):
            place, name = self._busy.pop(pipe)
            try:
                answer, notices, seconds = pipe.recv()
                if seconds > self._lifetime:
                    self._end(pipe)
            except (EOFError, OSError):
                answer, notices = _death(self._end(pipe)), []
            done[place] = name, answer
            for notice in notices:
                logging.getLogger("logitreport").warning("%s%s", name and f"{name}: ", notice)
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
