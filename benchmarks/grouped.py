"""Matched sets and a random intercept, beside R, after a check that the answers agree."""

import shutil
import subprocess
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import logitreport
from benchmarks import tables, timing
from benchmarks.peers import compare

IN_R = """
arguments <- commandArgs(TRUE)
rows <- read.csv(arguments[1], stringsAsFactors = TRUE)
formula <- as.formula(arguments[2])
suppressMessages({ library(survival); library(lme4) })
time <- system.time({
  is_matched <- grepl("strata", arguments[2])
  # With one case in a set, Breslow's method is exact too, and is clogit's fastest.
  model <- if (is_matched) clogit(formula, rows, method = "breslow")
    else glmer(formula, rows, binomial, nAGQ = 0)
  errors <- sqrt(diag(as.matrix(vcov(model))))
})
cat(time[["elapsed"]], if (is_matched) coef(model) else fixef(model), errors)
"""


def _log_odds(frame: pd.DataFrame) -> np.ndarray:
    slopes = np.random.default_rng(0).normal(0, 0.3, len(tables.NUMBERS))
    return frame[tables.NUMBERS].to_numpy() @ slopes + 0.1 * frame["b"].cat.codes.to_numpy()


def matched_table(sets: int, size: int = 5) -> pd.DataFrame:
    """One case in each set. The rows come in no order."""
    random, frame = np.random.default_rng(3), tables.table("binary", sets * size)
    utility = (_log_odds(frame) + random.gumbel(size=len(frame))).reshape(sets, size)
    frame["y"] = (utility == utility.max(axis=1, keepdims=True)).ravel().astype(int)
    frame["set"] = np.arange(len(frame)) // size
    return frame.sample(frac=1, random_state=0, ignore_index=True).round(6)


def sites_table(rows: int, sites: int) -> pd.DataFrame:
    random, frame = np.random.default_rng(4), tables.table("binary", rows)
    frame["site"] = random.integers(sites, size=rows)
    eta = _log_odds(frame) + random.normal(0, 0.7, sites)[frame["site"]]
    return frame.assign(y=(eta + random.logistic(size=rows) > 0).astype(int)).round(6)


def main(folder: Path) -> None:
    if not shutil.which("Rscript"):
        print("\nRscript is not on PATH, so matched sets and random intercepts are left out.")
        return
    timing.heading("Work", "Peer", "Peer (s)", "Ours (s)", "Ratio", "Target")
    jobs = {
        "100,000 matched sets of five": (
            *(matched_table(100_000), "strata(set)", "R's survival::clogit", 5),
            1e-4,
        ),
        "A random intercept, 100,000 rows in 1,000 groups": (
            *(sites_table(100_000, 1000), "(1 | site)", "R's lme4::glmer, nAGQ = 0", 3),
            0.03,  # the peer's rough method shrinks each estimate by about 1%
        ),
    }
    for work, (frame, term, peer, target, tolerance) in jobs.items():
        spec = tables.spec("binary", f"{tables.PREDICTORS} + {term}")
        tables.write_csv(frame, folder / "grouped.csv")
        call = ["Rscript", "-e", IN_R, folder / "grouped.csv", spec["formula"]]
        theirs, *answers = map(float, subprocess.check_output(call).split())
        fit = partial(logitreport.fit, spec, frame)
        found = fit().coefficients[["estimate", "std_error"]].to_numpy().T.ravel()
        np.testing.assert_allclose(found, answers, rtol=tolerance, atol=tolerance / 100)
        compare(work, peer, theirs, timing.seconds(fit, 3), target)
