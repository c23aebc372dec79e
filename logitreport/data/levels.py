"""From the spellings seen in a column to its levels, in order."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from math import inf
from typing import NamedTuple

import numpy as np

from logitreport.data.cells import Spellings, Values
from logitreport.data.spelling import (
    MARKS,
    TRUTHS,
    Sort,
    decimal_shown,
    is_no_word,
    level_spelled,
    meaning,
    tidy,
)
from logitreport.names import SORTS_AS_NUMBER, level_order, match, suggestion
from logitreport.spec import VariableSpec
from logitreport.table import MISSING_CODE, Column

DOUBTFUL_AMONG_WORDS = {*MARKS, "n/a", "nan", "null", "<NA>"}
# More levels than this are identifiers, in which case can matter, and nobody could list them.
_MOST_LISTED = 5_000


class SpellingCounts(NamedTuple):
    """The spellings in a category. Totalled entry by entry."""

    counts: dict[str, int]
    ranks: dict[tuple[tuple[str, float], ...], int]  # each distinct order
    aliases: dict[tuple[str, str], int]
    ordered: int


def census(cells: Spellings) -> SpellingCounts:
    counts: dict[str, int] = {}
    listed = zip(cells.texts, cells.counts.tolist(), cells.sorts.tolist(), strict=True)
    for text, count, sort in listed:
        if sort != Sort.BLANK:
            counts[text] = counts.get(text, 0) + count
    ranks, aliases = {tuple(cells.ranks.items()): 1}, dict.fromkeys(cells.aliases.items(), 1)
    return SpellingCounts(counts, ranks, aliases, int(cells.ordered))


def _coded(position: Mapping[str, int], cells: Spellings | Values) -> np.ndarray:
    if isinstance(cells, Values):  # A chunk in which the column is empty was taken for numbers.
        return np.full(len(cells.values), MISSING_CODE, dtype=np.int32)
    codes = [position.get(text, MISSING_CODE) for text in cells.texts]
    return np.array([*codes, MISSING_CODE], dtype=np.int32).take(cells.codes)


class Fault(NamedTuple):
    """Spellings whose places are looked up only when there is something to report."""

    spellings: list[str]
    problem: str
    fix: str


@dataclass
class Category:
    name: str
    variable: VariableSpec
    counts: dict[str, int]
    level_of: dict[str, str] = field(default_factory=dict)  # by spelling
    levels: list[str] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    ordered: bool = False
    undeclared: int = 0
    marks: dict[str, int] = field(default_factory=dict)
    merges: dict[str, list[str]] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    unknown_labels: list[str] = field(default_factory=list)  # as problems with the spec

    def column(self, label: str | None) -> Column:
        spelled = self.aliases | self.level_of
        final = {text: self.level_of.get(level, level) for text, level in spelled.items()}
        final |= self.level_of
        levels = set(self.levels)
        merged = {text: level for text, level in final.items() if text != level and level in levels}
        facts = tuple(self.levels), self.labels, merged, label, self.ordered
        return Column(self.name, "category", *facts, undeclared=self.undeclared)

    def coding(self) -> partial[np.ndarray]:
        position = {level: code for code, level in enumerate(self.levels)}
        return partial(_coded, {text: position[level] for text, level in self.level_of.items()})

    def spellings(self, levels: Iterable[str]) -> list[str]:
        chosen = set(levels)
        return [text for text, level in self.level_of.items() if level in chosen]

    def meant(self, typed: Iterable[str]) -> dict[str, str]:
        """For each name in the spec that means a level, that level. Exact spellings go first."""
        known = self.aliases | self.level_of | {level: level for level in self.levels}
        found = {name: known[tidy(name)] for name in typed if tidy(name) in known}
        taken = set(found.values())
        free = [level for level in self.levels if level not in taken]
        for name in typed:
            if name not in found and (level := match(tidy(name), free)) is not None:
                found[name] = level
                free.remove(level)
        return found


class Reading(NamedTuple):
    """What is known of a category from outside its cells."""

    settled: set[str]  # spellings that are levels, however doubtful they look
    missing: set[str]  # numbers that are not
    comma: bool  # is the file's decimal mark
    has_filter: bool


def learn(name: str, seen: SpellingCounts, variable: VariableSpec, reading: Reading) -> Category:
    category = Category(name, variable, seen.counts)
    ranks = _own_order(seen)
    kept = {tidy(text) for text in (*(variable.levels or ()), *variable.labels, *ranks)}
    _identify(category, kept, reading)
    aliases = (pair for pair in seen.aliases if pair[1] in category.level_of)
    category.aliases = {code: category.level_of[label] for code, label in aliases}
    _sort(category, ranks, bool(seen.ordered))
    _add_declared(category)
    _label(category)
    if variable.levels is not None:
        _declare(category, variable.levels, reading.has_filter)
    elif len(category.levels) <= _MOST_LISTED:
        _refuse_near_twins(category, reading.settled)
    return category


def _own_order(seen: SpellingCounts) -> dict[str, float]:
    """Empty if the chunks disagree, as when each was made a Categorical by itself."""
    pairs = {pair for order in seen.ranks for pair in order}
    ranks = dict(sorted(pairs))
    agreed = len(ranks) == len(pairs) == len(set(ranks.values()))
    return ranks if agreed else {}


def _identify(category: Category, kept: set[str], reading: Reading) -> None:
    """Give one level to the spellings of one value, and none to the marks for a missing cell."""
    counts = category.counts
    short = (text for text in counts if len(text) < 5 and not text.isdigit())
    marks = [text for text in short if meaning(text).sort == Sort.MARK and text not in kept]
    texts = [text for text in counts if text not in marks]
    no_words = all(is_no_word(text) or (text in kept and text in MARKS) for text in texts)
    comma = reading.comma
    if no_words:
        category.marks = {mark: counts[mark] for mark in marks}
        comma = comma or any("," in text and decimal_shown(text) == "," for text in texts)
    else:
        texts += marks
        for mark in sorted(DOUBTFUL_AMONG_WORDS.intersection(marks) - reading.settled):
            fix = (
                f'If it is missing, write `data: {{path: …, missing: ["{mark}"]}}`. If it is a '
                "level, list it in the column's `levels`, or write `missing: []`."
            )
            category.faults.append(Fault([mark], "which could be a level or a missing cell", fix))
    truths: dict[str, str] = {}
    for text in texts:
        if text.lower() in TRUTHS:
            level = truths.setdefault(text.lower(), text)
        else:
            level = level_spelled(text, not no_words, comma)
        if level != text and level in reading.missing:  # as -9.000 is, once it is known for -9
            category.marks[text] = counts[text]
        else:
            category.level_of[text] = level


def _sort(category: Category, ranks: Mapping[str, float], ordered: bool) -> None:
    levels = sorted(dict.fromkeys(category.level_of.values()), key=level_order)
    values = {level: float(level) if SORTS_AS_NUMBER.fullmatch(level) else inf for level in levels}
    all_numbers = inf not in values.values()
    if ranks:
        rank = {category.level_of.get(text): rank for text, rank in ranks.items()}
        category.levels = sorted(levels, key=lambda level: rank.get(level, values[level]))
        category.ordered = ordered or (all_numbers and category.levels == levels)
    else:
        category.levels, category.ordered = levels, all_numbers


def _add_declared(category: Category) -> None:
    """A declared level with no rows can still have a label, and be merged by it."""
    declared, labels = category.variable.levels or (), category.variable.labels
    meant = category.meant(declared)
    absent = (tidy(typed) for typed in declared if typed not in meant)
    for level in dict.fromkeys(level for level in absent if match(level, list(labels))):
        category.levels.append(level)
        category.level_of[level] = level
        category.counts.setdefault(level, 0)


def _label(category: Category) -> None:
    given = category.variable.labels
    if not given:
        return
    meant = category.meant(given)
    declared = category.variable.levels or ()
    unknown = (typed for typed in given if typed not in meant and not match(given[typed], declared))
    category.unknown_labels = [
        f'the data have no level "{typed}". {suggestion(typed, category.levels)}'
        for typed in islice(unknown, 10)
    ]
    words_for = {level: tidy(given[typed]) for typed, level in meant.items()}
    alike: dict[str, list[str]] = {}
    for level in category.levels:
        alike.setdefault(words_for.get(level) or level, []).append(level)
    renamed: dict[str, str] = {}
    category.levels = []
    for words, members in alike.items():
        is_free = words in members or words not in words_for
        level = words if len(members) > 1 and is_free else members[0]
        category.levels.append(level)
        renamed |= dict.fromkeys(members, level)
        if words != level:
            category.labels[level] = words
        if len(members) > 1:
            category.merges[words] = members
    category.level_of = {text: renamed[level] for text, level in category.level_of.items()}
    category.aliases = {code: renamed[level] for code, level in category.aliases.items()}


def _declare(category: Category, declared: Sequence[str], has_filter: bool) -> None:
    by_label = {words: level for level, words in category.labels.items()}
    meant = category.meant(declared)
    for typed in declared:
        if typed not in meant and (words := match(typed, list(by_label))) is not None:
            meant[typed] = by_label[words]
    order = list(dict.fromkeys(meant.get(typed, tidy(typed)) for typed in declared))
    doubtful = {text for fault in category.faults for text in fault.spellings}
    outside = category.spellings(set(category.levels).difference(order))
    used = [text for text in outside if category.counts[text] and text not in doubtful]
    # They are refused later, if the filter keeps them.
    spared = dict.fromkeys(category.level_of[text] for text in used if has_filter)
    if used and not has_filter:
        fix = (
            f"{suggestion(used[0], order)} Correct it, add it to `levels`, merge it with "
            "`labels`, or list it under `data: {missing: […]}`."
        )
        category.faults.append(Fault(used, "which is not in its `levels`", fix))
    for text in outside:
        if category.level_of[text] not in spared:
            del category.level_of[text]
    category.levels, category.ordered, category.undeclared = [*order, *spared], True, len(spared)


def _refuse_near_twins(category: Category, settled: set[str]) -> None:
    rows = Counter[str]()
    for text, level in category.level_of.items():
        rows[level] += category.counts[text]
    alike: dict[str, list[str]] = {}
    for level in filter(rows.get, category.levels):
        plain = unicodedata.normalize("NFKC", level).casefold().removesuffix(".")
        alike.setdefault(" ".join(plain.split()), []).append(level)
    twins = [group for group in alike.values() if group[1:] and not set(group) <= settled]
    for members in twins[:5]:
        usual, *rare = sorted(members, key=rows.__getitem__, reverse=True)
        fix = (
            f'Correct it, or under `variables` merge them with `labels: {{"{rare[0]}": '
            f'"{usual}"}}`, or keep them apart by listing every level in `levels`.'
        )
        problem = f'which is nearly the same as "{usual}"'
        category.faults.append(Fault(category.spellings(rare), problem, fix))
