import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import logitreport
from logitreport.results.differing import Studied, _chi_square_tail, side_by_side


def studied(name, cells, **more):
    """`cells` holds the events and non-events of arm A, and then of arm B."""
    frame = pd.DataFrame({"arm": list("AABB"), "y": [1, 0, 1, 0], "count": cells})
    spec = {"formula": "y ~ arm", "family": "binary", "frequency": "count", "intervals": "wald"}
    return Studied.of(name, dict(logitreport.analyze(spec | more, data=frame)))


TABLES = [[30, 70, 50, 50], [40, 60, 42, 58], [12, 88, 40, 60]]


def test_the_tests_are_woolfs_and_pearsons():
    found = side_by_side([studied(str(at), cells) for at, cells in enumerate(TABLES)], 0.95)
    logs = np.array([math.log(c * b / (d * a)) for a, b, c, d in TABLES])
    weights = 1 / (1 / np.array(TABLES)).sum(axis=1)
    woolf = weights @ (logs - np.average(logs, weights=weights)) ** 2
    assert found.panels[0].p_value == pytest.approx(stats.chi2.sf(woolf, 2), rel=1e-5)
    outcomes = [[a + c, b + d] for a, b, c, d in TABLES]
    assert found.shares_p_value == pytest.approx(stats.chi2_contingency(outcomes).pvalue)
    assert found.threshold == pytest.approx(0.025)


def test_a_groups_own_base_changes_nothing():
    first, turned = studied("a", TABLES[0]), {"variables": {"arm": {"reference": "B"}}}
    p_values = [
        side_by_side([first, studied("b", TABLES[1], **more)], 0.95).panels[0].p_value
        for more in ({}, turned)
    ]
    assert p_values[0] == pytest.approx(p_values[1], rel=1e-6)


def test_shares_that_were_chosen_by_design_are_not_compared():
    reports = [studied(str(at), cells, study="case-control") for at, cells in enumerate(TABLES)]
    found = side_by_side(reports, 0.95)
    assert (found.shares_p_value, reports[0].shares, found.tests) == (None, {}, 1)


@pytest.mark.parametrize("df", [1, 2, 3, 8, 999])
def test_the_chi_square_tail(df):
    for statistic in (0, 1e-3, df, 3 * df, 900):
        assert _chi_square_tail(statistic, df) == pytest.approx(stats.chi2.sf(statistic, df))


def test_clusters_that_differ_are_not_taken_for_groups_that_differ():
    """Each group has six clinics, with 10% to 90% of events. Counted as rows, p is below 0.001."""
    reports = []
    for name, events in (("a", [10, 20, 30, 50, 70, 80]), ("b", [20, 30, 60, 70, 80, 90])):
        y = [int(row < count) for count in events for row in range(100)]
        frame = pd.DataFrame({"y": y, "clinic": np.repeat(list("uvwxyz"), 100)})
        spec = {"formula": "y ~ 1", "family": "binary", "cluster": "clinic"}
        reports.append(Studied.of(name, dict(logitreport.analyze(spec, data=frame))))
    assert 0.2 < side_by_side(reports, 0.95).shares_p_value < 0.7
