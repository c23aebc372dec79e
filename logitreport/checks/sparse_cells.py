"""Groups with very few of some outcome."""

from collections.abc import Iterator

from logitreport.checks.context import FEWEST_IN_A_CELL, MOST_LISTED, Checked, Conclusion, Evidence
from logitreport.design.cells import Cell
from logitreport.results.checks import SparseCell, SparseCells


def _thin_counts(evidence: Evidence, cell: Cell) -> Iterator[SparseCell]:
    outcomes, total = evidence.model.estimates.outcomes, round(cell.counts.sum())
    counts: dict[str | None, float] = dict(zip(outcomes.levels, cell.counts, strict=True))
    if outcomes.family == "ordinal":
        counts = {None: total - max(cell.counts[0], cell.counts[-1])}
    for level, count in counts.items():
        if count < FEWEST_IN_A_CELL:
            values = evidence.agenda.shown(cell.setting)
            yield SparseCell(values=values, outcome=level, count=round(count), total=total)


def sparse_cells(evidence: Evidence) -> Conclusion:
    model, sample = evidence.model, evidence.model.sample
    tables = [own for key, own in sample.cells.tables.items() if sample.predictors[key[0]].terms]
    if not tables:
        return "no-categories"
    thin = [cell for table in tables for cell in table if any(_thin_counts(evidence, cell))]
    cells = [one for cell in thin for one in _thin_counts(evidence, cell)]
    cells.sort(key=lambda cell: cell["count"])
    facts = SparseCells(
        code="sparse-cells", cells=cells[:MOST_LISTED], number=len(cells), limit=FEWEST_IN_A_CELL
    )
    if model.separating:  # a group with none at all is then the matter of `separation`
        thin = [one for one in thin if not model.estimates.outcomes.are_ruled_out(one.counts)]
    if model.estimates.has_chances:
        # A group large enough to expect many has a well-measured chance, however few it shows.
        thin = [one for one in thin if one.counts.sum() * model.shares.min() < 2 * FEWEST_IN_A_CELL]
    about = {name for cell in thin for name in evidence.resting_on(cell)}
    return Checked(facts, bool(cells), about)
