"""How far to trust it: each check, and the cautions that come of them."""

from typing import get_args

from logitreport.render import numbers
from logitreport.render.blocks import Part, paragraph
from logitreport.render.numbers import listing
from logitreport.render.sections import ratio_tables
from logitreport.render.sections.check_slots import slots
from logitreport.render.wording import Wording
from logitreport.results import Results
from logitreport.results.checks import (
    Check,
    Facts,
    Inapplicable,
    Refitted,
    WarningCode,
    facts_of,
    overturned_by,
)

_MOST_REFITTED = 2


def _having(results: Results, status: str) -> list[Check]:
    found = (check for check in results["checks"] if check["status"] == status)
    return sorted(found, key=lambda check: get_args(WarningCode).index(check["code"]))


def _say(words: Wording, check: Check, key: str) -> str:
    if "hidden" in words.results:  # `min_cell` has left no facts
        return words.say(f"hidden.check.{key}", flag=_flag(words, check))
    return words.say(f"check.{check['code']}.{key}", **slots(words, facts_of(check)))


def _flag(words: Wording, check: Check) -> str:
    return words.say(f"check.{check['code']}.flag")


def _refitted(words: Wording, new: Refitted, how: str, is_overturned: bool, is_brief: bool) -> str:
    name, low, high = new["variable"], new["low"], new["high"]
    old = next(one for one in words.results["findings"] if one["variable"] == name)
    said = {"how": how, "name": words.name(name), "outcome": words.chance_of(new["outcome"])}
    if is_overturned and new["verdict"] != "clear":
        return words.say("bearing.lost", **said)
    if new["widening"] and not is_overturned:
        return words.say("bearing.wider", **said, times=numbers.digits(new["widening"]))
    if new["varies"] and not old["varies"]:
        return words.say("bearing.varies", **said)
    ends = [[end and end["value"] for end in (one["low"], one["high"])] for one in (old, new)]
    if is_brief and not is_overturned and new["verdict"] == "clear" and ends[0] != ends[1]:
        return words.say("bearing.brief", **said)  # figures at other values would only confuse
    if low and high:
        said["high"] = words.place(name, high["value"])
        said["low"] = words.place(name, low["value"], high["value"])
        if low["chance"] is not None and high["chance"] is not None:
            chances = {
                "highest": words.chance(high["chance"]),
                "lowest": words.chance(low["chance"]),
            }
            return words.say("bearing.chances", **said, **chances)
        if new["odds_ratio"]:
            return words.say("bearing.odds", **said, ratio=numbers.ratio(new["odds_ratio"]))
    return words.say("bearing.changed", **said)


def _verdict(words: Wording, check: Check, is_brief: bool = False) -> str:
    """What the problem does to the answer. Results of format 1 do not say."""
    if "bearing" not in check:
        return ""
    verdict, names = check["bearing"]["verdict"], check["bearing"]["variables"]
    if verdict != "holds" and not check["bearing"]["refitted"]:
        is_all = len(names) in (0, len(words.results["findings"]))
        return words.say(f"bearing.{verdict}", names="" if is_all else words.names(names, 4))
    how = _say(words, check, "refit")
    if verdict == "holds":
        return words.say("bearing.holds", how=how)
    told = check["bearing"]["refitted"][:_MOST_REFITTED]
    lost = check["bearing"]["overturned"]
    hows = [how, words.say("bearing.again")]
    return paragraph(
        *(
            _refitted(words, new, own, new["variable"] in lost, is_brief)
            for new, own in zip(told, hows, strict=False)
        ),
        names[len(told) :] and words.say("bearing.more", names=words.names(names[len(told) :], 4)),
    )


def _on_page_one(words: Wording, verdict: str) -> list[str]:
    """One fault can trip several checks, so a refit that moves nothing new is not told again."""
    found, told = [], set[str]()
    for wanted in ("overturns", "touches"):
        for check in _having(words.results, "problem"):
            bearing = check.get("bearing")
            if (bearing["verdict"] if bearing else "touches") != wanted:
                continue
            moved = {one["variable"] for one in bearing["refitted"]} if bearing else set()
            if wanted == verdict and not (moved and moved <= told):
                verdict_told = _verdict(words, check, is_brief=check["code"] == "nonlinearity")
                found.append(paragraph(_say(words, check, "caution"), verdict_told))
            told |= moved
    return found


def overturning(words: Wording) -> list[str]:
    """The cautions that stand above the answer."""
    return _on_page_one(words, "overturns")


def cautions(words: Wording) -> list[str]:
    """The others that touch it."""
    return _on_page_one(words, "touches")


def overturned(words: Wording) -> set[str]:
    return overturned_by(words.results["checks"])


def reassurance(words: Wording) -> str:
    """For a page one with no caution."""
    return words.say("checks.reassurance")


def _not_run(results: Results) -> list[Check]:
    unchecked = _having(results, "not-checked")
    return [check for check in unchecked if check["reason"] not in get_args(Inapplicable)]


def _problem(words: Wording, check: Check) -> Part:
    text = [
        paragraph(_say(words, check, "problem"), _verdict(words, check)),
        _say(words, check, "next"),
    ]
    tables = ratio_tables.ordinal_checks(words) if check["code"] == "proportional-odds" else []
    title = words.say(f"check.{check['code']}.title")
    return Part(title, list(filter(None, text)), tables=tables, status="problem")


def _is_slight(facts: Facts) -> bool:
    """Whether a check that found no problem saw something all the same, which must be said."""
    match facts["code"]:
        case "nonlinearity":
            return bool(facts.get("slight"))
        case "collinearity":
            return (facts["largest"] or 0) > facts["limit"]
        case (
            "lack-of-fit"
            | "no-intercept"
            | "overdispersion"
            | "proportional-odds"
            | "repeated-rows"
        ):
            return facts["p_value"] < 0.05
    return False


def _obstacles(words: Wording) -> list[str]:
    flags: dict[str, list[str]] = {}
    for check in _not_run(words.results):
        flags.setdefault(words.say(f"unchecked.{check['reason']}"), []).append(_flag(words, check))
    return [
        words.say("checks.unchecked", flags=listing(own, words.say("name.or")), reason=reason)
        for reason, own in flags.items()
    ]


def checks(words: Wording) -> tuple[str, list[Part]]:
    """The opening paragraph; each problem; and the other checks, in a paragraph for each kind."""
    results = words.results
    problems, passed = _having(results, "problem"), _having(results, "none")
    slight = [check for check in passed if check["facts"] and _is_slight(facts_of(check))]
    hidden = [_flag(words, check) for check in passed if "hidden" in results]
    others = {
        "slight": [_say(words, check, "slight") for check in slight],
        "none": [words.say("hidden.check.none", flag="; ".join(hidden))]
        if hidden
        else [_say(words, check, "none") for check in passed if check not in slight],
        "not-checked": _obstacles(words),
    }
    if words.is_journal and others["none"]:  # a paper names what passed, and spares the detail
        flags = [_flag(words, check) for check in passed if check not in slight]
        others["none"] = [words.say("checks.passed", flags=flags)]
    parts = [_problem(words, check) for check in problems]
    for status, sentences in others.items():
        if sentences:
            title = words.say(f"checks.title.{status}")
            parts.append(Part(title, [paragraph(*sentences)], status=status))
    is_grouped = (
        results.get("matching") or results.get("random_effects") or results["data"]["clusters"]
    )
    opening = words.say(
        "checks.opening",
        problems=len(problems),
        is_imputed=results.get("imputation"),
        run=len(problems) + len(passed),
        is_independent=not is_grouped and results["errors"] in ("model", "robust"),
    )
    return opening, parts
