"""The Python interface: `fit` and `analyze`, and what they return."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from logitreport.analysis import study
from logitreport.analysis.new_rows import Cautions
from logitreport.estimators.estimates import Forecast
from logitreport.questions.terms import coefficients
from logitreport.results import Results
from logitreport.spec import Spec
from logitreport.spec.loading import load_spec

SpecSource = str | Path | Mapping[str, Any]


def _chances_alone(predicted: pd.DataFrame, data: Any, intervals: bool) -> pd.DataFrame:
    if isinstance(data, pd.DataFrame) and len(data) == len(predicted):
        predicted.index = data.index
    return predicted if intervals else predicted.iloc[:, :-1:3]


@dataclass(frozen=True)
class FittedModel:
    coefficients: pd.DataFrame  # term, outcome, estimate, std_error
    covariance: pd.DataFrame = field(repr=False)  # in the order of `coefficients`
    method: str  # "ml", or "firth"
    n: int
    rows_dropped: int
    _forecast: Forecast = field(repr=False)
    _levels: tuple[str, ...] = field(repr=False)
    _spec: Spec = field(repr=False)

    def predict(self, data: Any, intervals: bool = False) -> pd.DataFrame:
        """A `p_<level>` column for each outcome; with `intervals`, their limits and a note too."""
        predicted = study.score(self._forecast, self._levels, self._spec, data, Cautions())
        return _chances_alone(predicted, data, intervals)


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

    def predict(self, data: Any, intervals: bool = False) -> pd.DataFrame:
        return _chances_alone(study.predict(self._results, data), data, intervals)

    def __repr__(self) -> str:
        from logitreport.render import summary

        headline, cautions = summary(self._results)
        return "\n".join([headline, *cautions])

    def _repr_html_(self) -> str:
        from logitreport.render import notebook_html

        return notebook_html(self._results)


def _one_study(spec: SpecSource, params: Mapping[str, Any] | None, group: str | None) -> Spec:
    loaded = load_spec(spec, params)
    if bool(loaded.by) != (group is not None):
        problem = "name one of its values with `group=`, or use `build` for all of them."
        raise loaded.error(("by",), problem if loaded.by else "`group=` needs this key.")
    return loaded


def fit(
    spec: SpecSource,
    data: Any = None,
    *,
    params: Mapping[str, Any] | None = None,
    group: str | None = None,
    engine: str = "auto",
    scheduler: str | None = None,
) -> FittedModel:
    """Estimate the coefficients and their covariance, and nothing more."""
    loaded = _one_study(spec, params, group)
    with study.load(loaded, data, engine, scheduler) as opened:
        model = opened.fit(group)
    entries, slots = coefficients(model)
    table = pd.DataFrame(entries)[["term", "outcome", "estimate", "std_error"]]
    root = pd.DataFrame(model.fit.covariance_root[slots]).mask(table["estimate"].isna(), axis=0)
    return FittedModel(
        table,
        root @ root.T,
        "firth" if model.fit.is_firth else "ml",
        round(model.n),
        model.sample.census.rows_dropped,
        model.forecast,
        model.sample.outcome.levels,
        loaded,
    )


def analyze(
    spec: SpecSource,
    data: Any = None,
    *,
    params: Mapping[str, Any] | None = None,
    group: str | None = None,
    engine: str = "auto",
    scheduler: str | None = None,
) -> Analysis:
    """Fit the model, and work out everything that a report would say."""
    with study.load(_one_study(spec, params, group), data, engine, scheduler) as opened:
        return Analysis(opened.analyze(group))
