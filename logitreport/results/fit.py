"""The fit itself: its coefficients, its tests, and the imputed copies that it pools."""

from collections.abc import Mapping
from typing import Literal

from typing_extensions import TypedDict

from logitreport.results.model import TermPart
from logitreport.results.values import Comparison, Count, Number, Ratio, Test


class Coefficient(Ratio):
    """On the log-odds scale, with Wald limits."""

    term: str  # "(Intercept)", "log(Dose)", "race = black", "smoke = Yes × age"
    parts: list[TermPart]  # [] for the intercept
    outcome: str | None  # the nominal outcome or the cut; None if binary or common to all cuts
    std_error: Number


class TermTest(Test):
    term: str


class FitStatistics(TypedDict):
    """All but `auc` and `brier` assume independent, unweighted rows."""

    lr_statistic: Number
    lr_df: int | None
    lr_p_value: Number
    aic: Number
    bic: Number
    mcfadden_r2: Number
    nagelkerke_r2: Number
    auc: Number
    brier: Number


class VariableTest(Test):
    variable: str


class ProportionalOdds(Test):
    test: Literal["brant", "score"]
    variables: list[VariableTest]
    cut_odds_ratios: list[Comparison]  # from one binary fit at each cut; Wald limits
    nominal_odds_ratios: list[Comparison]  # only if the check fails; Wald limits
    nominal_reference: str | None


class Imputation(TypedDict):
    """Counts of levels, and summaries of numbers, are then of the recorded values alone."""

    times: int
    column: str | None  # that numbers copies made elsewhere
    using: list[str]
    filled: Mapping[str, int | None]  # by column; {} if there were no gaps, or they cannot be told
    complete_n: Count | None
    odds_ratios: list[Comparison]  # from the complete rows alone; Wald limits
