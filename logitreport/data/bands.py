"""A count in bands, such as 0, 1, 2 and 3+. It is a category, though most cells are numbers."""

import re
from functools import partial
from itertools import pairwise
from math import inf

import numpy as np

from logitreport.data.measures import CellTally
from logitreport.data.parsing import Chunk, Spellings
from logitreport.data.spelling import Sort
from logitreport.names import number_text
from logitreport.sums.parts import Parts

_MOST_BANDS = 20
_BAND = re.compile(r"([<>]=?|[≤≥]|) ?(\d+)(?:\.0+)? ?(?:(?:[-–]|to) ?(\d+)|(\+|or \w+))?", re.ASCII)
_UPWARD, _DOWNWARD = (">", "≥", "+", "or more", "or over"), ("<", "≤", "or less", "or fewer")


def _span(text: str) -> tuple[float, float] | None:
    """The least and the greatest whole number that a text such as 2, 3-5, >5 or 6+ stands for."""
    if not (found := _BAND.fullmatch(text.lower())):
        return None
    side, low = found[1] or found[4] or "", int(found[2])
    if side.startswith(_UPWARD):
        return low + (side == ">"), inf
    if side.startswith(_DOWNWARD):
        return -inf, low - (side == "<")
    return None if side else (low, int(found[3] or low))


def _few_texts(name: str, chunk: Chunk) -> list[str]:
    if isinstance(cells := chunk.cells[name], Spellings):
        return list(cells.counted(cells.sorts > Sort.MARK))[: _MOST_BANDS + 1]
    values = np.unique(cells.values[~np.isnan(cells.values)])
    return list(map(number_text, values[: _MOST_BANDS + 1]))


def is_banded(name: str, tally: CellTally, chunks: Parts[Chunk]) -> bool:
    """Not if bands overlap, as "<5" does beside a 2: that is a measurement, with a limit."""
    words = [example.text for example in tally.seen(Sort.WORD).examples]
    if tally.commonest_kind != "number" or not words or not all(map(_span, words)):
        return False
    texts = set(chunks.total(partial(_few_texts, name)))
    if len(texts) > _MOST_BANDS or not all(map(_span, texts)):
        return False
    spans = sorted(set(filter(None, map(_span, texts))))
    return all(before[1] < after[0] for before, after in pairwise(spans))
