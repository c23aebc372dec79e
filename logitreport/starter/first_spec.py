"""A first spec for a data file, which builds as it stands and explains itself."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from logitreport.data.measures import quoted
from logitreport.starter.first_model import Choice, Sampled, choose

_WEIGHT_NAME = re.compile(r"(?i)(.*[\W_])?(p?weights?|wt|wgt)")
_MOST_CODES = 6


def starter_spec(
    path: str | Path, response: str | None = None, reading: Mapping[str, Any] | None = None
) -> str:
    """`reading` holds keys of a spec's `data`, such as `encoding`."""
    choice = choose(Path(path), response, reading or {})
    lines = [
        *_data_lines(str(path), choice.reading),
        *_model_lines(choice, guessed=response is None),
        *_frequency_lines(choice.frequency),
        *_wording_lines(choice.predictors),
    ]
    return "\n".join(lines) + "\n"


def _scalar(text: str) -> str:
    if re.fullmatch(r"\w([\w ./()+~`-]*[\w)`])?", text) and text != "null":
        return text
    return yaml.dump(text, default_style='"', allow_unicode=True, width=2**30).strip()


def _value(text: str) -> str:
    return _scalar(text.replace("${", "$${"))


def _term(name: str) -> str:
    is_plain = re.fullmatch(r"[A-Za-z][\w.]*", name, re.ASCII)
    return name if is_plain and name not in ("TRUE", "FALSE", "Inf") else f"`{name}`"


def _comment(text: str, hanging: str = "# ") -> list[str]:
    return textwrap.wrap(text, 98, initial_indent="# ", subsequent_indent=hanging)


def _some(levels: list[str]) -> str:
    return ", ".join(map(quoted, levels[:8])) + ", ..." * (len(levels) > 8)


def _data_lines(path: str, reading: Mapping[str, Any]) -> Iterator[str]:
    yield "# Save this as a .yaml file and run `logitreport build` on it. To use an optional line,"
    yield "# remove its # and the space after it. `logitreport check` finds any slips."
    yield "\n# The path is relative to the folder that holds this spec."
    yield f"data:\n  path: {_value(path)}" if reading else f"data: {_value(path)}"
    for key, given in reading.items():
        if key == "missing":
            marks = ", ".join(map(_value, given))
            yield f"  missing: [{marks}]  # CHECK: remove any that is a real level"
        else:
            yield f"  {key}: {_value(given)}"


def _model_lines(choice: Choice, guessed: bool) -> Iterator[str]:
    outcome, predictors = choice.outcome, choice.predictors
    name, levels = outcome.column.name, outcome.levels()
    terms = " + ".join(_term(seen.column.name) for seen in predictors) or "1"
    yield "\n# outcome ~ predictors. Also: a * b (an interaction), log(x), ns(x, df = 3) (a curve),"
    yield "# factor(x) (numbers that are codes for groups)."
    if guessed:
        yield f"# CHECK: {quoted(name)} is a guess at the outcome."
    yield f"formula: {_value(f'{_term(name)} ~ {terms}')}"
    for other, why in choice.left_out.items():
        yield from _comment(f"Left out {quoted(other)}: {why}", "#     ")
    for column in (seen.column for seen in predictors if seen.column.kind == "number"):
        if _WEIGHT_NAME.fullmatch(column.name):
            yield from _comment(
                f"CHECK: if {quoted(column.name)} holds survey weights, take it out of the formula "
                "and `variables`, and name it in `sampling_weights`."
            )
    yield ""
    yield from _comment(f"The outcome's values are {_some(levels)}.")
    if len(levels) == 2:
        events = [level for level in levels if level.lower() in ("1", "true", "yes", "y")]
        target = events[0] if events else levels[int(outcome.counts.argmin())]
        yield "family: binary"
        yield f"target: {_value(target)}  # CHECK: the report gives the odds of this value"
        return
    yield "# If they have an order, write `family: ordinal` and use the two lines below it."
    yield "family: nominal"
    yield f"# levels: [{', '.join(map(_value, levels))}]  # put these in order"
    yield f"# target: {_value(levels[-1])}  # the first or the last of them"


def _frequency_lines(frequency: Sampled | None) -> Iterator[str]:
    if frequency:
        yield "\n# CHECK: this column seems to say how many individuals each row stands for."
        yield f"frequency: {_value(frequency.column.name)}"


def _wording_lines(predictors: list[Sampled]) -> Iterator[str]:
    yield "\n# Words for the report's sentences."
    yield "# title: The question that the report answers"
    yield "# subject: patients  # what the rows are"
    yield "# event: recovering  # words for the target"
    yield "# study: experiment  # only if the groups were assigned at random"
    if predictors:
        yield "\nvariables:"
    for seen in predictors:
        column = seen.column
        yield f"  {_scalar(column.name)}:"
        yield f"    label: {_value(column.label or column.name.replace('_', ' ').strip() or '_')}"
        if seen.is_category:
            levels = seen.levels()
            yield f"    # reference: {_value(levels[0])}  # the base, among {_some(levels)}"
        elif seen.values.tolist() == [0, 1]:
            yield "    # labels: {0: without, 1: with}"
        elif column.kind == "date":
            yield "    # step: 365  # give the odds ratio for this many days"
        else:
            yield from _number_lines(seen)


def _number_lines(seen: Sampled) -> Iterator[str]:
    low, high = seen.values[[0, -1]]
    if seen.is_whole and len(seen.values) <= _MOST_CODES:
        yield f"    # type: category  # if {', '.join(seen.levels())} are codes for groups"
        return
    step = 10 ** np.floor(np.log10((high - low) / 2))
    step, low, high = (
        np.format_float_positional(value, 6, fractional=False, trim="-")
        for value in (max(step, 1) if seen.is_whole else step, low, high)
    )
    yield "    # unit: units  # such as years or mg"
    yield f"    # step: {step}  # the difference to compare; values run from {low} to {high}"
