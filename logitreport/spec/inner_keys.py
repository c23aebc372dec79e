"""The keys that stand under another, such as `data` or `variables`."""

import re
from collections.abc import Mapping
from pathlib import Path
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

ColumnType = Literal["category", "number", "date"]
Decimal = Literal[".", ","]
Errors = Literal["auto", "model", "robust"]
Intervals = Literal["wald", "profile"]
Method = Literal["auto", "ml", "firth"]
ChangeOf = Literal["rate", "findings", "any"]

# In place of a value, it says that a variant does without the main model's.
NONE = "none"
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}


def _not_run_together(value: object) -> object:
    """Taken for one mark, `-98, -99` would let both codes pass for numbers."""
    if isinstance(value, str) and re.search(r"[,;]|\d\s+-?\d", value):
        raise ValueError(f'"{value}" needs brackets, and commas between marks: [-98, -99].')
    return value


def _line_or_none(value: object) -> object:
    typed = str(value).strip().lower()
    if typed != "none" and not re.fullmatch(r"0*[1-9][0-9]*", typed):
        raise ValueError("give the number of the line that holds the names, from 1, or `none`.")
    return typed if typed == "none" else int(typed)


Line = Annotated[int, Field(ge=1)]
Marks = Annotated[Several[Typed], BeforeValidator(_not_run_together)]


class DataSpec(Section):
    path: Typed | None = key("A file, or a folder or glob of like files, relative to the spec.")
    sheet: Typed | None = key("The sheet of a workbook. Needed if several sheets hold tables.")
    encoding: Typed | None = key("A text file's encoding, such as `cp1252`. Default: UTF-8.")
    separator: Typed | None = key(
        "The character between cells, or `tab`, or `space` for any run of spaces and tabs. "
        "Default: the one that the file uses."
    )
    header: Annotated[Line | Literal["none"], BeforeValidator(_line_or_none)] | None = key(
        "The line that holds the names, as an editor or Excel counts, or `none` to name the "
        "columns `V1`, `V2`, … Default: the first line below any titles."
    )
    first_row: Line | None = key("The first line of data. Default: the one below the header.")
    last_row: Line | None = key("The last line of data. Default: the last above any notes.")
    decimal: Annotated[Decimal, choice(Decimal, point=".", comma=",")] | None = key(
        'The decimal mark, `"."` or `","`. Default: the one that the file shows.'
    )
    missing: Marks | None = key(
        "More values that mean a missing cell in any column, such as `[NA, -99]`. "
        "`[]` says that `NA` and its like are levels when they stand among words."
    )
    unweighted: bool | None = key("`true` sets aside the `WEIGHT BY` of an SPSS file.")
    database: Typed | None = key("A database URL, such as `sqlite:///trial.db`.")
    database_env: Typed | None = key("The environment variable that holds the database URL.")
    query: Typed | None = key("One SELECT statement. It cannot change the database.")

    @property
    def separator_sign(self) -> str | None:
        return self.separator and _SEPARATOR_NAMES.get(self.separator.lower(), self.separator)


def _path_alone(value: object) -> object:
    return {"path": value} if isinstance(value, str | Path) else value


DataKey = Annotated[DataSpec, BeforeValidator(_path_alone, json_schema_input_type=DataSpec | str)]


class VariableSpec(Section):
    label: Typed | None = key("Words for the column. Default: the file's own label, or its name.")
    unit: Typed | None = key("The unit of a number, such as `years`.")
    labels: dict[Typed, Typed] = key("Words for each level. Levels with one label are merged.", {})
    groups: dict[Typed, Typed] = key(
        "For each level, words for those who have it: `{Yes: mothers who smoked}`.", {}
    )
    type: Annotated[ColumnType, choice(ColumnType)] | None = key(
        "`category`, `number` or `date`. Default: what most filled cells are; `levels`, "
        "`reference` or `labels` make it a category."
    )
    format: Typed | None = key("How dates are written, such as `%d/%m/%Y`. Dates count in days.")
    missing: Marks | None = key("Values that mean a missing cell in this column alone: `[9]`.")
    levels: Several[Typed] | None = key(
        "A category's levels in order. Default: sorted, ignoring case, numbers as numbers."
    )
    reference: Typed | None = key("The level that others are compared with. Default: the first.")
    trend: bool | None = key("`true` also gives the odds ratio for one level up, and its test.")
    step: Annotated[float, Field(gt=0)] | None = key(
        "The difference that an odds ratio is for. Default: the power of ten at or below the "
        "interquartile range. Under a logarithm it is a factor, by default 2."
    )
    compare: tuple[Typed, Typed] | None = key(
        "`[from, to]`: the two values compared on a curve. Default: the quartiles."
    )
    at: Several[Typed] | None = key(
        "The values at which variables that interact with this one are reported. "
        "Default: each level; 0 and 1; or as for `compare`."
    )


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
