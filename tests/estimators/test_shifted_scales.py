"""An offset or a random intercept on a scale whose odds are not proportional."""

import numpy as np
import pytest

import logitreport
from logitreport.render import summary
from tests import made_up

SCALE = {"family": "ordinal", "levels": ["dead", "ill", "cured"], "target": "cured"}
SHIFTS = ["(1 | site)", "offset(o)"]


def trial(deaths_in_control):
    """The drug cures more and kills more. Sites and offsets have nothing to do with it."""
    drug = [("drug", "dead", 100), ("drug", "ill", 60), ("drug", "cured", 240)]
    control = [("control", "dead", deaths_in_control), ("control", "ill", 260)]
    frame = made_up.counted("arm y", *drug, *control, ("control", "cured", 120))
    return frame.assign(site=frame.index % 10, o=frame.index % 2 / 100)


@pytest.mark.parametrize("shift", SHIFTS)
def test_the_chances_are_those_that_were_counted(shift):
    found = logitreport.analyze({"formula": f"y ~ arm + {shift}", **SCALE}, data=trial(20))
    assert found["chances_from"] == "cuts"
    counted = {"control": [0.05, 0.65, 0.30], "drug": [0.25, 0.15, 0.60]}
    for arm, shares in counted.items():
        told = [one["estimate"] for one in found["probabilities"] if one["value"] == arm]
        np.testing.assert_allclose(told, shares, atol=1e-3)
    predicted = found.predict(trial(20).head(1))[["p_dead", "p_ill", "p_cured"]]
    np.testing.assert_allclose(predicted.iloc[0], counted["drug"], atol=5e-3)
    assert "with an odds ratio for each cut" in found._repr_html_()


@pytest.mark.parametrize("shift", SHIFTS)
def test_without_a_freer_model_there_is_no_verdict(shift):
    found = dict(logitreport.analyze({"formula": f"y ~ arm + {shift}", **SCALE}, data=trial(0)))
    assert found["findings"][0]["verdict"] == "unknown"
    assert "estimated chance" not in summary(found)[0]
