"""Matched sets and random intercepts, as a user meets them. R's answers are in against_r."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import integrate, stats
from scipy.special import expit, logit

import logitreport
from benchmarks.grouped_coverage import mixed
from logitreport import LogitReportError
from logitreport.sums import room
from tests.made_up import analyze, differences, spec, table
from tests.render.text.models import page, section

SPECS = Path(__file__).parents[2] / "specs"
FRAME = table()


def sites(count=12, size=30, sd=1.0, seed=0):
    random, site = np.random.default_rng(seed), np.repeat(np.arange(count), size)
    x = np.tile(np.linspace(-2, 2, size), count)
    eta = 0.8 * x + 0.5 * (site % 2) + random.normal(0, sd, count)[site]
    y = (eta + random.logistic(size=len(site)) > 0).astype(int)
    return pd.DataFrame({"site": site, "x": x, "arm": site % 2, "y": y})


def pairs(both, case_only, control_only, neither):
    exposed = [(1, 1)] * both + [(1, 0)] * case_only + [(0, 1)] * control_only + [(0, 0)] * neither
    rows = [(at, 1 - k, one[k]) for at, one in enumerate(exposed) for k in (0, 1)]
    return pd.DataFrame(rows, columns=["pair", "y", "t"]).assign(age=lambda rows: rows["pair"] % 7)


def test_pairs_give_the_ratio_of_their_discordant_counts():
    frame = pd.concat([pairs(5, 21, 7, 9), pd.DataFrame({"pair": [90, 90, 91], "y": 0, "t": 1})])
    results = analyze(frame, "y ~ t + strata(pair)")
    (coefficient,) = results["coefficients"]
    assert coefficient["estimate"] == pytest.approx(np.log(21 / 7))
    assert coefficient["std_error"] == pytest.approx(np.sqrt(1 / 21 + 1 / 7))
    counts = [results["matching"][key] for key in ("sets", "one_sided_sets", "informative_sets")]
    assert counts == [44, 2, 28]
    assert not (results["probabilities"] or results["baseline"] or results["calculator"])
    said = section(page(results), "summary")
    assert "within the same matched set" in said
    assert "rests on the 28" in said
    with pytest.raises(LogitReportError, match="no chances"):
        logitreport.analyze(spec("y ~ t + strata(pair)"), data=frame).predict(frame)


def test_what_sets_were_matched_on_has_no_ratio_but_may_vary_another():
    frame = pairs(5, 21, 7, 9)
    results = analyze(frame, "y ~ t * age + strata(pair)")
    assert results["matching"]["same_within"] == ["age"]
    assert [one["estimate"] is None for one in results["coefficients"]] == [False, True, False]
    verdicts = {one["variable"]: one["verdict"] for one in results["findings"]}
    assert verdicts == {"t": "clear", "age": "unknown"}
    assert "aliased" not in [one["code"] for one in results["warnings"]]
    assert "have the same age" in section(page(results), "summary")
    # In pairs, the conditional likelihood is a plain one of the differences.
    cases = frame[frame["y"] == 1].iloc[5:33]
    plain = analyze(cases, "t ~ age")["coefficients"]
    found = [results["coefficients"][at]["estimate"] for at in (0, 2)]
    assert found == pytest.approx([one["estimate"] for one in plain])


def test_the_clinics_give_the_estimates_of_r():
    """lme4::glmer, with nAGQ = 25."""
    results = logitreport.analyze(SPECS / "clinics.yaml")
    found = [[one["estimate"], one["std_error"]] for one in results["coefficients"]]
    assert np.ravel(found) == pytest.approx([-1.19761, 0.55646, 0.73847, 0.30043], abs=5e-5)
    assert results["random_effects"][0]["sd"] == pytest.approx(1.40084, abs=5e-5)
    said = page(dict(results))
    assert "within the same clinic" in section(said, "summary")
    assert "8 clinics" in section(said, "summary")
    assert "median odds ratio" in section(said, "groups")


def test_identical_groups_have_a_spread_of_zero_and_the_plain_estimates():
    frame = pd.concat([FRAME.head(60).assign(site=site) for site in range(5)])
    results, plain = analyze(frame, "y ~ x + (1 | site)"), analyze(frame, "y ~ x", intervals="wald")
    (effect,) = results["random_effects"]
    assert (effect["sd"], effect["median_odds_ratio"], effect["sd_ci_low"]) == (0, 1, 0)
    for key in ("coefficients", "probabilities"):
        ours, theirs = ([(e["estimate"], e["std_error"]) for e in r[key]] for r in (results, plain))
        assert np.array(ours) == pytest.approx(np.array(theirs))
    assert "no more than luck would explain" in section(page(results), "summary")


def test_the_spread_s_limits_lose_the_right_amount_of_likelihood():
    frame = sites(8, 12, sd=1.5, seed=3)
    results = analyze(frame, "y ~ (1 | site)", errors="model")
    (effect,) = results["random_effects"]
    events = frame.groupby("site")["y"].sum().to_numpy()
    z = np.linspace(-7, 7, 201)
    weights = stats.norm.pdf(z)

    def highest(sd):
        eta = np.linspace(-3, 3, 301)[:, None, None] + sd * z
        each = expit(eta) ** events[:, None] * expit(-eta) ** (12 - events[:, None])
        return np.log(each @ weights / weights.sum()).sum(axis=1).max()

    for limit in (effect["sd_ci_low"], effect["sd_ci_high"]):
        assert 2 * (results["log_likelihood"] - highest(limit)) == pytest.approx(3.8415, abs=2e-3)


@pytest.mark.parametrize(
    ("errors", "width"), [("auto", stats.t.ppf(0.975, 10) * 1.2**0.5), ("model", 1.96)]
)
def test_a_contrast_between_sites_has_the_interval_of_a_t_test_on_their_means(errors, width):
    _, x, arm = analyze(sites(), "y ~ x + arm + (1 | site)", errors=errors)["coefficients"]
    widths = [(one["ci_high"] - one["estimate"]) / one["std_error"] for one in (x, arm)]
    assert widths == pytest.approx([1.96, width], abs=1e-2)


def test_counts_that_scatter_within_their_sites_get_wider_intervals():
    random, frame = np.random.default_rng(0), sites(15, 6)
    chance = expit(random.normal(size=15)[frame["site"]] + random.normal(0, 0.6, 90))
    frame = frame.assign(yes=random.binomial(40, chance), no=lambda rows: 40 - rows["yes"])
    auto, textbook = (
        analyze(frame, "cbind(yes, no) ~ x + (1 | site)", errors=one) for one in ("auto", "model")
    )
    factor = auto["random_effects"][0]["dispersion"]
    assert factor == pytest.approx(1 + 39 * 0.2 * 0.6**2, rel=0.3)  # 1 + (n − 1) p(1 − p) sd²
    errors = [one["coefficients"][1]["std_error"] for one in (auto, textbook)]
    assert errors[0] == pytest.approx(errors[1] * factor**0.5, rel=0.01)
    for results in (auto, textbook):
        assert "overdispersion" in [one["code"] for one in results["warnings"]]


def test_predict_gives_a_known_site_its_own_chance_and_a_new_one_the_average():
    results = logitreport.analyze(spec("y ~ x + (1 | site)"), data=sites())
    (effect,), (start, slope) = results["random_effects"], results["coefficients"]
    eta, own = start["estimate"] + slope["estimate"], effect["own_odds"][-1]
    mean = integrate.quad(lambda z: expit(eta + effect["sd"] * z) * stats.norm.pdf(z), -9, 9)[0]
    new = pd.DataFrame({"x": 1.0, "site": [own["name"], own["name"] + ".0", "elsewhere", None]})
    found = results.predict(new, intervals=True)
    known = expit(eta + np.log(own["estimate"]))
    assert found["p_1"].tolist() == pytest.approx([known, known, mean, mean], abs=1e-6)
    assert ["average" in note for note in found["note"]] == [False, False, True, True]
    assert results.predict(new[["x"]])["p_1"].tolist() == pytest.approx([mean] * 4, abs=1e-6)
    fitted = logitreport.fit(spec("y ~ x + (1 | site)"), data=sites()).predict(new, intervals=True)
    pd.testing.assert_frame_equal(fitted, found, atol=1e-6)


def test_a_large_known_site_is_as_certain_as_its_own_rows_make_it():
    frame = sites(6, 2000)
    found = logitreport.analyze(spec("y ~ (1 | site)"), data=frame).predict(
        frame[:1], intervals=True
    )
    share = frame["y"][:2000].mean()
    width = logit(found["p_1_high"][0]) - logit(found["p_1_low"][0])
    assert width == pytest.approx(2 * 1.96 / np.sqrt(2000 * share * (1 - share)), rel=0.01)


def test_inverse_finds_where_the_averaged_chance_is_reached():
    inverse = {"variable": "x", "probabilities": [0.8]}
    results = logitreport.analyze(spec("y ~ x + (1 | site)", inverse=inverse), data=sites())
    (found,) = results["inverse_predictions"]
    assert results.predict(pd.DataFrame({"x": [found["estimate"]]}))["p_1"][0] == pytest.approx(0.8)


def test_a_fit_converges_where_the_quadrature_changes_its_nodes(monkeypatch):
    frame, declared = mixed(np.random.default_rng([964, 150, 4]), 150, 4, "binary")
    wanted = logitreport.fit(declared, frame).coefficients["estimate"].tolist()
    monkeypatch.setattr("logitreport.core.mixed._QUADRATURE_TOLERANCE", 2e-6)  # its edge, for these
    found = logitreport.fit(declared, frame).coefficients["estimate"].tolist()
    assert found == pytest.approx(wanted, abs=1e-4)


def test_small_groups_are_charted_without_their_names():
    frame = sites(40, 4).assign(site=lambda rows: "Patient" + rows["site"].astype(str))
    results = analyze(frame, "y ~ x + (1 | site)")
    assert {one["name"] for one in results["random_effects"][0]["own_odds"]} == {None}
    assert "Patient1" not in page(results)


def test_unequal_slopes_are_found_under_a_random_intercept():
    random, frame = np.random.default_rng(1), sites(20, 40)
    latent = random.normal(size=20)[frame["site"]] + random.logistic(size=800) * (
        1 + (frame["x"] > 0)
    )
    frame = frame.assign(y=np.searchsorted([-1.5, 0, 1.5], latent))
    results = analyze(frame, "y ~ x + (1 | site)", "ordinal")
    assert results["proportional_odds"]["p_value"] < 1e-3
    freed = analyze(frame, "y ~ x + (1 | site)", "ordinal", nonparallel=["x"])
    gain = 2 * (freed["log_likelihood"] - results["log_likelihood"])
    assert results["proportional_odds"]["statistic"] == pytest.approx(gain, rel=0.15)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("(1 | site)", "(1 | half:within)"),
        ("(1 | site)", "(1 | factor(site))"),
        ("strata(site)", "strata(half, within)"),
        ("strata(site)", "strata(half) + strata(within) - 1"),
    ],
)
def test_the_same_groups_give_the_same_fit_however_named_ordered_or_held(one, other, tmp_path):
    frame = FRAME.assign(half=FRAME["site"] // 20, within=FRAME["site"] % 20)
    frame.sample(frac=1, random_state=1).to_csv(tmp_path / "rows.csv", index=False)
    (tmp_path / "a.yaml").write_text(json.dumps(spec(f"y ~ x + g + {other}", data="rows.csv")))
    streamed = logitreport.analyze(tmp_path / "a.yaml", engine="stream")
    keys = ["coefficients", "odds_ratios", "probabilities", "log_likelihood"]
    assert not differences(analyze(frame, f"y ~ x + g + {one}"), streamed, keys, 1e-6, 1e-8)


@pytest.mark.parametrize(
    ("right", "keys", "message"),
    [
        ("x + (x | site)", {}, "random slope"),
        ("x + (1 + x | site)", {}, "random slope"),
        ("x + (1 + x || site)", {}, "random slope"),
        ("x * (1 | site)", {}, "Random slopes"),
        ("x + (1 | site) + (1 | g)", {}, "second grouping"),
        ("x + (1 | g/site)", {}, "second grouping"),
        ("x + (1 | site) + strata(g)", {}, "second grouping"),
        ("x + 1 | site", {}, "goes in brackets"),
        ("x + (1 | log(dose))", {}, "must name the column"),
        ("x + (1 | y)", {}, "is the outcome"),
        ("x:strata(site)", {}, "term of its own"),
        ("I(strata(site))", {}, "term of its own"),
        ("strata(site)", {}, "need a predictor"),
        ("x + strata()", {}, "takes the columns"),
        ("x + strata(site)", {"family": "nominal"}, "for binary models"),
        ("x + (1 | site)", {"family": "nominal"}, "cluster: site"),
        ("x + (1 | site)", {"cluster": "g"}, "already allows"),
        ("x + (1 | site)", {"method": "firth"}, "Firth"),
        ("x + strata(site)", {"sampling_weights": "w"}, "survey"),
        ("x + strata(site)", {"profiles": {"a": {"x": 1}}}, "no probabilities"),
        ("x + strata(row)", {}, "both a case and a control"),
        ("site + strata(site)", {}, "No predictor differs"),
        ("x + told + strata(site)", {}, 'differ in "told"'),
        ("x + told + (1 | site)", {}, '"told" separate the outcomes'),
        ("x + (1 | row)", {}, "No two rows"),
        ("x + (1 | one)", {}, "one group"),
        ("x + (1 | told)", {}, "never varies"),
    ],
)
def test_what_cannot_be_fitted_is_refused_by_name(right, keys, message):
    frame = FRAME.assign(row=FRAME.index, one=1, told=FRAME["y"])
    with pytest.raises(LogitReportError) as raised:
        logitreport.analyze(spec(f"y ~ {right}", **keys), data=frame)
    assert message in str(raised.value)


def test_rows_that_cannot_be_held_are_refused_before_the_fit(monkeypatch):
    monkeypatch.setattr(room, "machine_bytes", lambda: 1e4)
    with pytest.raises(LogitReportError, match="needs all rows in memory"):
        analyze(FRAME, "y ~ x + strata(site)")
