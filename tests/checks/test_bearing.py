"""What each problem does to the answer, and that no check gives false comfort."""

import json
import sqlite3
from contextlib import closing

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import logitreport
from logitreport.results import file
from tests.made_up import analyze, check, counted, table


def verdicts(results):
    return {one["variable"]: one["verdict"] for one in results["findings"]}


def bearing(results, code):
    return check(results, code)["bearing"]


def drawn(eta, rows=2000, seed=0):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({"x": random.normal(size=rows), "t": random.integers(2, size=rows)})
    frame["site"], frame["w"] = np.arange(rows) % 60, random.uniform(0.5, 2, rows)
    return frame.assign(y=(random.random(rows) < expit(eta(frame, random))).astype(int))


def u_shaped(rows, _):
    return rows["x"] ** 2 - 1 + rows["t"]


def test_a_bend_in_another_variable_leaves_the_answer():
    results = analyze(drawn(u_shaped), "y ~ t + x", focus="t")
    assert bearing(results, "nonlinearity")["verdict"] == "holds"
    assert verdicts(results) == {"t": "clear"}


def test_a_bend_that_makes_the_whole_link_overturns_it():
    frame = drawn(lambda rows, _: rows["x"] ** 2 - 1)
    frame["t"] = (frame["x"] ** 2 + np.random.default_rng(1).normal(size=2000) > 1).astype(int)
    results = analyze(frame, "y ~ t + x", focus="t")
    assert results["findings"][0]["p_value"] < 1e-10
    assert bearing(results, "nonlinearity")["verdict"] == "overturns"
    assert verdicts(results) == {"t": "unknown"}


@pytest.mark.parametrize(
    ("formula", "keys"),
    [
        ("y ~ x + t", {"method": "firth"}),
        ("y ~ x + t", {"cluster": "site"}),
        ("y ~ x + t", {"sampling_weights": "w"}),
        ("y ~ x + t", {"impute": 3}),
        ("y ~ x + t + (1 | site)", {}),
        ("y ~ x + t + strata(site)", {}),
    ],
)
def test_a_u_shape_is_never_told_as_no_clear_link(formula, keys):
    frame = drawn(u_shaped, 600)
    frame.loc[:20, "t"] = np.nan
    results = analyze(frame, formula, focus="x", **keys)
    assert bearing(results, "nonlinearity")["overturned"] == ["x"]
    assert verdicts(results) == {"x": "unknown"}


def test_the_refit_without_a_code_is_the_model_with_it_missing():
    frame = drawn(lambda rows, _: rows["x"], 400).assign(x=lambda r: (r["x"] * 10 + 50).round())
    frame.loc[:9, "x"] = [998] * 3 + [999] * 7
    results = analyze(frame, "y ~ x + t")
    (stray,) = check(results, "far-value")["facts"]["variables"]
    assert (stray["values"], stray["count"]) == ([998, 999], 10)
    (refit,), clean = bearing(results, "far-value")["refitted"], analyze(frame[10:], "y ~ x + t")
    assert refit["high"]["chance"] == pytest.approx(clean["findings"][0]["high"]["chance"])
    assert [one["variable"] for one in results["findings"]] == ["t", "x"]


@pytest.mark.parametrize(
    ("values", "is_far"),
    [
        ([1, 2, 3, 4, 5] * 4 + [9], True),
        ([*range(18, 70), -1], True),
        ([*range(60, 120), 0], True),
        ([0, 1, 3, 9], False),
        ([0, 1, 10, 100, 1000], False),
        ([*range(60, 100)], False),
        ([0] * 30 + [*range(20, 40)], False),
    ],
)
def test_a_code_is_told_from_a_dose(values, is_far):
    frame = pd.DataFrame({"x": values * 10}).assign(y=lambda rows: (rows.index % 7 < 3) * 1)
    assert (check(analyze(frame, "y ~ x"), "far-value")["status"] == "problem") == is_far


def test_one_batch_that_makes_the_whole_difference_is_named_and_reaches_page_one():
    frame = pd.DataFrame({"arm": list("AAABBB"), "ill": [10, 10, 10, 10, 10, 90]})
    results = analyze(frame.assign(well=100 - frame["ill"]), "cbind(ill, well) ~ arm")
    assert [row["line"] for row in check(results, "influence")["facts"]["rows"]] == [6]
    (refit,) = bearing(results, "influence")["refitted"]
    assert refit["odds_ratio"] == pytest.approx(1)


def test_an_aliased_level_does_not_hide_collinearity():
    frame = table().assign(twin=lambda rows: rows["g"] == "a")
    frame["z"] = frame["x"] + np.random.default_rng(1).normal(0, 0.05, len(frame))
    with_twin, without = (
        check(analyze(frame, f"y ~ x + z + g{more}"), "collinearity") for more in (" + twin", "")
    )
    assert with_twin["status"] == "problem"
    assert with_twin["facts"]["largest"] == pytest.approx(without["facts"]["largest"])


@pytest.mark.parametrize("keys", [{"cluster": "site"}, {"sampling_weights": "w"}])
@pytest.mark.parametrize("crossing", [0, 2])
def test_lack_of_fit_is_tested_under_clusters_and_weights(keys, crossing):
    frame = drawn(lambda r, _: crossing * ((r["x"] > 0) - 0.5) * (2 * r["t"] - 1))
    found = check(analyze(frame, "y ~ I(x > 0) + t", **keys), "lack-of-fit")
    assert found["status"] == ("problem" if crossing else "none")
    assert not crossing or found["bearing"]["verdict"] == "touches"


def test_too_few_clusters_to_show_a_bend_is_not_none_found():
    frame = drawn(u_shaped).assign(site=lambda rows: rows["site"] % 5)
    assert check(analyze(frame, "y ~ x", cluster="site"), "nonlinearity")["status"] == "not-checked"


def test_a_thin_level_touches_the_answer_only_if_page_one_compares_it():
    rows = [("a", 0, 80), ("a", 1, 20), ("b", 0, 40), ("b", 1, 60), ("c", 0, 2), ("c", 1, 2)]
    frame = counted("g y", *rows).assign(t=lambda rows: rows.index % 2)
    assert bearing(analyze(frame, "y ~ g + t"), "sparse-cells")["verdict"] == "apart"
    assert bearing(analyze(frame, "y ~ g"), "sparse-cells")["verdict"] == "touches"


def visits(name="patient_id"):
    """Each person's outcome ten times over, so 100 rows a group show no more than 10 would."""
    people = counted("t y", (0, 0, 12), (0, 1, 8), (1, 0, 8), (1, 1, 12))
    return people.reset_index(names=name).loc[people.index.repeat(10)].reset_index(drop=True)


@pytest.mark.parametrize("name", ["patient_id", "Proband"])
def test_copies_of_each_person_make_no_clear_finding(name):
    results = analyze(visits(name), "y ~ t")
    facts = check(results, "repeated-rows")["facts"]
    assert (facts["column"], facts["groups"]) == (name, 40)
    assert facts["inflation"] == pytest.approx(10)
    assert verdicts(results) == {"t": "unknown"}
    assert analyze(visits(name), "y ~ t", cluster=name)["warnings"] == []


def test_copies_that_leave_a_link_clear_still_widen_its_interval():
    frame = drawn(lambda rows, _: 2 * rows["t"] - 1, 400).reset_index(names="id")
    results = analyze(frame.loc[frame.index.repeat(4)], "y ~ t")
    assert verdicts(results) == {"t": "clear"}
    (refit,) = bearing(results, "repeated-rows")["refitted"]
    assert refit["widening"] == pytest.approx(2, rel=0.02)


def test_a_query_and_a_file_show_the_same_repeats(tmp_path):
    visits().to_csv(tmp_path / "rows.csv", index=False)
    with closing(sqlite3.connect(tmp_path / "rows.db")) as database:
        visits().to_sql("visits", database, index=False)
    query = {"database": f"sqlite:///{tmp_path / 'rows.db'}", "query": "SELECT * FROM visits"}
    asked = logitreport.analyze({"data": query, "formula": "y ~ t", "family": "binary"})
    assert asked["warnings"] == analyze(tmp_path / "rows.csv", "y ~ t")["warnings"] != []


def test_an_unused_column_that_cannot_be_read_stops_nothing():
    frame = table().assign(id=[{"a": [place]} for place in range(300)], blob=b"\xff\xfe")
    assert analyze(frame, "y ~ x")["odds_ratios"] == analyze(table(), "y ~ x")["odds_ratios"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda results: check(results, "few-events")["facts"].clear(),
        lambda results: check(results, "few-events")["facts"].update(events="many"),
        lambda results: check(results, "few-events").update(code="unheard-of"),
        lambda results: check(results, "few-events").update(code="influence"),
        lambda results: check(results, "few-clusters").update(reason="unheard-of"),
        lambda results: results["warnings"].append({"code": "separation"}),
    ],
)
def test_a_damaged_check_is_refused_on_loading(tmp_path, damage):
    results, path = analyze(table(), "y ~ t"), tmp_path / "results.json"
    path.write_text(json.dumps(results))
    assert file.load(path) == results
    damage(results)
    path.write_text(json.dumps(results))
    with pytest.raises(logitreport.LogitReportError, match="not a whole results"):
        file.load(path)


@pytest.mark.parametrize(("rare", "code"), [(1, "sparse-cells"), (0, "separation")])
@pytest.mark.parametrize(("own", "verdict"), [(30, "apart"), (2, "touches")])
def test_a_thin_cell_touches_only_the_finding_of_its_outcome(rare, code, own, verdict):
    cells = {"a": (own, 70, 70, rare), "b": (120, 30, 30, 8)}
    rows = [(g, y, n) for g, counts in cells.items() for y, n in enumerate(counts)]
    results = analyze(counted("g y", *rows), "y ~ g", "nominal")
    assert results["findings"][0]["outcome"] == "0"
    assert bearing(results, code)["verdict"] == verdict
