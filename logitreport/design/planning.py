"""The spec's names matched to the data's header, which gives a Plan."""

from collections.abc import Sequence
from dataclasses import replace

from logitreport.design.formula import Formula, Term, parse_expression, parse_formula, term_text
from logitreport.design.grouping import grouping_problems
from logitreport.design.plan import ROLES, Plan, placed
from logitreport.design.syntax import FormulaError, find_column
from logitreport.errors import LogitReportError, raise_all
from logitreport.names import match, suggestion
from logitreport.spec import Spec

# As mice, Stata, SAS and SPSS name the column that numbers imputed copies.
_COPY_NUMBERS = {".imp", "_mi_m", "_mj", "_imputation_", "imputation_"}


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


def _refuse_copies(plan: Plan, header: Sequence[str]) -> None:
    pick_a_copy = [plan.roles.get("by"), *(plan.filter.columns if plan.filter else ())]
    for name in header:
        if name.casefold() in _COPY_NUMBERS and name not in pick_a_copy:
            raise plan.spec.error(
                ("data",),
                f"the column {name} numbers imputed copies, which would count as so many more "
                f"individuals. Add `imputations: {name}` to pool them.",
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
    nonparallel = list(dict.fromkeys(nonparallel))
    plan = Plan(
        spec, formula, row_filter, roles, typed_names, nonparallel, nesting, helping, held_out
    )
    if not spec.imputations:
        _refuse_copies(plan, header)
    return _with_other_models(plan, header)
