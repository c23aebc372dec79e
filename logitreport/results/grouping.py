"""How the rows were sampled or grouped, and how the errors allow for that."""

from typing import Literal

from typing_extensions import TypedDict

from logitreport.results.values import Count, Interval, Number

# "batches": rows of counts that vary more than chance allows, each taken as a cluster.
Errors = Literal["model", "robust", "cluster", "batches", "survey"]


class GroupsOfRows(TypedDict):
    group: str  # the column; several are joined by ":"
    label: str | None
    same_within: list[str]  # predictors that have one value throughout every group


class Matching(GroupsOfRows):
    sets: int
    one_sided_sets: int  # with no case, or no control
    informative_sets: int  # with both, and with members who differ in some predictor
    cases: list[Count]  # the fewest and the most, in a set that has both
    controls: list[Count]


class OwnOdds(Interval):
    """One group's odds over those of the middle group, for the same values of the predictors."""

    name: str | None  # None if the group is too small to be named in a report
    n: Count


class GroupSpread(TypedDict):
    sd: float  # of the groups' log odds
    sd_ci_low: float  # by the profile likelihood
    sd_ci_high: Number
    icc: float  # the groups' share of the unexplained variance, on the latent scale
    median_odds_ratio: float  # between two groups drawn at random, the higher over the lower
    median_odds_ratio_ci_low: float
    median_odds_ratio_ci_high: Number


class RandomEffect(GroupsOfRows, GroupSpread):
    groups: int
    sizes: list[Count]  # individuals in the smallest, the median and the largest group
    df: Number  # of t, for a contrast between groups; None if intervals use the normal distribution
    # By which variances within groups were multiplied, if rows of counts needed it.
    dispersion: Number
    p_value: float  # of the likelihood-ratio test that `sd` is 0, halved for the boundary
    varying: list[str]  # predictors whose slopes differ between groups; their errors allow for it
    own_odds: list[OwnOdds]  # lowest first; of more than 200 groups, those at 200 even ranks


class SavedIntercept(TypedDict):
    """A chance is the mean over a normal intercept; in a known group, it is at that group's own."""

    sd: float
    root: list[float]  # the row that `sd` adds to the model's covariance root
    columns: list[str]
    values: list[list[str]]  # for each column, each group's value
    spellings: list[dict[str, str]]  # for each column, what else the data called its values
    intercepts: list[float]
    variances: list[float]  # if the estimates were certain
    gradients: list[list[float]]  # by the estimates and `sd`; [] if so many that it is negligible


class Survey(TypedDict):
    strata: int  # these three count only what holds rows of the model
    units: int
    df: int
    design_units: int
    lone_strata: int  # with one unit, which is centred on the grand mean
    strata_column: str | None
    population_column: str | None


class Designs(TypedDict, total=False):
    """The keys of results.json that an estimator or a variance supplies."""

    bias_reduced: bool  # the sandwich is Bell and McCaffrey's
    survey: Survey | None
    matching: Matching | None
    random_effects: list[RandomEffect]


NO_DESIGN: Designs = {"bias_reduced": False, "survey": None, "matching": None, "random_effects": []}
