"""The calculator, used in Chromium as a reader would."""

import functools
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from logitreport.analysis.new_rows import Predicting
from logitreport.results import file
from tests.render.formats.pages import DESKTOP, PHONE
from tests.render.text import models

FORMULAS = [
    "y ~ ns(age, df = 4) * log(weight) * site",
    "y ~ bs(age, df = 5, degree = 2) + poly(noise, 3):arm + poly(dose, 2, raw = TRUE)",
    "y ~ age * I(age > 50) + cut(noise, c(-9, 0, 9)) + noise + scale(weight) + offset(dose / 9)",
    "y ~ I(weight / age^2) + log(dose, 2):smoker + I(age * (arm == 'treated')) + sqrt(abs(noise))",
    "y ~ pmin(age, 60) + ifelse(noise > 0 & smoker == 1, log1p(noise), 0) + I(age %% 7) + day",
    "y ~ factor(ward) + site + I(site %in% c('north', 'west')):ns(log(weight), df = 2)",
]


@functools.cache
def fitted(formula, **more):
    spec = {"formula": formula, "family": "binary", "intervals": "wald"}
    return models.analyze(spec | more, models.people())


def predict(results, frame):
    model = Predicting.of(results)
    return model(model.open(frame))


def control(page, results, name):
    place = list(results["calculator"]["inputs"]).index(name)
    return page.locator("#calculator select, #calculator input").nth(place)


def enter(page, results, values):
    record = results["calculator"]
    for name, value in values.items():
        if name in record["typed"]:
            control(page, results, name).fill(str(value))
        else:
            control(page, results, name).select_option(index=record["inputs"][name].index(value))


def assert_agrees_with_predict(opened, results, frame, tolerance=1e-6):
    """On real rows, moved a little so that no value is one that the model has seen."""
    frame = frame.head(3).assign(age=lambda f: 0.9 * f.age + 5.03, day=lambda f: f.day.astype(str))
    expected = predict(results, frame)
    inputs = results["calculator"]["inputs"]
    with opened(results) as page:
        for at, row in frame.iterrows():
            values = {name: row[name] for name in inputs}
            enter(
                page,
                results,
                {
                    n: v if v in inputs[n] or n in results["calculator"]["typed"] else str(v)
                    for n, v in values.items()
                },
            )
            shown = page.eval_on_selector_all(
                "output span", "all => all.map(s => ({...s.dataset}))"
            )
            levels = results["response"]["levels"]
            assert len(shown) == (1 if results["family"] == "binary" else len(levels))
            for line in shown:
                found = [float(line[key]) for key in ("chance", "low", "high")]
                columns = [f"p_{line['level']}{end}" for end in ("", "_low", "_high")]
                assert found == pytest.approx(expected.loc[at, columns].tolist(), rel=tolerance)


@pytest.mark.parametrize("formula", FORMULAS)
def test_typed_numbers_give_what_predict_gives(opened, formula):
    assert_agrees_with_predict(opened, fitted(formula), models.people())


@pytest.mark.parametrize(
    "name", ["nominal-interaction", "nine-ordered", "nonparallel", "misordered"]
)
def test_each_family_gives_what_predict_gives(opened, name):
    assert_agrees_with_predict(opened, models.case(name), models.people())


def test_with_few_clusters_the_limits_are_those_of_predict(opened):
    results = fitted("y ~ age + arm + dose", cluster="ward")
    assert_agrees_with_predict(opened, results, models.people(), tolerance=1e-4)


@pytest.mark.parametrize(
    "more", [{}, {"family": "ordinal", "target": 5}], ids=["binary", "ordinal"]
)
def test_chances_are_averaged_over_a_random_intercept(opened, more):
    frame, rng = models.people(), np.random.default_rng(3)
    score = 0.03 * (frame.age.to_numpy() - 50) + 0.4 * frame.ward.to_numpy() - 1.4
    frame["y"] = models.scale(rng, score, [1, 3, 5]) if more else models.coin(rng, score)
    results = models.analyze({"formula": "y ~ age + (1 | ward)", "family": "binary"} | more, frame)
    assert results["model"]["random_intercept"]["sd"] > 0.5
    assert_agrees_with_predict(opened, results, frame.drop(columns="ward"), tolerance=1e-4)


def test_keys_typed_one_by_one_give_the_chance_at_that_age(opened):
    results = fitted("y ~ age")
    chance = predict(results, pd.DataFrame({"age": [65]}))["p_1"][0]
    with opened(results) as page:
        box = page.get_by_label("age")
        box.clear()
        assert page.inner_text("output") == "Type a value for age, from 20 to 79."
        box.press_sequentially("65")
        assert f": {round(100 * chance)} in 100" in page.inner_text("output")
        box.press_sequentially("0")
        assert "outside the range of the data, 20 to 79" in page.inner_text("output")
        assert "in 100" not in page.inner_text("output")


def test_the_chances_of_all_outcomes_add_to_100(opened):
    results = models.case("nine-outcomes")
    with opened(results) as page:
        for age in range(20, 80, 6):
            enter(page, results, {"age": age})
            counts = list(map(int, re.findall(r": (\d+) in 100", page.inner_text("output"))))
            exact = predict(results, pd.DataFrame({"age": [age], "arm": ["control"]}))
            exact = [100 * exact[f"p_{level}"][0] for level in results["response"]["levels"]]
            assert sum(counts) == 100
            assert counts == pytest.approx(exact, abs=1)


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_among_25_predictors_a_long_choice_and_the_answer_are_both_in_view(opened, viewport):
    stem, rng = (
        "Employed full time in the public sector, on a contract that is ",
        np.random.default_rng(0),
    )
    frame = pd.DataFrame(rng.normal(size=(400, 23)).round(2)).add_prefix("x")
    for place, name in ((0, "first"), (24, "last")):
        frame.insert(place, name, rng.choice([stem + "fixed", stem + "permanent"], 400))
    results = models.analyze({"formula": "y ~ .", "family": "binary"}, frame.assign(y=[0, 1] * 200))
    with opened(results, viewport=viewport) as page:
        for name in ("last", "first"):
            control(page, results, name).focus()
            enter(page, results, {name: stem + "permanent"})
            whole = control(page, results, name).locator("+ small")
            assert whole.inner_text() == stem + "permanent"
            choice, answer = whole.bounding_box(), page.locator("output").bounding_box()
            assert 0 <= answer["y"] < answer["y"] + answer["height"] <= choice["y"]
            assert choice["y"] + choice["height"] <= viewport["height"]


def test_a_group_in_one_cluster_gets_no_interval(opened):
    with opened("one-cluster") as page:
        page.select_option("#calculator select", label="new")
        assert page.inner_text("output").endswith(": 58 in 100 (no interval)")  # 7 of 12
        page.select_option("#calculator select", label="usual")
        assert "95% interval" in page.inner_text("output")


def test_a_level_with_no_events_is_told_by_its_count(opened):
    frame = models.people().assign(y=lambda f: f.y.mask(f.site == "west", 0))
    results = models.analyze({"formula": "y ~ site + age", "family": "binary"}, frame)
    with opened(results) as page:
        enter(page, results, {"site": "west"})
        assert f"none of the {(frame.site == 'west').sum()} " in page.inner_text("output")
        assert "in 100" not in page.inner_text("output")


def test_a_combination_that_nobody_has_gets_no_chance(opened):
    frame = models.people().assign(sex=lambda f: np.where(f.arm == "control", "man", "woman"))
    frame["pregnant"] = np.where((frame.sex == "woman") & (frame.smoker == 1), "yes", "no")
    results = models.analyze({"formula": "y ~ sex + pregnant", "family": "binary"}, frame)
    with opened(results) as page:
        enter(page, results, {"sex": "man", "pregnant": "yes"})
        assert "no estimate for that combination" in page.inner_text("output")
        enter(page, results, {"sex": "woman"})
        assert "in 100" in page.inner_text("output")


def test_a_report_without_a_calculator_says_why(opened):
    with opened(fitted("y ~ age + factor(dose) + age:dose")) as page:
        assert "cannot work out every term" in page.inner_text("#calculator")


def test_results_of_format_1_keep_their_menus(opened):
    results = file.load(Path(__file__).parents[2] / "pipeline/format-1/results.json")
    typical = {variable["name"]: [variable["typical"]] for variable in results["variables"]}
    expected = predict(results, pd.DataFrame(typical))
    with opened(results) as page:
        line = page.locator("output span").first.evaluate("one => ({...one.dataset})")
    assert float(line["chance"]) == pytest.approx(expected[f"p_{line['level']}"][0])
