"""Chances for new rows. What the model has not seen is reported, never scored as something else."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from logitreport.design.evaluate import is_missing
from logitreport.design.outcome import find_level
from logitreport.design.predictors import find_predictors
from logitreport.design.values import Coded
from logitreport.errors import DataError
from logitreport.estimators.estimates import Forecast
from logitreport.names import suggestion
from logitreport.results import Results
from logitreport.table import Column, Frame, Table

_CELLS_AT_ONCE = 2**19


@dataclass(frozen=True)
class Cautions:
    """What a whole analysis knows of where its model cannot be trusted."""

    ranges: dict[str, tuple[float, float]] = field(default_factory=dict)
    lone_groups: list[dict[str, Any]] = field(default_factory=list)

    @classmethod
    def of(cls, results: Results) -> "Cautions":
        summaries = ((one["name"], one["summary"]) for one in results["variables"])
        ranges = {name: (own["minimum"], own["maximum"]) for name, own in summaries if own}
        return cls(ranges, [group for one in results["warnings"] for group in one.get("lone", ())])


@dataclass(frozen=True)
class _Scoring:
    forecast: Forecast
    columns: dict[str, Column]  # of the new data, under the model's names for them
    cautions: Cautions

    def _as_fitted(self, frame: Frame) -> Frame:
        """With the model's names, and its codes for the levels."""
        cells = {}
        for name, column in self.columns.items():
            fitted, cells[name] = (
                self.forecast.encoder.evaluator.columns[name],
                frame.cells[column.name],
            )
            if fitted.kind == "category":
                becomes = [
                    find_level(level, fitted.levels, fitted) or "" for level in column.levels
                ]
                new = Coded(cells[name], column.levels)
                cells[name] = new.recoded(fitted.levels, becomes).codes
                _refuse_unseen(frame, name, new, cells[name], fitted.levels)
        return replace(frame, cells=cells)

    def _chances(self, frame: Frame) -> np.ndarray:
        encoder = self.forecast.encoder
        for node in encoder.nodes:
            value = encoder.evaluator.on(node, frame)
            if node in encoder.levels:
                _refuse_unseen(
                    frame, node.text, value, encoder.positions(node, value), encoder.levels[node]
                )
        found = self.forecast.chances(
            encoder.encode(frame.cells, len(frame)), encoder.offset(frame.cells)
        )
        return np.stack([found.estimate, found.low, found.high], axis=1).reshape(-1, len(frame))

    def _in_lone_group(self, frame: Frame) -> np.ndarray:
        encoder, found = self.forecast.encoder, np.zeros(len(frame), dtype=bool)
        predictors = find_predictors(encoder, list(encoder.columns))
        for group in self.cautions.lone_groups:
            own = [(predictors[name], value) for name, value in group.items()]
            codes = [(one, one.levels.index(value) if one.levels else value) for one, value in own]
            found |= np.all([one.read(encoder, frame.cells) == code for one, code in codes], axis=0)
        return found

    def __call__(self, frame: Frame) -> list[tuple[np.ndarray, np.ndarray]]:
        frame, layout = self._as_fitted(frame), self.forecast.layout
        notes = np.full(len(frame), "", dtype=object)

        def note(rows: np.ndarray, words: str) -> None:
            notes[rows] = np.where(notes[rows] == "", "", notes[rows] + "; ") + words

        complete = np.ones(len(frame), dtype=bool)
        for name, cells in frame.cells.items():
            note(is_missing(cells), f"{name} is missing")
            complete &= ~is_missing(cells)
        answers = np.full((3 * self.forecast.family.levels, len(frame)), np.nan)
        rows, size = (
            np.flatnonzero(complete),
            _CELLS_AT_ONCE // (layout.size * layout.equations) + 1,
        )
        for start in range(0, len(rows), size):
            answers[:, rows[start : start + size]] = self._chances(
                frame.take(rows[start : start + size])
            )
        note(complete & np.isnan(answers[0]), "the model has no answer for these values")
        if self.cautions.lone_groups:
            lone = rows[self._in_lone_group(frame.take(rows))]
            answers[1::3, lone] = answers[2::3, lone] = np.nan
            note(lone, "its group lay in one cluster, so there is no interval")
        for name, (low, high) in self.cautions.ranges.items():
            cells = frame.cells[name]
            note(
                complete & ((cells < low) | (cells > high)), f"{name} lies outside the fitted data"
            )
        return [(answers, notes)]


def _refuse_unseen(
    frame: Frame, name: str, new: Coded, codes: np.ndarray, known: Sequence[str]
) -> None:
    unseen = (codes < 0) & (new.codes >= 0)
    if unseen.any():
        row = int(unseen.argmax())
        level = new.levels[new.codes[row]]
        raise DataError(
            f'{frame.place(row)}: {name} is "{level}", a level that the model has not seen, so it '
            f"has no chance to give. {suggestion(level, known)}"
        )


def predict_table(
    forecast: Forecast,
    levels: Sequence[str],
    table: Table,
    names: dict[str, str],
    cautions: Cautions,
) -> pd.DataFrame:
    """`names` gives the table's name for each of the model's columns."""
    columns = {name: table.columns[theirs] for name, theirs in names.items()}
    found = table.frames.total(_Scoring(forecast, columns, cautions)) or []
    headings = [f"p_{level}{part}" for level in levels for part in ("", "_low", "_high")]
    if len(set(headings)) < len(headings):
        headings = [f"p_{level}{part}" for level in levels for part in ("", " (low)", " (high)")]
    answers = np.hstack([np.zeros((len(headings), 0)), *(answers for answers, _ in found)])
    notes = np.concatenate([np.zeros(0, dtype=object), *(notes for _, notes in found)])
    return pd.DataFrame(answers.T, columns=headings).assign(note=notes)
