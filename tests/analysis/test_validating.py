"""`validate` and `thresholds`: the rows held out, what they cannot touch, and the verdicts."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import logitreport
from logitreport import render
from logitreport.analysis.study import load
from logitreport.design.holding_out import held_out
from logitreport.errors import LogitReportError
from logitreport.spec.loading import load_spec
from tests import made_up

HELD = {"validate": {"filter": "later == 1"}}
FITTED = ("n", "coefficients", "odds_ratios", "probabilities", "findings", "curves")


def table(family="binary", rows=300):
    return made_up.table(family, rows).assign(later=lambda f: 1 * (f.index % 3 == 0), n=2)


def analyze(frame, formula="y ~ x + g", family="binary", **keys):
    return made_up.analyze(frame, formula, family, **keys)


def scrambled(frame, rows):
    """With other numbers, outcomes and gaps in those rows, and a new level."""
    other = frame.copy()
    other.loc[rows, "x"] = 5 * frame["x"][rows].to_numpy()[::-1] + 3
    other.loc[rows, "y"] = frame["y"][rows].to_numpy()[::-1]
    other.loc[rows & (frame.index % 5 == 0), "g"] = "A new one"
    return other


@pytest.mark.parametrize(
    ("formula", "family", "keys"),
    [
        ("y ~ ns(x, 3) + g", "binary", {"impute": 2}),
        ("y ~ scale(x) + g + (1 | site)", "binary", {}),
        ("y ~ poly(x, 2) + g", "ordinal", {"cluster": "site"}),
        ("y ~ bs(x, df = 4) + g", "nominal", {"sampling_weights": "w"}),
    ],
)
def test_nothing_of_the_held_out_rows_enters_the_fit(formula, family, keys):
    frame = table(family)
    if "impute" in keys:
        frame.loc[::7, "x"] = np.nan
    one, other = (
        analyze(rows, formula, family, **HELD, **keys)
        for rows in (frame, scrambled(frame, frame["later"] == 1))
    )
    assert [one[key] for key in FITTED] == [other[key] for key in FITTED]
    assert one["model"]["encoder"]["learned"] == other["model"]["encoder"]["learned"]
    assert one["validation"]["brier"] != other["validation"]["brier"]
    alone = analyze(frame[frame["later"] == 0], formula, family, **keys)
    assert made_up.numbers(one["coefficients"])[:, 0] == pytest.approx(
        made_up.numbers(alone["coefficients"])[:, 0]
    )


def held_rows(frame, **keys):
    """Whether `share` holds out each row."""
    frame = frame.assign(id=frame.index)
    with load(load_spec(made_up.spec("y ~ id", **keys), {}), frame) as study:
        frames = held_out(study.plan, study.table).held().frames
        return frame.index.isin(frames.total(lambda part: part.cells["id"].tolist()))


@pytest.mark.parametrize("keys", [{}, {"cluster": "site"}])
def test_a_share_is_drawn_without_regard_to_the_values(keys):
    frame, keys = table(), keys | {"validate": {"share": 0.3}}
    held = held_rows(frame, **keys)
    if "cluster" in keys:
        assert frame["site"][held].nunique() == 12
        assert set(frame["site"][held]).isdisjoint(frame["site"][~held])
    else:
        assert held.sum() == 90
    one, other = (
        analyze(rows, "y ~ ns(x, 2) + g", **keys) for rows in (frame, scrambled(frame, held))
    )
    assert one["coefficients"] == other["coefficients"]
    assert (one["n"], one["validation"]["n"]) == ((~held).sum(), held.sum())
    assert (one["data"]["rows_held_out"], one["data"]["rows_filtered"]) == (held.sum(), 0)


def test_those_who_share_a_row_of_counts_are_drawn_one_by_one():
    frame = pd.DataFrame({"y": [0, 1, 0, 1], "t": [0, 0, 1, 1], "n": [4000, 1000, 2500, 2500]})
    found = analyze(frame, "y ~ t", frequency="n", validate={"share": 0.3})
    tested = found["validation"]
    assert found["n"] + tested["n"] == 10_000
    assert tested["n"] == pytest.approx(3000, abs=4 * np.sqrt(10_000 * 0.21))
    assert (tested["level"], len(tested["gains"])) == ("close", 2)


def test_counts_give_what_their_rows_would():
    frame = table()
    counted = analyze(frame, frequency="n", thresholds=0.4, **HELD)
    expanded = analyze(pd.concat([frame, frame]), thresholds=0.4, **HELD)
    assert not made_up.differences(counted, expanded, ["validation", "thresholds"], 1e-7, 1e-9)


def test_rows_without_a_chance_are_counted_and_named():
    frame = table().astype({"later": float})
    frame.loc[[0, 3], "g"], frame.loc[6, "y"], frame.loc[9, "dose"] = "d", 2, 0
    frame.loc[12, "x"] = frame.loc[1, "later"] = np.nan
    found = analyze(frame, "y ~ x + g + log(dose)", **HELD)
    tested = found["validation"]
    assert (found["n"], tested["n"], tested["incomplete"], tested["unscored"]) == (199, 95, 2, 4)
    assert tested["missing"] == ["later", "x"]
    assert [tuple(one.values()) for one in tested["unseen"]] == [
        ("g", "d", 2),
        ("log(dose)", None, 1),
        ("y", "2", 1),
    ]
    page_one = render.render(found, ["md"], None)["summary.md"].decode()
    assert "“d” (2)" in page_one
    assert "leaves out 2 with no value" in page_one


@pytest.mark.parametrize("formula", ["y ~ x + g", "y ~ x + (1 | site)"])
def test_the_chances_scored_are_those_that_predict_gives(formula):
    frame = table().assign(y=lambda f: 1 * (f["y"] | (f["site"] < 10)))
    frame.loc[::6, "site"] = 99
    found = logitreport.analyze(made_up.spec(formula, thresholds=[0.6, 0.5], **HELD), data=frame)
    later = frame[frame["later"] == 1]
    p, y = found.predict(later)["p_1"], later["y"]
    assert found["validation"]["brier"] == pytest.approx(((y - p) ** 2).mean(), abs=1e-7)
    for one, threshold in zip(found["thresholds"], [0.6, 0.5], strict=True):
        caught, alarms = (((p >= threshold) & (y == k)).sum() for k in (1, 0))
        assert (one["true_positives"], one["false_positives"]) == (caught, alarms)
        cost = threshold / (1 - threshold)
        assert one["net_benefit"] == pytest.approx((caught - cost * alarms) / len(y))


def test_a_chance_exactly_at_the_threshold_is_acted_on():
    rows = [
        (y, t, later, 30 if t == y == 0 else 10) for y in (0, 1) for t in (0, 1) for later in (0, 1)
    ]
    found = analyze(made_up.counted("y t later", *rows), "y ~ t", thresholds=[0.25, 0.5], **HELD)
    assert [one["true_positives"] for one in found["thresholds"]] == [20, 10]


def test_cross_validation_does_not_flatter_noise():
    random = np.random.default_rng(1)
    frame = pd.DataFrame(random.normal(size=(200, 25))).add_prefix("x")
    found = analyze(frame.assign(y=random.integers(2, size=200)), "y ~ .", thresholds=0.5)
    tested, one = found["validation"], found["thresholds"][0]
    assert found["fit"]["auc"] > 0.65 > tested["auc"]["ci_high"]
    assert (tested["n"], tested["folds"], tested["ranking"]) == (200, 10, "none")
    assert one["true_positives"] + one["false_negatives"] == found["response"]["counts"][1]


@pytest.mark.parametrize(
    ("formula", "keys"),
    [("y ~ x + (1 | site)", {}), ("y ~ x", {"impute": 2}), ("y ~ x", {"frequency": "n"})],
)
def test_cross_validation_scores_everyone_once(formula, keys):
    found = analyze(table(rows=150), formula, thresholds=0.5, **keys)
    tested = found["validation"]
    assert (tested["n"], tested["events"]) == (found["n"], found["response"]["counts"][1])


def test_a_few_batches_are_ranked_against_each_other():
    frame = pd.DataFrame({"dose": range(5), "dead": [2, 10, 25, 40, 48]})
    found = analyze(frame, "cbind(dead, 50 - dead) ~ dose", thresholds=0.5)
    assert (found["validation"]["folds"], found["validation"]["ranking"]) == (5, "good")
    assert found["validation"]["auc"]["estimate"] == pytest.approx(found["fit"]["auc"])


def test_chances_next_to_0_and_1_can_be_written():
    found = analyze(table().assign(y=lambda f: 1 * (f["x"] > 0)), "y ~ x", **HELD)
    assert found["validation"]["auc"]["estimate"] == 1
    assert found["validation"]["ranking"] == "good"
    assert b"under 0.0001%" in render.render(found, ["html", "xlsx"], None)["report.html"]


def drifted(shift, slope):
    random = np.random.default_rng(0)
    x, later = random.normal(size=4000), np.arange(4000) % 2
    chance = expit(np.where(later, slope * x + shift, x) - 1.1)
    return pd.DataFrame({"x": x, "later": later, "y": 1 * (random.random(4000) < chance)})


@pytest.mark.parametrize(
    ("shift", "slope", "verdicts", "opening"),
    [
        (0, 1, ("close", "close", "fair"), "The model does a fair job"),
        (1.2, 1, ("too-low", "close", "fair"), "too low, so do not take its chances at face"),
        (-1, 1, ("too-high", "close", "fair"), "too high, so do not take its chances at face"),
        (0.15, 0.4, ("close", "too-wide", "weak"), "too sure of itself"),
        (-0.35, 2, ("close", "too-narrow", "good"), "too cautious"),
        (0, -1, ("close", "too-wide", "reversed"), "the wrong way round"),
    ],
)
def test_a_fault_in_the_chances_leads_page_one(shift, slope, verdicts, opening):
    found = analyze(drifted(shift, slope), "y ~ x", **HELD)
    tested, headline = found["validation"], render.summary(found)[0]
    assert (tested["level"], tested["spread"], tested["ranking"]) == verdicts
    assert opening in headline
    assert ("about right" in headline) == (verdicts[:2] == ("close", "close"))
    assert not shift or headline.index(opening) < headline.index("rank")
    assert f"What happened was {100 * tested['observed']:.0f} in 100" in headline


def test_a_test_without_one_event_still_has_a_verdict():
    frame = table().assign(y=lambda f: f["y"] * (1 - f["later"]))
    found = analyze(frame, thresholds=0.5, **HELD)
    tested = found["validation"]
    assert (tested["level"], tested["ranking"]) == ("too-high", "unknown")
    assert tested["auc"]["estimate"] is tested["calibration_intercept"] is None
    assert b"had no records with" in render.render(found, ["html"], None)["report.html"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"validate": {}}, "give one of"),
        ({"validate": {"share": 0.3, "filter": "x > 0"}}, "give one of"),
        ({"validate": {"share": 30}}, "below 1"),
        ({"validate": {"filter": "x > 99"}}, "`validate.filter`: no row passes"),
        ({"validate": {"filter": "x < 99"}}, "leaves no row to fit"),
        ({"validate": {"filter": "x + 1"}}, "must be a condition"),
        ({"validate": {"filter": 'g == "c"'}}, "that the fitted rows lack"),
        ({"validate": {"filter": "x > 1"}, "filter": "x <= 1"}, "no other held-out row"),
        ({"validate": {"share": 0.02}}, "needs 10 individuals, and 6 can"),
        ({"validate": {"share": 0.3}, "cluster": "t"}, "t has only 2"),
        ({"validate": {"data": "absent.csv"}}, "`validate.data`"),
        ({"thresholds": 0.5, "study": "case-control"}, "no chances"),
        ({**HELD, "formula": "y ~ x + strata(site)"}, "no chances"),
        ({"thresholds": 0.5, "family": "nominal"}, "nominal outcome has no target"),
        ({"thresholds": [0.5, 0.5]}, "Give it once"),
        ({**HELD, "imputations": "t"}, "none is unseen"),
        ({**HELD, "min_cell": 5}, "give away"),
    ],
)
def test_what_cannot_work_is_refused_with_the_reason(keys, words):
    with pytest.raises(LogitReportError, match=words):
        logitreport.analyze(made_up.spec("y ~ x + g") | keys, data=table())


@pytest.mark.parametrize("way", ["share", "data", "folds"])
def test_every_engine_and_format_gives_the_same_scores(way, tmp_path, scheduler):
    frame = table()
    for at in range(3):
        frame[100 * at : 100 * at + 100].to_csv(tmp_path / f"{at}.csv", index=False)
    frame[::2].to_parquet(later := tmp_path / "later.parquet")
    ways = {"share": {"share": 0.3}, "data": {"data": str(later)}, "folds": None}
    spec = made_up.spec("y ~ x + g", validate=ways[way], thresholds=0.4)
    engines = [{"engine": "stream"}, *[{"scheduler": scheduler}] * (way != "folds")]
    expected = logitreport.analyze(spec, data=frame)
    for engine in engines:
        found = logitreport.analyze(spec, data=tmp_path / "*.csv", **engine)
        assert not made_up.differences(expected, found, ["validation", "thresholds"], 1e-7, 1e-9)
