"""What divides the cells of a text file."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile

from logitreport.data import layout
from logitreport.data.layout import Texts, is_value
from logitreport.data.records import squeezed
from logitreport.data.spelling import tidy

SPACE = " "  # stands for any run of spaces and tabs
# A comma comes last because it is also found in words and numbers.
_SEPARATORS = "\t;|,"


def split(lines: Sequence[str], separator: str) -> tuple[list[Texts], list[int]]:
    """The records' tidy cells; the line on which each starts, and then the next line."""
    if separator == SPACE:
        lines = re.findall(".*\n", squeezed("".join(lines).encode()).decode())
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: list[Texts] = []
    starts = [1]
    with suppress(csv.Error):  # A cell too long for this parser only shortens the sample.
        for row in reader:
            rows.append(list(map(tidy, row)))
            starts.append(reader.line_num + 1)
    return rows, starts


def sample(lines: Sequence[str], separator: str) -> tuple[list[Texts], list[int]]:
    """As `split`, for a file's first lines, with prose kept whole among columns lined up."""
    rows, starts = split(lines, separator)
    if separator != SPACE:
        return rows, starts
    width = _usual_width(rows)
    # NumPy writes its header as a comment.
    rows = [row[1:] if len(row) == width + 1 and row[0] == "#" else row for row in rows]
    return [row if len(row) == width - 1 else prose_joined(row, width) for row in rows], starts


def prose_joined(row: Texts, width: int) -> Texts:
    """Spaces also divide the words of a title or a remark, which is one cell."""
    if len(row) < 2:
        return row
    is_prose = len(row) != width and not is_value(row[0]) and 2 * sum(map(is_value, row)) < len(row)
    is_remark = row[0] in ("#", "//") or (row[0].endswith(":") and not is_value(row[1]))
    return [" ".join(row)] if is_prose or is_remark else row


def _usual_width(rows: Sequence[Texts]) -> int:
    widths = [len(row) for row in rows if any(row)]
    tables = [len(row) for row in rows if any(map(is_value, row))]
    usual = Counter(tables if 2 * len(tables) > len(widths) else widths[len(widths) // 3 :])
    return max(usual, key=usual.__getitem__, default=0)


def has_row_names(header: Texts, body: Sequence[Texts], separator: str, line: str) -> bool:
    """R's write.table gives its row names no heading. `line` is the text of a row."""
    rows = [row for row in body if len(row) > 1]
    # With commas and no quotes, a cell too many is more likely a slip.
    is_like_r = separator in " \t" or line.startswith('"')
    are_longer = all(len(row) == len(header) + 1 and row[-1] for row in rows)
    return is_like_r and are_longer and len({row[0] for row in rows}) == len(rows) > 1


def _table(lines: Sequence[str], formula: str, separator: str) -> list[Texts]:
    rows, _ = sample(lines, separator)
    return list(filter(any, rows[layout.header_row(rows, formula) or 0 :]))


def _rows_divided(lines: Sequence[str], formula: str, separator: str) -> int:
    return sum(1 for _ in takewhile(lambda row: len(row) > 1, _table(lines, formula, separator)))


def _fit(lines: Sequence[str], formula: str, separator: str) -> tuple[int, int]:
    """How many of the formula's names the header has, and how many rows are as long as it."""
    header, *body = _table(lines, formula, separator) or [[]]
    width = len(header) + has_row_names(header, body, separator, '"')
    return layout.mentions(header, formula), sum(len(row) == width > 1 for row in body)


def find_separator(lines: Sequence[str], formula: str) -> str:
    found = [sign for sign in _SEPARATORS if any(sign in line for line in lines)]
    if len(found) == 1 and sum(found[0] in line for line in lines) * 2 > len(lines):
        best = found[0]
    else:
        best = max(found or ",", key=partial(_rows_divided, lines, formula))
    # Spaces next to another separator are padding.
    gaps = sum(bool(re.search(r"[^\s,;|]( |\t\t)\s*[^\s,;|]", line)) for line in lines)
    is_lined_up = 3 * gaps > sum(bool(line.strip()) for line in lines)
    if is_lined_up and _fit(lines, formula, SPACE) > _fit(lines, formula, best):
        return SPACE
    return best
