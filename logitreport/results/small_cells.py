"""Which counts `min_cell` must hide, and which estimates would give them away."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from logitreport.errors import TooFewToShow
from logitreport.results import Results, Variable
from logitreport.results.hidden import Hidden
from logitreport.results.values import Count, Value

Name = TypeVar("Name")


def is_small(count: Count | None, least: int) -> bool:
    return count is not None and 0 < count < least


def _rows_to_hide(
    rows: Mapping[Name, Sequence[Count]],
    least: int,
    valued: Sequence[Name],
    unlisted: Sequence[Count],
) -> list[Name]:
    """Those with a small count, and more until their sum has none.

    That sum is all that the totals give by subtraction. It includes the `unlisted`, who are in no
    row. The `valued` rows go last.
    """
    chosen = [name for name, row in rows.items() if any(is_small(one, least) for one in row)]
    while True:
        pooled = [
            sum(column) for column in zip(unlisted, *map(rows.__getitem__, chosen), strict=True)
        ]
        short = [at for at, count in enumerate(pooled) if is_small(count, least)]
        rest = [name for name in rows if name not in chosen]
        if not (short and rest):
            return [name for name in rows if name in chosen]
        helpful = [name for name in rest if any(rows[name][at] for at in short)] or rest
        chosen.append(min(helpful, key=lambda name: (name in valued, sum(rows[name]))))


def _table(variable: Variable) -> dict[Value, list[Count]]:
    return {one["value"]: [count or 0 for count in one["counts"]] for one in variable["counts"]}


def _outcomes(results: Results, least: int) -> list[str]:
    response = results["response"]
    totals = zip(response["levels"], response["counts"], strict=True)
    valued = [level for level in (response["target"], response["reference"]) if level]
    chosen = _rows_to_hide({level: [count or 0] for level, count in totals}, least, valued, [0])
    if len(chosen) == len(response["levels"]):
        raise TooFewToShow(
            f"`min_cell`: an outcome has fewer than {least} individuals, which every figure of the "
            "report would give away. Use more data, or merge outcomes with `labels`."
        )
    return chosen


def _interactions(results: Results, least: int) -> list[str]:
    """The variables of each interaction of categories, unless its cells are known to be safe."""
    counted = {one["name"]: one for one in results["variables"] if one["counts"]}
    found = []
    for name, variable in counted.items():
        partners = {partner for partner in variable["interacts_with"] if partner in counted}
        cells = [cell for cell in results["cells"] if name in cell["values"]]
        is_known = partners <= {other for cell in cells for other in cell["values"]}
        has_small = any(is_small(count, least) for cell in cells for count in cell["counts"])
        if partners and (has_small or not is_known or results["imputation"]):
            found += [name, *sorted(partners)]
    return list(dict.fromkeys(found))


def to_hide(results: Results, least: int) -> Hidden:
    outcomes = _outcomes(results, least)
    # One odds ratio for all the cuts of a scale cannot be turned back into a level's counts.
    is_smoothed = results["model"]["family"] == "ordinal" and not results["about"]["nonparallel"]
    ends = {one["variable"]: (one["low"], one["high"]) for one in results["findings"]}
    counts, estimates = {}, {}
    for variable in results["variables"]:
        name, table = variable["name"], _table(variable)
        valued = [*variable["values"][:1], *(end["value"] for end in ends.get(name, ()) if end)]
        # Under imputation a variable's counts are of its recorded values, and so fall short.
        totals = enumerate(results["response"]["counts"])
        unlisted = [(total or 0) - sum(row[at] for row in table.values()) for at, total in totals]
        chosen = _rows_to_hide(table, least, valued, unlisted)
        # Levels that were all shown would add up to the hidden totals.
        if levels := list(table) if outcomes else chosen:
            counts[name] = levels
        if levels := [one for one in chosen if not is_smoothed or sum(table[one]) < least]:
            estimates[name] = levels
    dropped = results["individuals_dropped"], results["rows_dropped"]
    return {
        "min_cell": least,
        "outcomes": outcomes,
        "counts": counts,
        "estimates": estimates,
        "interactions": _interactions(results, least),
        "has_dropped_few": any(is_small(count, least) for count in dropped),
    }
