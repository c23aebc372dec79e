"""The conditions under `require`, which keep a doubtful report from replacing a good one."""

from collections.abc import Iterable, Iterator

from logitreport.errors import RequirementError, raise_all
from logitreport.results import Results
from logitreport.spec import RequireSpec, Spec


def _events(results: Results) -> tuple[str, float]:
    """Binary: the target. Otherwise the rarest outcome, which limits what can be estimated."""
    response = results["response"]
    counts = dict(zip(response["levels"], (one or 0 for one in response["counts"]), strict=True))
    counts |= dict.fromkeys(results["data"]["unused_outcomes"], 0)
    target = response["target"] if results["family"] == "binary" else None
    level = target or min(counts, key=counts.__getitem__)
    return level, counts[level]


def _real_changes(wanted: RequireSpec, results: Results) -> list[str]:
    changes, found = results["changes"], []
    if changes and wanted.no_change in ("rate", "any"):
        found += [
            f'the rate of "{one["outcome"]}" ({100 * one["old"]:.3g}% to {100 * one["new"]:.3g}%)'
            for one in changes["rates"]
            if one["real"]
        ]
    if changes and wanted.no_change in ("findings", "any"):
        found += [f"an odds ratio for {one['variable']}" for one in changes["moved"] if one["real"]]
    return list(dict.fromkeys(found))


def _unmet(
    wanted: RequireSpec, results: Results, last: Results | None
) -> Iterator[tuple[str, str]]:
    used, dropped = results["n"], results["individuals_dropped"] or 0
    if wanted.min_rows is not None and used < wanted.min_rows:
        yield "min_rows", f"{used:,} observations were used, of the {wanted.min_rows:,} required."
    fall = (last["n"] - used) / last["n"] if last else 0
    if last and wanted.max_shrink is not None and fall > wanted.max_shrink:
        yield (
            "max_shrink",
            f"the observations fell from {last['n']:,} to {used:,} ({100 * fall:.3g}%), and may "
            f"fall by at most {100 * wanted.max_shrink:g}%.",
        )
    level, events = _events(results)
    if wanted.min_events is not None and events < wanted.min_events:
        yield (
            "min_events",
            f'{events:,} have the outcome "{level}", of the {wanted.min_events:,} required.',
        )
    share = dropped / (used + dropped)
    if wanted.max_dropped is not None and share > wanted.max_dropped:
        yield (
            "max_dropped",
            f"{dropped:,} of {used + dropped:,} observations ({100 * share:.3g}%) were dropped "
            f"as incomplete, and at most {100 * wanted.max_dropped:g}% may be.",
        )
    if changed := _real_changes(wanted, results):
        yield "no_change", f"{' and '.join(changed)} changed by more than chance would explain."
    for code in dict.fromkeys(warning["code"] for warning in results["warnings"]):
        if code in wanted.no_warnings:
            yield "no_warnings", f'the fit has the warning "{code}".'


def _refuse(spec: Spec, unmet: Iterable[tuple[str, str]], advice: str) -> None:
    errors = (spec.error(("require", key), f"{problem} {advice}") for key, problem in unmet)
    raise_all([RequirementError(str(error)) for error in errors])


def enforce(spec: Spec, results: Results, last: Results | None) -> None:
    """`last` are the results of the report that would be replaced."""
    advice = "No new report was written. Check the data, or relax the condition."
    _refuse(spec, _unmet(spec.require, results, last), advice)


def enforce_on_lost_group(spec: Spec, folder: str) -> None:
    """For a group that had a report, and now has no rows or too few for one."""
    wanted = spec.require
    limits_shrinking = wanted.max_shrink is not None and wanted.max_shrink < 1
    keys = ["min_rows"] * bool(wanted.min_rows) + ["max_shrink"] * limits_shrinking
    problem = "the group has left the data, or has too few rows for a report."
    advice = f'Its last report is kept. If it is gone for good, delete its folder "{folder}".'
    _refuse(spec, [(key, problem) for key in keys[:1]], advice)
