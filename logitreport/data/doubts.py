"""Rows and levels that may not be what they seem. Whether it matters depends on the model."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from logitreport.data.reader import RawRows, as_text
from logitreport.data.spelling import tidy
from logitreport.names import number_text, plain_number
from logitreport.table import Column, TotalRow

_TOTAL = re.compile(r"(.*\W)?(sub)?totals?(\W.*)?|(all|both)( \w+)*|overall|sum|combined", re.I)
_NO_ANSWER = re.compile(
    r"\b(do ?n.t know|refused?|no answer|not (applicable|answered|asked)|inapplicable|missing)\b"
    r"|^(dk|na|iap)$",
    re.I,
)


def total_rows(names: Sequence[str], parts: Iterable[RawRows]) -> dict[str, list[TotalRow]]:
    """For each column, the rows that it calls a total."""
    found: dict[str, list[TotalRow]] = {}
    for rows in parts:
        for name, column in zip(names, map(as_text, rows.columns), strict=True):
            short = (text for text in column.unique().to_pylist() if len(text) < 80)
            labels = {text for text in short if _TOTAL.fullmatch(text.strip())}
            texts = column.to_pylist() if labels else ()
            for at in (at for at, text in enumerate(texts) if text in labels):
                row = TotalRow(rows.origin, int(rows.lines[at]), tidy(texts[at]))
                found.setdefault(name, []).append(row)
    return found


def off_scale(column: Column, words: Mapping[float | str, str]) -> list[str]:
    """Labelled levels that a gap in the codes, or their words, set apart from the rest."""
    labelled = {code for code in words if not isinstance(code, str)}
    plain = {number for level in column.levels if (number := plain_number(level)) is not None}
    codes = sorted(labelled | plain)
    runs = [codes[:1]]
    step = min((after - before for before, after in pairwise(codes)), default=0)
    for before, after in pairwise(codes):
        if after - before > 1.5 * step:
            runs.append([])
        runs[-1].append(after)
    scale = max(runs, key=len)
    apart = {code for run in runs if run is not scale and labelled >= set(run) for code in run}
    apart |= {code for code in labelled if _NO_ANSWER.search(words[code])}
    levels = {column.merged.get(number_text(code)) for code in apart}
    return [level for level in column.levels if level in levels]
