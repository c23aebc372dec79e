"""The conditions under `require`, which keep a doubtful report from replacing a good one."""

from collections.abc import Iterator

from logitreport.errors import RequirementError, raise_all
from logitreport.results import Results
from logitreport.spec import Spec
from logitreport.spec.pipeline_keys import RequireSpec


def _events(results: Results) -> tuple[str, float]:
    """Binary: the target. Otherwise the rarest outcome, which limits what can be estimated."""
    response = results["response"]
    counts = dict(zip(response["levels"], response["counts"], strict=True))
    counts |= dict.fromkeys(results["data"]["unused_outcomes"], 0)
    target = response["target"] if results["family"] == "binary" else None
    level = target or min(counts, key=counts.__getitem__)
    return level, counts[level]


def _unmet(wanted: RequireSpec, results: Results) -> Iterator[tuple[str, str]]:
    used, dropped = results["n"], results["individuals_dropped"]
    if wanted.min_rows is not None and used < wanted.min_rows:
        yield "min_rows", f"{used:,} observations were used, of the {wanted.min_rows:,} required."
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
    for code in dict.fromkeys(warning["code"] for warning in results["warnings"]):
        if code in wanted.no_warnings:
            yield "no_warnings", f'the fit has the warning "{code}".'


def enforce(spec: Spec, results: Results) -> None:
    advice = "No new report was written. Check the data, or relax the condition."
    raise_all(
        [
            RequirementError(str(spec.error(("require", key), f"{problem} {advice}")))
            for key, problem in _unmet(spec.require, results)
        ]
    )
