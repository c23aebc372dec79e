"""Coefficients that the data cannot determine."""

from logitreport.checks.context import Evidence
from logitreport.checks.verdicts import Checked, Conclusion
from logitreport.results.checks import Aliased


def aliased(evidence: Evidence) -> Conclusion:
    sample, lost = evidence.model.sample, evidence.model.basis.lost_columns
    names = [name for term in sample.encoder.terms for name in term.names]
    terms = [name for name, is_lost in zip(names, lost, strict=True) if is_lost]
    each = sample.predictors.items()
    variables = [name for name, one in each if lost[one.design_columns(sample.encoder)].any()]
    return Checked(Aliased(code="aliased", variables=variables, terms=terms), bool(terms))
