"""The short cuts for many rows stay within the precision that docs/large-data.md states."""

import numpy as np
import pandas as pd
import pytest

import logitreport
from logitreport.estimators import alone, refits

ROWS = 70_000


def table(levels):
    random = np.random.default_rng(levels)
    frame = pd.DataFrame(
        {
            "x": random.normal(size=ROWS),
            "income": random.lognormal(size=ROWS),
            "spike": random.normal(size=ROWS),
            "g": random.choice(["a", "b", "rare"], ROWS, p=[0.6, 0.399, 0.001]),
        }
    )
    frame.loc[0, "spike"] = 5_000  # so that its slices are far too thick to serve
    eta = 1.5 * frame["x"] + 0.1 * frame["income"] + 0.8 * frame["spike"] + (frame["g"] == "b")
    cuts = np.linspace(0, 2, levels - 1)
    return frame.assign(y=np.searchsorted(cuts, eta + random.logistic(size=ROWS)))


@pytest.mark.parametrize(("family", "levels"), [("binary", 2), ("nominal", 3), ("ordinal", 3)])
def test_short_cuts_agree_with_refits_of_all_the_rows(family, levels, monkeypatch):
    spec = {"formula": "y ~ x + income + spike + g", "family": family}
    spec |= {"target": levels - 1} if family == "ordinal" else {}
    frame = table(levels)
    quick = logitreport.analyze(spec, frame)
    for module in (alone, refits):
        monkeypatch.setattr(module, "MANY_ROWS", np.inf)
    exact = logitreport.analyze(spec, frame)

    def unadjusted(found):
        ratios = [one["unadjusted"] for one in found["odds_ratios"]]
        return np.array([[one[key] for key in ("estimate", "ci_low", "ci_high")] for one in ratios])

    def held_out(found):
        areas = [one["auc_cross_validated"] for one in found["prediction"]["outcomes"]]
        return [*areas, found["prediction"]["brier_cross_validated"]]

    for figures in (unadjusted, held_out):
        assert not np.array_equal(figures(quick), figures(exact))  # the short cut was taken
    np.testing.assert_allclose(unadjusted(quick), unadjusted(exact), rtol=1e-6)
    np.testing.assert_allclose(held_out(quick), held_out(exact), atol=1e-5)


def test_clusters_that_each_lie_in_one_part_of_the_rows():
    frame = table(2).assign(home=np.arange(ROWS) // 20)
    spec = {"formula": "y ~ x", "family": "binary", "cluster": "home"}
    reduced = logitreport.fit(spec, frame).coefficients["std_error"]
    # With 3,500 like clusters, reducing the bias changes next to nothing.
    textbook = logitreport.fit(spec | {"errors": "robust"}, frame).coefficients["std_error"]
    np.testing.assert_allclose(reduced, textbook, rtol=0.002)
