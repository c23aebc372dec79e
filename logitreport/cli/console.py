"""What the command prints. Colour and bars are for a terminal only."""

import os
import re
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich import progress

BOLD, RED, GREEN, YELLOW = "1", "1;31", "32", "33"

# Text from a spec or the data must not be able to steer the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_QUIET_SECONDS, _REDRAW_SECONDS = 0.5, 0.1
_SLOW_SECONDS, _LOOK_SECONDS = 10.0, 1.0
# For each stage of a build: what it does, and what would shorten it.
_STAGES = {
    "Reading": (
        "reading the data",
        "Parquet is the quickest to read, and a query or file with fewer rows is quicker still.",
    ),
    "Fitting": (
        "fitting the model",
        "Fewer terms would shorten it, as would merging a category's levels with `labels`.",
    ),
    "Imputing": (
        "filling in gaps and fitting each copy",
        "A smaller number under `impute` would shorten it.",
    ),
    "Profiling": (
        "working out profile intervals",
        "`intervals: wald` would shorten it, but is less accurate for small groups.",
    ),
    "Checking": (
        "working out chances and checks",
        "Naming the variables of interest in `focus` would shorten it, as would fewer terms.",
    ),
    "Refitting": (
        "fitting the further models",
        "Fewer entries under `models` and `subgroups`, or no `validate`, would shorten it.",
    ),
    "Writing": (
        "writing the report",
        "`--format html` alone is the quickest, and fewer levels make shorter tables.",
    ),
    "Groups": ("making a report for each group", "PDF and Word are the slowest formats to write."),
    "Specs": ("building the specs", "PDF and Word are the slowest formats to write."),
}


def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def _plain(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def _write(stream: TextIO, lead: str, colour: str, text: str) -> None:
    lead, text = _plain(lead), _plain(text)
    # Of Windows' consoles, only its Terminal is sure to know these codes.
    knows_colour = _is_terminal(stream) and (os.name != "nt" or "WT_SESSION" in os.environ)
    if lead and knows_colour and not os.environ.get("NO_COLOR"):
        lead = f"\x1b[{colour}m{lead}\x1b[0m"
    print(" ".join(filter(None, (lead, text))), file=stream, flush=True)


def say(text: str = "", lead: str = "", colour: str = BOLD) -> None:
    _write(sys.stdout, lead, colour, text)


def note(text: str) -> None:
    _write(sys.stderr, "note:", YELLOW, text)


def error(text: str) -> None:
    _write(sys.stderr, "error:", RED, text.strip().replace("\n", "\n  "))


def emit(chunks: Iterable[bytes]) -> None:
    """A file on standard output, which is UTF-8 whatever the locale."""
    sys.stdout.flush()
    sys.stdout.buffer.writelines(chunks)
    sys.stdout.buffer.flush()


class _Stage:
    def __init__(self, label: str, total: float | None) -> None:
        self.label, self.done, self.total, self.since = label, 0.0, total or 0, time.monotonic()
        self.bar: progress.TaskID | None = None


class Progress:
    """A bar with the time left, for each stage of the work that goes on for a while.

    They are drawn from `watch` and not by a thread, which would make forking a worker unsafe.
    A long build also names its stages in notes, terminal or not. Those do come from a thread, since
    one step can take long, but from one that takes no lock.
    """

    def __init__(self, outer: str) -> None:
        """The stage named `outer` holds the others, each of which gives way to the next."""
        self._outer, self._next_draw = outer, 0.0
        self._bars: progress.Progress | None = None
        self._stages: dict[str, _Stage] = {}  # the "outer" and the "inner"
        self._began, self._ended = time.monotonic(), threading.Event()

    def __enter__(self) -> "Progress":
        threading.Thread(target=self._tell_of_stages, daemon=True).start()
        return self

    def _tell_of_stages(self) -> None:
        told, wait = set[str](), _SLOW_SECONDS
        while not self._ended.wait(wait):
            outer, wait = self._stages.get("outer"), _LOOK_SECONDS
            stage = outer or self._stages.get("inner")
            if stage is None or stage.label in told:
                continue
            if not told or time.monotonic() - stage.since >= _LOOK_SECONDS:
                told.add(stage.label)
                doing, advice = _STAGES[stage.label]
                done = f" ({stage.done:,.0f} of {stage.total:,.0f} done)" if outer else ""
                seconds = time.monotonic() - self._began
                over_bar = "\r\x1b[2K" if self._bars else ""
                line = f"{over_bar}note: After {seconds:.0f} s, still {doing}{done}. {advice}\n"
                with suppress(OSError):
                    os.write(2, line.encode())

    def __exit__(self, *failure: object) -> None:
        self._ended.set()
        self.clear()

    def clear(self) -> None:
        """Make way for other output. The next `watch` draws the bars again."""
        if self._bars is not None:
            self._bars.stop()

    def _stage(self, label: str, done: float, total: float | None) -> _Stage:
        place = "outer" if label == self._outer else "inner"
        stage = self._stages.get(place)
        if stage is None or stage.label != label or done < stage.done:
            if self._bars and stage and stage.bar is not None:
                self._bars.remove_task(stage.bar)
            stage = self._stages[place] = _Stage(label, total)
        stage.done = done
        return stage

    def watch(self, label: str, done: float, total: float | None) -> None:
        stage, now = self._stage(label, done, total), time.monotonic()
        if now - stage.since < _QUIET_SECONDS or not _is_terminal(sys.stderr):
            return
        self._bars = self._bars or _new_bars()
        if stage.bar is None:
            stage.bar = self._bars.add_task(
                _plain(label), total=total, completed=int(done), words=""
            )
        self._bars.update(stage.bar, completed=done, total=total, words="left" if total else "")
        self._bars.start()
        if now >= self._next_draw:
            self._bars.refresh()
            self._next_draw = now + _REDRAW_SECONDS


def _new_bars() -> "progress.Progress":
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(compact=True),
        progress.TextColumn("{task.fields[words]}"),
        console=Console(file=sys.stderr),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        speed_estimate_period=600,
    )
