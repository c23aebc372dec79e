"""The cells of a table's column, which all have the same decimals."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from logitreport.render import numbers
from logitreport.render.wording import Wording
from logitreport.results.values import Interval, Number

_MOST_PLACES = 7


def _bounded(words: Wording, value: float, places: int, top: float = math.inf) -> str:
    """A value that would round to an end of its scale is shown as near it."""
    shown, least = numbers.rounded(value, places), 10.0**-places
    if shown == 0 < value:
        return words.say("cell.under", limit=numbers.fixed(least, places))
    if value < top == shown:
        return words.say("cell.over", limit=numbers.fixed(top - least, places))
    return numbers.fixed(value, places)


def with_limits(words: Wording, entry: Interval | None, write: Callable[[float], str]) -> str:
    if entry is None:
        return numbers.ABSENT
    if entry["estimate"] is None:
        return words.say("number.unknown")
    low, high = (None if end is None else write(end) for end in (entry["ci_low"], entry["ci_high"]))
    return words.cell(write(entry["estimate"]), words.span(low, high))


def places_apart(entries: Iterable[Interval | None], least: int, scale: float = 1) -> int:
    """Enough that no interval's limits look equal."""
    ends = [(one["ci_low"], one["ci_high"]) for one in entries if one]
    spans = [(low * scale, high * scale) for low, high in ends if low and high and low < high]
    for places in range(least, _MOST_PLACES):
        if all(numbers.rounded(a, places) != numbers.rounded(b, places) for a, b in spans):
            return places
    return least


def ratio_places(words: Wording, ratios: Sequence[Interval | None]) -> int:
    """A paper has two. Elsewhere the ratio that needs most sets them: three only if it is tiny."""
    known = [one for one in ratios if one and one["estimate"] is not None]
    needs = [
        min(numbers.ratio_places(size, one["ci_low"] or None, one["ci_high"]), 2 + (size < 0.05))
        for one in known
        if (size := one["estimate"])
    ]
    near_one = [one for one in known if 0.01 < (one["estimate"] or 0) < 100]
    return places_apart(near_one, 2 if words.is_journal else max([0, *needs]))


def ratio(words: Wording, entry: Interval | None, places: int) -> str:
    def write(value: float) -> str:
        shown = numbers.ratio_at(value, places)
        is_limit = entry is not None and value != entry["estimate"]
        if is_limit and value != 1 == numbers.rounded(value, places) and not words.is_journal:
            # Which side of 1 it lies on is the message.
            return words.say("cell.over" if value > 1 else "cell.under", limit=shown)
        return _bounded(words, value, places) if value < 1 else shown

    # A lower limit of 0 is no limit at all.
    return with_limits(words, entry and {**entry, "ci_low": entry["ci_low"] or None}, write)


def ratios(words: Wording, entries: Sequence[Interval | None]) -> list[str]:
    places = ratio_places(words, entries)
    return [ratio(words, entry, places) for entry in entries]


def chance_places(words: Wording, chances: Sequence[Interval]) -> int:
    return min(places_apart(chances, int(words.is_journal), words.out_of), 2)


def chance(words: Wording, entry: Interval | None, places: int) -> str:
    return with_limits(words, entry, partial(out_of, words, places=places))


def out_of(words: Wording, share: float, places: int) -> str:
    return _bounded(words, share * words.out_of, places, words.out_of)


def percent_places(words: Wording) -> int:
    """A paper gives one decimal, and a rare outcome as many as it needs."""
    return max(round(math.log10(words.out_of)) - 2, int(words.is_journal))


def percent(words: Wording, share: Number, places: int | None = None) -> str:
    if share is None:
        return numbers.ABSENT
    places = percent_places(words) if places is None else places
    return words.say("cell.percent", value=_bounded(words, 100 * share, places, 100))


def p_value(value: Number) -> str:
    """Three decimals, but never rounded across 0.05."""
    if value is None or not 0.001 <= value < 0.9995:
        return numbers.p_value(value)
    return numbers.fixed(min(value, 0.049) if value < 0.05 else value, 3)


def coefficient_writer(errors: Iterable[Number]) -> Callable[[Number], str]:
    """Four decimals, or enough for two digits of the least standard error."""
    places = max([4, *(1 - math.floor(math.log10(error)) for error in errors if error)])
    if places > 2 * _MOST_PLACES:
        return partial(numbers.digits, count=4)
    return partial(numbers.fixed, places=places)
