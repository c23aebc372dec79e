import socket
import subprocess
import sys
import tempfile

import dask.dataframe as dd
import distributed
import numpy as np
import pandas as pd
import pytest

import logitreport
from logitreport.analysis import study
from logitreport.spec.loading import load_spec
from logitreport.sums import memory
from tests import made_up

FORMULA = "y ~ ns(x, df = 3) + scale(dose) + g * t"
COMPARED = (
    *("n", "rows_dropped", "log_likelihood", "coefficients", "odds_ratios", "probabilities"),
    *("term_tests", "fit", "proportional_odds", "variables", "method"),
)


def write_parts(frame, folder, files=3):
    """The last file alone has the level "c"."""
    frame = frame.sort_values("g", kind="stable").reset_index(drop=True)
    frame.loc[::17, "x"] = np.nan
    for number, rows in enumerate(np.array_split(frame.index, files)):
        frame.loc[rows].to_parquet(folder / f"part-{number}.parquet", index=False)
    return frame


def assert_agree(one, other, keys=COMPARED):
    assert not made_up.differences(one, other, keys, 1e-8, 1e-8)


@pytest.mark.parametrize(
    ("family", "keys"),
    [("binary", {"cluster": "site"}), ("nominal", {"sampling_weights": "w"}), ("ordinal", {})],
)
def test_engines_give_the_same_report(family, keys, tmp_path, scheduler):
    frame = write_parts(made_up.table(family, 900), tmp_path, files=2)
    spec = made_up.spec(FORMULA, family, intervals="wald", **keys)
    whole = logitreport.analyze(spec, data=frame)
    streamed = logitreport.analyze(spec, data=tmp_path, engine="stream")
    assert_agree(whole, streamed)
    on_dask = logitreport.analyze(spec, data=tmp_path, scheduler=scheduler)
    assert_agree(streamed, on_dask, list(whole))


def test_separation_is_found_across_files_on_every_engine(tmp_path, scheduler):
    frame = made_up.table(rows=200)
    frame = write_parts(frame.assign(y=frame["y"] | (frame["g"] == "c")), tmp_path, files=2)
    spec = made_up.spec("y ~ x + g", intervals="wald")
    whole = logitreport.fit(spec, data=frame)
    for options in ({"engine": "stream"}, {"scheduler": scheduler}):
        other = logitreport.fit(spec, data=tmp_path, **options)
        assert other.method == "firth"
        pd.testing.assert_frame_equal(whole.coefficients, other.coefficients, rtol=0, atol=1e-8)


def test_a_dask_dataframe_is_fitted_where_it_lies(scheduler):
    frame, spec = made_up.table(), made_up.spec("y ~ x + g")
    found = logitreport.fit(spec, data=dd.from_pandas(frame, npartitions=3), scheduler=scheduler)
    wanted = logitreport.fit(spec, data=frame)
    pd.testing.assert_frame_equal(found.coefficients, wanted.coefficients, rtol=0, atol=1e-8)


def test_a_bad_cell_on_a_worker_is_a_plain_error(tmp_path, scheduler):
    write_parts(made_up.table(), tmp_path)
    with pytest.raises(logitreport.LogitReportError, match=r"part-0.parquet, row \d+: t is 0"):
        logitreport.fit(made_up.spec("y ~ log(t)"), data=tmp_path, scheduler=scheduler)


def test_many_blocks_give_the_same_bytes_on_any_number_of_threads(monkeypatch):
    frame = made_up.table(rows=140_000).assign(x=np.random.default_rng(0).normal(size=140_000))
    found = []
    for threads in (1, 3):
        monkeypatch.setattr(memory, "usable_cores", lambda threads=threads: threads)
        found.append(made_up.analyze(frame, "y ~ x + g"))
    assert found[0] == found[1]
    assert {note["code"] for note in found[0]["data"]["approximations"]} == {
        "binned-auc",
        "sampled-curves",
    }


def test_auto_streams_large_data_and_leaves_no_files(tmp_path, monkeypatch):
    (data := tmp_path / "data").mkdir()
    (scratch := tmp_path / "scratch").mkdir()
    write_parts(made_up.table(), data)
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    spec = load_spec(made_up.spec("y ~ x"))
    with study.load(spec, data) as loaded:
        assert loaded.engine.in_memory
    monkeypatch.setattr(study, "_MOST_BYTES_IN_MEMORY", 1000)
    with pytest.raises(KeyboardInterrupt), study.load(spec, data) as loaded:
        assert not loaded.engine.in_memory
        assert not list(scratch.iterdir())  # so even a kill leaves nothing
        raise KeyboardInterrupt
    assert not list(scratch.iterdir())


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def test_an_unreachable_scheduler_is_a_clear_error(monkeypatch):
    monkeypatch.setattr("logitreport.sums.on_dask._CONNECT_SECONDS", 0.5)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(logitreport.LogitReportError, match="No Dask scheduler answers"):
            logitreport.fit(made_up.spec("y ~ x"), data=made_up.table(), scheduler=address)


def test_losing_a_worker_during_the_fit_changes_nothing(tmp_path):
    (data := tmp_path / "data").mkdir()
    write_parts(made_up.table("ordinal", 2000), data, files=6)
    address, started = f"tcp://127.0.0.1:{free_port()}", []

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments]
        local = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        started.append(subprocess.Popen(command + local, cwd=tmp_path, stderr=subprocess.DEVNULL))

    def end_a_worker(label, done, total):
        if label == "Fitting" and done > 6 and started[-1].poll() is None:
            assert all(client.has_what().values()), "each worker holds some of the rows"
            started[-1].kill()
            started[-1].wait()

    try:
        start("scheduler", "--host", address)
        for _ in range(2):
            start("worker", address, "--no-nanny", "--nthreads", "1", "--host", "127.0.0.1")
        with distributed.Client(address, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
            spec = load_spec(made_up.spec(FORMULA, "ordinal"))
            with study.load(spec, data, scheduler=address, watch=end_a_worker) as opened:
                survived = opened.fit()
        assert started[-1].poll() is not None
    finally:
        for process in started:
            process.kill()
            process.wait()
    with study.load(spec, data, "memory") as opened:
        assert survived.estimates.coefficients == pytest.approx(
            opened.fit().estimates.coefficients, abs=1e-10
        )
