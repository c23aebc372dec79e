"""Firth's penalty for an ordinal model, against its definition."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from scipy.special import expit

from tests.made_up import analyze, check

COUNTS = {"a": [6, 9, 5], "b": [1, 0, 2], "c": [0, 0, 2]}
FRAME = pd.DataFrame(
    [(g, y, n) for g, counts in COUNTS.items() for y, n in enumerate(counts)], columns=[*"gyn"]
)
TABLE = np.array(list(COUNTS.values()))


def chances(theta):
    below = expit(np.subtract.outer(theta[:2], [0, *theta[2:]]).T)
    return np.diff(below, prepend=0, append=1)


def loss(theta):
    p = chances(theta)
    if (p <= 0).any():
        return 1e9
    slopes = np.array([(chances(theta + h) - chances(theta - h)) / 2e-4 for h in 1e-4 * np.eye(4)])
    information = np.einsum("igk,jgk,gk->ij", slopes, slopes, TABLE.sum(axis=1)[:, None] / p)
    return -(TABLE * np.log(p)).sum() - np.linalg.slogdet(information)[1] / 2


@pytest.mark.parametrize(("target", "sign"), [(2, 1), (0, -1)])
def test_a_level_at_one_end_gets_the_penalised_estimate_and_limit(target, sign):
    results = analyze(FRAME, "y ~ g", "ordinal", frequency="n", target=target, method="firth")
    top = minimize(loss, [-1, 1, 0, 0], method="Nelder-Mead", tol=1e-7)
    ratios = results["odds_ratios"]
    assert results["method"] == "firth"
    assert [sign * np.log(one["estimate"]) for one in ratios] == pytest.approx(top.x[2:], abs=1e-4)
    limit = sign * np.log(ratios[1]["ci_low" if sign > 0 else "ci_high"])
    held = minimize(lambda rest: loss([*rest, limit]), top.x[:3], method="Nelder-Mead", tol=1e-7)
    assert 2 * (held.fun - top.fun) == pytest.approx(3.8415, abs=1e-3)


def test_a_gap_in_the_middle_of_the_scale_is_no_separation():
    results = analyze(FRAME, "y ~ g", "ordinal", frequency="n", target=2, method="firth")
    assert [one["values"] for one in check(results, "separation")["facts"]["cells"]] == [{"g": "c"}]
    assert [one["values"] for one in results["model"]["empty_groups"]] == [{"g": "c"}]
