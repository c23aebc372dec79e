"""How numbers and lists are written. All other English is in `templates/`."""

import datetime
import math
from collections.abc import Sequence

MINUS = "−"
ABSENT = "–"
_MOST_DIGITS = 7
_RATIO_RANGE = (1e-6, 1e6)


def listing(items: Sequence[object], last: str = "and") -> str:
    """As in "a, b and c". Semicolons keep apart items that hold commas."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    if len(words) > 2 and any(", " in word for word in words):
        return f"{'; '.join(words[:-1])}; {last} {words[-1]}"
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def rounded(value: float, places: int = 0) -> float:
    """Halves go away from zero, as a reader expects, whatever the last bit of the float."""
    scale = 10.0**places
    return math.copysign(math.floor(abs(value) * scale * (1 + 1e-12) + 0.5), value) / scale + 0.0


def fixed(value: float | None, places: int = 0) -> str:
    if value is None:
        return ABSENT
    return f"{rounded(value, places):,.{max(places, 0)}f}".replace("-", MINUS)


def _places(value: float, digits: int) -> int:
    exponent = int(f"{value:.{digits - 1}e}".partition("e")[2])
    return digits - 1 - exponent


def digits(value: float | None, count: int = 2) -> str:
    """To `count` leading digits, with trailing zeros: 4.0, 0.40, 3,100."""
    if value is None:
        return ABSENT
    if value == 0:
        return "0"
    if not 1e-9 <= abs(value) < 1e15:
        return f"{value:.{count - 1}e}".replace("-", MINUS)
    places = _places(value, count)
    return fixed(value, min(places, _places(rounded(value, places), count)))


def measure(value: float | None, spread: float) -> str:
    """A quantity such as a mean, to the decimals at which its spread shows three digits."""
    if value is None or not 1e-9 < spread < 1e15:
        return digits(value, 3)
    places = max(_places(spread, 3), 0)
    shown = fixed(value, places)
    return shown if abs(value) >= 1e4 else shown.replace(",", "")


def coefficient(value: float | None) -> str:
    """Four decimals, or four leading digits where the decimals would show too few."""
    if value is None or abs(value) >= 0.01 or abs(value) < 1e-13:
        return fixed(value, 4)
    return digits(value, 4)


def count(value: float | None) -> str:
    return fixed(value, 1 if value and value != int(value) else 0)


def plain(value: float) -> str:
    """A value as a person would type it: 0.125, 2019, 10,000."""
    if abs(value) >= 1e4:
        return f"{rounded(value, 2 if abs(value) < 1e6 else 0):,.15g}".replace("-", MINUS)
    return f"{value + 0.0:.6g}".replace("-", MINUS)


def tick(value: float, largest: float) -> str:
    """On an axis. Four figures take no comma, since they may be years."""
    if 1e-7 <= abs(value) < 1e-4:  # which the general format would give an exponent
        return fixed(value, 12).rstrip("0")
    return f"{value:{',' * (largest >= 1e4)}.12g}".replace("-", MINUS)


def date(days: float) -> str:
    first, epoch, last = datetime.date.min, datetime.date(1970, 1, 1), datetime.date.max
    day = min(max(epoch.toordinal() + round(days), first.toordinal()), last.toordinal())
    return datetime.date.fromordinal(day).isoformat()


def _is_apart(value: float, other: float, places: int) -> bool:
    return rounded(value, places) != rounded(other, places)


def ratio_places(estimate: float, low: float | None = None, high: float | None = None) -> int:
    """The decimals that a ratio shares with its limits.

    Below 2 a ratio has two, since 1.05 is not 1.1. It has more where a limit would round to 0, to
    1 or to the other limit.
    """
    smallest, largest = _RATIO_RANGE
    limits = [limit for limit in (low, high) if limit and smallest <= limit <= largest]
    within = min(max(estimate, smallest), largest)
    places = min(_places(within, 2), _places(rounded(within, _places(within, 2)), 2))
    if rounded(estimate, 2) < 2:
        places = max(places, 2)
    for limit in limits:
        places = max(places, min(_places(limit, 2), 2), _places(limit, 1))
    # Beside a wide interval, 1.0003 would claim a precision that is not there.
    off_one = [value for value in limits or [estimate] if abs(value - 1) > 10.0**-_MOST_DIGITS]
    while places < _MOST_DIGITS and not (
        all(_is_apart(value, 1, places) for value in off_one)
        and (len(set(limits)) < 2 or _is_apart(limits[0], limits[1], places))
    ):
        places += 1
    return places


def ratio_at(value: float, places: int) -> str:
    smallest, largest = _RATIO_RANGE
    if value > largest:
        return f"over {fixed(largest)}"
    if value < smallest:
        return f"under {digits(smallest, 1)}"
    return fixed(value, places)


def ratio(value: float | None, least: int = 2) -> str:
    """Alone, with at least so many leading digits."""
    if value is None:
        return ABSENT
    places = ratio_places(value)
    return ratio_at(value, max(places, _places(value, least)) if least > 2 else places)


def ratio_with_limits(
    estimate: float, low: float | None, high: float | None, set_places: int = 0
) -> tuple[str, str | None, str | None]:
    """At `set_places`, if it is given and makes nothing 0 and no two limits equal."""
    shown_at = [rounded(value, set_places) for value in (estimate, low, high) if value is not None]
    can_be_set = set_places and all(shown_at) and len(set(shown_at[1:])) == len(shown_at[1:])
    places = set_places if can_be_set else ratio_places(estimate, low, high)
    shown = [None if limit is None else ratio_at(limit, places) for limit in (low, high)]
    return ratio_at(estimate, places), shown[0], shown[1]


def percent_at(share: float, places: int) -> str:
    return f"{fixed(100 * share, places)}%"


def percent(share: float | None) -> str:
    """Whole percents, but never 0% or 100% for a share that is neither."""
    if share is None:
        return ABSENT
    value = 100 * share
    if 0 < value < 0.95:
        return f"{digits(value, 2)}%"
    if 99.5 <= value < 100:
        return f"{fixed(value, _places(100 - value, 1))}%"
    return f"{fixed(value)}%"


def level(confidence: float) -> str:
    return f"{plain(100 * confidence)}%"


def p_value(value: float | None) -> str:
    """For a table cell. It is never rounded across 0.05."""
    if value is None:
        return ABSENT
    if value < 0.001:
        return "< 0.001"
    if value > 0.99:
        return "> 0.99"
    if 0.0495 <= value < 0.05:
        return fixed(min(value, 0.0499), 4)
    return fixed(value, 3 if value < 0.0995 else 2)


def p_statement(value: float) -> str:
    shown = p_value(value)
    return f"p {shown}" if shown[0] in "<>" else f"p = {shown}"


def denominator(shares: Sequence[float]) -> int:
    """The first of 100, 1,000, … at which those without the commonest outcome number 5."""
    rate, out_of = 1 - max(shares), 100
    while out_of < 10**9 and rate * out_of < 5 - 1e-9:
        out_of *= 10
    return out_of


def odds_pair(odds: float) -> tuple[str, str]:
    """Odds as a bettor says them: 0.34 is about 1 to 3, and 1.5 about 3 to 2."""
    larger = max(odds, 1 / odds)
    if larger >= 4.5:
        pair = (fixed(larger, min(0, _places(larger, 2))), "1")
    else:
        under = next(n for n in range(1, 11) if abs(rounded(larger * n) / n / larger - 1) < 0.07)
        pair = (fixed(larger * under), str(under))
    return pair if odds >= 1 else (pair[1], pair[0])


def limit(value: float, places: int) -> str:
    """The end of an interval, which shows a digit however near it is to 0."""
    return fixed(value, places) if rounded(value, places) else digits(value, 1)


def value_with_limits(estimate: float, low: float | None, high: float | None) -> list[str | None]:
    """On a variable's own scale: two leading digits, and more until the three differ."""
    known = [value for value in (estimate, low, high) if value is not None]
    enough = (n for n in range(2, 12) if len({digits(value, n) for value in known}) == len(known))
    shown = next(enough, 3) if len(known) > 1 else 3
    return [None if value is None else digits(value, shown) for value in (estimate, low, high)]


def round_within(value: float, low: float, high: float) -> float:
    """A round value nearby, for a point that is read off a curve from `low` to `high`."""
    nearest = rounded(value, _places(high - low, 2)) if low < value < high else value
    return min(max(nearest, low), high)
