"""Coefficients that the data cannot determine."""

from logitreport.checks.context import Evidence
from logitreport.checks.verdicts import Checked, Conclusion
from logitreport.results.checks import Aliased


def aliased(evidence: Evidence) -> Conclusion:
    sample, lost = evidence.model.sample, evidence.model.basis.lost_columns
    names = [name for term in sample.encoder.terms for name in term.names]
    first = int(sample.plan.is_matched)  # the matching takes up the intercept
    terms = [name for name, is_lost in zip(names[first:], lost[first:], strict=True) if is_lost]
    each = sample.predictors.items()
    variables = [name for name, one in each if lost[one.design_columns(sample.encoder)].any()]
    about = [
        one["variable"]
        for one in evidence.findings
        if one["variable"] in variables and not one["tested_with"]
        if one["verdict"] == "unknown" or not (one["odds_ratio"] and one["odds_ratio"]["estimate"])
    ]
    return Checked(Aliased(code="aliased", variables=variables, terms=terms), bool(terms), about)
