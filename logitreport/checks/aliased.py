"""Coefficients that the data cannot determine."""

import numpy as np

from logitreport.checks.context import Checked, Conclusion, Evidence
from logitreport.results.checks import Aliased


def aliased(evidence: Evidence) -> Conclusion:
    sample, lost = evidence.model.sample, evidence.model.basis.lost_columns
    names = [name for term in sample.encoder.terms for name in term.names]
    each = sample.predictors.items()
    if matching := evidence.model.designs.get("matching"):
        # The matching takes up the intercept, and every term that all members of a set share.
        varying = [one for name, one in each if name not in matching["same_within"]]
        columns = [column for one in varying for column in one.design_columns(sample.encoder)]
        lost = lost & np.isin(np.arange(len(lost)), columns)
    terms = [name for name, is_lost in zip(names, lost, strict=True) if is_lost]
    variables = [name for name, one in each if lost[one.design_columns(sample.encoder)].any()]
    about = [
        one["variable"]
        for one in evidence.findings
        if one["variable"] in variables and not one["tested_with"]
        if one["verdict"] == "unknown" or not (one["odds_ratio"] and one["odds_ratio"]["estimate"])
    ]
    return Checked(Aliased(code="aliased", variables=variables, terms=terms), bool(terms), about)
