"""For a reviewer: the equation, the coefficients and the tests."""

from collections import defaultdict
from dataclasses import dataclass

from logitreport.render import cells, numbers
from logitreport.render.blocks import ReportTable, TableRow, paragraph
from logitreport.render.sections.ratio_tables import odds_ratio_tables
from logitreport.render.topics import grouping
from logitreport.render.wording import Wording
from logitreport.results.fit import Coefficient
from logitreport.results.values import Test

_MOST_TERMS = 12
_FIRST_TERMS = 4  # of an equation with more
_MOST_EQUATIONS = 4


@dataclass(frozen=True)
class Appendix:
    equations: list[str]
    equation_note: str
    tables: list[ReportTable]


def _terms(words: Wording, outcome: str | None) -> list[Coefficient]:
    own = (one for one in words.results["coefficients"] if one["outcome"] in (None, outcome))
    known = (one for one in own if one["estimate"] is not None)
    return sorted(known, key=lambda one: bool(one["parts"]))


def _are_named(words: Wording) -> bool:
    """Whether the two outcomes are words, as Cured and Died are, and not codes or sums."""
    labels = [words.outcome_label(level) for level in words.response["levels"]]
    return all(label.isalpha() and words.truth(label, labels) is None for label in labels)


def _equation(words: Wording, outcome: str | None) -> str:
    own = _terms(words, outcome)
    terms = [one | {"size": numbers.coefficient(abs(one["estimate"] or 0))} for one in own]
    offsets, most = words.about["offsets"], len(own) if len(own) <= _MOST_TERMS else _FIRST_TERMS
    right = words.say("appendix.sum", terms=terms, most=most, offsets=offsets)
    if words.cuts:
        odds_of = words.odds_of(outcome)
    elif words.family == "binary" and words.about["event"] and not _are_named(words):
        odds_of = words.event
    else:
        level = outcome or words.response["target"] or ""
        odds_of = words.rather(level, words.response["reference"] or "")
    return words.say("appendix.equation", odds_of=odds_of, terms=right)


def _outcomes(words: Wording) -> list[str | None]:
    if words.family == "nominal":
        return [one for one in words.response["levels"] if one != words.response["reference"]]
    return [*words.cuts] or [None]


def log_odds_note(words: Wording) -> str:
    """Which way up the odds are, in the customary form: "for log odds of Cured/Died"."""
    response = words.response
    if words.cuts:
        return words.say(
            "appendix.for_cuts",
            is_upward=response["target"] == response["levels"][-1],
            target=words.outcome_in_prose(response["target"] or ""),
        )
    reference = response["reference"] or ""
    if len(response["levels"]) > _MOST_EQUATIONS:
        return words.say("appendix.for_each_outcome", base=words.outcome(reference))
    names = [words.outcome_label(one or response["target"] or "") for one in _outcomes(words)]
    pairs = [
        words.say("appendix.pair", one=one, base=words.outcome_label(reference)) for one in names
    ]
    return words.say("appendix.for_log_odds", pairs=words.some(pairs))


def _coefficients(words: Wording) -> ReportTable:
    entries, groups = words.results["coefficients"], defaultdict(list)
    write = cells.coefficient_writer(one["std_error"] for one in entries)
    for one in entries:
        span = words.span(
            *(None if end is None else write(end) for end in (one["ci_low"], one["ci_high"]))
        )
        shown = [
            write(one["estimate"]),
            write(one["std_error"]),
            span,
            cells.p_value(one["p_value"]),
        ]
        if one["estimate"] is None:
            shown = [words.say("number.unknown"), *[numbers.ABSENT] * 3]
        row = TableRow(one["term"], shown, "" if words.family == "binary" else "level")
        groups[one["outcome"]].append(row)
    rows = []
    for outcome, own in groups.items():
        if words.family != "binary":
            title = words.odds_of(outcome) if outcome else words.say("appendix.every_cut")
            rows.append(TableRow(title, kind="group"))
        rows += own
    keys = ("term", "estimate", "error", "limits")
    return ReportTable(
        "coefficients",
        words.say("appendix.coefficients.caption", log_odds=log_odds_note(words)),
        [*(words.say(f"appendix.coefficients.{key}") for key in keys), words.say("column.p_value")],
        rows,
        words.say("appendix.coefficients.note", is_profile=words.results["intervals"] == "profile"),
    )


def _tests(words: Wording, table_id: str, tests: list[tuple[str, Test]]) -> ReportTable:
    rows = [
        TableRow(
            label,
            [
                numbers.fixed(test["statistic"], 2),
                numbers.count(test["df"]),
                cells.p_value(test["p_value"]),
            ],
        )
        for label, test in tests
    ]
    heads = [words.say(f"column.{key}") for key in ("statistic", "df", "p_value")]
    results, parallel = words.results, words.results["proportional_odds"]
    effect, imputed = grouping.random_effect(words), results["imputation"]
    slots = {
        "errors": "groups" if effect and effect["df"] else results["errors"],
        "is_pooled": bool(imputed and (imputed["filled"] or imputed["column"])),
        "is_firth": results["method"] == "firth",
        "test": parallel and parallel["test"],
    }
    return ReportTable(
        table_id,
        words.say(f"appendix.{table_id}.caption", **slots),
        [words.say("appendix.coefficients.term"), *heads],
        rows,
        words.say(f"appendix.{table_id}.note", **slots),
    )


def _fit(words: Wording) -> ReportTable:
    fit = words.results["fit"]
    shown = {"log_likelihood": numbers.fixed(words.results["log_likelihood"], 2)}
    if fit["lr_df"] and fit["lr_statistic"] is not None and fit["lr_p_value"] is not None:
        shown["lr"] = words.say(
            "appendix.fit.lr_value",
            statistic=numbers.fixed(fit["lr_statistic"], 2),
            df=fit["lr_df"],
            p=numbers.p_statement(fit["lr_p_value"]),
        )
    shown |= {"aic": numbers.fixed(fit["aic"], 1), "bic": numbers.fixed(fit["bic"], 1)}
    if words.variables:
        shown["mcfadden"] = numbers.fixed(fit["mcfadden_r2"], 3)
        shown["nagelkerke"] = numbers.fixed(fit["nagelkerke_r2"], 3)
    known = {key: cell for key, cell in shown.items() if cell != numbers.ABSENT}
    first, *rest = known.values()
    return ReportTable(
        "fit",
        words.say("appendix.fit.caption"),
        [words.say(f"appendix.fit.{key}") for key in known],
        [TableRow(first, rest)],
        words.say("appendix.fit.note", is_firth=words.results["method"] == "firth"),
    )


def appendix(words: Wording) -> Appendix:
    results = words.results
    if not results["coefficients"] and "hidden" in results:
        return Appendix([], words.say("hidden.no_equation"), odds_ratio_tables(words, False))
    tables = [_coefficients(words), *odds_ratio_tables(words, is_focus=False)]
    # A term with one coefficient has its p-value in the table of coefficients.
    if joint := [(one["term"], one) for one in results["term_tests"] if one["df"] > 1]:
        tables.append(_tests(words, "terms", [*joint]))
    if (brant := results["proportional_odds"]) and results["chances_from"] != "model":
        each: list[tuple[str, Test]] = [(words.name(v["variable"]), v) for v in brant["variables"]]
        tables.append(_tests(words, "brant", [(words.say("column.all"), brant), *each]))
    # The likelihood, and all that comes of it, assumes independent rows of equal weight.
    if results["errors"] == "model" and results["log_likelihood"] is not None:
        tables.append(_fit(words))
    outcomes = _outcomes(words)
    is_parallel = len(words.cuts) > 1 and not words.about["nonparallel"]
    shown = outcomes[: 1 if is_parallel else _MOST_EQUATIONS]
    equations = [_equation(words, outcome) for outcome in shown]
    first = _terms(words, outcomes[0])
    note = paragraph(
        any(part["level"] for one in first for part in one["parts"])
        and words.say("appendix.brackets"),
        any(one["is_date"] for one in results["variables"]) and words.say("appendix.dates"),
        is_parallel and words.say("appendix.other_cuts"),
        ((len(shown) < len(outcomes) and not is_parallel) or len(first) > _MOST_TERMS)
        and words.say("appendix.cut_short"),
        grouping.in_the_equation(words),
    )
    return Appendix(equations, note, tables)
