"""Tables larger than memory: the streamed report, the traffic of each pass, and dask-ml."""

import pickle
from collections import Counter
from pathlib import Path

import cloudpickle
import dask.dataframe as dd
import distributed
import numpy as np

import logitreport
from benchmarks import tables, timing
from logitreport.analysis import study
from logitreport.spec.loading import load_spec
from logitreport.sums.memory import MemoryEngine

ROWS_IN_A_FILE = 1_000_000


def files(folder: Path, millions: int) -> Path:
    """A folder of Parquet files. Each is written once, and linked into the larger folders."""
    (own := folder / f"{millions}m").mkdir(exist_ok=True)
    for seed in range(millions):
        if not (path := folder / f"{seed:04}.parquet").exists():
            tables.table("binary", ROWS_IN_A_FILE, seed).to_parquet(
                path, use_dictionary=["a", "b", "c"]
            )
        if not (own / path.name).exists():
            (own / path.name).hardlink_to(path)
    return own


def streamed(folder: Path, sizes: list[int]) -> None:
    timing.heading("Rows", "Whole report, streamed (s)", "Peak memory (MB)")
    for millions in sizes:
        spec = timing.save_spec(
            folder / "large.yaml", tables.spec("binary"), files(folder, millions)
        )
        run = timing.build(spec, "--engine", "stream")
        timing.row(f"{millions} million", run.seconds, f"{run.megabytes:,.0f}")


class Metered(MemoryEngine):
    """Counts what would cross the network for the first piece of each pass."""

    in_memory = False
    spare_bytes = 0.0

    def __init__(self) -> None:
        self.passes, self.sent, self.returned, self.largest = (
            Counter(),
            Counter(),
            Counter(),
            Counter(),
        )
        self.stage = "Fitting"

    def each(self, pieces, work):
        answers = list(super().each(pieces, work))
        if self.stage and not isinstance(answers[0], list):  # a list is parts being stored
            size = len(pickle.dumps(answers[0]))
            self.passes[self.stage] += 1
            self.sent[self.stage] += len(cloudpickle.dumps(work))
            self.returned[self.stage] += size
            self.largest[self.stage] = max(self.largest[self.stage], size)
        return iter(answers)


def traffic(folder: Path) -> None:
    meter = Metered()

    def note_stage(label: str, *_: object) -> None:
        meter.stage = label

    with study.load(
        load_spec(tables.spec("binary")), files(folder, 2), "stream", watch=note_stage
    ) as opened:
        opened.engine.engine = meter
        opened.analyze()
    timing.heading(
        "Stage", "Passes", "Sent for a pass (kB)", "Returned by a piece: mean (kB)", "Most (kB)"
    )
    for stage, passes in meter.passes.items():
        sizes = (meter.sent[stage] / passes, meter.returned[stage] / passes, meter.largest[stage])
        timing.row(stage, passes, *(f"{size / 1000:,.0f}" for size in sizes))


def dask_ml_fit(data: Path) -> np.ndarray:
    from dask_ml.linear_model import LogisticRegression

    frame = dd.read_parquet(data).persist().categorize(list(tables.CATEGORIES))
    x = dd.get_dummies(frame.drop(columns="y"), drop_first=True, dtype=float)
    x, y = (part.to_dask_array(lengths=True).persist() for part in (x, frame["y"]))
    model = LogisticRegression(solver="newton", tol=1e-8, C=1e12).fit(x, y)
    return np.append(model.intercept_, model.coef_)


def beside_dask_ml(folder: Path, millions: int) -> None:
    data, found = files(folder, millions), {}
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with distributed.LocalCluster(**local) as cluster, distributed.Client(cluster):

        def fit() -> None:
            found["ours"] = logitreport.fit(tables.spec("binary"), data, engine="dask")

        ours = timing.seconds(fit, 2)
        theirs = timing.seconds(lambda: found.update(theirs=dask_ml_fit(data)), 2)
    estimates = found["ours"].coefficients["estimate"]
    np.testing.assert_allclose(np.sort(estimates), np.sort(found["theirs"]), atol=1e-6)
    timing.heading("Fit on one cluster", "dask-ml (s)", "Ours (s)", "Ratio", "Target")
    timing.row(f"{millions} million rows", theirs, ours, f"{theirs / ours:.1f}x", "2x")


def main(folder: Path, sizes: list[int]) -> None:
    streamed(folder, sizes)
    traffic(folder)
    beside_dask_ml(folder, 10)
