"""The fonts that ship with the package, and how much room a text takes in them."""

import json
import logging
import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

from logitreport.render.location import TEMPLATES

FONTS = TEMPLATES / "fonts"
# All four have the same letter widths, so a chart fits in a browser that has any one of them.
FAMILIES = "Report Sans,Arial,Liberation Sans,Helvetica,sans-serif"
_BLANKS = re.compile(r"[\x00-\x20\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


@cache
def _widths(bold: bool) -> dict[str, int]:
    by_width = json.loads((FONTS / "widths.json").read_bytes())["Bold" if bold else "Regular"]
    return {letter: int(width) for width, letters in by_width.items() for letter in letters}


def _foreign_width(letter: str) -> int:
    """A generous guess, since the font that will draw the letter is not known."""
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    return 1050 if unicodedata.east_asian_width(letter) in "WF" else 800


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, bold: bool = False) -> float:
    widths = _widths(bold)
    return sum(widths.get(letter) or _foreign_width(letter) for letter in text) * size / 1000


def is_shipped(text: str) -> bool:
    """Whether the package's own fonts have every letter."""
    return _widths(False).keys() >= set(text)


def warn_of_missing(codes: Sequence[int], place: str) -> None:
    logging.getLogger("logitreport").warning(
        "No installed font has %s, so %s shows □ there. "
        "Install a font for that script, such as one of the Noto fonts.",
        ", ".join(f"U+{code:04X}" for code in codes[:10]) + ", …" * (len(codes) > 10),
        place,
    )


def plain(text: str) -> str:
    """The text on one line, without the control characters that XML cannot hold."""
    return _BLANKS.sub(" ", unicodedata.normalize("NFC", text)).strip(" ")


def _letters_within(text: str, room: float, size: float, bold: bool) -> int:
    for count, letter in enumerate(text):
        room -= text_width(letter, size, bold)
        if room < -1e-6:
            return count
    return len(text)


def wrap(text: str, room: float, size: float, bold: bool = False, most: int = 3) -> list[str]:
    """Lines no wider than `room`.

    Past `most` lines, words go from the middle: long names mostly differ at their ends.
    """
    rest = plain(text)
    lines: list[str] = []
    while rest:
        end = max(1, _letters_within(rest, room, size, bold))
        if end < len(rest) and len(lines) == most - 1:
            half = (room - text_width("…", size, bold)) / 2
            head = rest[: _letters_within(rest, half, size, bold)]
            tail = rest[len(rest) - _letters_within(rest[::-1], half, size, bold) :]
            return [*lines, f"{head.rstrip()}…{tail.lstrip()}"]
        if end < len(rest):
            joint = max(rest.rfind(mark, 0, end) for mark in "_-/")
            end = max(rest.rfind(" ", 0, end + 1), joint) + 1 or end
        lines.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return lines
