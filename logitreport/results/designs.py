"""How the rows were sampled or grouped, and how the errors allow for that."""

from typing import Literal

from typing_extensions import TypedDict

from logitreport.results.grouping import Matching, RandomEffect

# "batches": rows of counts that vary more than chance allows, each taken as a cluster.
Errors = Literal["model", "robust", "cluster", "batches", "survey"]


class Survey(TypedDict):
    strata: int  # these three count only what holds rows of the model
    units: int
    df: int
    design_strata: int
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
