"""What the text of one cell can mean."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from enum import IntEnum
from math import isinf, isnan, nan
from typing import NamedTuple

from logitreport.names import number_text, plain_number

MARKS = ("NA", "N/A", "NaN", "NULL", ".", "?")
TRUTHS = ("false", "true")
_ANY_CASE_MARKS = {mark.lower() for mark in MARKS} | {"<na>", "nat", "\\n"}


class Sort(IntEnum):
    BLANK = 0
    MARK = 1  # missing, unless it stands among words
    NUMBER = 2
    AMOUNT = 3  # a number with a currency or per cent sign
    INFINITE = 4
    DATE = 5
    WORD = 6
    TIME = 7  # of day, in hours


class Meaning(NamedTuple):
    """A number with a decimal point, then with a comma; a date day first, then month first.

    A reading that is impossible is NaN. So a cell with one reading shows how its column is
    written, and a cell with two that differ cannot be read alone.
    """

    sort: Sort
    first: float = nan
    second: float = nan

    @property
    def either(self) -> float:
        return self.second if isnan(self.first) else self.first


_WORD = Meaning(Sort.WORD)


def _number_pattern(point: str, grouping: str) -> re.Pattern[str]:
    thousands = rf"[1-9]\d{{0,2}}([{grouping} '’\u202f]\d{{3}})+"
    lakhs = r"|[1-9]\d?(,\d\d)+,\d{3}" if grouping == "," else ""
    plain = rf"(\d+([{point}]\d*)?|[{point}]\d+)([eE][+-]?\d+)?"
    return re.compile(rf"[+-]?({plain}|({thousands}{lakhs})([{point}]\d*)?)", re.ASCII)


_WITH_POINT, _WITH_COMMA = _number_pattern(".", ","), _number_pattern(",", ".")
_DECIMAL = re.compile(r"-?\d*\.\d*")
_GROUPING = re.compile(r"[^\d.eE+-]")
_SWAP_MARKS = str.maketrans(",.", ".,")
_SIGNS = re.compile(r"\s*[%$€£¥₹]\s*")
_TIME = r"(?:[ T,:]+(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([AP]M)?)?"
_DATE = re.compile(
    r"(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?(?:[-/.,] ?| |(?=[a-z]))"
    r"(\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?(?:\.?[-/.,]? ?(?<!\d))(\d{1,4})" + _TIME,
    re.ASCII | re.IGNORECASE,
)
_CLOCK = re.compile(r"([01]?\d|2[0-4]):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?([AP]M)?", re.A | re.I)
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T].*)?")
_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {
    name[:length]: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for length in (3, 4, 9)
}
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def tidy(text: str) -> str:
    """Without what nobody can see: padding, and the two ways to write an accent."""
    if text.isascii():
        return text.strip()
    visible = unicodedata.normalize("NFC", text).replace("\u00a0", " ")
    return re.sub("[\u200b\u2060\ufeff\u200e\u200f]", "", visible).strip()


def meaning(text: str, date_format: str | None = None) -> Meaning:
    """`text` is tidy."""
    lower = text.lower()
    if lower in ("", "#n/a"):
        return Meaning(Sort.BLANK)
    if lower in _ANY_CASE_MARKS:
        return Meaning(Sort.MARK)
    if date_format:
        try:
            days = _days(datetime.strptime(text, date_format))
        except ValueError:
            return _WORD
        return Meaning(Sort.DATE, days, days)
    if lower.lstrip("+-−") in ("inf", "infinity", "∞"):
        return Meaning(Sort.INFINITE)
    if lower[0].isalpha() and lower[:3] not in _MONTHS:  # spares a million names the patterns
        return _WORD
    return (
        _number(text, Sort.NUMBER)
        or _date(text)
        or _number(_SIGNS.sub("", text, count=1), Sort.AMOUNT)
        or _time(text)
        or _WORD
    )


def _number(text: str, sort: Sort) -> Meaning | None:
    text = text.replace("−", "-")
    point, comma = _WITH_POINT.fullmatch(text), _WITH_COMMA.fullmatch(text)
    if not point and not comma:
        return None
    first = float(_GROUPING.sub("", text)) if point else nan
    second = float(_GROUPING.sub("", text.translate(_SWAP_MARKS))) if comma else nan
    return Meaning(Sort.INFINITE) if isinf(first) or isinf(second) else Meaning(sort, first, second)


def _days(moment: datetime) -> float:
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH) / timedelta(days=1)


def _date(text: str) -> Meaning | None:
    if _ISO_DATE.fullmatch(text):
        try:
            days = _days(datetime.fromisoformat(text.removesuffix(" UTC")))
            return Meaning(Sort.DATE, days, days)
        except ValueError:
            pass
    found = _DATE.fullmatch(text)
    if not found:
        return None
    one, two, three, *time = found.groups()
    if any(part.isalpha() and part.lower() not in _MONTHS for part in (one, two)):
        return None
    if one.isdigit() and len(one) == 4:
        orders = [(one, two, three)] * 2
    elif len(three) != 4:
        # No century is guessed. With points or one digit, this is a code such as 1.2.3.
        is_date = len(three) == 2 and (one.isalpha() or len(one) <= 2)
        return Meaning(Sort.DATE) if is_date else None
    else:
        day_first, month_first = (three, two, one), (three, one, two)
        orders = [month_first if one.isalpha() else day_first]
        orders += [day_first if two.isalpha() else month_first]
    return Meaning(Sort.DATE, *(_moment(*order, time) for order in orders))


def _clock(time: Sequence[str | None]) -> tuple[float, float, float]:
    hour, minute, second = (float(part or 0) for part in time[:3])
    if time[3]:
        hour = hour % 12 + 12 * (time[3].upper() == "PM")
    return hour, minute, second


def _time(text: str) -> Meaning | None:
    if not (found := _CLOCK.fullmatch(text)):
        return None
    hour, minute, second = _clock(found.groups())
    hours = (3600 * hour + 60 * minute + second) / 3600
    return Meaning(Sort.TIME, hours, hours)


def _moment(year: str, month: str, day: str, time: Sequence[str | None]) -> float:
    hour, minute, second = _clock(time)
    try:
        number = _MONTHS.get(month.lower()) or int(month)
        start = datetime(int(year), number, int(day), int(hour), int(minute))
    except ValueError:
        return nan
    return _days(start) + second / 86_400


def decimal_shown(text: str) -> str | None:
    """The decimal mark, if this number can be read with only one."""
    found = _number(text, Sort.NUMBER)
    if found is None or isnan(found.first) == isnan(found.second):
        return None
    return "," if isnan(found.first) else "."


def is_no_word(text: str) -> bool:
    if text.isdigit() or text.lower() in TRUTHS or plain_number(text) is not None:
        return True  # much quicker than `meaning`
    return meaning(text).sort in (Sort.NUMBER, Sort.DATE)


def level_spelled(text: str, among_words: bool, comma: bool) -> str:
    """1.0 is the level 1. Among words, 12E3 is a code and +1 is a grade."""
    if text.isdigit() or (among_words and not ("." in text and _DECIMAL.fullmatch(text))):
        return text
    number = text.replace(",", ".") if comma else text
    value = plain_number(number)
    if value is None or abs(value) >= 1e60:
        return text
    if abs(value) < 1e15:
        return number_text(value)
    # A long identifier has more digits than a float.
    return format(Decimal(number), "f").partition(".")[0]
