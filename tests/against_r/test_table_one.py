"""Table 1, against R's own summaries and those of its survey package (table_one.R)."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import logitreport

HERE = Path(__file__).parent
EXPECTED = json.loads((HERE / "table_one.json").read_text())
BIRTHS = pd.read_csv(HERE.parent / "reference/core/birthweight/data.csv")
SPEC = {"formula": "low ~ age + lwt + race + smoke + ht", "family": "binary", "style": "journal"}


def table(frame=BIRTHS, **keys):
    found = logitreport.analyze(SPEC | keys, data=frame)["table_one"]
    return found, {trait["variable"]: trait for trait in found["traits"]}


def assert_as_in_r(name, found, traits):
    assert list(traits) == list(EXPECTED[name])
    for variable, expected in EXPECTED[name].items():
        trait = traits[variable]
        assert trait["standardised_difference"] == pytest.approx(expected["difference"])
        for at, group in enumerate(["all", *found["groups"]]):
            own = {str(level["value"]): level["shares"][at] for level in trait["levels"]}
            own = own or trait["measures"][at]
            assert own == {k: pytest.approx(v) for k, v in expected["columns"][str(group)].items()}


@pytest.mark.parametrize("name", EXPECTED)
def test_each_figure_is_that_of_r(name):
    by, _, weighted = name.partition(" ")
    keys = {"focus": "age" if by == "low" else by, "sampling_weights": "w" if weighted else None}
    found, traits = table(BIRTHS.assign(w=BIRTHS.lwt), **keys)
    assert found["by"] == (None if by == "low" else by)
    sizes = BIRTHS[by].astype(str).value_counts()
    assert found["counts"] == [189, *sizes[[str(group) for group in found["groups"]]]]
    assert_as_in_r(name, found, traits)


def test_counted_rows_in_streamed_files_give_the_same_table(tmp_path):
    counted = BIRTHS.value_counts().reset_index(name="n")
    for at in range(3):
        counted[at::3].to_csv(tmp_path / f"{at}.csv", index=False)
    spec = SPEC | {"focus": "race", "frequency": "n"}
    found = logitreport.analyze(spec, data=tmp_path, engine="stream")["table_one"]
    assert_as_in_r("race", found, {trait["variable"]: trait for trait in found["traits"]})


def test_only_a_skewed_number_is_marked_and_gaps_are_counted():
    frame = BIRTHS.assign(age=BIRTHS.age.mask(BIRTHS.index < 7))
    found, traits = table(frame, focus="smoke")
    assert frame.dropna().age.skew() < 0.9 < 1.1 < frame.dropna().lwt.skew()
    assert [traits[name]["is_skewed"] for name in ("age", "lwt")] == [False, True]
    assert (found["counts"][0], traits["age"]["rows_missing"]) == (182, 7)


def test_groups_that_share_no_level_are_not_called_alike():
    frame = BIRTHS.assign(race=np.where(BIRTHS.smoke == "Yes", "a", "b"))
    assert table(frame, focus="smoke")[1]["race"]["standardised_difference"] is None


def test_a_case_control_study_sets_cases_beside_controls():
    assert table(focus="smoke", study="case-control")[0]["by"] is None


def test_a_gap_that_stays_in_the_model_is_counted_and_left_out_of_the_figures():
    frame = BIRTHS.assign(age=BIRTHS.age.mask(BIRTHS.index % 5 == 0))
    formula = "low ~ smoke + is.na(age) + ifelse(is.na(age), 0, age)"
    found, traits = table(frame, focus="smoke", formula=formula)
    assert (found["counts"][0], traits["age"]["gaps"]) == (189, 38)
    known = frame.groupby("smoke").age
    assert [one["mean"] for one in traits["age"]["measures"][1:]] == pytest.approx([*known.mean()])
    assert [one["quartiles"][1] for one in traits["age"]["measures"][1:]] == [*known.median()]
