"""A survey and imputed data, beside R, after a check that the answers agree."""

from functools import partial
from pathlib import Path

import numpy as np

import logitreport
from benchmarks import tables, timing
from benchmarks.peers import ROWS, agree, compare, has_r, heading, in_r

SVYGLM = """
suppressMessages(library(survey))
design <- svydesign(~unit, strata = ~stratum, weights = ~weight, data = rows)
time <- system.time(model <- svyglm(formula, design, family = quasibinomial))
estimates <- coef(model)
errors <- SE(model)
"""
MICE = """
suppressMessages(library(mice))
time <- system.time({
  copies <- mice(rows, m = 20, seed = 1, printFlag = FALSE)
  pooled <- summary(pool(lapply(complete(copies, "all"), \\(own) glm(formula, binomial, own))))
})
estimates <- pooled$estimate
errors <- pooled$std.error
"""


def both(work: str, spec: dict, frame, peer: str, theirs: float, target: int) -> None:
    fit, analyze = (partial(f, spec, frame) for f in (logitreport.fit, logitreport.analyze))
    compare(f"`fit`, {work}", peer, theirs, timing.seconds(fit, 2), target)
    compare("`analyze`, the same", peer, theirs, timing.seconds(analyze, 2), None)


def survey(folder: Path) -> None:
    random, frame = np.random.default_rng(5), tables.table("binary", ROWS)
    unit, weight = random.integers(2_000, size=ROWS), random.uniform(1, 4, ROWS).round(6)
    frame = frame.assign(unit=unit, stratum=unit // 20, weight=weight)
    spec = tables.spec("binary", cluster="unit", strata="stratum", sampling_weights="weight")
    theirs, answers = in_r(SVYGLM, frame, spec, folder)
    agree(logitreport.fit(spec, frame), *answers)
    both("a survey of a million rows in 2,000 units", spec, frame, "R's survey::svyglm", theirs, 10)


def imputation(folder: Path) -> None:
    random, frame = np.random.default_rng(6), tables.table("binary", 10_000)
    for name in ("x0", "x1", "x2", "b", "c"):
        frame.loc[random.random(len(frame)) < 0.1, name] = np.nan
    spec = tables.spec("binary", impute=20)
    theirs, (estimates, errors) = in_r(MICE, frame, spec, folder)
    # Each draws copies of its own, so they agree only to a part of a standard error.
    found = logitreport.fit(spec, frame).coefficients
    np.testing.assert_array_less(np.abs(found["estimate"] - estimates), 0.5 * errors)
    np.testing.assert_allclose(found["std_error"], errors, rtol=0.1)
    both("20 imputations of 10,000 rows, pooled", spec, frame, "R's mice", theirs, 20)


def main(folder: Path) -> None:
    if has_r():
        heading()
        survey(folder)
        imputation(folder)
