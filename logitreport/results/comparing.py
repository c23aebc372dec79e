"""What changed between two results, as facts."""

import difflib
from collections.abc import Hashable, Mapping
from typing import TypeVar, get_args

from logitreport.results import Results
from logitreport.results.agreement import close, differences
from logitreport.results.alignment import Compared, comparisons, odds_meaning
from logitreport.results.changes import (
    Altered,
    Changes,
    DataChanges,
    MoveKind,
    Movement,
    Side,
    SpecChanges,
)
from logitreport.results.values import Count, Interval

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


def _movement(old: Compared, new: Compared) -> Movement | None:
    before, now = old.as_for(new), new.as_for(new)
    if not any(differences(before, now)):
        return None
    one, other = (round((ratio["estimate"] or 1) - 1, 6) for ratio in (before, now))
    entry, kind = new.entry, _kind(_side(before), _side(now), one * other < 0)
    return {
        "variable": entry["variable"],
        "from": entry["from"],
        "to": entry["to"],
        "given": entry["given"],
        "outcome": entry["outcome"],
        "focus": new.focus,
        "kind": kind,
        "turned": one * other < 0 and kind != "crossed",
        "old": {**before, "side": _side(before)},
        "new": {**now, "side": _side(now)},
        "restated": not close(old.span, new.span),
    }


def _gravity(movement: Movement) -> tuple[bool, bool, int]:
    return not movement["focus"], not movement["turned"], get_args(MoveKind).index(movement["kind"])


def _pairs(old: Mapping[str, T], new: Mapping[str, T]) -> list[Altered[T]]:
    names = (name for name in {**new, **old} if old.get(name) != new.get(name))
    return [{"name": name, "old": old.get(name), "new": new.get(name)} for name in names]


def _data(old: Results, new: Results) -> DataChanges:
    def counts(results: Results) -> dict[str, Count]:
        response = results["response"]
        return dict(zip(response["levels"], response["counts"], strict=True))

    def described(results: Results) -> dict[str, object]:
        return {
            variable["name"]: variable["summary"]
            or {level["value"]: sum(level["counts"]) for level in variable["counts"]}
            for variable in results["variables"]
        }

    before, now = described(old), described(new)
    same_response = old["response"]["name"] == new["response"]["name"]
    return {
        "n": [old["n"], new["n"]],
        "dropped": [old["individuals_dropped"], new["individuals_dropped"]],
        "outcomes": _pairs(counts(old), counts(new)) if same_response else [],
        "variables": [name for name in now if any(differences(before.get(name, {}), now[name]))],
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
    moved = list(filter(None, (_movement(before[key], now[key]) for key in shared)))
    old_codes, new_codes = (
        dict.fromkeys(warning["code"] for warning in results["warnings"]) for results in (old, new)
    )
    old_names, new_names = ({one["name"] for one in results["variables"]} for results in (old, new))
    return {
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
