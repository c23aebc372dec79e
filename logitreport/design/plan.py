"""The spec's names matched to the data's header: all that is known before a row is read."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from logitreport.design.formula import Formula, Term, parse_expression, parse_formula, term_text
from logitreport.design.functions import CATEGORY_FUNCTIONS
from logitreport.design.grouping import grouping_problems
from logitreport.design.syntax import FormulaError, Node, find_column
from logitreport.design.syntax import column as column_node
from logitreport.errors import LogitReportError, SpecError, raise_all
from logitreport.names import match, suggestion
from logitreport.results import Results
from logitreport.spec import Key, Spec, VariableSpec
from logitreport.table import Kind

# As mice, Stata, SAS and SPSS name the column that numbers imputed copies.
_COPY_NUMBERS = {".imp", "_mi_m", "_mj", "_imputation_", "imputation_"}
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
            found += [formula.response, *formula.nodes, *map(column_node, formula.grouped_by)]
        return tuple(dict.fromkeys(found))

    def _only_inside(self, functions: Sequence[str]) -> set[str]:
        """The columns that the formula uses only as arguments of these functions."""
        roots = (*self.formula.nodes, self.formula.response)
        inside, elsewhere = set[str](), {root.value for root in roots if root.kind == "column"}
        for node in (node for root in roots for node in root.walk()):
            columns = {part.value for part in node.parts if part.kind == "column"}
            (inside if node.is_call(*functions) else elsewhere).update(columns)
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


def _nonparallel(typed: str, formula: Formula, header: Sequence[str]) -> list[Term]:
    """A term as the formula has it, or a column, which stands for its own terms."""
    column = match(typed, header)
    if column:
        found = [term for term in formula.terms if {c for f in term for c in f.columns} == {column}]
    else:
        alone = parse_formula(f"{formula.response.text} ~ {typed}", header)
        wanted = set(map(frozenset, alone.terms))
        found = [term for term in formula.terms if term and frozenset(term) in wanted]
    if not found:
        choices = suggestion(typed, [term_text(term) for term in formula.terms if term])
        raise FormulaError(f'"{typed}" is not a term of the formula. {choices}')
    return found


def _variant_plan(main: Plan, name: str, header: Sequence[str]) -> Plan:
    spec, keys = main.spec.variant(name), main.spec.models[name]
    if keys.nonparallel is None:  # a variant may lack some of the main model's
        plan = make_plan(spec.model_copy(update={"nonparallel": []}), header)
        own = set(map(frozenset, main.nonparallel))
        plan = replace(plan, nonparallel=[t for t in plan.formula.terms if frozenset(t) in own])
    else:
        plan = make_plan(spec, header)
    if plan.formula.response == main.formula.response:
        if keys.target is not None:
            raise spec.error(("target",), "the same outcome must have the same event. Remove this.")
        return plan
    if plan.response_column in main.formula.columns:
        raise spec.error(("formula",), "its outcome is a predictor of the main model. Change it.")
    return replace(plan, spec=plan.spec.model_copy(update={"levels": None}))


def _with_other_models(plan: Plan, header: Sequence[str]) -> Plan:
    spec, variants, subgroups = plan.spec, {}, []
    problems: list[LogitReportError] = []
    for name in spec.models:
        with placed(spec, "models", name, into=problems):
            variants[name] = _variant_plan(plan, name, header)
    for typed in spec.subgroups:
        with placed(spec, "subgroups", into=problems):
            subgroups.append(column := find_column(typed, header))
            if column in (*plan.formula.response.columns, plan.roles.get("by")):
                raise FormulaError(f"{column} is the outcome, or `by`. Name another column.")
    raise_all(problems)
    alike = [name for name in variants if set(spec.models[name].differences) == {"formula"}]
    peers = [plan.formula, *(variants[name].formula for name in alike)] if alike else []
    if spec.impute or spec.imputations:  # a gap in a predictor then costs no row
        peers = [replace(formula, terms=[], offsets=[]) for formula in peers]
    variants |= {name: replace(variants[name], peers=tuple(peers)) for name in alike}
    return replace(plan, variants=variants, subgroups=subgroups, peers=tuple(peers))


def _check_formula(spec: Spec, formula: Formula) -> None:
    if spec.family == "ordinal" and () not in formula.terms:
        raise FormulaError("an ordinal model needs its intercepts. Remove `0` or `- 1`.")
    if spec.family == "nominal" and formula.offsets:
        raise FormulaError("offset() has no one meaning in a nominal model. Remove it.")
    if spec.impute and formula.response.is_call("cbind"):
        raise FormulaError(
            "`impute` guesses each individual's own value, and cbind() has only a batch's. "
            "Give a row for each outcome, with `frequency`."
        )


def make_plan(spec: Spec, header: Sequence[str]) -> Plan:
    problems: list[LogitReportError] = []
    typed_names: dict[str, str] = {}
    roles, nonparallel, nesting, helping = {}, [], [], []
    formula = row_filter = held_out = None
    for role in ROLES:
        with placed(spec, role, into=problems):
            if given := getattr(spec, role):
                *outer, own = given if isinstance(given, list) else [given]
                nesting += [find_column(typed, header) for typed in outer]
                roles[role] = find_column(own, header)
    for typed in spec.impute.using if spec.impute else ():
        with placed(spec, "impute", "using", into=problems):
            helping.append(find_column(typed, header))
    for typed in spec.variables:
        with placed(spec, "variables", typed, into=problems):
            column = find_column(typed, header)
            if column in typed_names:
                raise FormulaError(f'"{typed_names[column]}" is the same column. Join the two.')
            typed_names[column] = typed
    with placed(spec, "filter", into=problems):
        if spec.filter:
            row_filter = parse_expression(spec.filter, header, spec.params)
    with placed(spec, "validate", "filter", into=problems):
        if spec.validate and spec.validate.filter:
            held_out = parse_expression(spec.validate.filter, header, spec.params)
    with placed(spec, "formula", into=problems):
        set_aside = [*roles.values(), *nesting, *helping, *([".id"] if spec.imputations else [])]
        formula = parse_formula(spec.formula, header, set_aside)
        _check_formula(spec, formula)
    for typed in spec.nonparallel:
        with placed(spec, "nonparallel", into=problems):
            nonparallel += _nonparallel(typed, formula, header) if formula else []
    for role, column in roles.items():
        if formula and column in formula.response.columns:
            problems.append(spec.error((role,), f'"{column}" is the outcome. Name another column.'))
    if formula and formula.grouping:
        problems += [spec.error(*one) for one in grouping_problems(spec, formula.grouping)]
    raise_all(problems)
    assert formula is not None
    pick_a_copy = [roles.get("by"), *(row_filter.columns if row_filter else ())]
    for name in () if spec.imputations else header:
        if name.casefold() in _COPY_NUMBERS and name not in pick_a_copy:
            problem = "numbers imputed copies, which would count as so many more individuals"
            fix = f"Add `imputations: {name}` to pool them."
            raise spec.error(("data",), f"the column {name} {problem}. {fix}")
    nonparallel = list(dict.fromkeys(nonparallel))
    plan = Plan(
        spec, formula, row_filter, roles, typed_names, nonparallel, nesting, helping, held_out
    )
    return _with_other_models(plan, header)
