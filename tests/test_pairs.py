"""Every pair of features that go together, in generated specs that are built as a user would."""

import json
import random
from itertools import combinations

import numpy as np
import pytest

import logitreport
from tests import made_up

FEATURES = {
    "family": list(made_up.LEVELS),
    "weights": [None, "frequency", "sampling_weights"],
    "design": [None, "cluster", "survey", "matched", "random"],
    "gaps": [None, "dropped", "impute"],
    "terms": ["x", "x * t", "ns(x, df = 2)", "x + offset(w)"],
    "separation": [False, True],
    "study": ["observational", "case-control"],
    "comparing": [None, "models", "subgroups", "trend"],
    "further": [None, "validate", "thresholds", "min_cell"],
    "style": ["plain", "journal"],
    "by": [None, "region"],
    "engine": ["memory", "stream", "dask"],
    "formats": ["html md", "pdf", "docx", "csv xlsx"],
}
# Each of the first is refused beside each of the second.
APART = [
    (["nominal"], ["x + offset(w)", "matched", "random", "thresholds"]),
    (["ordinal"], ["matched", "case-control"]),
    (["matched", "random"], ["sampling_weights", True]),
    (["matched", "case-control"], ["validate", "thresholds"]),
    (["min_cell"], ["models", "subgroups"]),
]
KEYS = {
    "frequency": {"frequency": "n"},
    "sampling_weights": {"sampling_weights": "n"},
    "cluster": {"cluster": "site"},
    "survey": {"cluster": "site", "strata": "layer"},
    "impute": {"impute": 2},
    "models": {"models": {"Without the light": {"filter": "w > 0.7"}}},
    "subgroups": {"subgroups": ["half"], "focus": "g"},
    "trend": {"variables": {"g": {"levels": ["a", "b", "c"], "trend": True}}},
    "validate": {"validate": {"share": 0.3}},
    "thresholds": {"thresholds": [0.3]},
    "min_cell": {"min_cell": 3},
}
GROUPINGS = {"matched": " + strata(site)", "random": " + (1 | site)"}
FILES = {"md": "summary.md", "csv": "tables/*.csv"}


def goes_together(values):
    return not any(set(values) & {*one} and set(values) & {*other} for one, other in APART)


def covering_cases():
    """A few cases that between them hold every pair of values, chosen greedily."""
    choose = random.Random(0).choice
    drawn = ({name: choose(values) for name, values in FEATURES.items()} for _ in range(6000))
    every = [
        (case, set(combinations(case.items(), 2))) for case in drawn if goes_together(case.values())
    ]
    left, cases = set().union(*(pairs for _, pairs in every)), []
    while left:
        case, pairs = max(every, key=lambda one: len(one[1] & left))
        cases.append(case)
        left -= pairs
    return cases


CASES = covering_cases()


def test_the_cases_hold_every_pair():
    held = {pair for case in CASES for pair in combinations(case.items(), 2)}
    values = [(name, value) for name in FEATURES for value in FEATURES[name]]
    for one, other in combinations(values, 2):
        assert (one, other) in held or one[0] == other[0] or not goes_together([one[1], other[1]])


def table_for(case):
    frame = made_up.table(case["family"], 400)
    frame = frame.assign(
        region=np.where(frame.index % 2, "north", "south"),
        half=np.where(frame.index < 200, "early", "late"),
        layer=frame["site"] % 4,
        n=frame["site"] % 3 + 1,
    )
    if case["gaps"]:
        frame.loc[::9, "x"] = np.nan
    if case["separation"]:
        frame.loc[frame["g"] == "c", "y"] = 0
    return frame


def spec_for(case):
    keys = {key: case[key] for key in ("study", "style", "by")}
    for value in case.values():
        keys |= KEYS.get(value, {})
    if case["separation"] and case["family"] == "ordinal":
        keys["method"] = "firth"
    formula = f"y ~ {case['terms']} + g{GROUPINGS.get(case['design'], '')}"
    return made_up.spec(formula, case["family"], data="rows.csv", **keys)


@pytest.mark.parametrize(
    "case", CASES, ids=lambda case: "-".join(str(value) for value in case.values() if value)
)
def test_features_work_together(case, tmp_path, scheduler):
    frame, spec, formats = table_for(case), spec_for(case), case["formats"].split()
    frame.to_csv(tmp_path / "rows.csv", index=False)
    (tmp_path / "spec.yaml").write_text(json.dumps(spec))
    engine = {"scheduler": scheduler} if case["engine"] == "dask" else {"engine": case["engine"]}
    logitreport.build(tmp_path / "spec.yaml", tmp_path / "out", formats, **engine)

    folder = tmp_path / "out" / "spec" / ("north" if case["by"] else "")
    for name in formats:
        assert list(folder.glob(FILES.get(name, f"report.{name}")))
    built = json.loads((folder / "results.json").read_text(encoding="utf-8"))
    assert built["method"] == ("firth" if case["separation"] else "ml")
    # Random draws and a survey's units are those of the whole table, so the group needs it.
    if case["by"] and not {"strata", "sampling_weights", "impute", "validate"} & set(spec):
        plain = logitreport.analyze(spec | {"by": None}, data=frame[frame["region"] == "north"])
    elif case["engine"] != "memory":
        plain = logitreport.analyze(spec, data=frame, group=case["by"] and "north")
    else:
        return
    keys = ["n", "coefficients", "odds_ratios", "findings"]
    assert not made_up.differences(built, plain, keys, 1e-7, 1e-8)
