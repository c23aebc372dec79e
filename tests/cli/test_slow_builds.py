import os
import time

from logitreport.cli import console


def test_a_slow_stage_is_named_once_off_a_terminal_and_a_quick_build_is_silent(monkeypatch, capfd):
    with console.Progress("Groups") as progress:
        progress.watch("Fitting", 0, 10)
    assert capfd.readouterr().err == ""

    monkeypatch.setattr(console, "_SLOW_SECONDS", 0.05)
    monkeypatch.setattr(console, "_LOOK_SECONDS", 0.01)
    with console.Progress("Groups") as progress:
        progress.watch("Profiling", 0, 10)  # and not again, as in one long step
        deadline = time.monotonic() + 10
        while not os.fstat(2).st_size and time.monotonic() < deadline:
            time.sleep(0.01)
        time.sleep(0.1)
    (line,) = capfd.readouterr().err.splitlines()
    assert "still working out profile intervals. `intervals: wald` would shorten it" in line
