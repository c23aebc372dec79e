"""`min_cell`, tested by trying to get the hidden counts back from what is written."""

import functools
import json
import re
import zipfile

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog

import logitreport
from logitreport.errors import DataError, SpecError
from logitreport.results import file
from logitreport.results.cleared import CLEARED, only
from logitreport.results.hiding import hide
from tests.project import HTML, Project, contents
from tests.render.text import models

LEAST = 5
SCALE = ["Never", "Seldom", "Sometimes", "Often", "Always"]
STAFF = {
    "Finance": [7, 9, 14, 11, 8],
    "Legal": [0, 0, 1, 2, 0],
    "Sales": [12, 18, 31, 27, 16],
    "Support": [6, 8, 9, 7, 6],
    "Works": [21, 17, 19, 13, 11],
}
LEAVERS = {
    "Finance": [38, 11],
    "Legal": [1, 2],
    "Sales": [61, 43],
    "Support": [27, 9],
    "Works": [64, 17],
}
ORDINAL = {"family": "ordinal", "levels": SCALE, "target": "Always"}


def people(table, outcomes):
    rows = [
        (level, outcome)
        for level, counts in table.items()
        for outcome, count in zip(outcomes, counts, strict=True)
        for _ in range(count)
    ]
    frame, rng = pd.DataFrame(rows, columns=["dept", "y"]), np.random.default_rng(0)
    frame["pay"] = rng.integers(30_000, 60_000, len(frame))
    frame.loc[[3, 11], "pay"] = 12_347, 987_653
    return frame.assign(shift=rng.choice(["day", "night"], len(frame)))


def analyze(frame, formula="y ~ dept", **more):
    return models.analyze({"formula": formula, "family": "binary", "min_cell": LEAST} | more, frame)


def numbers_in(value):
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [number for part in parts for number in numbers_in(part)]
    return [value] if type(value) in (int, float) else []


def pinned_by_subtraction(results, truth):
    """The small counts, and small totals, that the published sums leave only one value for."""
    (variable, *_), truth = results["variables"], np.array(truth)
    cell = np.eye(truth.size).reshape(*truth.shape, -1)
    shown = np.array([level["counts"] for level in variable["counts"]], dtype=float)
    sums = [cell.sum(axis=(0, 1)), *cell[~np.isnan(shown)]]
    totals = results["response"]["counts"]
    sums += [cell[:, k].sum(axis=0) for k, total in enumerate(totals) if total is not None]
    sums, pinned = np.array(sums), []
    hidden = np.isnan(shown).any(axis=1)
    sought = [*cell.reshape(truth.size, -1), *cell.sum(axis=1), *cell.sum(axis=0)]
    for one in [*sought, *cell[hidden].sum(axis=0), cell[hidden].sum(axis=(0, 1))]:
        if 0 < (count := one @ truth.ravel()) < LEAST:
            ends = [
                linprog(side * one, A_eq=sums, b_eq=sums @ truth.ravel()).fun for side in (1, -1)
            ]
            pinned += [count] * (abs(ends[0] + ends[1]) < 0.5)
    return pinned


def test_a_department_of_three_has_no_counts_and_no_estimate():
    results = analyze(people(STAFF, SCALE), **ORDINAL)
    counts = {level["value"]: level["counts"] for level in results["variables"][0]["counts"]}
    assert counts["Legal"] == counts["Support"] == [None] * 5
    assert counts["Sales"] == STAFF["Sales"]
    whole = analyze(people(STAFF, SCALE), **ORDINAL, min_cell=None)
    for ratio, true in zip(results["odds_ratios"], whole["odds_ratios"], strict=True):
        assert ratio["estimate"] == (None if ratio["to"] == "Legal" else true["estimate"])
    assert re.search(r"\nLegal(\n–){6}\n", models.section(models.page(results), "data"))


def test_the_attack_on_subtraction_works_where_only_the_small_row_is_blank():
    results = analyze(people(STAFF, SCALE), **ORDINAL, min_cell=None)
    results["variables"][0]["counts"][1]["counts"] = [None] * 5
    assert {1, 2, 3} <= set(pinned_by_subtraction(results, list(STAFF.values())))


@pytest.mark.parametrize("seed", range(8))
def test_no_small_count_follows_from_the_sums(seed):
    rng, outcomes = np.random.default_rng(seed), SCALE[: 2 + seed % 4]
    rates = rng.choice([0.7, 4, 25], (5, 1)) * rng.choice([0.1, 1, 1, 2], len(outcomes)) ** (
        seed > 3
    )
    truth = rng.poisson(rates) + np.eye(5, len(outcomes), dtype=int) + [[0], [0], [0], [1], [0]]
    truth[4, :2] += 6
    frame = people(dict(zip("ABCDE", truth, strict=True)), outcomes)
    results = analyze(frame, family="nominal", levels=outcomes)
    assert pinned_by_subtraction(results, truth) == []
    assert not models.NEVER_WRITE.search(models.text_of(models.page(results)))


def test_nothing_that_is_written_depends_on_how_the_hidden_levels_divide():
    """So neither a chance times a size, nor any cleverer sum, can tell the two apart."""
    other = LEAVERS | {"Legal": [3, 1], "Support": [25, 10]}
    pages = []
    for table in (LEAVERS, other):
        results = analyze(people(table, [0, 1]))
        assert results["hidden"]["estimates"] == {"dept": ["Legal", "Support"]}
        pages.append((numbers_in(results), models.page(results)))
    assert pages[0][0] == pytest.approx(pages[1][0], rel=1e-4)
    assert pages[0][1] == pages[1][1]


def test_a_large_level_with_few_events_loses_its_chance_too():
    results = analyze(people(LEAVERS | {"Legal": [78, 2]}, [0, 1]))
    assert not any(number == pytest.approx(2 / 80) for number in numbers_in(results))
    page_one = models.section(models.page(results), "summary")
    assert "lowest" not in page_one
    assert "some figures are hidden" in page_one


@pytest.mark.parametrize(
    "formula", ["y ~ pay", "y ~ ns(pay, df = 2) + shift", "y ~ log(pay) * dept"]
)
def test_the_extremes_of_a_number_are_hidden(formula):
    results = analyze(people(LEAVERS, [0, 1]), formula)
    grid = results["curves"][0]["lines"][0]["x"]
    assert 20_000 < grid[0] < grid[-1] < 70_000
    assert not any(abs(x - 12_347) < 500 or abs(x - 987_653) < 5000 for x in numbers_in(results))
    assert not re.search(r"12,?347|987,?653", models.page(results))


def test_a_small_cell_of_an_interaction_hides_its_comparisons():
    frame = people({"Sales": [61, 43], "Works": [64, 17]}, [0, 1])
    frame["shift"] = frame["shift"].mask((frame.dept == "Works") & (frame.y == 1), "day")
    frame.loc[frame.index[-2:], "shift"] = "night"
    results = analyze(frame, "y ~ dept * shift")
    assert results["cells"] == results["ratios_of_ratios"] == results["coefficients"] == []
    assert {one["estimate"] for one in results["odds_ratios"]} == {None}
    assert not any(one["given"] for one in results["differences"])


def test_a_few_incomplete_rows_cannot_be_counted():
    frame = people(LEAVERS, [0, 1])
    frame.loc[:2, "pay"] = np.nan
    results = analyze(frame, "y ~ pay")
    assert results["rows_dropped"] is None
    assert len(frame) not in numbers_in(results)
    assert "A few more were left out" in models.page(results)


def test_an_outcome_that_few_have_cannot_be_reported():
    with pytest.raises(DataError, match="fewer than 5"):
        analyze(people({"Sales": [61, 1], "Works": [64, 2]}, [0, 1]))


def test_a_few_imputed_values_cannot_be_counted():
    frame = people({name: row for name, row in LEAVERS.items() if name != "Legal"}, [0, 1])
    frame.loc[:1, "dept"] = None
    results = analyze(frame, "y ~ dept + pay", impute=5)
    assert results["imputation"]["filled"] == {"dept": None}
    shown = [one["counts"] for one in results["variables"][0]["counts"] if one["counts"][0]]
    assert min(results["response"]["counts"] - np.sum(shown, axis=0)) >= LEAST
    assert "these missing values were filled in: dept." in models.page(results)


def test_a_key_that_is_not_known_is_emptied_at_any_depth():
    def marked(value, keys):
        if isinstance(value, list) and keys is not None:
            return [marked(entry, keys) for entry in value]
        if isinstance(value, dict) and keys is not None:
            inner = {key: marked(own, keys.get(key)) for key, own in value.items()}
            return inner | {"added": {"count": 31_337}, "listed": [31_337]}
        return value

    whole = marked(models.case("no-labels"), CLEARED)
    assert numbers_in(whole).count(31_337) > 100
    assert 31_337 not in numbers_in(only(whole, CLEARED))


@functools.cache
def designs():
    frame = models.people().assign(pair=np.arange(600) // 4)
    return {
        "random": analyze(frame, "y ~ age + (1 | clinic)", min_cell=None),
        "matched": analyze(frame, "y ~ arm + strata(pair)", min_cell=None),
        "journal": analyze(
            people(LEAVERS, [0, 1]), "y ~ dept + pay", style="journal", min_cell=None
        ),
    }


@pytest.mark.parametrize(
    ("name", "least"),
    [
        *((name, 5) for name in ("many-cautions", "forty-five-levels", "three-way", "cbind")),
        *(
            (name, 5)
            for name in ("dates", "asked", "random", "matched", "journal", "no-predictors")
        ),
        *(
            (name, 70)
            for name in ("case-control", "nominal-interaction", "nonparallel", "weighted")
        ),
        ("nine-outcomes", 67),
        ("no-labels", 120),
    ],
)
def test_hidden_results_of_every_kind_load_and_read_well(name, least, tmp_path):
    results = hide(models.case(name) if name in models.CASES else designs()[name], least)
    (tmp_path / "results.json").write_text(file.dumps(results), encoding="utf-8")
    text = models.text_of(models.page(file.load(tmp_path / "results.json")))
    assert not models.NEVER_WRITE.search(text)
    assert not re.search(r"\b(None|True|False)\b(?! found)", text)


def staff_project(folder, more="", table=LEAVERS):
    project = Project(folder, data=people(table, [0, 1]).to_csv(index=False))
    project.write("study.yaml", "data: rows.csv\nfamily: binary\n" + more)
    return project


def test_an_earlier_report_that_hid_nothing_gives_nothing_away(tmp_path):
    spec = "formula: y ~ dept\nhistory: 5\n"
    project = staff_project(tmp_path, spec)
    project.build()
    legal = project.read()["odds_ratios"][0]["estimate"]
    project = staff_project(tmp_path, spec + "min_cell: 5\n")
    assert project.build().status == 0
    assert legal not in numbers_in(project.read())
    before = project.read()["n"]

    project = staff_project(tmp_path, spec + "min_cell: 5\n", LEAVERS | {"Sales": [62, 45]})
    assert project.build().status == 0
    assert len(project.read()["history"]) == 2
    assert before not in numbers_in(project.read())
    assert project.run("verify", project.report).status == 0
    assert "hold no model" in project.run("predict", project.report, "rows.csv").err


def test_small_groups_get_no_report_and_cannot_be_found_from_the_others(tmp_path):
    table = LEAVERS | {"Legal": [10, 2]}
    staff_project(tmp_path, "formula: y ~ pay\nby: dept\n", table).build()
    project = staff_project(tmp_path, "formula: y ~ pay\nby: dept\nmin_cell: 5\n", table)
    assert project.build().status == 0
    groups = {one["value"]: one for one in project.read("summary.json")["groups"]}
    assert (groups["Legal"]["status"], groups["Legal"]["folder"]) == ("too-small", None)
    assert not (project.report / "Legal").exists()
    everyone = sum(map(sum, table.values()))
    for name, content in contents(project.report).items():
        assert not name.endswith(".json") or everyone not in numbers_in(json.loads(content))


def test_a_gate_sees_the_true_counts(tmp_path):
    project = staff_project(tmp_path, "formula: y ~ pay\nmin_cell: 5\nrequire: {max_dropped: 0}\n")
    project.write("rows.csv", (tmp_path / "rows.csv").read_text() + "Sales,1,,day\n")
    assert project.build().status == 4


def test_a_bundle_holds_only_what_is_hidden(tmp_path):
    project = staff_project(tmp_path, "formula: y ~ dept + pay\nmin_cell: 5\n")
    assert project.run("bundle", "study.yaml", *HTML, "--out", "all.zip").status == 0
    with zipfile.ZipFile(tmp_path / "all.zip") as bundle:
        texts = [bundle.read(name) for name in bundle.namelist() if not name.endswith(".whl")]
    assert not any(re.search(rb"\b987,?653\b", text) for text in texts)
    with pytest.raises(SpecError, match="min_cell"):
        logitreport.bundle(tmp_path / "study.yaml", tmp_path / "more.zip", with_data=True)
