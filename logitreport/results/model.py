"""All that `predict` needs of a fit."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from logitreport.results.grouping import SavedIntercept
from logitreport.results.values import Count, Value

FamilyName = Literal["binary", "nominal", "ordinal"]


class TermPart(TypedDict):
    """One factor of a design column."""

    factor: str  # as the formula has it: "race", "log(Dose)"
    level: str | None  # None for a number
    basis: int | None  # which column of a spline or polynomial, from 1


class EmptyGroup(TypedDict):
    """Nobody in it had these outcomes, so Firth's chance of them comes from the penalty alone."""

    values: dict[str, Value]
    outcomes: list[str]
    n: Count


class SparseMatrix(TypedDict):
    """The cells that are not 0. A model with a category of hundreds of levels has few."""

    shape: list[int]
    rows: list[int]
    columns: list[int]
    values: list[float]


class SavedModel(TypedDict):
    """The model that gives the chances. The log odds of equation j are x·b[slots[j]] + offset."""

    encoder: dict[str, Any]
    family: FamilyName  # nominal, where an ordinal response's odds are not proportional
    reference: str | None
    has_chances: bool
    slots: list[list[int]]  # for each equation (binary: one; nominal: outcomes; ordinal: cuts)
    estimates: list[float]  # b; an aliased column's is 0
    covariance_root: list[list[float]] | SparseMatrix  # R, where the covariance of b is R Rᵀ
    undetermined: list[list[float]]  # g·b is known only if g·u = 0 for each u here
    critical_value: float  # of z, or of t on the least of `freedom`
    # Degrees of freedom for each column of R. With s = g·R, those of g are Σ s² / Σ (s² / these).
    freedom: list[float] | None
    lone_groups: list[dict[str, Value]]  # each lies in one cluster, and gets no limits
    empty_groups: list[EmptyGroup]
    random_intercept: NotRequired[SavedIntercept | None]
