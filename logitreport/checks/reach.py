"""Values, and combinations of them, that the report uses and the data do not reach."""

from collections.abc import Iterator

from logitreport.checks.context import Checked, Conclusion, Evidence
from logitreport.design.predictors import Setting
from logitreport.questions.agenda import Agenda
from logitreport.results.checks import Confined, NoOverlap, OutsideData, Unreached


def _unreached(agenda: Agenda, setting: Setting) -> Iterator[Unreached]:
    for name, value in setting.items():
        choice = agenda.choices[name]
        if not choice.is_number or value is None:
            continue
        overall = choice.domain.ends[0] <= value <= choice.domain.ends[1]
        groups = [other for other in setting if (name, other) in agenda.ranges and overall]
        for given in [{other: setting[other]} for other in groups] or [{}]:
            low, high = agenda.range_of(choice, given)
            if not low <= value <= high:
                used, least, most = map(choice.domain.show, (value, low, high))
                shown = agenda.shown(given)
                yield Unreached(variable=name, value=used, minimum=least, maximum=most, given=shown)


def outside_data(evidence: Evidence) -> Conclusion:
    agenda = evidence.agenda
    if not any(choice.is_number for choice in agenda.compared):
        return "no-numbers"
    settings: list[Setting] = [
        given | {choice.name: value}
        for choice in agenda.compared
        for given in agenda.givens(choice)
        for value in choice.values
    ]
    settings += agenda.profiles.values()
    # A dose beyond the data is marked as such wherever it is told.
    is_marked = not any(one for setting in settings for one in _unreached(agenda, setting))
    settings += [{i["variable"]: i["estimate"]} for i in evidence.inverse if i["outside_data"]]
    found = {str(one): one for setting in settings for one in _unreached(agenda, setting)}
    facts = OutsideData(code="outside-data", values=list(found.values()))
    about = [one["variable"] for one in found.values()]
    return Checked(facts, bool(found), about, untested="allowed-for" if is_marked else "touches")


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
