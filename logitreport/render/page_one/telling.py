"""A finding in figures: what was counted, then like for like, then the odds ratio."""

from logitreport.render.blocks import paragraph
from logitreport.render.gaps import gap_sentence, rounded_gap
from logitreport.render.numbers import listing
from logitreport.render.page_one import reading
from logitreport.render.page_one.counting import (
    is_as_counted,
    observed,
    other_levels,
    room_for_more,
)
from logitreport.render.page_one.lead import is_joint, one_answer, slots
from logitreport.render.page_one.reading import Ends
from logitreport.render.wording import Wording
from logitreport.results.findings import Finding
from logitreport.results.values import Interval

_MOST_GROUPS = 4
_MOST_OUTCOMES = 4
_WIDEST = 1000  # an interval from below 1 to above this says nothing
_MOST_TIMES = 20  # past this, a ratio of chances rests on the last decimals of the smaller


def _is_only_counted(words: Wording, finding: Finding, pair: Ends) -> bool:
    """Whether the model's own figures would mislead, so that the counts stand alone."""
    is_empty = any(reading.is_empty(words.results, end) for end in pair)
    return is_empty or finding["verdict"] == "unknown"


def _like_for_like(words: Wording, finding: Finding, pair: Ends, is_brief: bool) -> str:
    high, low, difference = pair.high["chance"], pair.low["chance"], finding["difference"]
    if high is None or low is None or difference is None:
        return ""
    gap = rounded_gap(low, high, difference, words.out_of)
    shown = [words.chance(chance, gap.places) for chance in (high, low)]
    has_shares = pair.high["observed"] is not None
    within = [
        listing([words.group(name, value) for value in values], words.say("name.or"))
        for name, values in finding["among"].items()
    ]
    chances = words.say(
        "told.chances",
        **slots(words, finding),
        chances=shown,
        adjusted_for=words.adjusted_for(finding["variable"], finding["among"]),
        is_adjusted=len(words.predictors) > 1,
        only=listing(within),
        follows=has_shares,
        is_same=has_shares and shown == [words.chance(end["observed"] or 0) for end in pair],
        is_brief=is_brief,
    )
    if is_brief:
        return "" if is_as_counted(finding) else chances
    return paragraph(not is_as_counted(finding) and chances, gap_sentence(words, gap))


def _odds(words: Wording, finding: Finding, is_brief: bool) -> str:
    """A straight line has one ratio for every step. Anything else is told at its two ends."""
    name, overall = finding["variable"], finding["odds_ratio"]
    if overall is None or overall["estimate"] is None:
        return ""
    if (overall["ci_high"] or 0) > _WIDEST and (overall["ci_low"] or 0) < 1:
        return words.say("told.odds.unknown")
    form, ratios = words.change_form(name), reading.own_ratios(words.results, finding)
    is_declared = words.results["chances_from"] == "model"
    has_step = form != "pair" and is_declared and len(ratios) == 1 and not ratios[0]["given"]
    shown: Interval = ratios[0] if has_step and not is_brief else overall
    against = overall["against"] if shown is overall else None
    times = finding["risk_ratio"]
    is_telling = times and (times["ci_low"] or 0) > 1 and (times["estimate"] or 0) <= _MOST_TIMES
    return words.say(
        f"told.odds.{'pair' if shown is overall else form}",
        **slots(words, finding),
        **words.ratio(shown),
        odds_of=words.odds_of(overall["outcome"], against),
        step=words.step(name),
        times=times and is_telling and words.ratio(times),
        is_brief=is_brief and words.has_chances,
        is_binary=words.family == "binary",
        adjusted_for=not (words.has_chances or is_brief) and words.adjusted_for(name),
        is_like_for_like=is_brief and not words.has_chances and len(words.predictors) > 1,
    )


def _other_outcomes(words: Wording, finding: Finding, pair: Ends) -> str:
    levels = [level for level in words.response["levels"] if level != finding["outcome"]]
    items = []
    for level in levels if 1 < len(levels) < _MOST_OUTCOMES else ():
        high, low = reading.chances_of(words.results, finding, level, pair)
        if high is None or low is None:
            return ""
        items.append((words.outcome(level), words.chance(high), words.chance(low)))
    return words.say("told.outcomes", outcomes=items) if items else ""


def by_group(words: Wording, finding: Finding) -> str:
    """The comparison in each group of an interaction, or in the two where it differs most."""
    pair, said = reading.ends(finding), slots(words, finding)
    if pair is None or finding["varies"] is None:
        return ""
    if not finding["varies"]:
        return words.say("told.groups.alike", **said)
    items: list[tuple[float, str, list[str]]] = []
    if words.variables[finding["variable"]]["summary"] or not words.has_chances:
        ratios = reading.own_ratios(words.results, finding)
        wanted = [one for one in ratios if one["to"] in (pair.high["value"], pair.low["value"])]
        ratios = [one for one in ratios if one["to"] == (wanted or ratios)[0]["to"]]
        for ratio in (one for one in ratios if one["estimate"] is not None):
            shown = list(words.ratio(ratio).values())
            items.append((ratio["estimate"] or 0, words.among(ratio["given"]), shown))
        key, said["change"] = "ratios", ratios and words.change(ratios[0], with_given=False)
    else:
        variable = words.variables[finding["variable"]]
        key, said["is_adjusted"] = (
            "chances",
            len(words.predictors) > 1 + len(variable["interacts_with"]),
        )
        for group in reading.grid(words.results, finding):
            high, low = (group.chances.get(end["value"]) for end in pair)
            if high is not None and low is not None:
                shown = [words.chance(high), words.chance(low)]
                items.append((high - low, words.among(group.given), shown))
    is_cut = len(items) > _MOST_GROUPS
    told = [item[1:] for item in ([max(items), min(items)] if is_cut else items)]
    return words.say(f"told.groups.{key}", **said, groups=told, is_cut=is_cut) if told else ""


def in_full(words: Wording, finding: Finding) -> list[str]:
    """The paragraphs of a finding that has page one to itself."""
    pair = reading.ends(finding)
    if pair is None:
        return []
    counted = observed(words, finding, pair, is_brief=False)
    room = room_for_more(words, finding, finding["points"])
    if _is_only_counted(words, finding, pair):
        return [paragraph(counted, other_levels(words, finding, pair), room)]
    groups = by_group(words, finding)
    if groups and is_joint(words, finding):
        return [text for text in (groups, room) if text]
    if groups and finding["varies"] and finding["verdict"] == "clear":
        overall = words.say(
            "told.overall", **slots(words, finding), figures=in_brief(words, finding)
        )
        return [groups, paragraph(overall, room)]
    chances = _like_for_like(words, finding, pair, is_brief=False)
    odds, others = _odds(words, finding, is_brief=False), other_levels(words, finding, pair)
    outcomes = _other_outcomes(words, finding, pair)
    if is_as_counted(finding):
        texts = [paragraph(counted, chances, outcomes, odds), paragraph(others, room), groups]
    else:
        texts = [paragraph(counted, others, room), paragraph(chances, outcomes), odds, groups]
        if not outcomes:
            texts[1:3] = [paragraph(chances, odds)]
    return [text for text in texts if text]


def main_figures(words: Wording, finding: Finding) -> str:
    """The one comparison to quote, where there is room for no more."""
    pair = reading.ends(finding)
    if pair is None or is_joint(words, finding):
        return ""
    counted = observed(words, finding, pair, is_brief=False)
    if _is_only_counted(words, finding, pair):
        return counted
    if not words.has_chances:
        return _odds(words, finding, is_brief=False)
    chances = _like_for_like(words, finding, pair, is_brief=False)
    return paragraph((is_as_counted(finding) or not chances) and counted, chances)


def in_brief(words: Wording, finding: Finding) -> str:
    """One of several findings."""
    pair = reading.ends(finding)
    if pair is None:
        return ""
    counted = observed(words, finding, pair, is_brief=True)
    if _is_only_counted(words, finding, pair):
        return paragraph(counted, room_for_more(words, finding, pair))
    return paragraph(
        counted,
        _like_for_like(words, finding, pair, is_brief=True),
        _odds(words, finding, is_brief=True),
        finding["tested_with"]
        and words.say(
            "answer.entangled",
            **slots(words, finding),
            partners=words.names(finding["tested_with"]),
        ),
    )


def with_groups(words: Wording, finding: Finding) -> str:
    """In brief, and then in the groups between which it varies."""
    groups = finding["varies"] and finding["verdict"] != "unknown" and by_group(words, finding)
    if groups and is_joint(words, finding):
        return groups
    return paragraph(in_brief(words, finding), groups)


def finding_paragraph(words: Wording, finding: Finding) -> str:
    """A finding with its verdict, for the parts of the report that follow page one."""
    return paragraph(one_answer(words, finding), with_groups(words, finding))
