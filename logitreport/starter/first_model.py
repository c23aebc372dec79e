"""Which columns of a data file make a likely first model. Their order never counts."""

from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from logitreport.data.spelling import MARKS
from logitreport.errors import DataError
from logitreport.names import listing, match, quoted, suggestion
from logitreport.spec.rules import MOST_OUTCOMES
from logitreport.starter.repeats import fixed_by_the_rest
from logitreport.starter.sampled import Sampled, SampledFile, sample_file
from logitreport.starter.study_design import IDENTIFIER, StudyDesign, find_design

_MOST_LEVELS = 20
_FEWEST_ROWS_KEPT = 0.7
_RESPONSE = r"y|outcome|response|result|target|survived|died|churn(ed)?"
_RESPONSE_IF_BINARY = r"resp|event|status|class|label|case|death|default"
_SELDOM_A_RESPONSE = r"sex|gender|male|female|group|arm|treat(ment)?|trt"
_ADDRESS = r"(.* )?((tele)?phone|tel|mobile|fax|zip|postal|(post|zip)code|ssn)( (no|number|code))?"
_NUMBERING = r"(.* )?(no|nr|num|number|code|index|row)"


class FirstModel(NamedTuple):
    reading: Mapping[str, object]
    outcome: Sampled
    predictors: list[Sampled]
    design: StudyDesign
    left_out: dict[str, str]


def first_model(path: Path, response: str | None, reading: Mapping[str, object]) -> FirstModel:
    file = sample_file(path, reading)
    if response is not None:
        names = list(filter(None, file.source.names))
        if (name := match(response, names)) is None:
            nearest = suggestion(response, names)
            raise DataError(f'{file.source.name} has no column "{response}". {nearest}')
        if name in file.left_out:
            # There is no spec yet in which to say that NA is missing, so this one says it.
            marks = [*(file.options.missing or ()), *MARKS]
            first, file = file, sample_file(path, {**reading, "missing": marks})
            if name in file.left_out:
                raise DataError(f'The response "{name}": {first.left_out[name]}')
        response = name
    outcome = file.columns.pop(response or _evident_response(file))
    if not 2 <= outcome.distinct <= MOST_OUTCOMES:
        raise DataError(
            f'"{response}" has {outcome.distinct:,} different values, and a response needs '
            f"from 2 to {MOST_OUTCOMES}. Give another column to --response."
        )
    design = find_design(file, outcome)
    for one in list(file.columns.values()):
        if why := _unsuitable(one) or _uninformative(one, outcome, design, len(file.columns)):
            file.leave_out(one, why)
    _keep_enough_rows(file, outcome, design)
    for one in fixed_by_the_rest(list(file.columns.values())):
        why = "the other columns all but fix its value, so it would blur their links."
        file.leave_out(one, f"{why} To study it, put it in their place.")
    reading = dict(file.reading)
    if any(note["code"] == "sheet" for note in file.source.notes):
        reading["sheet"] = file.source.dialect["sheet"]
    return FirstModel(reading, outcome, list(file.columns.values()), design, file.left_out)


def _evident_response(file: SampledFile) -> str:
    """The only column with an outcome's name, or the only one that could be an outcome."""
    few = [one for one in file.columns.values() if 2 <= one.distinct <= 10]
    named = [one for one in few if one.is_named(_RESPONSE)]
    binary = [one for one in few if one.distinct == 2 and one.is_named(_RESPONSE_IF_BINARY)]
    alone = few if len(few) == 1 and not few[0].is_named(_SELDOM_A_RESPONSE) else []
    if len(found := named or binary or alone) == 1:
        return found[0].name
    likely = listing(one.name for one in sorted(few, key=lambda one: one.distinct))
    unread = "".join(f"\n{quoted(name)}: {why}" for name, why in file.left_out.items())
    hint = f"These have few enough values: {likely}." if few else f"None has few values.{unread}"
    raise DataError(
        f"{file.source.name}: which column is the outcome? Name it with --response. {hint}"
    )


def _unsuitable(one: Sampled) -> str | None:
    distinct, rows = one.distinct, one.rows
    if distinct < 2:
        return "it has only one value." if distinct else "it is empty."
    if distinct > 10 and one.is_named(_ADDRESS):
        return "it looks like a phone number or another code, which is no quantity."
    if one.is_named(IDENTIFIER) and (distinct > 10 or distinct == rows):
        return "it looks like an identifier."
    if one.is_whole and distinct > 0.98 * rows and rows > 20:
        low, high = one.values[[0, -1]]
        is_long = low >= 10**8 and high < 100 * low
        if high - low == rows - 1 or is_long or one.is_named(_NUMBERING):
            return "it looks like an identifier or a phone number: each row has its own."
    if one.is_category and (distinct > _MOST_LEVELS or distinct > max(rows / 2, 2)):
        return f"it has {distinct:,} different texts, like names or free text."
    return None


def _uninformative(one: Sampled, outcome: Sampled, design: StudyDesign, columns: int) -> str | None:
    sets = design.matched_sets
    if sets and sets.pairs_with(one) <= sets.distinct:
        return "it is the same throughout each matched set, so the matching allows for it."
    if columns > 1 and one.rows >= 50 and _gives_away(one, outcome):
        return "it tells the outcome in every row, so one may have been made from the other."
    return None


def _gives_away(one: Sampled, outcome: Sampled) -> bool:
    if one.is_category:
        return one.pairs_with(outcome) == one.distinct
    parts = (one.cells[one.filled & (outcome.cells == value)] for value in outcome.values)
    ranges = sorted((part.min(), part.max()) for part in parts if len(part))
    return len(ranges) > 1 and all(below[1] < above[0] for below, above in pairwise(ranges))


def _keep_enough_rows(file: SampledFile, outcome: Sampled, design: StudyDesign) -> None:
    """The columns with the most gaps go, until the complete rows will do."""
    start = outcome.filled & (design.counts.cells > 0 if design.counts else True)
    gaps = sum((~one.filled).astype(int) for one in file.columns.values())
    for one in sorted(file.columns.values(), key=lambda one: (one.rows, one.name)):
        used = start & (gaps == 0)
        if used.sum() >= _FEWEST_ROWS_KEPT * start.sum() > 0 and np.ptp(outcome.cells[used]):
            break
        file.leave_out(one, "its missing cells would cost too many rows.")
        gaps = gaps - ~one.filled
    for one in list(file.columns.values()):
        if not np.ptp(one.cells[start & (gaps == 0)]):
            file.leave_out(one, "it has only one value in the complete rows.")
