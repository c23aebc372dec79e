"""Groups with very few of some outcome."""

from collections.abc import Iterator

from logitreport.checks.context import MOST_LISTED, Checked, Conclusion, Evidence
from logitreport.design.cells import Cell
from logitreport.results.checks import SparseCell, SparseCells

_FEWEST = 3


def _thin_counts(evidence: Evidence, cell: Cell) -> Iterator[SparseCell]:
    outcomes, total = evidence.model.estimates.outcomes, round(cell.counts.sum())
    counts: dict[str | None, float] = dict(zip(outcomes.levels, cell.counts, strict=True))
    if outcomes.family == "ordinal":
        counts = {None: total - max(cell.counts[0], cell.counts[-1])}
    for level, count in counts.items():
        if count < _FEWEST:
            values = evidence.agenda.shown(cell.setting)
            yield SparseCell(values=values, outcome=level, count=round(count), total=total)


def sparse_cells(evidence: Evidence) -> Conclusion:
    sample = evidence.model.sample
    tables = [own for key, own in sample.cells.tables.items() if sample.predictors[key[0]].terms]
    if not tables:
        return "no-categories"
    cells = [one for table in tables for cell in table for one in _thin_counts(evidence, cell)]
    cells.sort(key=lambda cell: cell["count"])
    facts = SparseCells(
        code="sparse-cells", cells=cells[:MOST_LISTED], number=len(cells), limit=_FEWEST
    )
    # A group with none at all is then the matter of `separation`.
    own = [cell for cell in cells if cell["count"] or not evidence.model.separating]
    about = {name for cell in own for name in evidence.comparing(cell["values"])}
    return Checked(facts, bool(cells), about)
