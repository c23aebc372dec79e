"""All that is known of a model before a row is read."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from logitreport.design.formula import Formula, Term
from logitreport.design.functions import CATEGORY_FUNCTIONS
from logitreport.design.syntax import FormulaError, Node
from logitreport.design.syntax import column as column_node
from logitreport.errors import LogitReportError, SpecError
from logitreport.results import Results
from logitreport.spec import Key, Spec, VariableSpec
from logitreport.table import Kind

ROLES: dict[str, Kind] = {
    "frequency": "number",
    "sampling_weights": "number",
    "population_size": "number",
    "strata": "category",
    "cluster": "category",
    "imputations": "category",
    "by": "category",
}


@contextmanager
def placed(
    spec: Spec, *key: str | int, into: list[LogitReportError] | None = None
) -> Iterator[None]:
    """Gives a FormulaError its place in the spec. With `into`, errors are collected there."""
    try:
        try:
            yield
        except FormulaError as error:
            lines = (str(spec.error(key, line)) for line in str(error).split("\n"))
            raise SpecError("\n".join(lines)) from None
    except LogitReportError as error:
        if into is None:
            raise
        into.append(error)


@dataclass(frozen=True)
class Plan:
    spec: Spec
    formula: Formula
    filter: Node | None
    roles: dict[str, str]  # a key of ROLES -> its column
    typed_names: dict[str, str]  # column -> its key under `variables`
    nonparallel: list[Term]
    nesting: list[str]  # the columns within which the cluster's identifiers restart
    helping: list[str]  # the columns under `impute.using`
    held_out: Node | None = None  # `validate.filter`
    earlier: Results | None = None  # whose bases, steps and compared values are kept
    variants: dict[str, "Plan"] = field(default_factory=dict)  # `models`
    subgroups: list[str] = field(default_factory=list)
    peers: tuple[Formula, ...] = ()  # a row must be complete for these too

    @property
    def is_matched(self) -> bool:
        return self.formula.grouping is not None and self.formula.grouping.kind == "matched"

    @property
    def has_chances(self) -> bool:
        """Not if the study chose people by their outcome."""
        return self.spec.study != "case-control" and not self.is_matched

    @property
    def is_survey(self) -> bool:
        if "strata" in self.roles or "population_size" in self.roles:
            return True
        return "sampling_weights" in self.roles and self.spec.errors == "auto"

    @property
    def cluster_columns(self) -> list[str]:
        if "cluster" not in self.roles:
            return []
        strata = [self.roles["strata"]] if "strata" in self.roles else []
        return list(dict.fromkeys([*strata, *self.nesting, self.roles["cluster"]]))

    def options(self, column: str | None) -> VariableSpec:
        return self.spec.variables.get(self.typed_names.get(column or "", ""), VariableSpec())

    def key(self, column: str, option: str) -> Key:
        return ("variables", self.typed_names.get(column, column), option)

    @property
    def response_column(self) -> str | None:
        """The column whose own values are the outcomes, if there is one."""
        node = self.formula.response.bare()
        if node.is_call("factor", "as.factor") and len(node.parts) == 1:
            node = node.parts[0]
        return node.value if node.kind == "column" else None

    @property
    def model_columns(self) -> list[str]:
        """A row needs all of these."""
        roles = [column for role, column in self.roles.items() if role != "by"] + self.nesting
        formulas = (self.formula, *self.peers)
        used = (name for one in formulas for name in (*one.response.columns, *one.right_columns))
        return list(dict.fromkeys([*used, *roles]))

    @property
    def uses(self) -> tuple[Node, ...]:
        """The expressions, and the columns that are used as they are."""
        found = list(map(column_node, [*self.roles.values(), *self.nesting]))
        for formula in (self.formula, *self.peers):
            grouped_by = map(column_node, formula.grouping.columns if formula.grouping else ())
            found += [formula.response, *formula.nodes, *grouped_by]
        return tuple(dict.fromkeys(found))

    def _only_inside(self, functions: Sequence[str]) -> set[str]:
        """The columns that the formula uses only as arguments of these functions."""
        inside, elsewhere = set(), set()
        for root in (*self.formula.nodes, self.formula.response):
            if root.kind == "column":
                elsewhere.add(root.value)
            for node in root.walk():
                columns = {part.value for part in node.parts if part.kind == "column"}
                if node.is_call(*functions):
                    inside |= columns
                else:
                    elsewhere |= columns
        return inside - elsewhere

    @property
    def wanted(self) -> dict[str, Kind | None]:
        """The columns to read, and the kind that their use implies."""
        plans, kinds = [self, *self.variants.values()], self._own_kinds
        for variant in self.variants.values():
            own = variant._own_kinds
            kinds |= {name: kind for name, kind in own.items() if name not in kinds}
            # A number can serve as a category, and not the other way round.
            plain = (name for name in variant.formula.columns if own[name] is None)
            kinds |= {name: None for name in plain if kinds[name] == "category"}
        levels = [*(plan.response_column for plan in plans), self.roles.get("by")]
        levels += [name for name in self.subgroups if name not in kinds]
        return kinds | dict.fromkeys(filter(None, levels), "category")

    @property
    def _own_kinds(self) -> dict[str, Kind | None]:
        used = replace(self, peers=()).model_columns + (self.filter.columns if self.filter else [])
        used += self.helping + (self.held_out.columns if self.held_out else [])
        implied = {column: ROLES[role] for role, column in self.roles.items()}
        implied |= dict.fromkeys([*self.nesting, *self.formula.right_columns], "category")
        kinds: dict[str, Kind | None] = {**dict.fromkeys(used), **implied}
        kinds |= dict.fromkeys(self.formula.columns)  # a predictor's own cells decide
        kinds |= dict.fromkeys(sorted(self._only_inside(["cbind"])), "number")
        kinds |= dict.fromkeys(sorted(self._only_inside(CATEGORY_FUNCTIONS)), "category")
        if self.response_column:
            kinds[self.response_column] = "category"
        return kinds

    @property
    def reading_options(self) -> dict[str, VariableSpec]:
        options = {column: self.options(column) for column in self.typed_names}
        plans = [self, *self.variants.values()]
        only_cut = {name for plan in plans for name in plan._only_inside(["cut"])}
        for column in only_cut & set(options):
            # These name the intervals, and must not make the numbers a category.
            blank: dict[str, object] = {"reference": None, "labels": {}}
            options[column] = options[column].model_copy(update=blank)
        if self.response_column and self.spec.levels:
            declared = self.options(self.response_column)
            options[self.response_column] = declared.model_copy(update={"levels": self.spec.levels})
        return options
