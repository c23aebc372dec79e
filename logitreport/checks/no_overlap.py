"""Variables that not everyone could have each value of. The agenda finds them."""

from logitreport.checks.context import Checked, Conclusion, Evidence
from logitreport.results.checks import Confined, NoOverlap


def no_overlap(evidence: Evidence) -> Conclusion:
    agenda = evidence.agenda
    if len(agenda.compared) < 2:
        return "one-predictor"
    is_any_tied = any(overlap.tied_to for overlap in agenda.overlaps.of.values())
    if not (agenda.sample.cells.groupings or is_any_tied):
        return "no-categories"
    found = [
        Confined(variable=name, among=agenda.confined_to(name), tied_to=list(overlap.tied_to))
        for name, overlap in agenda.overlaps.of.items()
        if overlap.allowed or overlap.tied_to
    ]
    facts = NoOverlap(code="no-overlap", variables=found)
    return Checked(facts, bool(found), untested="allowed-for")
