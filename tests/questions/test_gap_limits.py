"""A gap between two chances is at most the higher, and at most 1 less the lower."""

import pandas as pd
import pytest

import logitreport


@pytest.mark.parametrize("target", ["cured", "died"])
def test_a_gap_is_no_surer_to_be_large_than_its_two_chances_allow(target):
    doses = {"dose": [1, 2, 4, 8, 32], "cured": [0, 3, 8, 11, 7], "died": [11, 9, 4, 1, 0]}
    spec = {"formula": "cbind(cured, died) ~ log(dose)", "family": "binary", "target": target}
    (finding,) = logitreport.analyze(spec, data=pd.DataFrame(doses))["findings"]
    low, high = sorted(finding["points"], key=lambda point: point["chance"])
    most = min(high["ci_low"], 1 - low["ci_high"])
    assert finding["difference"]["ci_low"] == pytest.approx(most)
