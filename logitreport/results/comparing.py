"""What changed between two results, as facts."""

import difflib
from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar, get_args

from logitreport.results import Results, Variable, chance_moves
from logitreport.results.agreement import close, differences
from logitreport.results.alignment import Compared, comparisons, odds_meaning
from logitreport.results.changes import (
    Altered,
    Changes,
    DataChanges,
    Judged,
    LevelChanges,
    MoveKind,
    Movement,
    RateChange,
    Side,
    SpecChanges,
    Standing,
)
from logitreport.results.values import Count, Interval, Pairing, narrowed

T = TypeVar("T")


def _side(ratio: Interval) -> Side:
    if ratio["estimate"] is None:
        return "unknown"
    if ratio["ci_low"] is not None and ratio["ci_low"] > 1:
        return "above"
    return "below" if ratio["ci_high"] is not None and ratio["ci_high"] < 1 else "open"


def _kind(before: Side, now: Side, crossed: bool) -> MoveKind:
    if "unknown" in (before, now):
        return "unknown"
    if before == now == "open":
        return "crossed" if crossed else "open"
    if "open" in (before, now):
        return "now-open" if now == "open" else "now-clear"
    return "clear" if before == now else "reversed"


def _tested(then: Compared, now: Compared, old: Results, new: Results) -> Judged:
    """Only what is in focus is tested: the other ratios are mere adjustments."""
    before = chance_moves.ratio_reach(then.as_for(now), old["confidence"]) if now.focus else None
    after = chance_moves.ratio_reach(now.entry, new["confidence"])
    return chance_moves.compared(before, after, new["confidence"])


def _movement(old: Compared, new: Compared, test: Judged) -> Movement | None:
    before, now = old.as_for(new), new.as_for(new)
    if not any(differences(before, now)):
        return None
    one, other = (round((ratio["estimate"] or 1) - 1, 6) for ratio in (before, now))
    kind = _kind(_side(before), _side(now), one * other < 0)
    return {
        **narrowed(Pairing, new.entry),
        "focus": new.focus,
        **test,
        "kind": kind,
        "turned": one * other < 0 and kind != "crossed",
        "old": {**before, "side": _side(before)},
        "new": {**now, "side": _side(now)},
        "restated": not close(old.span, new.span),
    }


def _gravity(move: Movement) -> tuple[bool, bool, float, int]:
    p_value = 1 if move["p_value"] is None else move["p_value"]
    return not move["focus"], not move["real"], p_value, get_args(MoveKind).index(move["kind"])


def _rates(old: Results, new: Results) -> list[RateChange]:
    if old["response"]["name"] != new["response"]["name"]:
        return []
    before = {rate["outcome"]: rate for rate in chance_moves.rates(old)}
    pairs = [(before[r["outcome"]], r) for r in chance_moves.rates(new) if r["outcome"] in before]
    return [
        {
            "outcome": now["outcome"],
            "old": then["estimate"] or 0.0,
            "new": now["estimate"] or 0.0,
            **chance_moves.compared(
                chance_moves.rate_reach(then, old["confidence"]),
                chance_moves.rate_reach(now, new["confidence"]),
                new["confidence"],
            ),
        }
        for then, now in pairs
    ]


def _standings(results: Results) -> dict[str, Standing]:
    return {one["variable"]: narrowed(Standing, one) for one in results["findings"]}


def _shared_variables(old: Results, new: Results) -> list[tuple[Variable, Variable]]:
    before = {variable["name"]: variable for variable in old["variables"]}
    return [(before[one["name"]], one) for one in new["variables"] if one["name"] in before]


def _levels(old: Results, new: Results) -> list[LevelChanges]:
    found = []
    for pair in _shared_variables(old, new):
        before, now = (dict.fromkeys(level["value"] for level in one["counts"]) for one in pair)
        if pair[0]["kind"] == pair[1]["kind"] == "category" and before != now:
            added = [level for level in now if level not in before]
            lost = [level for level in before if level not in now]
            found.append(LevelChanges(variable=pair[1]["name"], new=added, lost=lost))
    return found


def _since(old: Results, new: Results) -> str | None:
    if old["about"]["date"] not in (None, new["about"]["date"]):
        return old["about"]["date"]
    params = _pairs(old["about"]["params"], new["about"]["params"])
    return ", ".join(one["old"] for one in params if one["old"]) or None


def _pairs(old: Mapping[str, T], new: Mapping[str, T]) -> list[Altered[T]]:
    names = (name for name in {**new, **old} if old.get(name) != new.get(name))
    return [{"name": name, "old": old.get(name), "new": new.get(name)} for name in names]


def _data(old: Results, new: Results) -> DataChanges:
    def counts(results: Results) -> dict[str, Count]:
        response = results["response"]
        return {k: v for k, v in zip(response["levels"], response["counts"], strict=True) if v}

    def own_values(variable: Variable) -> object:
        summary = variable["summary"]
        if summary:
            return [summary[key] for key in ("minimum", "quartiles", "maximum", "mean", "sd")]
        return {level["value"]: sum(filter(None, level["counts"])) for level in variable["counts"]}

    def by_outcome(variable: Variable) -> object:
        summary = variable["summary"]
        return (
            summary["means"] if summary else {v["value"]: v["counts"] for v in variable["counts"]}
        )

    def differing(measure: Callable[[Variable], object]) -> list[str]:
        pairs = _shared_variables(old, new)
        return [now["name"] for then, now in pairs if any(differences(measure(then), measure(now)))]

    same_response = old["response"]["name"] == new["response"]["name"]
    is_counted = None not in [*old["response"]["counts"], *new["response"]["counts"]]
    outcomes = _pairs(counts(old), counts(new)) if same_response and is_counted else []
    then, now = old["individuals_dropped"], new["individuals_dropped"]
    variables = differing(own_values)
    # Outcomes that change places leave every count as it was.
    is_reshuffled = odds_meaning(old, None) == odds_meaning(new, None) and not variables
    return {
        "n": [old["n"], new["n"]],
        "dropped": [] if then is None or now is None else [then, now],
        "outcomes": outcomes,
        "variables": variables,
        "outcome_differs": bool(outcomes or (is_reshuffled and differing(by_outcome))),
    }


def _spec(old: Results, new: Results) -> SpecChanges:
    before, now = (results["about"]["spec_text"].splitlines() for results in (old, new))
    removed, added = [], []
    for tag, start, end, first, last in difflib.SequenceMatcher(None, before, now).get_opcodes():
        if tag != "equal":
            removed += [line.strip() for line in before[start:end] if line.strip()]
            added += [line.strip() for line in now[first:last] if line.strip()]
    return {
        "removed": removed,
        "added": added,
        "params": _pairs(old["about"]["params"], new["about"]["params"]),
        "groups": _pairs(old["about"]["group"], new["about"]["group"]),
    }


def _methods(results: Results) -> dict[str, str]:
    return {key: results[key] for key in ("method", "intervals", "errors")}


def _only_in(one: Mapping[Hashable, Compared], other: Mapping[Hashable, Compared]) -> list[str]:
    return list(dict.fromkeys(one[key].entry["variable"] for key in one if key not in other))


def changes(old: Results, new: Results) -> Changes:
    before, now = comparisons(old), comparisons(new)
    shared = [key for key in now if key in before]
    tests = {key: _tested(before[key], now[key], old, new) for key in shared}
    moved = [one for key in shared if (one := _movement(before[key], now[key], tests[key]))]
    rates = _rates(old, new)
    count = sum(one["p_value"] is not None for one in (*rates, *tests.values()))
    chance_moves.judge([*rates, *moved], count, new["confidence"])
    old_codes, new_codes = (
        dict.fromkeys(warning["code"] for warning in results["warnings"]) for results in (old, new)
    )
    old_names, new_names = ({one["name"] for one in results["variables"]} for results in (old, new))
    return {
        "since": _since(old, new),
        "tests": count,
        "rates": rates,
        "findings": _pairs(_standings(old), _standings(new)),
        "levels": _levels(old, new),
        "same_odds": odds_meaning(old, None) == odds_meaning(new, None),
        "moved": sorted(moved, key=_gravity),
        "unmoved": len(shared) - len(moved),
        "only_new": _only_in(now, before),
        "only_old": _only_in(before, now),
        "adjustment_differs": old_names != new_names,
        "old_confidence": old["confidence"],
        "new_cautions": [code for code in new_codes if code not in old_codes],
        "old_cautions": [code for code in old_codes if code not in new_codes],
        "data": _data(old, new),
        "spec": _spec(old, new),
        "methods": _pairs(_methods(old), _methods(new)),
        "software": _pairs(old["about"]["software"], new["about"]["software"]),
    }
