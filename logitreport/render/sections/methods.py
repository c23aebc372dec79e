"""A methods paragraph that is true to what was done, and where the report came from."""

from logitreport.render import numbers
from logitreport.render.blocks import paragraph
from logitreport.render.environment import listing
from logitreport.render.wording import Wording

_MOST_NAMED = 30


def methods(words: Wording) -> str:
    results, about, response = words.results, words.about, words.response
    is_firth = results["method"] == "firth"
    is_separated = any(warning["code"] == "separation" for warning in results["warnings"])
    prediction = results["prediction"]
    return paragraph(
        words.say(
            f"methods.{words.family}",
            odds_of=words.family != "nominal" and words.odds_of(None),
            base=words.outcome(response["reference"] or ""),
            formula=about["formula"],
            nonparallel=listing(about["nonparallel"]),
        ),
        words.predictors
        and words.say("methods.predictors", names=words.names(words.predictors, _MOST_NAMED)),
        words.say("methods.firth" if is_firth else "methods.ml", is_separated=is_separated),
        words.say(
            "methods.rows",
            dropped=results["rows_dropped"] and numbers.count(results["individuals_dropped"]),
            limits=words.limits(),
        ),
        about["sampling_weights"]
        and words.say("methods.weights", column=about["sampling_weights"]),
        words.say(
            f"methods.errors.{results['errors']}",
            column=about["cluster"],
            clusters=results["data"]["clusters"],
        ),
        is_firth and results["errors"] != "model" and words.say("methods.errors.floor"),
        results["odds_ratios"]
        and words.say(f"methods.intervals.{results['intervals']}", is_firth=is_firth),
        any(ratio["unadjusted"] for ratio in results["odds_ratios"])
        and words.say("methods.unadjusted"),
        results["probabilities"] and words.say("methods.chances", is_firth=is_firth),
        not words.has_chances and words.say("methods.case_control"),
        results["inverse_predictions"] and words.say("methods.inverse"),
        results["proportional_odds"] and words.say("methods.brant"),
        prediction and words.say("methods.prediction", folds=prediction["folds"]),
        len(results["odds_ratios"]) > 1 and words.say("methods.multiplicity"),
        words.say("methods.software", version=about["software"].get("logitreport")),
    )


def approximations(words: Wording) -> list[str]:
    return [
        words.say(
            f"approximation.{facts['code']}",
            **{**facts, "bound": numbers.digits(facts.get("bound"), 2)},
        )
        for facts in words.results["data"]["approximations"]
    ]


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
