"""Any exception, as an error with a message and an exit status."""

import os
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from logitreport.errors import DataError, LogitReportError
from logitreport.privacy import shown_path, without_secrets

T = TypeVar("T")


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


def publishable(error: LogitReportError, *folders: Path) -> str:
    """The message without the absolute paths that a terminal may show, but a page may not."""
    text = str(error)
    for folder in (*folders, Path.cwd()):
        if folder.absolute() != folder.absolute().parent:
            text = text.replace(f"{folder.absolute()}{os.sep}", "")
    return without_secrets(text)
