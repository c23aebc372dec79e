"""A methods paragraph that is true to what was done, and where the report came from."""

from collections.abc import Callable

from logitreport.render import numbers
from logitreport.render.blocks import paragraph
from logitreport.render.numbers import listing
from logitreport.render.outline import chosen
from logitreport.render.wording import Wording

_MOST_NAMED = 30


def _model(words: Wording) -> str:
    results, about = words.results, words.about
    is_separated = any(warning["code"] == "separation" for warning in results["warnings"])
    return paragraph(
        words.say(
            f"methods.{words.family}",
            odds_of=words.family != "nominal" and words.odds_of(None),
            base=words.outcome(words.response["reference"] or ""),
            formula=about["formula"],
            nonparallel=listing(about["nonparallel"]),
        ),
        words.is_journal
        and words.predictors
        and words.say("methods.predictors", names=words.names(words.predictors, _MOST_NAMED)),
        words.say(f"methods.{results['method']}", is_separated=is_separated),
    )


def _rows(words: Wording) -> str:
    results, about = words.results, words.about
    return paragraph(
        words.say(
            "methods.rows",
            dropped=results["rows_dropped"] and numbers.count(results["individuals_dropped"]),
            limits=words.limits(),
        ),
        about["sampling_weights"]
        and words.say("methods.weights", column=about["sampling_weights"]),
    )


def _uncertainty(words: Wording) -> str:
    results = words.results
    is_firth = results["method"] == "firth"
    return paragraph(
        words.say(
            f"methods.errors.{results['errors']}",
            column=words.about["cluster"],
            clusters=results["data"]["clusters"],
        ),
        is_firth and results["errors"] != "model" and words.say("methods.errors.floor"),
        results["odds_ratios"]
        and words.say(f"methods.intervals.{results['intervals']}", is_firth=is_firth),
        len(results["odds_ratios"]) > 1 and words.say("methods.multiplicity"),
    )


def _measures(words: Wording) -> str:
    results = words.results
    prediction = results["prediction"] if "prediction" in chosen(results) else None
    return paragraph(
        any(ratio["unadjusted"] for ratio in results["odds_ratios"])
        and words.say("methods.unadjusted"),
        results["probabilities"]
        and words.say("methods.chances", is_firth=results["method"] == "firth"),
        words.about["study"] == "case-control" and words.say("methods.case_control"),
        results["inverse_predictions"] and words.say("methods.inverse"),
        results["proportional_odds"] and words.say("methods.brant"),
        prediction and words.say("methods.prediction", folds=prediction["folds"]),
    )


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
_STEPS: list[Callable[[Wording], str]] = [
    _rows,
    _model,
    _uncertainty,
    _measures,
    _approximations,
    _software,
]


def methods(words: Wording) -> list[str]:
    return [paragraph(*(step(words) for step in _STEPS))]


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
