"""Columns that describe the study and not its subjects: counts, weights, strata, sets, copies."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from logitreport.data.column_names import OWN_ID, PERSON, PLACE
from logitreport.design.syntax import column
from logitreport.names import quoted
from logitreport.starter.sampled import Sampled, SampledFile

# Names, as `is_named` reads them. The odd ones are those of large public surveys.
IDENTIFIER = rf"{OWN_ID}|(.* )?(key|rownames|seqn)"
_COUNT = r"n|freq|frequency|counts?"
_COPY = r"imp|imputation|mi m|mj"
_SURVEY_WEIGHT = (
    r"pw|weights|wtss.*|wt[a-z]+\d+yr|wtfa.*|.*(wgt|wght) ?\d*|rep ?(wt|weight) ?\d+"
    r"|(.* )?(p|d|an|per|hh|llcp|final|survey|sample|sampling|design|person|household) ?(weight|wt)"
)
_ANY_WEIGHT, _BODY_SIZE = r"weight|wt", r"(.* )?(height|ht|length|bmi)( .*)?"
_STRATUM = r"(.* )?(v?strat(a|um)?|sdmvstra|ststr|pstrat)( id)?"
_UNIT = r"(.* )?([vp]?psu|sdmvpsu|cluster)( id)?"
_POPULATION = r"fpc"
_SET = r"(.* )?(strat(a|um)|set|pair|match|matched)( ?(id|no|number))?"
_PLACE = rf"({PLACE}|inst|institution)( (id|no|number|code))?"
_FEWEST_GROUPS = 8


class Proposal(NamedTuple):
    key: str  # of the spec
    columns: list[str]
    reason: str
    is_sure: bool = False  # otherwise its line is a comment


class StudyDesign(NamedTuple):
    proposals: list[Proposal]
    counts: Sampled | None
    matched_sets: Sampled | None


def _named(file: SampledFile, pattern: str) -> list[Sampled]:
    return [one for one in file.columns.values() if one.is_named(pattern) and one.distinct > 1]


def _take_first(file: SampledFile, found: list[Sampled], key: str) -> Sampled | None:
    for other in found[1:]:
        file.leave_out(other, f"it looks like another choice for `{key}`.")
    return file.columns.pop(found[0].name) if found else None


def _counts(file: SampledFile, outcome: Sampled) -> Sampled | None:
    """A column named like a count, in a table where no two rows are otherwise alike."""
    for one in _named(file, _COUNT):
        if one.is_whole and (one.cells >= 0).all():
            others = [other for other in (outcome, *file.columns.values()) if other is not one]
            rows = np.column_stack([other.cells for other in others])
            is_table = all(other.distinct < len(rows) for other in others)
            if is_table and len(np.unique(rows, axis=0)) == len(rows):
                return file.columns.pop(one.name)
    return None


def _copies(file: SampledFile) -> Iterator[Proposal]:
    numbered = [one for one in _named(file, _COPY) if one.is_whole and np.ptp(one.counts) == 0]
    if copy := _take_first(file, numbered, "imputations"):
        reason = f"{quoted(copy.name)} numbers imputed copies of the data, which are pooled."
        yield Proposal("imputations", [copy.name], reason, is_sure=True)
        for one in list(file.columns.values()):
            if one.is_named(IDENTIFIER) and one.rows == one.distinct * copy.distinct:
                file.leave_out(one, "it numbers the rows of each copy.")


def _weights(file: SampledFile) -> list[Sampled]:
    if declared := file.columns.get(file.source.weight or ""):
        return [declared]
    found = _named(file, _SURVEY_WEIGHT)
    if not found and (_named(file, _UNIT) or not _named(file, _BODY_SIZE)):
        found = _named(file, _ANY_WEIGHT)
    return [one for one in found if one.is_number and one.values[0] >= 0]


def _survey(file: SampledFile) -> Iterator[Proposal]:
    weights = _weights(file)
    if not weights:
        return
    parts = {
        "sampling_weights": (weights, "survey weights"),
        "strata": (_named(file, _STRATUM), "the survey's strata"),
        "cluster": (_named(file, _UNIT), "the survey's primary sampling units"),
        "population_size": (_named(file, _POPULATION), "the size of each stratum's population"),
    }
    is_sure = all(len(parts[key][0]) == 1 for key in ("sampling_weights", "strata", "cluster"))
    for key, (found, meaning) in parts.items():
        if one := _take_first(file, found, key):
            reason = f"{quoted(one.name)} seems to hold {meaning}."
            is_declared = key == "sampling_weights" and one.name == file.source.weight
            if is_declared:
                reason = (
                    f"the file is weighted by {quoted(one.name)}. If that counts identical rows, "
                    "and is no survey weight, write `frequency` here."
                )
            elif key == "sampling_weights" and not is_sure:
                reason += (
                    " If it does, use the next line: without it, the results describe only the "
                    "sample. If it is a measurement, add it to the formula."
                )
            yield Proposal(key, [one.name], reason, is_sure or is_declared)


def _matched_sets(file: SampledFile, outcome: Sampled) -> Sampled | None:
    """Many small groups, and both outcomes in nearly every one."""
    found = [
        one
        for one in _named(file, _SET)
        if outcome.distinct == 2
        and _FEWEST_GROUPS <= one.distinct >= one.rows / 12
        and one.pairs_with(outcome) >= 1.95 * one.distinct
    ]
    return _take_first(file, sorted(found, key=lambda one: -one.distinct), "strata()")


def _related_rows(file: SampledFile) -> Iterator[Proposal]:
    repeating = [
        one
        for one in _named(file, "|".join([IDENTIFIER, PERSON, _PLACE, _UNIT]))
        if _FEWEST_GROUPS <= one.distinct <= 0.8 * one.rows and (one.is_whole or one.is_category)
    ]
    if not repeating:
        return
    group, *others = sorted(repeating, key=lambda one: -one.distinct)
    reason = (
        f"{quoted(group.name)} has {group.distinct:,} values in {group.rows:,} rows. If rows that "
        "share one are related, such as a patient's visits, use the next line: without it, the "
        "intervals are too narrow. Or add a random intercept to the formula: "
        f"(1 | {column(group.name).text})."
    )
    # An identifier that starts again in each place needs the place beside it.
    places = [one for one in _named(file, _PLACE) if group.pairs_with(one) > 1.2 * group.distinct]
    yield Proposal("cluster", [*(one.name for one in places[:1]), group.name], reason)
    _take_first(file, [group, *others], "cluster")


def find_design(file: SampledFile, outcome: Sampled) -> StudyDesign:
    """The columns that it names are taken out of `file.columns`."""
    proposals = []
    if counts := _counts(file, outcome):
        reason = f"{quoted(counts.name)} seems to say how many individuals each row stands for."
        proposals.append(Proposal("frequency", [counts.name], reason, is_sure=True))
    proposals += _copies(file)
    sets = None if file.source.weight else _matched_sets(file, outcome)
    if not sets:
        proposals += _survey(file)
        if not any(one.key == "cluster" for one in proposals):
            proposals += _related_rows(file)
    return StudyDesign(proposals, counts, sets)
