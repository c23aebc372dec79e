"""A first spec for a data file, which builds as it stands and explains itself."""

import os
import re
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import yaml

from logitreport.design.syntax import column
from logitreport.names import quoted
from logitreport.starter.first_model import FirstModel, first_model
from logitreport.starter.repeats import kinds_of_no
from logitreport.starter.sampled import Sampled
from logitreport.starter.study_design import Proposal

_MOST_CODES = 6
_EVENTS = r"(?i)1|true|y(es)?|cases?|pos(itive)?|present"


def starter_spec(
    path: str | Path,
    response: str | None = None,
    reading: Mapping[str, object] | None = None,
    home: Path | None = None,
) -> str:
    """`reading` holds keys of a spec's `data`. `home` is the folder that the spec will be in."""
    path = Path(path)
    model = first_model(path, response, reading or {})
    if home and not (path.is_absolute() or str(path).startswith("~")):
        path = Path(os.path.relpath(path.absolute().parent.resolve() / path.name, home.resolve()))
    lines = [
        *_data_lines(path.as_posix(), model.reading),
        *_formula_lines(model, guessed=response is None),
        *_family_lines(model.outcome),
        *(line for proposal in model.design.proposals for line in _proposal_lines(proposal)),
        *_wording_lines(model.predictors),
    ]
    return "\n".join(lines) + "\n"


def _scalar(text: str) -> str:
    if re.fullmatch(r"\w([\w ./()+~`-]*[\w)`])?", text) and text != "null":
        return text
    return yaml.dump(text, default_style='"', allow_unicode=True, width=2**30).strip()


def _value(text: str) -> str:
    return _scalar(text.replace("${", "$${"))


def _comment(text: str, hanging: str = "# ") -> list[str]:
    return textwrap.wrap(text, 98, initial_indent="# ", subsequent_indent=hanging)


def _some(levels: list[str]) -> str:
    return ", ".join(map(quoted, levels[:8])) + ", ..." * (len(levels) > 8)


def _data_lines(path: str, reading: Mapping[str, object]) -> Iterator[str]:
    yield "# Read the lines marked CHECK, then run `logitreport build` on this file. To use an"
    yield "# optional line, remove its # and the space after it."
    yield "\n# The path is relative to the folder that holds this spec."
    yield f"data:\n  path: {_value(path)}" if reading else f"data: {_value(path)}"
    for key, given in reading.items():
        if isinstance(given, list):
            marks = ", ".join(map(_value, given))
            yield f"  missing: [{marks}]  # CHECK: remove any that is a real level"
        else:
            yield f"  {key}: {_value(str(given))}"


def _formula_lines(model: FirstModel, guessed: bool) -> Iterator[str]:
    name, sets = model.outcome.name, model.design.matched_sets
    terms = [column(one.name).text for one in model.predictors]
    yield "\n# outcome ~ predictors. Also: a * b (an interaction), log(x), ns(x, df = 3) (a curve),"
    yield "# factor(x) (numbers that are codes for groups)."
    if guessed:
        yield f"# CHECK: {quoted(name)} seems to be the outcome."
    if sets:
        terms.append(f"strata({column(sets.name).text})")
        yield from _comment(
            f"CHECK: {quoted(sets.name)} seems to number {sets.distinct:,} matched sets, so cases "
            "are compared with controls within each."
        )
    yield from _crowding(model)
    yield f"formula: {_value(column(name).text + ' ~ ' + (' + '.join(terms) or '1'))}"
    for other, why in model.left_out.items():
        yield from _comment(f"Left out {quoted(other)}: {why}", "#     ")


def _crowding(model: FirstModel) -> list[str]:
    outcome, counts = model.outcome, model.design.counts
    each = counts.cells if counts else np.ones(len(outcome.cells))
    rarest = min(each[outcome.cells == value].sum() for value in outcome.values)
    size = sum(one.distinct - 1 if one.is_category else 1 for one in model.predictors)
    if size <= max(rarest / 5, 1):
        return []
    return _comment(
        f"CHECK: these predictors need {size:,} coefficients, and the rarest outcome occurs "
        f"{rarest:,.0f} times. Keep only those that your question needs."
    )


def _family_lines(outcome: Sampled) -> Iterator[str]:
    levels = outcome.levels()
    yield ""
    yield from _comment(f"The outcome's values are {_some(levels)}.")
    if len(levels) == 2:
        events = [level for level in levels if re.fullmatch(_EVENTS, level)]
        target = events[0] if len(events) == 1 and "2" not in levels else None
        target = target or levels[int(outcome.counts.argmin())]
        yield "family: binary"
        yield f"target: {_value(target)}  # CHECK: the report gives the chance of this value"
        return
    yield "# CHECK: if they have an order, write `family: ordinal` and use the two lines below it."
    yield "family: nominal"
    yield f"# levels: [{', '.join(map(_value, levels))}]  # put these in order"
    yield f"# target: {_value(levels[-1])}  # the first or the last of them"


def _proposal_lines(proposal: Proposal) -> Iterator[str]:
    names = ", ".join(map(_value, proposal.columns))
    line = f"{proposal.key}: {names if len(proposal.columns) == 1 else f'[{names}]'}"
    yield ""
    yield from _comment(f"CHECK: {proposal.reason}")
    yield line if proposal.is_sure else f"# {line}"


def _wording_lines(predictors: list[Sampled]) -> Iterator[str]:
    yield "\n# Fill these in, and the report speaks in your words and not in those of the columns."
    yield "# title: The question that the report answers"
    yield "# subject: patients  # what the rows are"
    yield '# event: recovering  # words for the target, to follow "the chance of"'
    yield "# study: experiment  # if the groups were assigned at random; or case-control"
    if predictors:
        yield "\nvariables:"
    for one in predictors:
        yield f"  {_scalar(one.name)}:"
        label = one.column.label or one.name.replace("_", " ").strip() or one.name
        yield f"    # label: {_value(label)}"
        if one.is_category:
            yield from _category_lines(one, kinds_of_no(one, predictors))
        elif one.values.tolist() == [0, 1]:
            yield "    # labels: {0: without, 1: with}"
        elif one.column.kind == "date":
            yield "    # step: 365  # give the odds ratio for this many days"
        elif one.is_whole and one.distinct <= _MOST_CODES:
            yield f"    # type: category  # if {', '.join(one.levels())} are codes for groups"
            yield f"    # labels: {_labels(one)}  # words for those codes"
        else:
            yield from _number_lines(one)


def _labels(one: Sampled) -> str:
    return "{" + ", ".join(f"{_scalar(level)}: {_value(level)}" for level in one.levels()) + "}"


def _category_lines(one: Sampled, merged: Mapping[str, str]) -> Iterator[str]:
    levels = [level for level in one.levels() if level not in merged]
    if merged:
        pairs = ", ".join(f"{_scalar(level)}: {_value(to)}" for level, to in merged.items())
        yield f"    labels: {{{pairs}}}  # merged, since another column marks just these rows"
    elif len(levels) <= 8:
        yield f"    # labels: {_labels(one)}"
    yield f"    # reference: {_value(levels[0])}  # the level that the others are compared with"


def _number_lines(one: Sampled) -> Iterator[str]:
    low, high = one.values[[0, -1]]
    step = 10 ** np.floor(np.log10((high - low) / 2))
    step, low, high = (
        np.format_float_positional(value, 6, fractional=False, trim="-")
        for value in (max(step, 1) if one.is_whole else step, low, high)
    )
    yield "    # unit: units  # such as years or mg"
    yield f"    # step: {step}  # the difference to compare; values run from {low} to {high}"
