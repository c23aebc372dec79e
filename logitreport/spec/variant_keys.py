"""The keys in which one of `models` may differ from the main model, and those of `impute`."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import (
    BeforeValidator,
    Field,
    PlainSerializer,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from logitreport.spec.fields import Section, Several, Typed, choice, key

Errors = Literal["auto", "model", "robust"]
Intervals = Literal["wald", "profile"]
Method = Literal["auto", "ml", "firth"]

# In place of a value, it says that a variant does without the main model's.
NONE = "none"


class ImputeSpec(Section):
    times: Annotated[int, Field(ge=2, le=500)] = key("The number of copies. Default: 20.", 20)
    using: Several[Typed] = key(
        "Columns outside the formula that help to guess a missing value.", []
    )


def _times_alone(value: object) -> object:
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
