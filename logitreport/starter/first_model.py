"""Which columns of a data file make a likely first model."""

import re
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from logitreport.data import open_source
from logitreport.data.measures import quoted
from logitreport.data.source import Source
from logitreport.data.spelling import MARKS
from logitreport.errors import DataError
from logitreport.names import match, number_text, suggestion
from logitreport.spec.loading import reading_spec
from logitreport.spec.rules import MOST_OUTCOMES
from logitreport.sums.memory import MemoryEngine
from logitreport.sums.stream import stream_engine
from logitreport.table import Column, Frame

_MOST_ROWS = 200_000
_MOST_LEVELS = 20
_MOST_PREDICTORS = 20
_RESPONSE_NAME = re.compile(r"(?i)y|outcome|response|result|target|event|status|survived|died")
_COUNT_NAME = re.compile(r"(?i)n|freq|frequency|counts?")
_ID_NAME = re.compile(r"(?i:(.*[\W_])?(id|key|uuid|rownames))|.*[a-z](Id|ID)")


@dataclass
class Sampled:
    """A column's cells as numbers or codes, with NaN where one is missing."""

    column: Column
    cells: np.ndarray

    def __post_init__(self) -> None:
        self.filled = ~np.isnan(self.cells)
        self.values, self.counts = np.unique(self.cells[self.filled], return_counts=True)
        self.is_category = self.column.kind == "category"
        self.is_whole = self.column.kind == "number" and not (self.values % 1).any()

    def levels(self) -> list[str]:
        names = self.column.levels
        return [names[int(code)] if names else number_text(code) for code in self.values]


@dataclass
class _Survey:
    source: Source
    reading: Mapping[str, Any]  # keys of the spec's `data`
    seen: dict[str, Sampled] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)  # name -> why


class Choice(NamedTuple):
    reading: Mapping[str, Any]
    outcome: Sampled
    predictors: list[Sampled]
    frequency: Sampled | None
    left_out: dict[str, str]


def _thinned(step: int, frame: Frame) -> list[Frame]:
    """Every `step`th row, and one for each value of a column that could be the response."""
    rows = [np.arange(0, len(frame), step)]
    for cells in frame.cells.values() if step > 1 else ():
        if len(np.unique(cells[: 10 * MOST_OUTCOMES])) <= MOST_OUTCOMES:
            rows.append(np.unique(cells, return_index=True)[1][: MOST_OUTCOMES + 2])
    return [frame.take(np.unique(np.concatenate(rows)))]


def _survey(path: Path, reading: Mapping[str, Any]) -> _Survey:
    survey = _Survey(source := open_source(reading_spec(reading), path), reading)
    for name in filter(None, source.names):
        if source.names.count(name) > 1:
            survey.left_out[name] = "two columns have this name."
        elif re.search(r"[`\\]|\$\{", name) or not name.isprintable():
            survey.left_out[name] = "a formula cannot spell this name."
    usable = [name for name in source.names if name and name not in survey.left_out]
    step = max((source.size or 0) // (8 * _MOST_ROWS), 1)
    with nullcontext(MemoryEngine()) if step == 1 else stream_engine() as engine:
        found = source.survey(dict.fromkeys(usable), {}, engine)
        for name in usable:
            if found.problems[name]:
                survey.left_out[name] = str(found.leave_out(name)[-1])
        table = found.table([])
        frames = table.frames.total(partial(_thinned, step))
    for name, column in table.columns.items():
        cells = np.concatenate([frame.cells[name] for frame in frames])
        is_coded = column.kind == "category"
        survey.seen[name] = Sampled(
            column, np.where(cells < 0, np.nan, cells) if is_coded else cells
        )
    return survey


def choose(path: Path, response: str | None, reading: Mapping[str, Any]) -> Choice:
    survey = _survey(path, reading)
    if response is not None:
        names = list(filter(None, survey.source.names))
        if (name := match(response, names)) is None:
            nearest = suggestion(response, names)
            raise DataError(f'{survey.source.name} has no column "{response}". {nearest}')
        if name in survey.left_out:
            # There is no spec yet in which to say that NA is missing, so this one says it.
            marks = [*reading.get("missing", ()), *MARKS]
            first, survey = survey, _survey(path, {**reading, "missing": marks})
            if name in survey.left_out:
                raise DataError(f'The response "{name}": {first.left_out[name]}')
        response = name
    outcome = survey.seen.pop(response or _likely_response(survey))
    if not 2 <= len(outcome.values) <= MOST_OUTCOMES:
        raise DataError(
            f'"{response}" has {len(outcome.values):,} different values, and a response needs '
            f"from 2 to {MOST_OUTCOMES}. Give another column to --response."
        )
    frequency = _likely_frequency(survey, outcome)
    predictors = _predictors(survey, outcome, frequency)
    reading = dict(survey.reading)
    if any(note["code"] == "sheet" for note in survey.source.notes):
        reading["sheet"] = survey.source.dialect["sheet"]
    return Choice(reading, outcome, predictors, frequency, survey.left_out)


def _likely_response(survey: _Survey) -> str:
    def promise(name: str) -> tuple[bool, ...]:
        is_binary, names = len(survey.seen[name].values) == 2, list(survey.seen)
        return bool(_RESPONSE_NAME.fullmatch(name)), is_binary, name in (names[0], names[-1])

    few = [name for name, seen in survey.seen.items() if 2 <= len(seen.values) <= 10]
    if not few:
        causes = "".join(f"\n{quoted(name)}: {why}" for name, why in survey.left_out.items())
        raise DataError(
            f"{survey.source.name}: no column has from 2 to 10 values, as an outcome would. "
            f"Name the outcome with --response.{causes}"
        )
    return max(reversed(few), key=promise)


def _likely_frequency(survey: _Survey, outcome: Sampled) -> Sampled | None:
    """A column named like a count, in a table where no two rows are otherwise alike."""
    for name, seen in survey.seen.items():
        if _COUNT_NAME.fullmatch(name) and seen.is_whole and (seen.cells >= 0).all():
            others = [other for other in (outcome, *survey.seen.values()) if other is not seen]
            rows = np.column_stack([other.cells for other in others])
            is_table = all(len(other.values) < len(rows) for other in others)
            if is_table and len(np.unique(rows, axis=0)) == len(rows):
                return survey.seen.pop(name)
    return None


def _unsuitable(name: str, seen: Sampled) -> str | None:
    distinct, rows = len(seen.values), int(seen.filled.sum())
    if distinct < 2:
        return "it has only one value." if distinct else "it is empty."
    is_unique = seen.is_whole and distinct == rows > 20
    counts_up = is_unique and (np.ptp(seen.values) == rows - 1 or rows > 10_000)
    if counts_up or (_ID_NAME.fullmatch(name) and (distinct > 10 or distinct == rows)):
        repeats = " If rows that share one are related, name it in `cluster`."
        return "it looks like an identifier." + repeats * (distinct < rows)
    if seen.is_category and (distinct > _MOST_LEVELS or distinct > max(rows / 2, 2)):
        return f"it has {distinct:,} different texts, like names or free text."
    return None


def _predictors(survey: _Survey, outcome: Sampled, frequency: Sampled | None) -> list[Sampled]:
    """Columns in the file's order, for as long as the rows can bear them."""
    weights = frequency.cells if frequency else np.ones(len(outcome.cells))
    used = start = outcome.filled & (weights > 0)
    chosen: list[Sampled] = []
    room = max(weights[used].sum() / 5 / (len(outcome.values) - 1), 1)
    for name, seen in survey.seen.items():
        rest, size = used & seen.filled, len(seen.values) - 1 if seen.is_category else 1
        why = _unsuitable(name, seen)
        if not why and rest.sum() < 0.7 * start.sum():
            why = "its missing cells would cost too many rows."
        if not why and not rest.all():
            lone = (np.ptp(other.cells[rest]) == 0 for other in (outcome, seen, *chosen))
            why = "where it is filled, a column has only one value." if any(lone) else None
        if not why and chosen and (size > room or len(chosen) == _MOST_PREDICTORS):
            why = "the model already has enough predictors to start with."
        if why:
            survey.left_out[name] = why
        else:
            chosen.append(seen)
            used, room = rest, room - size
    return chosen
