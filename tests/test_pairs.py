"""Every pair of features, in generated specs: each builds, or is refused with its reason."""

import json
import random
from itertools import combinations, product

import numpy as np
import pytest

import logitreport
from tests import made_up

FEATURES = {
    "family": list(made_up.LEVELS),
    "weights": [None, "frequency", "sampling_weights"],
    "cluster": [None, "site"],
    "gaps": [False, True],
    "terms": ["x", "x * t", "ns(x, df = 2)"],
    "separation": [False, True],
    "by": [None, "region"],
    "engine": ["memory", "stream", "dask"],
    "format": ["html", "pdf", "docx", "csv"],
}


def pairs_in(case):
    return set(combinations(case.items(), 2))


def covering_cases():
    """A few cases that between them hold every pair of values, chosen greedily."""
    every = [dict(zip(FEATURES, values, strict=True)) for values in product(*FEATURES.values())]
    every = [(case, pairs_in(case)) for case in random.Random(0).sample(every, 1500)]
    left, cases = set().union(*(pairs for _, pairs in every)), []
    while left:
        case, pairs = max(every, key=lambda one: len(one[1] & left))
        cases.append(case)
        left -= pairs
    return cases


@pytest.mark.parametrize(
    "case", covering_cases(), ids=lambda case: "-".join(map(str, case.values()))
)
def test_features_work_together(case, tmp_path, scheduler):
    frame = made_up.table(case["family"], 400)
    frame = frame.assign(
        region=np.where(frame.index % 2, "north", "south"), n=frame["site"] % 3 + 1
    )
    if case["gaps"]:
        frame.loc[::9, "x"] = np.nan
    if case["separation"]:
        frame.loc[frame["g"] == "c", "y"] = 0
    frame.to_csv(tmp_path / "rows.csv", index=False)
    keys = {key: case[key] for key in ("cluster", "by") if case[key]}
    keys |= {case["weights"]: "n"} if case["weights"] else {}
    spec = made_up.spec(f"y ~ {case['terms']} + g", case["family"], data="rows.csv", **keys)
    (tmp_path / "spec.yaml").write_text(json.dumps(spec))

    def build():
        engine = (
            {"scheduler": scheduler} if case["engine"] == "dask" else {"engine": case["engine"]}
        )
        logitreport.build(tmp_path / "spec.yaml", tmp_path / "out", [case["format"]], **engine)

    build()
    folder = tmp_path / "out" / "spec" / ("north" if case["by"] else "")
    assert list(
        folder.glob("tables/*.csv" if case["format"] == "csv" else f"report.{case['format']}")
    )
    built = json.loads((folder / "results.json").read_text(encoding="utf-8"))
    assert built["method"] == ("firth" if case["separation"] else "ml")
    rows = frame[frame["region"] == "north"] if case["by"] else frame
    plain = logitreport.analyze(spec | {"by": None}, data=rows)
    assert not made_up.differences(built, plain, ["n", "coefficients", "odds_ratios"], 1e-7, 1e-8)
