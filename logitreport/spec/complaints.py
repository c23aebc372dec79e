"""Pydantic's findings, in words for someone who is editing a spec."""

import difflib

from pydantic_core import ErrorDetails

from logitreport.names import listing
from logitreport.spec import Key, Spec, inner_keys
from logitreport.spec.fields import Section

# The sections, by the key that holds them.
SECTIONS: dict[str, type[Section]] = {
    "data": inner_keys.DataSpec,
    "variables": inner_keys.VariableSpec,
    "impute": inner_keys.ImputeSpec,
    "inverse": inner_keys.InverseSpec,
    "validate": inner_keys.ValidateSpec,
    "require": inner_keys.RequireSpec,
    "models": inner_keys.VariantSpec,
}

_WEIGHTS = (
    "this could mean two things. Use `frequency` for a column that counts identical rows, "
    "or `sampling_weights` for survey weights."
)
_BOUNDS = {"gt": "above", "ge": "at least", "lt": "below", "le": "at most"}


def explain(error: ErrorDetails) -> tuple[Key, str]:
    key, kind, value = tuple(error["loc"]), error["type"], error["input"]
    typed = f'"{value}"' if isinstance(value, str | int | float) else "this"
    facts = error.get("ctx", {})
    if kind in ("extra_forbidden", "invalid_key"):
        return key, _unknown_key(key)
    if kind == "value_error":
        return key, str(facts["error"])
    if key[:1] == ("variables",) and key[2:3] == ("compare",):
        return key, "give two values, as [from, to]."
    if kind == "missing":
        field = _section(key).model_fields[str(key[-1])]
        return key, f"this key is needed. {field.description}"
    for bound, words in _BOUNDS.items():
        if bound in facts:
            is_share = bound in ("lt", "le") and facts[bound] == 1
            hint = " Write a share, such as 0.95 for 95%." if is_share else ""
            return key, f"{typed} must be {words} {facts[bound]:g}.{hint}"
    if kind.startswith("bool"):
        return key, f"{typed} is neither `true` nor `false`."
    if kind.startswith("int"):
        return key, f"{typed} is not a whole number. Write only digits, such as 1000."
    if kind.startswith(("float", "finite")):
        return key, f"{typed} is not a number. Write one such as 0.95."
    return key, "this takes keys with values, indented below it or written {key: value}."


def _section(key: Key) -> type[Section]:
    if key[:2] == ("validate", "data") and key[2:]:
        return SECTIONS["data"]
    if key[0] == "models" and len(key) > 3:
        key = key[2:]
    return SECTIONS[str(key[0])] if len(key) > 1 else Spec


def _nearest(name: str, known: list[str]) -> str:
    """Among so many keys, a loose likeness would nearly always find one, and mislead."""
    alike = difflib.get_close_matches(name.casefold(), known, n=1, cutoff=0.75)
    if alike:
        return f'Did you mean "{alike[0]}"?'
    return f"The choices are {listing(known, len(known))}."


def _unknown_key(key: Key) -> str:
    name = str(key[-1])
    if name.lower() in ("weights", "weight"):
        return _WEIGHTS
    nearest = _nearest(name, list(_section(key).model_fields))
    if key[0] == "models" and name.count(")") > name.count("("):
        return "between { and }, a comma ends a formula or a filter. Put it in quotes."
    if key[0] == "models" and name in Spec.model_fields:
        return f"all the models share this key. Keep it at the top level. {nearest}"
    if len(key) > 1 and name in Spec.model_fields:
        return f"this key belongs at the top level, with no indentation. {nearest}"
    for holder, section in SECTIONS.items():
        if name in section.model_fields and holder != "models":
            column = " and a column's name" if holder == "variables" else ""
            return f"this key belongs under `{holder}`{column}. {nearest}"
    return f"there is no such key. {nearest}"
