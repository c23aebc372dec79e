"""The HTML report as a local file in Chromium."""

import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe

from logitreport.analysis.study import predict
from tests.render.formats.pages import DESKTOP, PHONE
from tests.render.text import models


@pytest.mark.parametrize(("name", "viewport"), [("many-cautions", DESKTOP), ("nonparallel", PHONE)])
def test_axe_finds_no_violation(opened, name, viewport):
    with opened(name, viewport=viewport) as page:
        found = Axe().run(page)
    assert found.violations_count == 0, found.generate_report()


@pytest.mark.parametrize("name", ["long-names", "nine-outcomes"])
def test_a_phone_needs_no_sideways_scrolling_and_can_read_the_charts(opened, name):
    with opened(name, viewport=PHONE) as page:
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        scales = page.evaluate(
            "[...document.images].map(image => image.width / image.naturalWidth)"
        )
    assert scales
    assert min(scales) * 12 >= 11  # text of 9 points is 12 pixels at its natural size


def test_without_scripts_only_the_calculator_is_missing(opened):
    with opened("no-labels") as page:
        whole = page.inner_text("main").splitlines()
        calculator = page.inner_text("#calculator").splitlines()
    with opened("no-labels", java_script_enabled=False) as page:
        assert not page.is_visible("#calculator")
        plain = page.inner_text("main").splitlines()
    assert set(whole) - set(plain) == set(calculator) - set(plain) != set()


def test_the_calculator_gives_no_interval_for_a_group_in_one_cluster(opened):
    with opened("one-cluster") as page:
        page.select_option("#calculator select", label="new")
        assert page.inner_text("output").endswith(": 58 in 100 (no interval)")  # 7 of 12
        page.select_option("#calculator select", label="usual")
        assert "95% interval" in page.inner_text("output")


@pytest.mark.parametrize(
    "name", ["no-labels", "curve", "nominal-interaction", "nine-ordered", "nonparallel", "dates"]
)
def test_the_calculator_agrees_with_predict(opened, name):
    results, rng = models.case(name), np.random.default_rng(0)
    inputs = results["calculator"]["inputs"]
    picks = [[0] * len(inputs), [len(values) - 1 for values in inputs.values()]]
    picks += [[int(rng.integers(len(values))) for values in inputs.values()] for _ in range(2)]
    settings = [{n: inputs[n][at] for n, at in zip(inputs, pick, strict=True)} for pick in picks]
    expected = predict(results, pd.DataFrame(settings))
    with opened(name) as page:
        for pick, (_, row) in zip(picks, expected.iterrows(), strict=True):
            for field, index in zip(page.locator("#calculator select").all(), pick, strict=True):
                field.select_option(index=index)
            shown = page.eval_on_selector_all(
                "output span", "all => all.map(s => ({...s.dataset}))"
            )
            assert len(shown) == (
                1 if results["family"] == "binary" else len(results["response"]["levels"])
            )
            for line in shown:
                column = f"p_{line['level']}"
                assert [float(line[key]) for key in ("chance", "low", "high")] == pytest.approx(
                    [row[column], row[f"{column}_low"], row[f"{column}_high"]], rel=1e-6
                )
            assert pd.isna(row["note"]) or "outside" not in row["note"]
