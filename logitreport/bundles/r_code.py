"""Names, values and checked expressions as R code. Users' text only ever goes inside quotes."""

import math
import re
from collections.abc import Mapping, Sequence

from logitreport.design.formula import Formula
from logitreport.design.functions import FUNCTIONS
from logitreport.design.outcome import find_level
from logitreport.design.syntax import COMPARISONS, Node, quote
from logitreport.design.values import text_number
from logitreport.names import level_order, number_text, plain_number
from logitreport.table import Column

_RESERVED = re.compile(
    r"if|else|repeat|while|function|for|next|break|in|TRUE|FALSE|NULL|Inf|NaN|NA(_[a-z]+_)?"
)
_NUMBERS = Column("", "number")
_WORDS = Column("", "category")


def _quoted(text: str, mark: str) -> str:
    return re.sub(r"[\x01-\x1f\x7f]", lambda sign: f"\\{ord(sign[0]):03o}", quote(text, mark))


def name(text: str) -> str:
    is_plain = re.fullmatch(r"[A-Za-z][A-Za-z0-9._]*", text) and not _RESERVED.fullmatch(text)
    return text if is_plain else _quoted(text, "`")


def literal(value: object) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if math.isnan(value):
            return "NA"
        return "Inf" if math.isinf(value) else repr(value).removesuffix(".0")
    if isinstance(value, Mapping):
        pairs = (f"{literal(key)} = {literal(entry)}" for key, entry in value.items())
        return f"c({', '.join(pairs)})"
    if isinstance(value, list | tuple):
        return f"c({', '.join(map(literal, value))})"
    return _quoted(str(value), '"')


def _ifelse_parts(call: Node) -> list[Node]:
    test, sides = FUNCTIONS["ifelse"].arguments(call)
    return [test, sides["yes"], sides["no"]]


class Translator:
    """R compares "18" with a number as text, and minds case, so each value is made to fit."""

    def __init__(self, columns: Mapping[str, Column]) -> None:
        self._columns = columns

    def formula(self, formula: Formula) -> str:
        """The right-hand side, with `.`, `*` and `^` written out."""
        terms = [":".join(map(self.code, term)) for term in formula.terms if term]
        return " + ".join(([] if () in formula.terms else ["0"]) + terms) or "1"

    def code(self, node: Node, beside: Column = _WORDS) -> str:
        """`beside` is what a constant here would be compared or combined with."""
        if node.kind == "column":
            return self._column(self._columns[node.value], beside)
        if node.kind == "constant":
            return self._constant(node.value, beside)
        if node.kind == "group":
            return f"({self.code(node.parts[0], beside)})"
        if node.kind == "call":
            return self._call(node, beside)
        if node.kind in (*COMPARISONS, "%in%"):
            return self._comparison(node)
        dates = (self._columns[used] for used in node.columns)
        measure = next((column for column in dates if column.kind == "date"), _NUMBERS)
        parts = [self.code(part, measure) for part in node.parts]
        if node.kind in ("negate", "!"):
            return f"{'!' if node.kind == '!' else '-'}{parts[0]}"
        if node.kind == "sum":
            signed = (f"- {part[1:]}" if part[0] == "-" else f"+ {part}" for part in parts[1:])
            return " ".join([parts[0], *signed])
        return ("^" if node.kind == "^" else f" {node.kind} ").join(parts)

    @staticmethod
    def _column(column: Column, beside: Column) -> str:
        if column.kind != "category" or beside.kind == "category":
            return name(column.name)
        if {level.lower() for level in column.levels} <= {"true", "false"}:
            return f'(toupper({name(column.name)}) == "TRUE")'
        return f"as.numeric(as.character({name(column.name)}))"

    @staticmethod
    def _constant(value: object, beside: Column) -> str:
        if isinstance(value, float) and math.isnan(value):
            return "NA"
        if beside.kind == "category":
            typed = number_text(value) if isinstance(value, float) else str(value)
            return literal(
                (find_level(typed, beside.levels, beside) or typed) if beside.levels else value
            )
        if not isinstance(value, str):
            return literal(value)
        if re.fullmatch(r"\d{4}-\d\d-\d\d", value):
            return f"as.numeric(as.Date({literal(value)}))"
        if (number := text_number(value)) is None:
            return literal(value)
        return f"({literal(number)})" if number < 0 else literal(number)

    def _about(self, node: Node) -> Column:
        inner = node.bare()
        if inner.is_call("factor", "as.factor", "relevel", "C"):
            column = self._about(inner.parts[0])
            return column if column.kind == "category" else _WORDS
        if inner.kind == "column":
            return self._columns[inner.value]
        if inner.is_call("ifelse"):
            return self._either(_ifelse_parts(inner)[1:])
        return _WORDS if inner.is_call("cut") else _NUMBERS

    def _either(self, sides: Sequence[Node]) -> Column:
        """What `ifelse` gives. Words take the report's order, which R's sorting need not have."""
        columns = [self._about(side) for side in sides if side.columns]
        words = [
            side.value for side in sides if side.kind == "constant" and isinstance(side.value, str)
        ]
        if any(one.kind != "category" for one in columns) or not (words or columns):
            return _NUMBERS
        declared = [level for one in columns if one.ordered for level in one.levels]
        others = sorted(
            [*words, *(level for one in columns for level in one.levels)], key=level_order
        )
        return Column("", "category", tuple(dict.fromkeys([*declared, *others])))

    def _as_numeric(self, node: Node) -> str:
        """R's own gives a category's codes, even where its levels spell numbers."""
        about = self._about(node)
        if about.levels and None in map(text_number, about.levels):
            return f"match({self.code(node)}, {literal(about.levels)})"
        return f"as.numeric({self.code(node, _NUMBERS)})"

    def _comparison(self, node: Node) -> str:
        about = self._about(next((part for part in node.parts if part.columns), node.parts[0]))
        is_order = node.kind in ("<", "<=", ">", ">=")
        by_level = about.kind == "category"
        if by_level and is_order and None not in map(plain_number, about.levels):
            about, by_level = _NUMBERS, False
        sides = [self.code(part, about) for part in node.parts]
        if by_level and is_order:
            sides = [f"match({side}, {literal(about.levels)})" for side in sides]
        elif by_level and all(part.columns for part in node.parts):
            sides = [f"as.character({side})" for side in sides]
        return f" {node.kind} ".join(sides)

    def _call(self, node: Node, beside: Column) -> str:
        function = node.value
        if function == "as.numeric":
            return self._as_numeric(node.parts[0])
        if function == "ifelse" and self._about(node).kind == "category":
            test, *sides = _ifelse_parts(node)
            texts = ", ".join(f"as.character({self.code(side)})" for side in sides)
            levels = literal(self._about(node).levels)
            return f"factor(ifelse({self.code(test, _NUMBERS)}, {texts}), {levels})"
        if function == "is.na":
            kinds = [self._about(node.parts[0])]
        elif function == "c" or (function == "I" and beside is not _WORDS):
            kinds = [beside] * len(node.parts)
        elif function in ("factor", "as.factor", "relevel", "C", "I"):
            about = self._about(node) if function != "I" else _WORDS
            words = (
                key == "labels" or (part.kind == "constant" and not isinstance(part.value, str))
                for key, part in zip(node.keywords, node.parts, strict=True)
            )
            kinds = [_WORDS if as_typed else about for as_typed in words]
        else:
            is_labels = [key == "labels" for key in node.keywords]
            if function == "cut" and node.keywords[2:3] == (None,):
                is_labels[2] = True
            kinds = [_WORDS if labels else _NUMBERS for labels in is_labels]
        arguments = (
            f"{name(key)} = {self.code(part, kind)}" if key else self.code(part, kind)
            for key, part, kind in zip(node.keywords, node.parts, kinds, strict=True)
        )
        return f"{function}({', '.join(arguments)})"
