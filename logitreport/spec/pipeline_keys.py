"""The keys for builds that are repeated: over groups, with parameters, or on a schedule."""

import math
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import (
    Field,
)

from logitreport.results.checks import WarningCode
from logitreport.spec.fields import Count, Key, Section, Several, Typed, choice, key

MOST_REPORTS = 1_000

ChangeOf = Literal["rate", "findings", "any"]


class RequireSpec(Section):
    min_rows: Count | None = key("The fewest individuals that the model may use.")
    min_events: Count | None = key("The fewest events that the model may use.")
    max_dropped: Annotated[float, Field(ge=0, le=1)] | None = key(
        "The largest share of individuals, from 0 to 1, that may be dropped as incomplete."
    )
    max_shrink: Annotated[float, Field(ge=0, le=1)] | None = key(
        "The largest share, from 0 to 1, by which the individuals may fall since the last build."
    )
    no_change: Annotated[ChangeOf, choice(ChangeOf, true="any")] | None = key(
        "What must not have changed by more than chance would explain: the outcome's `rate`, "
        "the `findings`, or `any` of them."
    )
    no_warnings: Several[Annotated[str, choice(WarningCode)]] = key(
        "The codes of warnings that must not occur.", []
    )


class PipelineKeys(Section):
    by: Typed | None = key("A column: one report for each of its values, and an index.")
    params: dict[Typed, Typed] = key(
        "Names with default values, used as `${name}` and set with `--param`.", {}
    )
    each: dict[Typed, Several[Typed]] = key(
        "Parameters, each with a list of values: one report for each combination, and an index.", {}
    )
    require: RequireSpec = Field(
        default_factory=RequireSpec, description="Conditions without which the build exits with 4."
    )
    compare_with: Typed | None = key(
        "`previous`, or the path of earlier results. The report then says what changed."
    )
    history: Annotated[int, Field(ge=2, le=1000)] | None = key(
        "How many builds' rates and odds ratios to keep and chart. It implies "
        "`compare_with: previous`, unless that key says otherwise."
    )

    def pipeline_problems(self) -> Iterator[tuple[Key, str]]:
        if self.require.no_change and not (self.compare_with or self.history):
            yield ("require", "no_change"), "this needs `compare_with` or `history`. Add one."
        if self.each and self.by:
            yield ("each",), "this cannot go with `by`. Use a parameter in `filter` for the groups."
        for name, values in self.each.items():
            if not values or len(set(values)) < len(values):
                yield ("each", name), "list one or more values, each of them once."
        if math.prod(map(len, self.each.values())) > MOST_REPORTS:
            yield ("each",), f"this makes more reports than the limit of {MOST_REPORTS:,}."
