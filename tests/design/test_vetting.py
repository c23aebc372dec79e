"""Rows that are read rightly, and would mislead if they were fitted."""

import json
import re
import struct

import pandas as pd
import pyreadstat
import pytest

import logitreport
from logitreport import LogitReportError
from tests.made_up import analyze, spec, table

CELLS = pd.DataFrame(
    {"sex": list("FFMM"), "region": list("NSNS"), "cases": [10, 14, 18, 20], "people": 100}
)
COUNTS = "cbind(cases, people - cases) ~ sex"


def refusal(data, formula, family="binary", **keys):
    with pytest.raises(LogitReportError) as raised:
        logitreport.analyze(spec(formula, family) | keys, data=data)
    return str(raised.value)


def totals(by, **labels):
    sums = CELLS.groupby(by or (lambda _: 0))[["cases", "people"]].sum().reset_index(drop=not by)
    return sums.assign(**labels)


@pytest.mark.parametrize(
    "added",
    [
        [totals("sex", region="Total")],
        [totals("sex", region="All regions"), totals("region", sex="Both sexes")],
        [totals("sex", region=["F total", "M total"]), totals(None, sex="F", region="Total")],
        [totals("sex", region="Subtotal")[:1]],
        [totals("sex", region="N", note="TOTAL")],
    ],
)
def test_subtotals_are_refused_with_the_filter_that_removes_them(added):
    frame, filters = pd.concat([CELLS, *added]), []
    while True:
        try:
            found = analyze(frame, COUNTS, filter=" & ".join(filters) or None)
            break
        except LogitReportError as error:
            (condition,) = re.findall(r"is a total of others.*`filter: (.*?)`", str(error))
            assert condition not in filters
            filters.append(condition)
    assert found["n"] == 400
    assert found["odds_ratios"][0]["estimate"] == pytest.approx(38 * 176 / (162 * 24))


def test_totals_count_twice_only_beside_their_parts():
    frame = pd.concat([CELLS, totals("sex", region="Total")])
    assert analyze(frame, COUNTS, filter='region == "Total"')["n"] == 400
    assert "row 5: this row is a total" in refusal(frame, COUNTS, filter='region != "N"')
    listed = {"region": {"levels": ["N", "S", "Total"]}}
    assert analyze(frame, COUNTS, variables=listed)["n"] == 800


def test_a_level_called_total_that_adds_nothing_up_is_a_level():
    assert analyze(CELLS.assign(region=["Partial", "Total"] * 2), COUNTS)["n"] == 400


def test_an_identifier_is_no_predictor_but_may_name_clusters_or_counted_rows():
    frame = table(rows=80).assign(name=[f"person {n // 2 if n < 20 else n}" for n in range(80)])
    message = refusal(frame, "y ~ x + name")
    assert "name is an identifier: 60 of the 80" in message
    assert "person" not in message
    assert analyze(frame, "y ~ x", cluster="name")["n"] == 80
    assert analyze(CELLS.assign(sex=list("ABCD")), COUNTS)["n"] == 400


def test_a_value_outside_the_levels_is_an_error_only_if_the_filter_keeps_it():
    frame, declared = table(), {"variables": {"g": {"levels": ["b", "a"]}}}
    found = analyze(frame, "y ~ g", filter='g != "c"', **declared)
    assert found["n"] == (frame["g"] != "c").sum()
    assert (found["variables"][0]["values"], found["variables"][0]["unused_levels"]) == (
        ["b", "a"],
        [],
    )
    for condition in ("x > 0", 'g <= "a"'):
        assert '"c", which is not in its `levels`' in refusal(
            frame, "y ~ g", filter=condition, **declared
        )


def test_proportions_get_a_formula_of_counts_that_works():
    frame = pd.DataFrame({"g": list("aabb"), "n": [3, 6, 9, 4], "p": [0.333, 0.5, 0.778, 0.75]})
    (counts,) = re.findall(r"`(cbind.*?)`", refusal(frame, "p ~ g", frequency="n"))
    (ratio,) = analyze(frame, f"{counts} ~ g")["odds_ratios"]
    assert ratio["estimate"] == pytest.approx((10 / 3) / (4 / 5))


@pytest.mark.parametrize(
    ("code", "label"), [(8, "Can't say"), (-1, "Skipped"), (4, "Don't know"), (99, "Refused")]
)
def test_an_answer_off_the_scale_is_no_end_of_it(tmp_path, code, label):
    frame = table("ordinal").assign(y=lambda rows: rows["y"].replace(0, code))
    words = {1: "Poor", 2: "Fair", 3: "Good", code: label}
    pyreadstat.write_sav(frame, path := tmp_path / "a.sav", variable_value_labels={"y": words})
    assert f'missing: ["{label}"]' in refusal(path, "y ~ x", "ordinal", target="Good")
    for keys in ({"variables": {"y": {"missing": [label]}}}, {"filter": f'y != "{label}"'}):
        found = analyze(path, "y ~ x", "ordinal", target="Good", **keys)
        assert found["response"]["levels"] == ["Poor", "Fair", "Good"]


def test_a_scale_with_an_unused_point_or_wide_steps_has_no_gap(tmp_path):
    frame = table("ordinal").assign(y=lambda rows: rows["y"].map({0: 0, 1: 25, 2: 50, 3: 100}))
    words = {0: "None", 25: "Little", 50: "Half", 75: "Most", 100: "All"}
    pyreadstat.write_sav(frame, path := tmp_path / "a.sav", variable_value_labels={"y": words})
    assert len(analyze(path, "y ~ x", "ordinal", target="All")["response"]["levels"]) == 4


def test_spss_weight_by_needs_the_kind_of_weight(tmp_path):
    frame = pd.DataFrame({"note": "twenty characters ..", "x": [0, 0, 1, 1], "w": [8, 2, 4, 6]})
    path = tmp_path / "a.sav"
    pyreadstat.write_sav(
        frame.assign(y=[0, 1, 0, 1]),
        path,
        column_labels={"x": "Treated"},
        missing_ranges={"x": [9]},
    )
    content = bytearray(path.read_bytes())
    struct.pack_into("<i", content, 76, 5)  # The text takes three of the dictionary's places.
    path.write_bytes(content)
    assert "says WEIGHT BY w" in refusal(path, "y ~ x")
    assert analyze(path, "y ~ x", frequency="w")["odds_ratios"][0]["estimate"] == pytest.approx(6)
    assert logitreport.analyze(spec("y ~ x", data={"path": path, "unweighted": True}))["n"] == 4


@pytest.mark.parametrize("term", ["is.na(mail)", 'I(mail %in% c("1@a.org", "2@a.org") | t == 1)'])
def test_results_keep_no_cell_of_a_column_that_is_only_tested(term):
    frame = table().assign(mail=[f"{n}@a.org" if n % 4 else None for n in range(300)])
    found = logitreport.analyze(spec(f"y ~ x + {term}"), data=frame)
    assert "7@a.org" not in json.dumps(dict(found))
    own = logitreport.fit(spec(f"y ~ x + {term}"), data=frame).predict(frame)["p_1"].tolist()
    strangers = frame.replace({"7@a.org": "new@b.org"})
    assert found.predict(strangers)["p_1"].tolist() == pytest.approx(own, nan_ok=True)
    assert "mail is an identifier" in refusal(frame, f'y ~ {term} + I(mail != "1@a.org" & x > 0)')
