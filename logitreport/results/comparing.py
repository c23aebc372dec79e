"""What changed between two results, as facts. templates/sentences/changes.j2 has the words."""

import difflib
from collections.abc import Mapping
from typing import Any

from logitreport.results import Results
from logitreport.results.agreement import close, differences
from logitreport.results.alignment import Compared, comparisons, odds_meaning
from logitreport.results.values import Interval

# From the gravest change to the slightest.
_KINDS = ("reversed", "now-clear", "now-open", "unknown", "crossed", "clear", "open")


def _side(ratio: Interval) -> str:
    """Where the interval lies."""
    if ratio["estimate"] is None:
        return "unknown"
    if ratio["ci_low"] is not None and ratio["ci_low"] > 1:
        return "above"
    return "below" if ratio["ci_high"] is not None and ratio["ci_high"] < 1 else "open"


def _kind(old: Interval, new: Interval) -> str:
    before, now = _side(old), _side(new)
    if old["estimate"] is None or new["estimate"] is None:
        return "unknown"
    if before == now != "open":
        return "clear"
    if "open" not in (before, now):
        return "reversed"
    if before != now:
        return "now-open" if now == "open" else "now-clear"
    return "open"


def _has_crossed(old: Interval, new: Interval) -> bool:
    one, other = old["estimate"] or 1, new["estimate"] or 1
    return (one - 1) * (other - 1) < 0 and not close(one, 1) and not close(other, 1)


def _movement(old: Compared, new: Compared) -> dict[str, Any] | None:
    before, now = old.as_for(new), new.as_for(new)
    if not any(differences(before, now)):
        return None
    entry, kind, crossed = new.entry, _kind(before, now), _has_crossed(before, now)
    return {
        "variable": entry["variable"],
        "from": entry["from"],
        "to": entry["to"],
        "given": entry["given"],
        "outcome": entry["outcome"],
        "focus": new.focus,
        "kind": "crossed" if crossed and kind == "open" else kind,
        # Between two intervals that both include 1, the side of the estimate is only noise.
        "turned": crossed and kind != "open",
        "old": {**before, "side": _side(before)},
        "new": {**now, "side": _side(now)},
        "restated": not close(old.span, new.span),
    }


def _gravity(movement: Mapping[str, Any]) -> tuple[bool, bool, int]:
    return not movement["focus"], not movement["turned"], _KINDS.index(movement["kind"])


def _pairs(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[dict[str, Any]]:
    names = dict.fromkeys([*new, *old])
    pairs = ({"name": name, "old": old.get(name), "new": new.get(name)} for name in names)
    return [pair for pair in pairs if pair["old"] != pair["new"]]


def _data(old: Results, new: Results) -> dict[str, Any]:
    def counts(results: Results) -> dict[str, Any]:
        response = results["response"]
        return dict(zip(response["levels"], response["counts"], strict=True))

    def described(results: Results) -> dict[str, Any]:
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
        "variables": [
            name
            for name in now
            if name in before and any(differences(dict(before[name]), dict(now[name])))
        ],
    }


def _spec(old: Results, new: Results) -> dict[str, Any]:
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


def _only_in(one: Mapping[Any, Compared], other: Mapping[Any, Compared]) -> list[str]:
    return list(dict.fromkeys(one[key].entry["variable"] for key in one if key not in other))


def changes(old: Results, new: Results) -> dict[str, Any]:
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
