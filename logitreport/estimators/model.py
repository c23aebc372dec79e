"""What an estimator gives back: Estimates, and whatever else it can offer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from logitreport.core.basis import Basis, complement
from logitreport.core.distributions import chi_square_tail, critical_value
from logitreport.core.fit import Fit
from logitreport.core.layout import Layout
from logitreport.core.profile import Summit
from logitreport.design.cases import Cases
from logitreport.design.sample import Sample
from logitreport.estimators.batches import Dispersion
from logitreport.estimators.estimates import Estimates
from logitreport.estimators.inference import Estimand, Inference
from logitreport.estimators.rows import Encoding, Rows
from logitreport.results.grouping import Designs, Errors
from logitreport.sums.parts import Parts
from logitreport.sums.passes import Passes, together

# Past this, the rows are too many or the model too wide for a profile to differ enough from Wald.
_PROFILE_UP_TO = (5_000, 40)  # individuals, coefficients
# Past this, a penalised profile of every contrast would take hours.
_FIRTH_PROFILE_UP_TO = 200
_REFIT_CELLS = 2**25


class JointTest(NamedTuple):
    statistic: float
    df: int
    p_value: float
    held: np.ndarray | None = None  # the gradients that were tested


# Takes design columns, and the predictors whose they are. The intercept is then column 0.
Refit = Callable[[list[int], set[str]], Passes["Model | None"]]
# Makes the columns that a wider model adds after the working ones.
AddedColumns = Callable[[Cases], Sequence[np.ndarray]]
Widen = Callable[[Layout, AddedColumns | None], tuple[np.ndarray, np.ndarray]]


@dataclass(frozen=True)
class Model:
    sample: Sample
    estimates: Estimates
    basis: Basis
    rows: Parts[Rows]  # what every pass of a question or check runs over
    distinct_rows: int
    shares: np.ndarray  # of each outcome
    errors: Errors = "model"
    method: Literal["ml", "firth"] = "ml"
    intervals: Literal["wald", "profile"] = "wald"
    log_likelihood: float | None = None
    designs: Designs = field(default_factory=lambda: Designs())
    separating: list[list[str]] | None = None  # each set of predictors that separates the outcomes
    dispersion: Dispersion | None = None

    # What it offers. A question or check that needs one of these does without, or is not asked.
    summit: Summit | None = None  # profiles and likelihood-ratio tests
    row_fit: Fit | None = None
    alone: Refit | None = None  # the same rows and method, with fewer predictors
    widened: Widen | None = None  # without `row_fit`: a wider model's score and information here
    at_each_cut: Callable[[], "Model | None"] | None = None  # without `row_fit`: no shared slopes
    null_log_likelihood: Callable[[], Passes[float]] | None = None
    copies: Sequence["Model"] = ()  # the fit of each imputed copy

    @property
    def rows_are_independent(self) -> bool:
        plan, keys = self.sample.plan, self.sample.cluster_keys
        return keys is None and not (
            self.copies or plan.spec.sampling_weights or plan.formula.grouping
        )

    @property
    def refits_at_once(self) -> int:
        """Each holds a matrix as large as the covariance."""
        return int(np.clip(_REFIT_CELLS // self.basis.working.size**2, 1, 256))

    def infer(self, linear: Estimand) -> Passes[Inference]:
        """For linear functions of the coefficients: as `Estimates.infer`, or by profiling."""
        found = self.estimates.infer(linear)
        if self.intervals == "wald" or self.summit is None:
            return found
        z = float(critical_value(self.estimates.confidence, np.inf))
        rows = np.asarray(self._of_theta(linear.gradients))
        places = np.flatnonzero(found.std_error > 0)
        shifts = linear.values - linear.gradients @ self.estimates.coefficients
        each = (self.summit.interval(rows[at], shifts[at], z) for at in places)
        for at, profiled in zip(places, (yield from together(each, at_once=16)), strict=True):
            found.low[at], found.high[at], found.p_value[at] = profiled
        return found

    def _of_theta(self, gradients: np.ndarray) -> np.ndarray:
        return gradients if self.basis.transform is None else gradients @ self.basis.to_coefficients

    def test_terms(self, places: Sequence[int]) -> Passes[JointTest]:
        """Of leaving these terms out."""
        terms, basis = self.sample.encoder.terms, self.basis
        columns = [column for place in places for column in terms[place].columns]
        held = basis.dropping(columns) if columns else np.zeros((0, 0))
        if columns and terms[0].factors and len(basis.intercepts):
            # In `y ~ 0 + g` the question is still whether the levels differ, not whether all are 0.
            overlap = basis.intercepts @ held.T
            overlap[np.abs(overlap) < 1e-9 * np.abs(basis.intercepts).max()] = 0
            held = complement(overlap) @ held
        return (yield from self._test(held, not self.lone_terms.isdisjoint(places)))

    def test_contrasts(self, linear: Estimand) -> Passes[JointTest]:
        """Of their all being 0. Some may repeat others."""
        known = linear.gradients[~np.isnan(self.estimates.infer(linear).estimate)]
        held = complement(complement(self._of_theta(known)))
        return (yield from self._test(held, any(map(self.estimates.is_withheld, linear.settings))))

    def _test(self, held: np.ndarray, is_withheld: bool) -> Passes[JointTest]:
        if is_withheld or not len(held):
            return JointTest(np.nan if len(held) else 0.0, len(held), np.nan)
        gradients = held if self.basis.transform is None else held @ self.basis.to_theta
        if self.summit is None:
            values = gradients @ self.estimates.coefficients
            statistic, p_value = self.estimates.test(values, gradients)
            return JointTest(statistic, len(held), p_value, gradients)
        smaller = yield from self.summit.without(held)
        statistic = self.summit.ratio_to(smaller)
        return JointTest(statistic, len(held), chi_square_tail(statistic, len(held)), gradients)

    def beyond(self, larger: JointTest, smaller: JointTest) -> JointTest:
        """The test of what `larger` leaves out, besides what `smaller` does."""
        if not smaller.df:
            return larger
        statistic, df = np.maximum(larger.statistic - smaller.statistic, 0), larger.df - smaller.df
        if not df or self.summit or larger.held is None or smaller.held is None:
            return JointTest(statistic, df, chi_square_tail(statistic, df) if df else np.nan)
        rest = self.estimates.net_of(larger.held, smaller.held)
        return JointTest(statistic, df, self.estimates.tail(statistic, rest))

    @property
    def lone_terms(self) -> set[int]:
        """The places of the terms that hold a group whose limits are withheld."""
        predictors, places = self.sample.predictors, set()
        for group in self.estimates.lone_groups:
            places |= set.intersection(*(set(predictors[name].terms) for name in group))
        return places


Estimator = Callable[[Sample], Model]


def random_rows(sample: Sample, basis: Basis, individuals: int) -> Parts[Rows]:
    """About so many, drawn with a fixed seed."""
    thin = partial(Cases.thinned, share=individuals / sample.n)
    return sample.cases.flat_map(thin).flat_map(Encoding(sample.encoder, basis.transform)).keep()


def default_intervals(sample: Sample, size: int, is_firth: bool) -> Literal["wald", "profile"]:
    is_small = sample.n <= _PROFILE_UP_TO[0] and size <= _PROFILE_UP_TO[1]
    is_worth_it = is_small or (is_firth and size <= _FIRTH_PROFILE_UP_TO)
    return sample.plan.spec.intervals or ("profile" if is_worth_it else "wald")
