"""Models that are slow unless their structure is used: many levels, Firth, many columns."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import logitreport
from benchmarks import tables, timing
from benchmarks.peers import ROWS, compare, has_r, heading, in_r

FEGLM = """
suppressMessages(library(fixest))
setFixest_nthreads(0)
time <- system.time({
  model <- feglm(formula, rows, binomial, vcov = "iid", ssc = ssc(K.adj = FALSE))
  errors <- se(model)
})
estimates <- coef(model)
"""


def large_category(folder: Path) -> None:
    """fixest absorbs the category, so it gives only the other 28 coefficients."""
    sites = tables.categories(np.random.default_rng(2), ROWS, "g", 2_000)
    frame = tables.table("binary", ROWS).assign(g=sites)
    theirs, answers = in_r(FEGLM, frame, tables.spec("binary", f"{tables.PREDICTORS} | g"), folder)
    fit = partial(logitreport.fit, tables.spec("binary", f"{tables.PREDICTORS} + g"), frame)
    found = fit().coefficients[["estimate", "std_error"]][1 : 1 + answers.shape[1]]
    np.testing.assert_allclose(found.T, answers, rtol=1e-4, atol=1e-6)
    heading()
    compare(
        "`fit`, a category of 2,000 levels", "R's fixest::feglm", theirs, timing.seconds(fit, 3), 4
    )


def in_sites(site: np.ndarray, base: float, sd: float) -> tuple[pd.DataFrame, dict]:
    random, rows = np.random.default_rng(3), len(site)
    x, treated = random.normal(size=rows), random.integers(2, size=rows)
    eta = base + (x + treated) / 2 + random.normal(0, sd, site.max() + 1)[site]
    names = [f"s{one:04}" for one in site]
    frame = pd.DataFrame({"y": random.logistic(size=rows) < eta, "x": x, "treated": treated})
    return frame.assign(site=names), tables.spec("binary", "x + treated + site")


def slow_shapes(folder: Path) -> None:
    few, many = np.random.default_rng(4).integers(150, size=1_000), np.arange(60 * 4_990) % 4_990
    shapes = [
        (
            "150 sparse sites in 1,000 rows (Firth, with profiles)",
            partial(in_sites, few, -1, 0.5),
            "5 s",
        ),
        ("4,990 levels of 60 rows each", partial(in_sites, many, -0.25, 0.3), "10 s, 1 GB"),
        (
            "500 coefficients, 100,000 rows",
            tables.shapes(100_000)["500 coefficients"],
            "10 s, 1 GB",
        ),
        ("20 outcomes, a million rows", tables.shapes(ROWS)["20 outcomes"], "20 s"),
        ("Firth, a million rows", tables.shapes(ROWS)["Firth"], "8 s"),
    ]
    for name, make, target in shapes:
        frame, spec = make()
        frame.to_parquet(data := folder / "rows.parquet")
        run = timing.build(timing.save_spec(folder / "shape.yaml", spec, data))
        timing.row(name, run.seconds, f"{run.megabytes:,.0f}", target)


def predicting(folder: Path) -> None:
    tables.write_csv(tables.table("binary", ROWS), data := folder / "rows.csv")
    timing.build(timing.save_spec(folder / "model.yaml", tables.spec("binary"), data))
    results, out = folder / "reports/model/results.json", folder / "scored.csv"
    run = timing.ours("predict", results, data, "--out", out, repeats=3)
    timing.row("`predict`, a million rows, CSV to CSV", run.seconds, f"{run.megabytes:,.0f}", "2 s")


def main(folder: Path) -> None:
    if has_r():
        large_category(folder)
    timing.heading("The whole command", "Seconds", "Peak (MB)", "Target")
    predicting(folder)
    slow_shapes(folder)
