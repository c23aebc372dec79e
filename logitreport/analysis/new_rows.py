"""Chances for new rows. What the model has not seen is reported, never scored as something else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from logitreport.data.source import Source, open_data
from logitreport.design.evaluate import is_missing
from logitreport.design.gaps import Needs
from logitreport.design.outcome import find_level
from logitreport.design.predictors import Predictor, Setting, find_predictors
from logitreport.design.saved_columns import OTHER
from logitreport.design.syntax import FormulaError, find_column
from logitreport.design.values import Coded
from logitreport.errors import DataError, SpecError
from logitreport.estimators.estimates import Estimates
from logitreport.estimators.inference import Inference
from logitreport.names import match, suggestion
from logitreport.questions.quality import equal_groups, rank_keys
from logitreport.results import Results
from logitreport.spec import DataSpec, VariableSpec
from logitreport.sums.blas import one_blas_thread
from logitreport.sums.memory import MemoryEngine
from logitreport.table import Column, Frame

_CELLS_AT_ONCE = 2**19

Unseen = Literal["error", "blank"]  # what becomes of a row with a level that the model has not seen


@dataclass(frozen=True)
class Predicting:
    estimates: Estimates
    ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # of the fitted numbers

    @classmethod
    def of(cls, results: Results) -> "Predicting":
        summaries = ((one["name"], one["summary"]) for one in results["variables"])
        response = results["response"]
        if not results["model"]["encoder"]:
            raise DataError(
                "These results hold no model, since it would reveal what `min_cell` hides. "
                "To predict, build the spec without that key, into a folder that is not shared."
            )
        ends = ((name, own["minimum"], own["maximum"]) for name, own in summaries if own)
        return cls(
            Estimates.restored(
                results["model"], response["levels"], response["target"], results["confidence"]
            ),
            {name: (low, high) for name, low, high in ends if low is not None and high is not None},
        )

    @property
    def columns(self) -> dict[str, Column]:
        return self.estimates.encoder.columns

    def _grouped_by(self, source: Source) -> list[str]:
        """The source's columns that say which group a row is in, if it has them all."""
        wanted = self.estimates.intercept.columns if self.estimates.intercept else ()
        found = [match(name, source.names) for name in wanted]
        return list(filter(None, found)) if all(found) else []

    def __call__(self, source: Source, unseen: Unseen = "error") -> pd.DataFrame:
        """Each outcome's chance with its limits, and a note."""
        if not self.estimates.has_chances:
            raise SpecError(
                "A case-control or matched study cannot show how common the outcome is, so it has "
                "no chances to predict. Use its odds ratios."
            )
        try:
            names = {name: find_column(name, source.names) for name in self.columns}
        except FormulaError as error:
            raise DataError(f"{source.name}: the model needs a column, but {error}") from None
        fitted = {names[name]: column for name, column in self.columns.items()}
        options = {
            name: VariableSpec(
                type=one.kind, format=one.date_format, missing=list(one.missing) or None
            )
            for name, one in fitted.items()
        }
        known = {name: [*one.levels, *one.merged] for name, one in fitted.items() if one.levels}
        kinds = {name: one.kind for name, one in fitted.items()}
        grouped_by = self._grouped_by(source)
        kinds |= {name: "category" for name in grouped_by if name not in kinds}
        table = source.read(kinds, options, MemoryEngine(), known_levels=known)
        columns = {name: table.columns[theirs] for name, theirs in names.items()}
        scoring = _Scoring(self, columns, [table.columns[name] for name in grouped_by], unseen)
        with one_blas_thread():
            found = table.frames.total(scoring) or []
        levels = self.estimates.outcomes.levels
        headings = [f"p_{level}{part}" for level in levels for part in ("", "_low", "_high")]
        if len(set(headings)) < len(headings):
            headings = [
                f"p_{level}{part}" for level in levels for part in ("", " (low)", " (high)")
            ]
        answers = np.hstack([np.zeros((len(headings), 0)), *(answers for answers, _ in found)])
        notes = np.concatenate([np.zeros(0, dtype=object), *(notes for _, notes in found)])
        return pd.DataFrame(answers.T, columns=headings).assign(note=notes)

    def open(self, data: object, options: DataSpec | None = None) -> Source:
        return open_data(data, options or DataSpec(), self.columns)

    def chances_alone(self, predicted: pd.DataFrame) -> pd.DataFrame:
        return predicted[[f"p_{level}" for level in self.estimates.outcomes.levels]]

    def with_tenths(self, predicted: pd.DataFrame) -> pd.DataFrame:
        """Led by each row's tenth among these rows: by the target's chance, or else by each."""
        _, levels, target, _ = self.estimates.outcomes
        names = {target: "tenth"} if target else {level: f"tenth_{level}" for level in levels}
        tenths = {
            name: _tenths(predicted[f"p_{level}"].to_numpy()) for level, name in names.items()
        }
        return pd.concat([pd.DataFrame(tenths, index=predicted.index), predicted], axis=1)


def _tenths(chances: np.ndarray) -> pd.arrays.IntegerArray:
    is_known, found = ~np.isnan(chances), np.zeros(len(chances), dtype=np.int64)
    keys = ~rank_keys(chances[is_known].clip(1e-300, 1 - 1e-16))
    _, which, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    found[is_known] = equal_groups(sizes, 10)[which] + 1
    return pd.arrays.IntegerArray(found, ~is_known)


class _Notes:
    def __init__(self, rows: int) -> None:
        self.words = np.full(rows, "", dtype=object)
        self.is_answerable = np.ones(rows, dtype=bool)

    def add(self, rows: np.ndarray, words: str) -> None:
        self.words[rows] = np.where(self.words[rows] == "", "", self.words[rows] + "; ") + words

    def refuse(self, rows: np.ndarray, words: str) -> None:
        self.add(rows, words)
        self.is_answerable[rows] = False


@dataclass(frozen=True)
class _Scoring:
    model: Predicting
    columns: dict[str, Column]  # of the new data, under the model's names for them
    grouped_by: list[Column]
    unseen: Unseen

    @cached_property
    def _predictors(self) -> dict[str, Predictor]:
        return find_predictors(self.model.estimates.encoder, list(self.columns))

    def _meet_unseen(
        self, frame: Frame, name: str, new: Coded, codes: np.ndarray, known: Sequence[str]
    ) -> np.ndarray:
        unseen = (codes < 0) & (new.codes >= 0)
        if unseen.any() and self.unseen == "error":
            row = int(unseen.argmax())
            level = new.levels[new.codes[row]]
            raise DataError(
                f'{frame.place(row)}: {name} is "{level}", a level that the model has not seen, so '
                f"it has no chance to give. {suggestion(level, known)}"
            )
        return unseen

    def _as_fitted(self, frame: Frame, notes: _Notes) -> Frame:
        """With the model's names, and its codes for the levels."""
        cells, encoder = {}, self.model.estimates.encoder
        needs = Needs.of(list(self.columns), encoder.nodes)
        for name, column in self.columns.items():
            fitted, cells[name] = self.model.columns[name], frame.cells[column.name]
            if name in needs.whole:
                notes.refuse(is_missing(cells[name]), f"{name} is missing")
            if fitted.kind == "category":
                becomes = [
                    find_level(level, fitted.levels, fitted) or OTHER for level in column.levels
                ]
                new = Coded(cells[name], column.levels)
                cells[name] = new.recoded(fitted.levels, becomes).codes
                unseen = self._meet_unseen(frame, name, new, cells[name], fitted.levels)
                notes.refuse(unseen, f"{name} has a level that the model has not seen")
        frame = replace(frame, cells=cells)
        for name, gaps in needs.gaps(encoder.evaluator, frame).items():
            notes.refuse(gaps & notes.is_answerable, f"{name} is missing")
        for node, levels in encoder.levels.items():
            rows = np.flatnonzero(notes.is_answerable)
            value = encoder.evaluator.on(node, frame.take(rows))
            unseen = self._meet_unseen(
                frame.take(rows), node.text, value, encoder.positions(node, value), levels
            )
            notes.refuse(rows[unseen], f"{node.text} has a level that the model has not seen")
        return frame

    def _in_group(self, frame: Frame, group: Setting) -> np.ndarray:
        found = np.ones(len(frame), dtype=bool)
        for name, value in group.items():
            predictor = self._predictors[name]
            code = predictor.levels.index(value) if predictor.levels else value
            found &= predictor.read(self.model.estimates.encoder, frame.cells) == code
        return found

    def _known_groups(self, frame: Frame) -> np.ndarray:
        """Under a random intercept, each row's place among the groups of the fit, or −1."""
        intercept = self.model.estimates.intercept
        if intercept is None or not self.grouped_by:
            return np.full(len(frame), -1)
        return intercept.places(self.grouped_by, frame)

    def _chances(self, frame: Frame, is_lone: np.ndarray, groups: np.ndarray) -> np.ndarray:
        estimates, encoder = self.model.estimates, self.model.estimates.encoder
        for node in encoder.nodes:
            encoder.evaluator.on(node, frame)  # which names the line of a value that has no answer
        x, offset = encoder.encode(frame.cells, len(frame)), encoder.offset(frame.cells)
        found = estimates.chances(x, offset, is_lone)
        if (groups >= 0).any():
            found = Inference(
                *np.where(groups >= 0, estimates.chances_in(groups, x, offset), found)
            )
        return np.stack([found.estimate, found.low, found.high], axis=1).reshape(-1, len(frame))

    def __call__(self, frame: Frame) -> list[tuple[np.ndarray, np.ndarray]]:
        estimates, notes = self.model.estimates, _Notes(len(frame))
        answers = np.full((3 * estimates.family.levels, len(frame)), np.nan)
        groups, frame = self._known_groups(frame), self._as_fitted(frame, notes)
        rows = np.flatnonzero(notes.is_answerable)
        frame, is_lone = frame.take(rows), np.zeros(len(rows), dtype=bool)
        for group in estimates.lone_groups:
            is_lone |= self._in_group(frame, group)
        size = _CELLS_AT_ONCE // (estimates.layout.size * estimates.layout.equations) + 1
        for part in (slice(start, start + size) for start in range(0, len(rows), size)):
            answers[:, rows[part]] = self._chances(
                frame.take(part), is_lone[part], groups[rows[part]]
            )
        if estimates.intercept:
            named = ":".join(estimates.intercept.columns)
            notes.add(
                rows[groups[rows] < 0], f"{named} is new or not given, so this is the average"
            )
        notes.add(rows[np.isnan(answers[0, rows])], "the model has no answer for these values")
        notes.add(rows[is_lone], "its group lay in one cluster, so there is no interval")
        for empty in estimates.empty_groups:
            lacking = " or ".join(empty["outcomes"])
            words = (
                f"none of the {empty['n']} in its group had {lacking}, so that chance is a guess"
            )
            notes.add(rows[self._in_group(frame, empty["values"])], words)
        for name, (low, high) in self.model.ranges.items():
            is_outside = (frame.cells[name] < low) | (frame.cells[name] > high)
            notes.add(rows[is_outside], f"{name} lies outside the fitted data")
        return [(answers, notes.words)]
