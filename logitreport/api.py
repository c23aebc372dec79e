"""The Python interface: `fit` and `analyze`, and what they return."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from logitreport.analysis import study
from logitreport.analysis.new_rows import Predicting
from logitreport.estimators.estimates import Estimates
from logitreport.estimators.model import Model
from logitreport.estimators.parallel import chance_model
from logitreport.questions.terms import coefficients
from logitreport.results import Results
from logitreport.spec import DataSpec, Spec
from logitreport.spec.loading import load_spec
from logitreport.sums.blas import one_blas_thread

SpecSource = str | Path | Mapping[str, object]
_HOW_FILES_ARE_WRITTEN = {"sheet", "encoding", "separator", "decimal", "missing"}


def _predict(
    model: Predicting, data: object, intervals: bool, tenths: bool, options: DataSpec | None = None
) -> pd.DataFrame:
    predicted = model(model.open(data, options))
    if isinstance(data, pd.DataFrame) and len(data) == len(predicted):
        predicted.index = data.index
    predicted = predicted if intervals else model.chances_alone(predicted)
    return model.with_tenths(predicted) if tenths else predicted


class _Later:
    """Which model gives ordinal chances takes a test, and only `predict` should pay for it."""

    def __init__(self, model: Model) -> None:
        is_ordinal = model.estimates.outcomes.family == "ordinal"
        self._held: Model | Estimates = model if is_ordinal else model.estimates

    def __call__(self) -> Estimates:
        if isinstance(self._held, Model):
            with one_blas_thread():
                self._held = chance_model(self._held)[0].estimates
        return self._held

    def __getstate__(self) -> dict[str, Estimates]:
        return {"_held": self()}  # so that a pickle holds no rows


@dataclass(frozen=True)
class FittedModel:
    coefficients: pd.DataFrame  # term, outcome, estimate, std_error
    covariance: pd.DataFrame = field(repr=False)  # in the order of `coefficients`
    method: str  # "ml", or "firth"
    n: int
    rows_dropped: int
    _of_chances: Callable[[], Estimates] = field(repr=False)
    _options: DataSpec | None = field(repr=False)

    def predict(self, data: object, intervals: bool = False, tenths: bool = False) -> pd.DataFrame:
        """A `p_<level>` column for each outcome; with `intervals`, their limits and a note too.

        `tenths` adds each row's tenth among these rows, from 1 for the highest chances.
        """
        return _predict(Predicting(self._of_chances()), data, intervals, tenths, self._options)


class Analysis(Mapping[str, Any]):
    """Everything in results.json. By key it is plain data; by attribute, lists are DataFrames."""

    def __init__(self, results: Results) -> None:
        self._results = results

    def __getitem__(self, key: str) -> Any:
        return self._results[key]  # type: ignore[literal-required]

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_") or key not in self._results:
            raise AttributeError(key)
        return pd.DataFrame(self[key]) if isinstance(self[key], list) else self[key]

    def __dir__(self) -> list[str]:
        return [*self._results, "predict"]

    def predict(self, data: object, intervals: bool = False, tenths: bool = False) -> pd.DataFrame:
        return _predict(Predicting.of(self._results), data, intervals, tenths)

    def __repr__(self) -> str:
        from logitreport.render import summary

        headline, cautions = summary(self._results)
        return "\n".join([headline, *cautions])

    def _repr_html_(self) -> str:
        from logitreport.render import notebook_html

        return notebook_html(self._results)


def _one_study(spec: SpecSource, params: Mapping[str, str] | None, group: str | int | None) -> Spec:
    loaded = load_spec(spec, params)
    if bool(loaded.by) != (group is not None):
        problem = "name one of its values with `group=`, or use `build` for all of them."
        raise loaded.error(("by",), problem if loaded.by else "`group=` needs this key.")
    if unset := [name for name in loaded.each if name not in (params or {})]:
        problem = "choose one value with `params=`, or use `build` for all of them."
        raise loaded.error(("each", unset[0]), problem)
    return loaded


def fit(
    spec: SpecSource,
    data: object = None,
    *,
    params: Mapping[str, str] | None = None,
    group: str | int | None = None,
    engine: str = "auto",
    scheduler: str | None = None,
) -> FittedModel:
    """Estimate the coefficients and their covariance, and nothing more."""
    loaded = _one_study(spec, params, group)
    with study.load(loaded, data, engine, scheduler) as opened:
        model = opened.fit(None if group is None else str(group))
        of_chances = _Later(model)
        if not opened.engine.in_memory:
            of_chances()  # while the rows are still there
    entries, slots = coefficients(model)
    table = pd.DataFrame(entries)[["term", "outcome", "estimate", "std_error"]]
    table = table.astype({"estimate": float, "std_error": float})
    root, is_unknown = model.estimates.covariance_root[slots], table["std_error"].isna()
    covariance = np.asarray(root @ root.T)
    covariance[is_unknown] = covariance[:, is_unknown] = np.nan
    return FittedModel(
        table,
        pd.DataFrame(covariance, copy=False),
        model.method,
        round(model.sample.n),
        model.sample.census.rows_dropped,
        of_chances,
        loaded.data and DataSpec(**loaded.data.model_dump(include=_HOW_FILES_ARE_WRITTEN)),
    )


def analyze(
    spec: SpecSource,
    data: object = None,
    *,
    params: Mapping[str, str] | None = None,
    group: str | int | None = None,
    engine: str = "auto",
    scheduler: str | None = None,
) -> Analysis:
    """Fit the model, and work out everything that a report would say."""
    with study.load(_one_study(spec, params, group), data, engine, scheduler) as opened:
        return Analysis(opened.analyze(None if group is None else str(group)))
