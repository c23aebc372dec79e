"""Variables that not everyone could have each value of. The agenda finds them."""

from logitreport.checks.context import Evidence
from logitreport.checks.verdicts import Checked, Conclusion, Unchecked
from logitreport.results.checks import Confined, NoOverlap


def no_overlap(evidence: Evidence) -> Conclusion:
    agenda = evidence.agenda
    if len(agenda.compared) < 2:
        return Unchecked("no-overlap", "one-predictor")
    is_any_tied = any(overlap.tied_to for overlap in agenda.overlaps.of.values())
    if not (agenda.sample.cells.groupings or is_any_tied):
        return Unchecked("no-overlap", "no-categories")
    found = []
    for name, overlap in agenda.overlaps.of.items():
        among = {
            other: list(map(agenda.choices[other].domain.show, values))
            for other, values in overlap.allowed.items()
        }
        if among or overlap.tied_to:
            found.append(Confined(variable=name, among=among, tied_to=list(overlap.tied_to)))
    facts = NoOverlap(code="no-overlap", variables=found)
    return Checked(facts, bool(found), untested="allowed-for")
