"""Any exception as an error with a message and an exit status, and a signal as an exit."""

import os
import re
import signal
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from logitreport.errors import DataError, LogitReportError
from logitreport.privacy import shown_path, without_secrets

T = TypeVar("T")

_PLACE = re.compile(
    r"""(?P<file>[^\n"]*?\.\w+)(, sheet "[^\n"]*")?(?P<line>, (line|row) \d+)"""
    r"""(?P<part>: `[\w.]+`|: column "[^\n"]*")?"""
)
_CAUSES = {
    1: "The build broke down",
    3: "The model could not be fitted",
    4: "A condition under `require` was not met",
}


class Crash(LogitReportError):
    """A fault of ours, or a process that died."""

    exit_code = 1


def as_error(error: Exception) -> LogitReportError:
    if isinstance(error, LogitReportError):
        return error
    if isinstance(error, MemoryError):
        return DataError("The memory ran out. Try --engine stream, or fewer --jobs.")
    if isinstance(error, OSError) and error.strerror:
        place = shown_path(str(error.filename)) if error.filename else "A file or stream failed"
        return DataError(f"{place}: {error.strerror}.")
    import traceback  # which a skipped build does without

    if os.environ.get("LOGITREPORT_DEBUG"):
        return Crash("".join(traceback.format_exception(error)))
    last = traceback.extract_tb(error.__traceback__)[-1]
    crash = Crash(
        f"This is a bug in logitreport: {type(error).__name__}: {without_secrets(str(error))} "
        f"({Path(last.filename).name}:{last.lineno}). Please report it, with the details that "
        "LOGITREPORT_DEBUG=1 prints."
    )
    crash.__cause__ = error
    return crash


def attempt(work: Callable[[], T]) -> T | LogitReportError:
    try:
        return work()
    except Exception as error:
        return as_error(error)


def stop_once(number: int, frame: object) -> None:
    """End on a signal, with every `with` block given its turn to tidy up.

    A second SIGTERM must not spoil the tidying, but a second Ctrl-C means "now".
    """
    signal.signal(number, signal.SIG_DFL if number == signal.SIGINT else signal.SIG_IGN)
    raise SystemExit(128 + number)


def publishable(error: LogitReportError) -> str:
    """For a shared page: where the fault is. The message itself may quote cells of the data."""
    cause = _CAUSES.get(error.exit_code, "The spec or the data have a fault")
    place = _PLACE.match(str(error))
    where = f" ({shown_path(place['file'])}{place['line']}{place['part'] or ''})" if place else ""
    return f"{cause}{where}. The build’s own messages say more."
