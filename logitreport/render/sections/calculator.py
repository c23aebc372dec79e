"""The what-if calculator: its fields, and the numbers that its script needs."""

from typing import NamedTuple

from logitreport.render import numbers
from logitreport.render.direction import isolated
from logitreport.render.wording import Wording, key_of
from logitreport.results.values import Value


class Field(NamedTuple):
    label: str
    options: list[str]
    chosen: int


class Form(NamedTuple):
    fields: list[Field]
    facts: dict[str, object]


def _without_interval(words: Wording, inputs: dict[str, list[Value]]) -> list[list[list[int]]]:
    """Each group that lies in one cluster, as pairs of a field and its option."""
    facts = next((one for one in words.results["warnings"] if one["code"] == "few-clusters"), None)
    if facts is None:
        return []
    options = {name: [key_of(value) for value in values] for name, values in inputs.items()}
    return [
        [[list(options).index(name), options[name].index(key_of(group[name]))] for name in group]
        for group in facts["lone"]
        if all(key_of(value) in options.get(name, ()) for name, value in group.items())
    ]


def calculator(words: Wording) -> Form | None:
    facts, response = words.results["calculator"], words.response
    if facts is None or not facts["inputs"]:
        return None
    fields = [
        Field(
            words.name(name),
            [words.value(name, value) for value in values],
            values.index(words.variables[name]["typical"]),
        )
        for name, values in facts["inputs"].items()
    ]
    names, levels = list(facts["inputs"]), response["levels"]
    shown = [response["target"] or ""] if words.family == "binary" else levels
    slots = {"chance": "{chance}", "low": "{low}", "high": "{high}"}
    return Form(
        fields,
        {
            "terms": [
                {**term, "variables": [names.index(name) for name in term["variables"]]}
                for term in facts["terms"]
            ],
            "model": {
                key: value for key, value in words.results["model"].items() if key != "encoder"
            },
            "isOrdinal": words.family == "ordinal",
            "isUpward": response["target"] == levels[-1],
            "reference": response["reference"] and levels.index(response["reference"]),
            "outOf": words.out_of,
            "lines": [
                {
                    "level": levels.index(level),
                    "name": level,
                    "text": words.say(
                        "calculator.line", outcome=isolated(words.chance_of(level)), **slots
                    ),
                    "bare": words.say(
                        "calculator.bare", outcome=isolated(words.chance_of(level)), **slots
                    ),
                }
                for level in shown
            ],
            "withoutInterval": _without_interval(words, facts["inputs"]),
            "thousands": numbers.count(1000).strip("01"),
            "least": words.chance(0),
            "most": words.chance(1),
            "undetermined": words.say("calculator.undetermined"),
            "impossible": words.say("calculator.impossible"),
        },
    )
