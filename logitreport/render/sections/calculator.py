"""The what-if calculator: its fields, and the numbers and words that its script needs."""

import datetime
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from logitreport.render import numbers
from logitreport.render.direction import isolated
from logitreport.render.wording import Wording
from logitreport.results import Impossible
from logitreport.results.calculator import MOST_COEFFICIENTS
from logitreport.results.values import Value

_NO_GROUPS = {"sd": 0, "root": []}
_EPOCH = datetime.datetime(1970, 1, 1)


class Field(NamedTuple):
    """A menu, or else a box to type in."""

    label: str
    options: Sequence[str] = ()
    chosen: int = 0
    hint: str = ""
    attributes: Mapping[str, object] = {}


class Form(NamedTuple):
    fields: list[Field]  # [] if there is no calculator, and the note says why
    facts: dict[str, object]
    note: str


def _menu(words: Wording, name: str, values: list[Value]) -> tuple[Field, dict[str, object]]:
    options = [words.value(name, value) for value in values]
    field = Field(words.name(name), options, values.index(words.variables[name]["typical"]))
    return field, {"name": name, "values": values}


def _box(words: Wording, name: str, ends: list[Value]) -> tuple[Field, dict[str, object]]:
    variable = words.variables[name]
    typical = variable["typical"]
    if variable["is_date"]:
        least, most = map(_number, ends)
        low, high = numbers.date(least), numbers.date(most)
        attributes = {"type": "date", "value": str(typical)[:10], "min": low, "max": high}
    else:
        # The range is enforced as it is shown, and so is rounded outward.
        least, most = _outward(float(ends[0]), -1), _outward(float(ends[1]), 1)
        low, high = numbers.plain(least), numbers.plain(most)
        attributes = {"type": "number", "value": str(typical), "step": "any"}
    slots = {"name": words.name(name), "low": low, "high": words.with_unit(name, high)}
    return Field(words.titled(name), hint=words.span(low, high), attributes=attributes), {
        "name": name,
        "values": [least, most],
        "blank": isolated(words.say("calculator.blank", **slots)),
        "outside": isolated(words.say("calculator.outside", **slots)),
    }


def _outward(value: float, side: int) -> float:
    """To the six leading digits with which a number is shown."""
    near = float(f"{value:.6g}")
    if (near - value) * side >= 0 or value.is_integer():
        return value if value.is_integer() else near
    return float(f"{near + side * 10 ** (math.floor(math.log10(abs(value))) - 5):.6g}")


def _line(words: Wording, level: str) -> dict[str, object]:
    """What may be said of one outcome."""
    outcome, is_binary = words.chance_of(level), words.family == "binary"
    slots = {"chance": "{chance}", "low": "{low}", "high": "{high}"}

    def say(key: str, **more: object) -> str:
        return isolated(words.say(f"calculator.{key}", outcome=outcome, **more))

    counted = [
        {
            "values": group["values"],
            "text": say(
                "counted",
                count=numbers.count(group["n"]),
                settings=words.settings(group["values"]),
                is_none=level in group["outcomes"],
            ),
        }
        for group in words.results["model"]["empty_groups"]
        if is_binary or level in group["outcomes"]
    ]
    place = words.response["levels"].index(level)
    told = {"text": say("line", **slots), "bare": say("bare", **slots), "counted": counted}
    return {"level": place, "name": level, **told}


def _number(value: Value) -> float:
    """As the script has it: a date is in whole days."""
    if isinstance(value, str):
        return (datetime.datetime.fromisoformat(value) - _EPOCH).days
    return value


def _nobody(words: Wording, rule: Impossible) -> dict[str, object]:
    name, ends = rule["variable"], rule["ends"]
    text = words.say(
        "calculator.nobody",
        settings=words.settings(rule["given"]),
        lacking=numbers.listing(
            [words.setting(name, one) for one in rule["lacking"]], words.say("name.or")
        ),
        name=words.name(name),
        ends=ends and list(dict.fromkeys(words.value(name, end) for end in ends)),
    )
    return {
        "values": rule["given"],
        "variable": name,
        "lacking": rule["lacking"],
        "ends": ends and [_number(end) for end in ends],
        "text": isolated(text),
    }


def calculator(words: Wording) -> Form | None:
    record, model, response = words.results["calculator"], words.results["model"], words.response
    if not (words.variables and model["has_chances"]):
        return None
    if record is None and not model["encoder"]:
        return Form([], {}, words.say("hidden.no_calculator"))
    if record is None:
        is_large = len(model["estimates"]) > MOST_COEFFICIENTS
        return Form([], {}, words.say("calculator.none", is_large=is_large))
    levels, typed = response["levels"], record.get("typed", [])
    fields = [
        (_box if name in typed else _menu)(words, name, values)
        for name, values in record["inputs"].items()
    ]
    shown = [response["target"] or ""] if words.family == "binary" else levels
    needed = ("family", "slots", "estimates", "covariance_root", "undetermined")
    intercept = model.get("random_intercept")
    facts = {
        "fields": [own for _, own in fields],
        "terms": record["terms"],
        "model": {key: model.get(key) for key in (*needed, "critical_value", "freedom")},
        # The rest of it names every group.
        "intercept": {"sd": intercept["sd"], "root": intercept["root"]}
        if intercept
        else _NO_GROUPS,
        "criticalValues": record.get("critical_values", []),
        "isUpward": response["target"] == levels[-1],
        "reference": model["reference"] and levels.index(model["reference"]),
        "outOf": words.out_of,
        "thousands": numbers.count(1000).strip("01"),
        "lines": [_line(words, level) for level in shown],
        "withoutInterval": model["lone_groups"],
        "nobody": [_nobody(words, rule) for rule in words.results["impossible"]],
        "least": words.chance(0),
        "most": words.chance(1),
        "undetermined": words.say("calculator.undetermined"),
        "impossible": words.say("calculator.impossible"),
    }
    note = words.say("calculator.note", are_several=len(shown) > 1, is_averaged=bool(intercept))
    return Form([field for field, _ in fields], facts, note)
