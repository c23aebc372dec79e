"""Values of the predictors that rule out an outcome."""

from logitreport.checks.context import Checked, Conclusion, Evidence
from logitreport.questions.variables import whole
from logitreport.results.checks import GroupCounts, Separation


def separation(evidence: Evidence) -> Conclusion:
    model, sets = evidence.model, evidence.model.separating or []
    empty = [
        cell
        for names, table in model.sample.cells.tables.items()
        if any(set(names) == set(one) for one in sets)
        for cell in table
        if model.estimates.outcomes.are_ruled_out(cell.counts)
    ]
    shown = evidence.agenda.shown
    cells = [GroupCounts(values=shown(one.setting), counts=whole(one.counts)) for one in empty]
    variables = [name for one in sets for name in one]
    facts = Separation(code="separation", variables=variables, cells=cells)
    counted = {name for cell in cells for name in cell["values"]}
    about = [name for cell in empty for name in evidence.resting_on(cell)]
    about += [name for name in variables if name not in counted]
    return Checked(facts, model.separating is not None, about)
