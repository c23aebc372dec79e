"""`init` on a business's export, whose columns repeat each other."""

import numpy as np
import pandas as pd
import pytest

import logitreport
from logitreport.starter.first_spec import starter_spec


@pytest.fixture
def export():
    random, n = np.random.default_rng(3), 900
    line = random.choice(["DSL", "Fibre", "No"], n)
    frame = pd.DataFrame({"line": line, "tenure": random.integers(1, 70, n)})
    for extra in ("backup", "films"):
        frame[extra] = np.where(line == "No", "No line", random.choice(["No", "Yes"], n))
    frame["bill"] = 20 * (line != "No") + 25 * (line == "Fibre") + 9 * (frame["films"] == "Yes")
    frame["bill"] += random.normal(size=n).round(2)
    frame["churn"] = np.where(random.random(n) < 0.15 + 0.25 * (line == "Fibre"), "Yes", "No")
    return frame


def started(frame, folder):
    frame.to_csv(folder / "export.csv", index=False)
    (spec := folder / "spec.yaml").write_text(starter_spec(folder / "export.csv"), "utf-8")
    return spec


@pytest.mark.parametrize("order", [1, -1])
def test_the_first_model_finds_the_link_that_a_bill_would_blur(export, tmp_path, order):
    spec = started(export.iloc[:, ::order], tmp_path)
    assert '# Left out "bill"' in spec.read_text("utf-8")
    results = logitreport.analyze(spec)
    verdicts = {one["variable"]: one["verdict"] for one in results["findings"]}
    assert verdicts.keys() == {"line", "tenure", "backup", "films"}
    assert verdicts["line"] == "clear"
    assert all(one["estimate"] for one in results["odds_ratios"])


def test_a_level_of_its_own_and_a_loosely_related_number_are_kept(export, tmp_path):
    export.loc[:49, "backup"], export.loc[50:99, "films"] = "No line", "No line"
    export["bill"] += np.random.default_rng(4).normal(0, 12, len(export))
    text = started(export, tmp_path).read_text("utf-8")
    assert "Left out" not in text
    assert "merged" not in text
