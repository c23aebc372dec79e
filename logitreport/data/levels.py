"""From the spellings seen in a column to its levels, in order."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from math import inf
from typing import NamedTuple

import numpy as np

from logitreport.data.parsing import Chunk, Request, Spellings, Values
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
from logitreport.names import SORTS_AS_NUMBER, level_order, match, number_text, suggestion
from logitreport.table import MISSING_CODE, Column

DOUBTFUL_AMONG_WORDS = {*MARKS, "n/a", "nan", "null", "<NA>"}
# More levels than this are identifiers, in which case can matter, and nobody could list them.
_MOST_LISTED = 5_000


class SpellingCounts(NamedTuple):
    """The spellings in a category. Totalled entry by entry."""

    counts: dict[str, int]
    ranks: dict[tuple[str, float], int]  # each place that a chunk's own order gives a spelling
    aliases: dict[tuple[str, str], int]
    ordered: int


def census(name: str, chunk: Chunk) -> SpellingCounts:
    if isinstance(cells := chunk.cells[name], Values):  # An empty column was taken for numbers.
        return SpellingCounts({}, {}, {}, 0)
    ranks, aliases = dict.fromkeys(cells.ranks.items(), 1), dict.fromkeys(cells.aliases.items(), 1)
    return SpellingCounts(cells.counted(cells.sorts != Sort.BLANK), ranks, aliases, cells.ordered)


def _coded(position: Mapping[str, int], cells: Spellings | Values) -> np.ndarray:
    if isinstance(cells, Values):
        return np.full(len(cells.values), MISSING_CODE, dtype=np.int32)
    codes = [position.get(text, MISSING_CODE) for text in cells.texts]
    return np.array([*codes, MISSING_CODE], dtype=np.int32).take(cells.codes)


class Fault(NamedTuple):
    """Spellings whose places are looked up only when there is something to report."""

    spellings: list[str]
    problem: str
    fix: str


class Category:
    def __init__(
        self,
        request: Request,
        seen: SpellingCounts,
        settled: set[str],  # spellings that are levels, however doubtful they look
        comma: bool,  # is the file's decimal mark
        has_filter: bool,
    ) -> None:
        self.request, self.variable, self.counts = request, request.variable, seen.counts
        self.aliases = dict(seen.aliases.keys())  # a code -> its spelling, which is a value label
        self.level_of: dict[str, str] = {}  # by spelling; none for one that is missing
        self.labels: dict[str, str] = {}
        self.merges: dict[str, list[str]] = {}
        self.faults: list[Fault] = []
        self.unknown_labels: list[str] = []  # as problems with the spec
        self.undeclared = 0
        ranks = dict(sorted(seen.ranks))
        if not len(ranks) == len(seen.ranks) == len(set(ranks.values())):
            ranks = {}  # The chunks disagree, as when each was made a Categorical by itself.
        self._identify(ranks, settled, comma)
        self.levels, self.ordered = self._in_order(ranks, bool(seen.ordered))
        if self.variable.labels:
            self._add_declared()
            self._label()
        if self.variable.levels is not None:
            self._declare(self.variable.levels, has_filter)
        elif len(self.levels) <= _MOST_LISTED:
            self._refuse_near_twins(settled)

    def column(self) -> Column:
        merged = {text: level for text, level in self._known().items() if text != level}
        column = Column(self.request.name, "category", tuple(self.levels), self.labels, merged)
        return replace(column, ordered=self.ordered, undeclared=self.undeclared)

    def coding(self) -> partial[np.ndarray]:
        position = {level: code for code, level in enumerate(self.levels)}
        return partial(_coded, {text: position[level] for text, level in self.level_of.items()})

    def marks(self) -> dict[str, int]:
        return {text: count for text, count in self.counts.items() if text not in self.level_of}

    def _known(self) -> dict[str, str]:
        """The level of each spelling, and of each code that has a value label."""
        coded = (code for code, label in self.aliases.items() if label in self.level_of)
        return {code: self.level_of[self.aliases[code]] for code in coded} | self.level_of

    def _spellings(self, levels: Iterable[str]) -> list[str]:
        chosen = set(levels)
        return [text for text, level in self.level_of.items() if level in chosen]

    def _meant(self, typed: Iterable[str]) -> dict[str, str]:
        """For each name in the spec that means a level, that level. Exact spellings go first."""
        known = self._known() | {level: level for level in self.levels}
        found = {name: known[tidy(name)] for name in typed if tidy(name) in known}
        taken = set(found.values())
        free = [level for level in self.levels if level not in taken]
        for name in typed:
            if name not in found and (level := match(tidy(name), free)) is not None:
                found[name] = level
                free.remove(level)
        return found

    def _identify(self, ranked: Iterable[str], settled: set[str], comma: bool) -> None:
        """Give one level to the spellings of one value, and none to marks for a missing cell."""
        kept = set(map(tidy, (*(self.variable.levels or ()), *self.variable.labels, *ranked)))
        short = (text for text in self.counts if len(text) < 5 and not text.isdigit())
        marks = [text for text in short if meaning(text).sort == Sort.MARK and text not in kept]
        texts = [text for text in self.counts if text not in marks]
        no_words = all(is_no_word(text) or (text in kept and text in MARKS) for text in texts)
        if no_words:
            comma = comma or any("," in text and decimal_shown(text) == "," for text in texts)
        else:
            texts += marks
            for mark in sorted(DOUBTFUL_AMONG_WORDS.intersection(marks) - settled):
                fix = (
                    f'If it is missing, write `data: {{path: …, missing: ["{mark}"]}}`. If it is a '
                    "level, list it in the column's `levels`, or write `missing: []`."
                )
                self.faults.append(Fault([mark], "which could be a level or a missing cell", fix))
        missing = set(map(number_text, self.request.missing_values(Sort.NUMBER).values()))
        truths: dict[str, str] = {}
        for text in texts:
            if text.lower() in TRUTHS:
                level = truths.setdefault(text.lower(), text)
            else:
                level = level_spelled(text, not no_words, comma)
            if level == text or level not in missing:  # as -9.000 is, once it is known for -9
                self.level_of[text] = level

    def _in_order(self, ranks: Mapping[str, float], ordered: bool) -> tuple[list[str], bool]:
        """The levels, and whether their order means something."""
        levels = sorted(dict.fromkeys(self.level_of.values()), key=level_order)
        values = {one: float(one) if SORTS_AS_NUMBER.fullmatch(one) else inf for one in levels}
        all_numbers = inf not in values.values()
        if not ranks:
            return levels, all_numbers
        rank = {self.level_of.get(text): rank for text, rank in ranks.items()}
        ranked = sorted(levels, key=lambda level: rank.get(level, values[level]))
        return ranked, ordered or (all_numbers and ranked == levels)

    def _add_declared(self) -> None:
        """A declared level with no rows can still have a label, and be merged by it."""
        declared, labelled = self.variable.levels or (), list(self.variable.labels)
        meant = self._meant(declared)
        absent = (tidy(typed) for typed in declared if typed not in meant)
        for level in dict.fromkeys(level for level in absent if match(level, labelled)):
            self.levels.append(level)
            self.level_of[level] = level
            self.counts.setdefault(level, 0)

    def _label(self) -> None:
        given, declared = self.variable.labels, self.variable.levels or ()
        meant = self._meant(given)
        unknown = (one for one in given if one not in meant and not match(given[one], declared))
        self.unknown_labels = [
            f'the data have no level "{typed}". {suggestion(typed, self.levels)}'
            for typed in islice(unknown, 10)
        ]
        words_for = {level: tidy(given[typed]) for typed, level in meant.items()}
        alike: dict[str, list[str]] = {}
        for level in self.levels:
            alike.setdefault(words_for.get(level) or level, []).append(level)
        renamed: dict[str, str] = {}
        self.levels = []
        for words, members in alike.items():
            is_free = words in members or words not in words_for
            level = words if len(members) > 1 and is_free else members[0]
            self.levels.append(level)
            renamed |= dict.fromkeys(members, level)
            if words != level:
                self.labels[level] = words
            if len(members) > 1:
                self.merges[words] = members
        self.level_of = {text: renamed[level] for text, level in self.level_of.items()}

    def _declare(self, declared: Sequence[str], has_filter: bool) -> None:
        by_label = {words: level for level, words in self.labels.items()}
        meant = self._meant(declared)
        for typed in declared:
            if typed not in meant and (words := match(typed, list(by_label))) is not None:
                meant[typed] = by_label[words]
        order = list(dict.fromkeys(meant.get(typed, tidy(typed)) for typed in declared))
        doubtful = {text for fault in self.faults for text in fault.spellings}
        outside = self._spellings(set(self.levels).difference(order))
        used = [text for text in outside if self.counts[text] and text not in doubtful]
        if used and not has_filter:  # With one, they are refused later, if it keeps them.
            fix = (
                f"{suggestion(used[0], order)} Correct it, add it to `levels`, merge it with "
                "`labels`, or list it under `data: {missing: […]}`."
            )
            self.faults.append(Fault(used, "which is not in its `levels`", fix))
        spared = dict.fromkeys(self.level_of[text] for text in used)
        for text in outside:
            if self.level_of[text] not in spared:
                del self.level_of[text]
        self.levels, self.ordered, self.undeclared = [*order, *spared], True, len(spared)

    def _refuse_near_twins(self, settled: set[str]) -> None:
        rows = Counter[str]()
        for text, level in self.level_of.items():
            rows[level] += self.counts[text]
        alike: dict[str, list[str]] = {}
        for level in filter(rows.get, self.levels):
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
            self.faults.append(Fault(self._spellings(rare), problem, fix))
