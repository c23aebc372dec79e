"""The record of each check."""

from typing import Any, Literal

from typing_extensions import TypedDict

WarningCode = Literal[
    "separation",
    "aliased",
    "few-events",
    "sparse-cells",
    "collinearity",
    "nonlinearity",
    "influence",
    "lack-of-fit",
    "overdispersion",
    "dropped-rows",
    "few-clusters",
    "outside-data",
    "proportional-odds",
    "crossing-curves",
]


class Check(TypedDict):
    """docs/results.md lists the codes, with the reasons and facts of each."""

    code: str
    status: Literal["problem", "none", "not-checked"]
    reason: str | None
    facts: dict[str, Any]
