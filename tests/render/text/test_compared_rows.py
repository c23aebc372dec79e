"""The rows that a chance is averaged over, where some combinations never occur."""

import numpy as np
import pandas as pd

import logitreport


def report(frame, tmp_path):
    frame["y"] = np.random.default_rng(1).integers(2, size=len(frame))
    spec = {"formula": "y ~ " + " + ".join(frame.columns[:-1]), "family": "binary"}
    built = logitreport.build(spec, tmp_path, ["html"], data=frame)
    return " ".join((built.folder / "report.html").read_text("utf-8").split())


def test_many_allowed_levels_are_named_by_the_one_left_out(tmp_path):
    random = np.random.default_rng(2)
    frame = pd.DataFrame({"job": random.choice(["cook", "nun", "pilot", "smith", "vet"], 600)})
    frame["sex"] = np.where(frame["job"] == "nun", "female", random.choice(["female", "male"], 600))
    assert "only those with any job but “nun” are averaged" in report(frame, tmp_path)


def test_variables_with_one_limit_share_one_sentence(tmp_path):
    random = np.random.default_rng(2)
    frame = pd.DataFrame({"line": random.choice(["No", "Yes"], 600)})
    for extra in ("backup", "films"):
        frame[extra] = np.where(frame["line"] == "No", "No", random.choice(["No", "Yes"], 600))
    text = report(frame, tmp_path)
    assert "backup and films, only those" in text or "films and backup, only those" in text
