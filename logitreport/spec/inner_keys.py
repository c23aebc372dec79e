"""The keys under `impute`, `models`, `validate`, `inverse` and `require`."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import (
    BeforeValidator,
    Field,
    PlainSerializer,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from logitreport.results.checks import WarningCode
from logitreport.spec.fields import Count, Section, Several, Share, Typed, choice, key
from logitreport.spec.source_keys import DataKey

Errors = Literal["auto", "model", "robust"]
Intervals = Literal["wald", "profile"]
Method = Literal["auto", "ml", "firth"]
ChangeOf = Literal["rate", "findings", "any"]

# In place of a value, it says that a variant does without the main model's.
NONE = "none"


class ImputeSpec(Section):
    times: Annotated[int, Field(ge=2, le=500)] = key("The number of copies. Default: 20.", 20)
    using: Several[Typed] = key(
        "Columns outside the formula that help to guess a missing value.", []
    )


def _times_alone(value: object) -> object:
    if str(value).casefold() in ("true", "false", "yes", "no"):
        raise ValueError("give the number of copies, such as 20, or leave this key out.")
    return value if isinstance(value, Mapping | ImputeSpec) else {"times": value}


Impute = Annotated[
    ImputeSpec, BeforeValidator(_times_alone, json_schema_input_type=ImputeSpec | int)
]


def _none_or(value: object, check: ValidatorFunctionWrapHandler) -> object:
    return NONE if str(value).strip().casefold() in (NONE, "false") else check(value)


_Text = Annotated[Typed, WrapValidator(_none_or)]
_Texts = Annotated[Several[Typed], WrapValidator(_none_or), PlainSerializer(lambda given: given)]
_Impute = Annotated[
    Impute,
    WrapValidator(_none_or, json_schema_input_type=ImputeSpec | int | Literal["none"]),
    PlainSerializer(lambda given: given if given == NONE else given.model_dump()),
]


class VariantSpec(Section):
    formula: Typed | None = key("Its formula, in full.")
    filter: _Text | None = key("Its rows, in place of the main `filter`; or `none`.")
    target: Typed | None = key("Its event, if its formula has another outcome.")
    impute: _Impute | None = key("As for the main model; or `none`, for complete rows alone.")
    sampling_weights: _Text | None = key("As for the main model; or `none`.")
    strata: _Text | None = key("As for the main model; or `none`.")
    cluster: _Texts | None = key("As for the main model; or `none`.")
    population_size: _Text | None = key("As for the main model; or `none`.")
    nonparallel: _Texts | None = key("As for the main model; or `none`.")
    errors: Annotated[Errors, choice(Errors)] | None = key("As for the main model.")
    intervals: Annotated[Intervals, choice(Intervals)] | None = key("As for the main model.")
    method: Annotated[Method, choice(Method)] | None = key("As for the main model.")

    @property
    def differences(self) -> dict[str, object]:
        """The keys that it sets, with their values as a whole spec has them."""
        given = {name: value for name, value in self if value is not None}
        nothing: dict[str, object] = {"nonparallel": []}
        return {name: nothing.get(name) if one == NONE else one for name, one in given.items()}


class ValidateSpec(Section):
    filter: Typed | None = key("The rows to hold out of the fit: `year == 2024`.")
    data: DataKey | None = key(
        "A second file with the same columns: its path, or the keys that say how to read it. It "
        "takes the first one's `encoding`, `separator`, `decimal`, `header` and `missing`."
    )
    share: Share | None = key(
        "The share to hold out, such as 0.3: drawn with a fixed seed, and by whole clusters."
    )


class InverseSpec(Section):
    variable: Typed = key("The number to solve for, such as a dose.", ...)
    probabilities: Several[Share] = key("The probabilities to reach. Default: 0.5.", [0.5])
    by: Typed | None = key(
        "A category: the answer for each of its levels, and under a logarithm their ratio. "
        "Default: the model's only category, if it has one."
    )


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
