"""A methods paragraph that is true to what was done, and where the report came from."""

from collections.abc import Callable

from logitreport.render import numbers
from logitreport.render.blocks import paragraph
from logitreport.render.numbers import listing
from logitreport.render.outline import chosen
from logitreport.render.sections import imputation, models, subgroups, validation
from logitreport.render.sections.model_terms import model_terms
from logitreport.render.topics import doses, grouping, trends
from logitreport.render.wording import Wording


def _model(words: Wording) -> str:
    results, about = words.results, words.about
    is_separated = any(warning["code"] == "separation" for warning in results["warnings"])
    return paragraph(
        words.say(
            f"methods.{words.family}",
            odds_of=words.family != "nominal" and words.odds_of(None),
            base=words.outcome(words.response["reference"] or ""),
            # A paper tells its terms in words, unless `min_cell` has hidden them.
            formula=not (words.is_journal and results["coefficients"]) and about["formula"],
            nonparallel=listing(about["nonparallel"]),
        ),
        words.is_journal and model_terms(words),
        grouping.in_the_methods(words)
        or words.say(
            f"methods.{results['method']}",
            is_separated=is_separated,
            is_weighted=bool(about["sampling_weights"]),
        ),
    )


def _rows(words: Wording) -> str:
    results, imputed = words.results, words.results["imputation"]
    return words.say(
        "methods.rows",
        dropped=results["rows_dropped"] and numbers.count(results["individuals_dropped"]),
        limits=words.limits(),
        is_imputed=bool(imputed and (imputed["filled"] or imputed["column"])),
    )


def _described(words: Wording) -> str:
    table = words.results.get("table_one")
    if not (words.is_journal and table and table["traits"] and "data" in chosen(words.results)):
        return ""
    by = words.name(table["by"]) if table["by"] else words.outcome_name
    return words.say("methods.described", by=by)


def _survey(words: Wording) -> str:
    results, weights, survey = (
        words.results,
        words.about["sampling_weights"],
        words.results["survey"],
    )
    is_part = results["data"]["rows_filtered"] or results["rows_dropped"]
    return paragraph(
        weights and words.say("methods.weights", column=weights),
        survey and words.say("methods.survey.design", column=words.about["cluster"], **survey),
        survey and survey["lone_strata"] and words.say("methods.survey.lone", **survey),
        (survey or weights) and is_part and words.say("methods.survey.part"),
    )


def _errors(words: Wording) -> str:
    results, about = words.results, words.about
    if results["survey"] or about["sampling_weights"]:
        return words.say("methods.errors.survey", df=results["survey"] and results["survey"]["df"])
    return words.say(
        f"methods.errors.{results['errors']}",
        column=about["cluster"],
        nesting=listing(about.get("nesting", [])),
        clusters=results["data"]["clusters"] or results["data"]["rows_used"],
        is_bias_reduced=results["bias_reduced"],
    )


def _uncertainty(words: Wording) -> str:
    results = words.results
    is_firth = results["method"] == "firth"
    return paragraph(
        is_firth and results["errors"] != "model" and words.say("methods.errors.floor"),
        results["odds_ratios"]
        and words.say(f"methods.intervals.{results['intervals']}", is_firth=is_firth),
        any(ratio["unadjusted"] for ratio in results["odds_ratios"])
        and words.say("methods.unadjusted"),
    )


def _verdicts(words: Wording) -> str:
    findings = words.results["findings"]
    judged = sum(finding["p_value"] is not None for finding in findings)
    return paragraph(
        any(one["varies"] is not None for one in findings) and words.say("methods.interaction"),
        judged > 1 and words.say("methods.holm", count=judged),
        sum(words.variables[one["variable"]]["focus"] for one in words.results["odds_ratios"]) > 1
        and words.say("methods.multiplicity"),
    )


def _chances(words: Wording) -> str:
    results, test = words.results, words.results["proportional_odds"]
    return paragraph(
        test and words.say(f"methods.{test['test']}"),
        results["chances_from"] != "model" and words.say(f"methods.from_{results['chances_from']}"),
        results["probabilities"]
        and words.say(
            "methods.chances",
            is_firth=results["method"] == "firth",
            has_groups=any(gap["given"] for gap in results["differences"]),
            is_limited=any(finding["among"] for finding in results["findings"]),
        ),
        results["probabilities"]
        and results["model"]["empty_groups"]
        and words.say("methods.empty"),
        words.about["study"] == "case-control" and words.say("methods.case_control"),
    )


def _prediction(words: Wording) -> str:
    prediction = words.results["prediction"]
    if prediction is None or "prediction" not in chosen(words.results):
        return ""
    return words.say("methods.prediction", folds=prediction["folds"])


def _approximations(words: Wording) -> str:
    return paragraph(
        *(
            words.say(
                f"approximation.{facts['code']}",
                **{**facts, "bound": numbers.digits(facts.get("bound"), 2)},
            )
            for facts in words.results["data"]["approximations"]
        )
    )


def _software(words: Wording) -> str:
    return words.say("methods.software", version=words.about["software"].get("logitreport"))


# Each gives its sentences, or "" if it has none. A design or an analysis adds itself here.
# In a paper each list is a paragraph: the data, the main model, and further analyses.
_STEPS: list[list[Callable[[Wording], str]]] = [
    [_rows, imputation.in_the_methods, _described],
    [_model, _survey, _errors, _uncertainty, _verdicts, _chances],
    [
        doses.in_the_methods,
        trends.in_the_methods,
        models.in_the_methods,
        subgroups.in_the_methods,
        _prediction,
        validation.in_the_methods,
        _approximations,
    ],
]


def methods(words: Wording) -> list[str]:
    texts = [paragraph(*(step(words) for step in steps)) for steps in _STEPS]
    if not words.is_journal:
        return [paragraph(*texts, _software(words))]
    *first, last = filter(None, texts)
    return [*first, paragraph(last, _software(words))]


def provenance(words: Wording) -> list[tuple[str, str]]:
    about = words.about
    facts = {
        "source": words.results["data"]["source"],
        "group": words.settings(about["group"]),
        "params": words.say("provenance.each_param", params=about["params"]),
        "author": about["author"],
        "date": about["date"],
        "templates": listing(sorted(about["templates"])),
        "software": words.say("provenance.each_package", versions=about["software"]),
    }
    return [(words.say(f"provenance.{key}"), value) for key, value in facts.items() if value]
