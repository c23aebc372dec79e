"""The `logitreport` command: arguments in, an exit status out, and never a traceback."""

import atexit
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from logitreport.builds.failures import as_error, stop_once
from logitreport.cli import console
from logitreport.cli.arguments import parser


def run(arguments: Sequence[str]) -> int:
    """Run one command in this process."""
    options = parser().parse_args(arguments or ["--help"])
    from logitreport.cli.commands import COMMANDS  # which --help does without

    try:
        return COMMANDS[options.command](options)
    except BrokenPipeError:
        raise
    except Exception as failure:
        error = as_error(failure)
        console.error(str(error))
        return error.exit_code


def main() -> NoReturn:
    """Run the command as a process of its own, which is set up to start and end quickly."""
    # Most objects come from imports and live to the end; scanning them takes a tenth of a build.
    gc.set_threshold(600_000, 20, 20)
    # The sums use threads of their own, with BLAS held to one.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name in ("stdout", "stderr"):
        # A scheduler may have closed the stream, or chosen a locale that lacks our signs.
        stream = getattr(sys, name) or io.TextIOWrapper(io.BytesIO())
        stream.reconfigure(errors="replace")
        setattr(sys, name, stream)
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, stop_once)
    status = 1
    # Registered first, this runs after every other exit handler, and skips only the freeing.
    atexit.register(lambda: os._exit(status))
    try:
        status = run(sys.argv[1:])
    except SystemExit as stop:
        status = stop.code if isinstance(stop.code, int) else 0
        with suppress(OSError):  # the terminal may have gone
            sys.stdout.flush()
            if status > 128:
                console.error("Stopped. Every report is either as it was or wholly new.")
    except BrokenPipeError:
        status = 141  # as for SIGPIPE: the reader, such as `head`, has seen enough
    sys.exit(status)
