"""The keys for builds that are repeated: over groups, with parameters, or on a schedule."""

from typing import Annotated

from pydantic import (
    Field,
)

from logitreport.results.checks import WarningCode
from logitreport.spec.fields import Count, Section, Several, Typed, choice, key


class RequireSpec(Section):
    min_rows: Count | None = key("The fewest individuals that the model may use.")
    min_events: Count | None = key("The fewest events that the model may use.")
    max_dropped: Annotated[float, Field(ge=0, le=1)] | None = key(
        "The largest share of individuals, from 0 to 1, that may be dropped as incomplete."
    )
    max_shrink: Annotated[float, Field(ge=0, le=1)] | None = key(
        "The largest share, from 0 to 1, by which the individuals may fall since the last build."
    )
    no_warnings: Several[Annotated[str, choice(WarningCode)]] = key(
        "The codes of warnings that must not occur.", []
    )


class PipelineKeys(Section):
    by: Typed | None = key("A column: one report for each of its values, and an index.")
    params: dict[Typed, Typed] = key(
        "Names with default values, used as `${name}` and set with `--param`.", {}
    )
    require: RequireSpec = Field(
        default_factory=RequireSpec, description="Conditions without which the build exits with 4."
    )
    compare_with: Typed | None = key(
        "`previous`, or the path of earlier results. The report then says what changed."
    )
