"""Whether two results hold the same numbers, but for rounding on another machine."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from logitreport.results import Results
from logitreport.results.alignment import comparisons

RELATIVE, ABSOLUTE = 1e-6, 1e-9

_NOT_A_FINDING = re.compile(
    # `model` holds a matrix root, which is not unique. Its numbers show in the coefficients.
    r"(about|changes|history|model|format_version)\b"
    # The same rows may come from a file of another name or kind.
    r"|data\.(source|reading)\b|.*\.rows\[\d+\]\.(source|line_word|line)$"
)


class Mismatch(NamedTuple):
    place: str
    stored: object
    fresh: object


def close(one: float | None, other: float | None) -> bool:
    if one is None or other is None:
        return one is other
    return math.isclose(one, other, rel_tol=RELATIVE, abs_tol=ABSOLUTE)


def differences(stored: object, fresh: object, place: str = "") -> Iterator[Mismatch]:
    """A key that only the fresh side has was added by a later release, and is no difference."""
    if isinstance(stored, dict) and isinstance(fresh, dict):
        for key, value in stored.items():
            yield from differences(value, fresh.get(key), f"{place}.{key}" if place else key)
    elif isinstance(stored, list) and isinstance(fresh, list):
        if len(stored) != len(fresh):
            yield Mismatch(f"{place} (its length)", len(stored), len(fresh))
            return
        for number, pair in enumerate(zip(stored, fresh, strict=True)):
            yield from differences(*pair, f"{place}[{number}]")
    elif isinstance(stored, int | float) and isinstance(fresh, int | float):
        if not close(stored, fresh):
            yield Mismatch(place, stored, fresh)
    elif stored != fresh:
        yield Mismatch(place, stored, fresh)


def mismatches(stored: Results, fresh: Results) -> list[Mismatch]:
    return [one for one in differences(stored, fresh) if not _NOT_A_FINDING.match(one.place)]


def _lasting(results: Results) -> dict[str, object]:
    """By name and not by place, since levels can sort differently."""
    response, keys = results["response"], ("estimate", "ci_low", "ci_high", "p_value")
    return {
        "n": results["n"],
        "individuals_dropped": results["individuals_dropped"],
        "log_likelihood": results["log_likelihood"],
        "counts": dict(zip(response["levels"], response["counts"], strict=True)),
        "coefficients": {
            f"{one['term']} {one['outcome'] or ''}".strip(): {key: one.get(key) for key in keys}
            for one in results["coefficients"]
        },
    }


def lasting_mismatches(stored: Results, fresh: Results) -> list[Mismatch]:
    """In the figures that mean the same in every format."""
    found, now = list(differences(_lasting(stored), _lasting(fresh))), comparisons(fresh)
    for place, (key, then) in enumerate(comparisons(stored).items()):
        again = now[key].as_for(then) if key in now else None
        found += differences(then.as_for(then), again, f"odds_ratios[{place}]")
    return found
