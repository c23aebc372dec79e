"""R's expression grammar, as far as formulas and filters need it. Nothing here is ever run."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn

from logitreport import names
from logitreport.spec.rules import MOST_CHARACTERS

_DEEPEST = 60
_TOO_DEEP = f"it nests more than the limit of {_DEEPEST} levels. Simplify it."

_NAME = r"[^\s!-\-/:-@\[-^`{-~“”‘’−–—×≤≥≠]+"
_TOKEN = re.compile(
    rf"""\s*(?:(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?L?(?![\w.]))
    |(?P<text>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')
    |(?P<quoted>`(?:[^`\\]|\\.)+`)
    |\$\{{(?P<parameter>[^}}]*)\}}
    |(?P<name>{_NAME})
    |(?P<operator>%in%|%%|%/%|[<>=!]=|\*\*|[-+*/^:~<>&|!=(),])
    |(?P<other>\S+))""",
    re.VERBOSE,
)
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
# R's precedence, loosest first.
_POWER = {"|": 2, "&": 3, **dict.fromkeys(COMPARISONS, 5), "+": 6, "-": 6, "*": 7, "/": 7}
_POWER |= {"%in%": 8, "%%": 8, "%/%": 8, ":": 9, "^": 11}
_NOT, _SIGN = 4, 10
_CONSTANTS = {"TRUE": True, "FALSE": False, "Inf": float("inf")}
# A column of one of these names goes before it.
_SHORT_CONSTANTS = {"T": True, "F": False, "NA": float("nan")}


class FormulaError(Exception):
    """A fault in an expression. The caller knows its place in the spec, and adds it."""


@dataclass(frozen=True)
class Node:
    """Two nodes are the same if R would print them alike.

    `kind` is "constant", "column", "dot", "call", "group", "sum", "negate", "!" or an operator.
    """

    text: str
    kind: str = field(compare=False)
    value: Any = field(default=None, compare=False)  # the constant, or the name
    parts: tuple["Node", ...] = field(default=(), compare=False)
    keywords: tuple[str | None, ...] = field(default=(), compare=False)  # one for each argument
    depth: int = field(default=0, compare=False)

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(node.value for node in self.walk() if node.kind == "column"))

    @property
    def makes_gaps(self) -> bool:
        return any(node.kind == "constant" and node.text == "NA" for node in self.walk())

    def is_call(self, *functions: str) -> bool:
        return self.kind == "call" and self.value in functions

    def bare(self) -> "Node":
        """Without brackets or `I()` around it."""
        wrapped = self.kind == "group" or (self.is_call("I") and len(self.parts) == 1)
        return self.parts[0].bare() if wrapped else self


def quote(text: str, mark: str) -> str:
    return mark + text.replace("\\", "\\\\").replace(mark, "\\" + mark) + mark


def column(name: str) -> Node:
    plain = re.fullmatch(rf"(?![0-9]|\.[0-9]|\.$){_NAME}", name) and name not in _CONSTANTS
    return Node(name if plain else quote(name, "`"), "column", name)


def _branch(text: str, kind: str, parts: Sequence[Node]) -> Node:
    depth = 1 + max((part.depth for part in parts), default=0)
    if depth > _DEEPEST:
        raise FormulaError(_TOO_DEEP)
    return Node(text, kind, parts=tuple(parts), depth=depth)


def find_column(typed: str, header: Sequence[str]) -> str:
    found = names.match(typed, header)
    if found:
        return found
    known = [name for name in header if name]
    raise FormulaError(f'the data have no column "{typed}". {names.suggestion(typed, known)}')


class Parser:
    """Reads one expression at a time, matching names to the header's as it goes."""

    def __init__(
        self,
        text: str,
        header: Sequence[str],
        functions: Collection[str],
        parameters: Mapping[str, str] | None = None,
    ) -> None:
        if len(text) > MOST_CHARACTERS:
            raise FormulaError(f"it is longer than the limit of {MOST_CHARACTERS:,} characters.")
        self.text, self.header, self.functions = text, header, functions
        self.parameters = parameters or {}
        self.tokens = list(_TOKEN.finditer(text.rstrip()))
        self.position = self.depth = 0
        self.unknown: list[str] = []

    def _operator(self, ahead: int = 0) -> str | None:
        if self.position + ahead >= len(self.tokens):
            return None
        operator = self.tokens[self.position + ahead]["operator"]
        return "^" if operator == "**" else operator

    def take(self, operator: str) -> bool:
        found = self._operator() == operator
        self.position += found
        return found

    def fail(self, expected: str) -> NoReturn:
        if self.position >= len(self.tokens):
            raise FormulaError(f"`{self.text[-60:].strip()}` ends where {expected} should follow.")
        token = self.tokens[self.position]
        around = self.text[max(token.start() - 30, 0) : token.end() + 30].strip()
        hint = "Write it as R would; a name with spaces or signs goes in `backticks`."
        if token["operator"] == "=":
            hint = "To compare, write `==`."
        raise FormulaError(
            f"`{token[0].strip()[:60]}` in `{around}` is not allowed there: "
            f"{expected} should come. {hint}"
        )

    def finish(self) -> None:
        if self.position < len(self.tokens):
            self.fail("an operator such as `+`")
        if self.unknown:
            raise FormulaError("\n".join(dict.fromkeys(self.unknown)))

    def expression(self, loosest: int = 0) -> Node:
        self.depth += 1
        if self.depth > 2 * _DEEPEST:
            raise FormulaError(_TOO_DEEP)
        left = self._operand()
        while (operator := self._operator()) in _POWER and _POWER[operator] > loosest:
            if operator in "+-":
                left = self._sum(left)
                continue
            self.position += 1
            right = self.expression(_POWER[operator] - (operator == "^"))
            space = "" if operator in "^:/" else " "
            text = f"{left.text}{space}{operator}{space}{right.text}"
            if operator in COMPARISONS and left.kind in COMPARISONS:
                # As in R. It would compare TRUE or FALSE with the last value.
                both = f"{left.text} & {left.parts[1].text} {operator} {right.text}"
                raise FormulaError(f"`{text}` chains two comparisons. Write `{both}`.")
            left = _branch(text, operator, [left, right])
        self.depth -= 1
        return left

    def _sum(self, first: Node) -> Node:
        # One flat node, so that a formula of thousands of terms is not thousands deep.
        parts, words = [first], [first.text]
        while (sign := self._operator()) in ("+", "-"):
            self.position += 1
            part = self.expression(_POWER["+"])
            parts.append(_branch(f"-({part.text})", "negate", [part]) if sign == "-" else part)
            words += [str(sign), part.text]
        return _branch(" ".join(words), "sum", parts)

    def _operand(self) -> Node:
        if self.take("+"):
            return self.expression(_SIGN)
        for operator, kind, power in (("-", "negate", _SIGN), ("!", "!", _NOT)):
            if self.take(operator):
                inner = self.expression(power)
                return _branch(operator + inner.text, kind, [inner])
        if self.take("("):
            inner = self.expression()
            if not self.take(")"):
                self.fail("`)`")
            return _branch(f"({inner.text})", "group", [inner])
        token = self.tokens[self.position] if self.position < len(self.tokens) else None
        if token is None or token.lastgroup in ("operator", "other"):
            self.fail("a column or a value")
        self.position += 1
        typed = token[str(token.lastgroup)]
        match token.lastgroup:
            case "number":
                return Node(typed, "constant", float(typed.rstrip("L")))
            case "text":
                return self._text(_unquote(typed))
            case "quoted":
                return self._column(_unquote(typed))
            case "parameter":
                return self._parameter(typed)
        return self._name(typed)

    @staticmethod
    def _text(value: str) -> Node:
        return Node(quote(value, '"'), "constant", value)

    def _parameter(self, name: str) -> Node:
        if name not in self.parameters:
            choices = names.suggestion(name, list(self.parameters))
            raise FormulaError(f'`params` has no "{name}". {choices}')
        return self._text(self.parameters[name])

    def _column(self, typed: str) -> Node:
        try:
            return column(find_column(typed, self.header))
        except FormulaError as error:
            self.unknown.append(str(error))
            if len(self.unknown) >= 20:
                raise FormulaError("\n".join(self.unknown)) from None
            return column(typed)

    def _name(self, typed: str) -> Node:
        if self.take("("):
            return self._call(typed)
        if typed == ".":
            return Node(".", "dot")
        if typed in _CONSTANTS:
            return Node(typed, "constant", _CONSTANTS[typed])
        if typed in _SHORT_CONSTANTS and not names.match(typed, self.header):
            value = _SHORT_CONSTANTS[typed]
            return Node(typed if typed == "NA" else str(value).upper(), "constant", value)
        if re.fullmatch(r"contr\.\w+", typed) and typed not in self.header:
            return self._text(typed)
        return self._column(typed)

    def _call(self, function: str) -> Node:
        if function not in self.functions:
            choices = names.suggestion(function, sorted(self.functions), len(self.functions))
            raise FormulaError(f"`{function}()` is not a function that can be used. {choices}")
        parts: list[Node] = []
        keywords: list[str | None] = []
        while not self.take(")"):
            if parts and not self.take(","):
                self.fail("`,` or `)`")
            keyword = self.tokens[self.position]["name"] if self._operator(1) == "=" else None
            self.position += 2 * bool(keyword)
            keywords.append(keyword)
            parts.append(self.expression())
        pairs = zip(keywords, parts, strict=True)
        inside = ", ".join(f"{key} = {part.text}" if key else part.text for key, part in pairs)
        call = _branch(f"{function}({inside})", "call", parts)
        return replace(call, value=function, keywords=tuple(keywords))


def _unquote(typed: str) -> str:
    return re.sub(r"\\(.)", r"\1", typed[1:-1])
