"""What all keys share: values read as typed, choices in any case, and lists of one."""

import datetime
from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema, model_validator

from logitreport.names import number_text, suggestion

T = TypeVar("T")
Key = tuple[str | int, ...]


def _as_typed(value: object) -> str:
    """A dict may give a level as a number, a date or a boolean, where YAML gives text."""
    if value is None:
        raise ValueError("this has no value. Give one, or remove it.")
    if isinstance(value, Mapping | list | tuple | set):
        raise ValueError("this takes one value. If the text has [ ], { } or a colon, quote it.")
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return number_text(value) if isinstance(value, float) else str(value)


def as_list(value: object) -> list[object]:
    return list(value) if isinstance(value, list | tuple | range) else [value]


def choice(names: object, **aliases: str) -> BeforeValidator:
    known = {name.casefold(): name for name in get_args(names)} | aliases

    def choose(value: object) -> str:
        typed = _as_typed(value)
        if (chosen := known.get(typed.strip().casefold())) is None:
            raise ValueError(f'"{typed}" is not known. {suggestion(typed, get_args(names))}')
        return chosen

    return BeforeValidator(choose, json_schema_input_type=Literal[*get_args(names), *aliases])


Typed = Annotated[
    str, BeforeValidator(_as_typed), WithJsonSchema({"type": ["string", "number", "boolean"]})
]
Several = Annotated[list[T], BeforeValidator(as_list)]
Share = Annotated[float, Field(gt=0, lt=1)]
Count = Annotated[int, Field(ge=0)]


def key(description: str, default: object = None) -> Any:
    return Field(default, description=description)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_empty_keys(cls, given: object) -> object:
        """A key with nothing after it is as good as absent."""
        if not isinstance(given, Mapping):
            return {} if given is None else given
        known = cls.model_fields
        return {key: value for key, value in given.items() if value is not None or key not in known}
