"""The test of a change, against derivations and exact or simulated rates of false alarms."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom, norm

import logitreport
from logitreport.results import chance_moves
from logitreport.results.comparing import changes

Z = norm.ppf(0.975)


def wald(ratio, error):
    limits = (ratio * math.exp(side * Z * error) for side in (0, -1, 1))
    return dict(zip(("estimate", "ci_low", "ci_high"), limits, strict=True))


def compared(old, new):
    reaches = (chance_moves.ratio_reach(one, 0.95) for one in (old, new))
    return chance_moves.compared(*reaches, 0.95)


def p_value(old, new):
    return compared(old, new)["p_value"]


@pytest.mark.parametrize(("ratio", "is_real"), [(1.47, False), (1.49, True)])
def test_a_real_change_needs_intervals_that_lie_apart(ratio, is_real):
    move = compared(wald(1, 0.1), wald(ratio, 0.1))  # they touch at exp(2 × 0.196) = 1.48
    chance_moves.judge([move], 1, 0.95)
    assert move["adjusted_p_value"] < 0.01
    assert move["real"] == is_real


def test_two_ratios_are_compared_by_the_difference_of_their_logarithms():
    expected = 2 * norm.sf(math.log(3.5 / 1.9) / math.hypot(0.2, 0.1))
    assert p_value(wald(3.5, 0.2), wald(1.9, 0.1)) == pytest.approx(expected)


def test_a_missing_limit_counts_only_where_it_faces_the_other_ratio():
    unbounded = wald(20, 0.5) | {"ci_high": None}
    assert p_value(wald(1, 0.1), unbounded) == p_value(wald(1, 0.1), wald(20, 0.5))
    assert p_value(wald(900, 0.1), unbounded) == 1
    assert p_value(wald(2, 0.1), {"estimate": 9, "ci_low": None, "ci_high": None}) is None


def test_holms_method_gives_the_values_of_r():
    moves = [{"p_value": p, "apart": True} for p in (0.04, 0.01, 0.012, 0.3)]
    chance_moves.judge(moves, 5, 0.9)
    # p.adjust(c(0.04, 0.01, 0.012, 0.3), "holm", n = 5). A 90% level still allows only 5%.
    assert [one["adjusted_p_value"] for one in moves] == pytest.approx([0.12, 0.05, 0.05, 0.6])
    assert not any(one["real"] for one in moves)


@pytest.fixture(scope="module")
def results():
    frame = pd.DataFrame({"x": [0, 1], "yes": [30, 40], "no": [70, 60]})
    return dict(logitreport.analyze({"formula": "cbind(yes, no) ~ x", "family": "binary"}, frame))


@pytest.mark.parametrize(
    ("sizes", "chance"),
    [((30, 30), 0.5), ((200, 200), 0.27), ((1000, 3000), 0.005), ((40, 400), 0.1)],
)
def test_the_exact_share_of_false_alarms_for_a_rate_is_about_5_in_100_at_most(
    results, sizes, chance
):
    def reaches(n):
        for events in range(1, n):
            if weight := binom.pmf(events, n, chance) if abs(events - n * chance) < 35 else 0:
                response = results["response"] | {"shares": [events / n, 1 - events / n]}
                (rate,) = chance_moves.rates(results | {"n": n, "response": response})
                yield weight, chance_moves.rate_reach(rate, 0.95)

    before, now = (list(reaches(n)) for n in sizes)
    alarms = sum(
        w * v
        for w, old in before
        for v, new in now
        if chance_moves.compared(old, new, 0.95)["p_value"] < 0.05
    )
    # Counts are whole, so no test of this kind meets 5% exactly.
    assert 0.015 < alarms < 0.053


def from_counts(results, table):
    """The results of y ~ g for a table of events and others, by Woolf's formula."""
    (a, b), *others = table
    ratio = results["odds_ratios"][0]
    ratios = [
        ratio | {"to": level} | wald(c / d / (a / b), math.sqrt(1 / a + 1 / b + 1 / c + 1 / d))
        for level, (c, d) in enumerate(others, 1)
    ]
    n = int(table.sum())
    response = results["response"] | {"shares": list(table.sum(axis=0) / n)}
    return results | {"n": n, "response": response, "odds_ratios": ratios}


@pytest.mark.parametrize(("shared", "added"), [(0, 1000), (500, 500), (1000, 100)])
def test_a_report_raises_few_false_alarms_whether_or_not_its_runs_share_rows(
    results, shared, added
):
    random, cells = np.random.default_rng(1), np.array([2, 6, 3, 5, 4, 4, 2, 3, 3, 8]) / 40

    def draw(n):
        return random.multinomial(n, cells).reshape(-1, 2)

    alarms, runs = 0, 600
    for _ in range(runs):
        both = draw(shared)
        old, new = both + draw(1000 - shared), both + draw(added)
        found = changes(from_counts(results, old), from_counts(results, new))
        assert found["tests"] == 5
        alarms += any(one["real"] for one in found["rates"] + found["moved"])
    assert alarms <= binom.ppf(0.95, runs, 0.05)
    assert shared or alarms > runs / 100


def test_a_clustered_rate_is_judged_by_its_clusters():
    def run(extra):
        events = np.array([5, 10, 20, 30, 50, 60, 70, 80] * 2) + extra
        frame = pd.DataFrame(
            {"x": [0, 1] * 8, "site": range(16), "yes": events, "no": 100 - events}
        )
        spec = {"formula": "cbind(yes, no) ~ x", "family": "binary"}
        return [
            dict(logitreport.analyze(spec | more, frame))
            for more in ({"errors": "model"}, {"errors": "robust", "cluster": "site"})
        ], events / 100

    (plain, clustered), shares = run(0)
    (rate,) = chance_moves.rates(clustered)
    mean, t = shares.mean(), 2.13145  # on 15 degrees of freedom
    margin = t * shares.std(ddof=1) / 4 / (mean * (1 - mean))
    assert rate["ci_high"] == pytest.approx(1 / (1 + (1 / mean - 1) * math.exp(-margin)), rel=1e-4)
    verdicts = [
        changes(*pair)["rates"][0]["real"]
        for pair in zip((plain, clustered), run(8)[0], strict=True)
    ]
    assert verdicts == [True, False]
