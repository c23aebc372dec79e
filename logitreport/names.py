"""Matching the names and levels that people type to those in the data."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from math import inf

# No leading zeros: in a category, 010 is a code and not the number 10.
_PLAIN_NUMBER = re.compile(r"[+-]?((0|[1-9][0-9]*)(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]{1,3})?")
SORTS_AS_NUMBER = re.compile(r"[+-]?\d*\.?\d+(e[+-]\d\d)?", re.ASCII)
# As in 40-79, 120+, <5 and $1,000 or more.
_LEADING_NUMBER = re.compile(
    r"(?P<sign>[<≤>≥]?)=? ?[$€£¥₹]?(?P<number>-?(\d{1,3}(,\d{3})+(?!\d)|\d*\.?\d+))", re.ASCII
)


def plain_number(text: str) -> float | None:
    return float(text) if _PLAIN_NUMBER.fullmatch(text) else None


def number_text(value: float) -> str:
    """A number as a person would type it: 1, not 1.0."""
    return f"{value + 0.0:.15g}"


def level_order(level: str) -> tuple[float, int, str, str]:
    """By the number that it starts with, and then as a word."""
    number, side = inf, 0
    if SORTS_AS_NUMBER.fullmatch(level):
        number = float(level)
    elif start := _LEADING_NUMBER.match(level):
        number = float(start["number"].replace(",", ""))
        side = (start["sign"] in (">", "≥")) - (start["sign"] in ("<", "≤"))
    return number, side, level.casefold(), level


def _loose(text: str) -> str | float:
    trimmed = unicodedata.normalize("NFC", text).strip()
    number = plain_number(trimmed)
    return trimmed.casefold() if number is None else number


def match(typed: str, known: Sequence[str]) -> str | None:
    """The one known name that `typed` means, whatever its case and outer spaces."""
    if typed in known:
        return typed
    wanted = _loose(typed)
    found = {name for name in known if _loose(name) == wanted}
    return found.pop() if len(found) == 1 else None


def quoted(text: str, longest: int | None = 80) -> str:
    """A cell or a line for a message: on one line, and with nothing unseen in it."""
    shown = text[: longest - 3] + "..." if longest and len(text) > longest else text
    return '"' + "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in shown) + '"'


def listing(names: Iterable[str], most: int = 12) -> str:
    every = list(names)
    rest = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(quoted(name, longest=None) for name in every[:most]) + rest


def suggestion(typed: str, known: Sequence[str], most: int = 12) -> str:
    """The sentence that follows "there is no such name"."""
    by_case = {name.casefold(): name for name in known}
    likeness = 0.6 if len(typed) > 2 else 0.5  # One slip is half of a name of two letters.
    nearest = difflib.get_close_matches(typed.casefold(), by_case, n=1, cutoff=likeness)
    choices = f"The choices are {listing(known, most)}." if known else "There are no choices."
    return f'Did you mean "{by_case[nearest[0]]}"? {choices}' if nearest else choices
