"""A finding in figures: what was counted, then like for like, then the odds ratio."""

from logitreport.render import numbers
from logitreport.render.blocks import paragraph
from logitreport.render.gaps import gap_sentence, rounded_gap
from logitreport.render.numbers import listing
from logitreport.render.page_one import reading
from logitreport.render.page_one.counting import (
    is_as_counted,
    is_near_counted,
    observed,
    other_levels,
    room_for_more,
    standing_out,
)
from logitreport.render.page_one.facing import as_told, inverse
from logitreport.render.page_one.lead import is_joint, one_answer, slots
from logitreport.render.page_one.reading import Ends
from logitreport.render.sections.counts import averaged_over
from logitreport.render.wording import Wording
from logitreport.results.findings import Finding
from logitreport.results.values import Interval

_MOST_GROUPS = 4
_WIDEST = 1000  # an interval from below 1 to above this says nothing
_ABSURD = 100  # an odds ratio this far from 1 tells a reader nothing of its size
_PLAIN_GAP = 0.9  # from nearly none to nearly all needs no subtraction


def _is_only_counted(words: Wording, finding: Finding, pair: Ends) -> bool:
    """Whether the model's own figures would mislead, so that the counts stand alone."""
    is_empty = any(reading.is_empty(words.results, end) for end in pair)
    return is_empty or finding["verdict"] == "unknown"


def _like_for_like(
    words: Wording, finding: Finding, pair: Ends, is_brief: bool, is_told: bool = True
) -> str:
    """`is_told` if the counted shares have just been given."""
    high, low, difference = pair.high["chance"], pair.low["chance"], finding["difference"]
    if high is None or low is None or difference is None:
        return ""
    gap = rounded_gap(low, high, difference, words.out_of)
    shown = [words.chance(chance, gap.places) for chance in (high, low)]
    is_near = is_near_counted(words, finding)
    has_shares = pair.high["observed"] is not None and not is_near
    within = [
        listing([words.group(name, value) for value in values], words.say("name.or"))
        for name, values in finding["among"].items()
    ]
    are_people = all(words.people(n, v) for n, own in finding["among"].items() for v in own)
    chances = words.say(
        "told.chances",
        **slots(words, finding),
        chances=shown,
        adjusted_for=words.adjusted_for(finding["variable"], finding["among"]),
        is_adjusted=len(words.predictors) > 1,
        only=listing(within) if are_people else "",
        only_with="" if are_people else averaged_over(words, finding["among"]),
        follows=has_shares,
        is_told=is_told,
        is_same=has_shares and shown == [words.chance(end["observed"] or 0) for end in pair],
        is_brief=is_brief,
    )
    if is_brief:
        return "" if is_as_counted(finding) else chances
    is_plain = abs(high - low) > _PLAIN_GAP and not has_shares
    return paragraph(
        not is_as_counted(finding) and chances,
        not is_plain and gap_sentence(words, gap),
        is_near
        and is_told
        and words.say("told.near", is_weighted=bool(words.about["sampling_weights"])),
    )


def _before_allowing(words: Wording, finding: Finding) -> str:
    """Where the plain counts give a much different odds ratio from the model's."""
    ratios, first = reading.own_ratios(words.results, finding), finding["high"]
    if words.variables[finding["variable"]]["summary"] or len(ratios) != 1 or first is None:
        return ""
    alone, adjusted = ratios[0]["unadjusted"], ratios[0]["estimate"]
    plain = alone["estimate"] if alone else None
    if not (plain and adjusted) or 2 / 3 < plain / adjusted < 3 / 2:
        return ""
    shown = plain if ratios[0]["to"] == first["value"] else inverse(plain)
    return words.say("told.odds.before", ratio=numbers.ratio(shown))


def odds(words: Wording, finding: Finding, by_step: bool = True) -> str:
    """A straight line has one ratio for every step. Anything else is told at its two ends."""
    pair, larger = reading.ends(finding), finding["odds_ratio"]
    if pair is None or _is_only_counted(words, finding, pair) or is_joint(words, finding):
        return ""
    told = as_told(words, finding)
    name, overall = finding["variable"], told["odds_ratio"]
    is_wild = larger and (larger["ci_high"] or 0) > _WIDEST and (larger["ci_low"] or 0) < 1
    # Beside a level with no events, the penalty alone can turn the ratio against the counts.
    is_penalty = any(map(reading.is_one_sided, pair)) and larger and (larger["estimate"] or 0) < 1
    if overall is None or overall["estimate"] is None or is_wild or is_penalty:
        return ""
    form, ratios = words.change_form(name), reading.own_ratios(words.results, finding)
    is_declared = words.results["chances_from"] == "model"
    has_step = form != "pair" and is_declared and len(ratios) == 1 and not ratios[0]["given"]
    shown: Interval = ratios[0] if has_step and by_step else overall
    against = overall["against"] if shown is overall else None
    is_main, size = not words.has_chances, shown["estimate"] or 1
    return paragraph(
        words.say(
            f"told.odds.{'pair' if shown is overall else form}",
            **slots(words, told),
            **words.ratio(shown),
            odds_of=words.odds_of(overall["outcome"], against),
            step=words.step(name),
            adjusted_for=is_main and by_step and words.adjusted_for(name),
            is_like_for_like=is_main and not by_step and len(words.predictors) > 1,
        ),
        is_main
        and by_step
        and 0.01 < size < 0.95
        and words.say("told.odds.lower", percent=numbers.percent(1 - size)),
        is_main and _before_allowing(words, told),
    )


def by_group(words: Wording, finding: Finding) -> str:
    """The comparison in each group of an interaction, or in the two where it differs most."""
    finding = as_told(words, finding)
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
        if any(not 1 / _ABSURD < (one["estimate"] or 1) < _ABSURD for one in ratios):
            return ""
        for ratio in (one for one in ratios if one["estimate"] is not None):
            shown = list(words.ratio(ratio).values())
            items.append((ratio["estimate"] or 0, words.among(ratio["given"]), shown))
        key, said["change"] = "ratios", ratios and words.change(ratios[0], with_given=False)
    else:
        variable, said["is_binary"] = words.variables[finding["variable"]], words.family == "binary"
        key, said["is_adjusted"] = (
            "chances",
            len(words.predictors) > 1 + len(variable["interacts_with"]),
        )
        for group in reading.grid(words.results, finding):
            high, low = (group.chances.get(end["value"]) for end in pair)
            if high is not None and low is not None:
                shown = [words.chance(high), words.chance(low)]
                items.append((abs(high - low), words.among(group.given), shown))
    is_cut = len(items) > _MOST_GROUPS
    told = [item[1:] for item in ([max(items), min(items)] if is_cut else items)]
    return words.say(f"told.groups.{key}", **said, groups=told, is_cut=is_cut) if told else ""


def in_full(words: Wording, finding: Finding) -> list[str]:
    """The paragraphs of a finding that has page one to itself. Odds are told where chances lack."""
    told = as_told(words, finding)
    pair, ends = reading.ends(told), reading.ends(finding)
    if pair is None or ends is None:
        return []
    counted, others = (
        observed(words, told, pair, is_brief=False),
        other_levels(words, finding, ends),
    )
    room = room_for_more(words, finding, finding["points"])
    if _is_only_counted(words, finding, pair):
        return [paragraph(counted, others, room)]
    groups = by_group(words, finding)
    if groups and is_joint(words, finding):
        return [text for text in (groups, room) if text]
    if groups and finding["varies"] and finding["verdict"] == "clear":
        return [paragraph(in_brief(words, finding), room), groups]
    # With other figures in between, "those figures" would point at the wrong ones.
    is_told = is_near_counted(words, finding) or not (others or room)
    main = (
        _like_for_like(words, told, pair, is_brief=False, is_told=is_told)
        if words.has_chances
        else odds(words, finding)
    )
    if is_as_counted(finding):
        texts = [paragraph(counted, main), paragraph(others, room), groups]
    elif is_near_counted(words, finding):
        texts = [main, groups]
    else:
        texts = [paragraph(counted, others, room), main, groups]
    return [text for text in texts if text]


def main_figures(words: Wording, finding: Finding) -> str:
    """The one comparison to quote, where there is room for no more."""
    told = as_told(words, finding)
    pair = reading.ends(told)
    if pair is None or is_joint(words, finding):
        return ""
    counted = observed(words, told, pair, is_brief=False)
    if _is_only_counted(words, finding, pair):
        return counted
    if not words.has_chances:
        return odds(words, finding)
    chances = _like_for_like(words, told, pair, is_brief=False, is_told=False)
    return paragraph((is_as_counted(finding) or not chances) and counted, chances)


def in_brief(words: Wording, finding: Finding) -> str:
    """One of several findings."""
    told = as_told(words, finding)
    pair = reading.ends(told)
    if pair is None:
        return ""
    counted = observed(words, told, pair, is_brief=True)
    if _is_only_counted(words, finding, pair):
        return paragraph(counted, room_for_more(words, finding, pair))
    partners = words.names(finding["tested_with"])
    return paragraph(
        not is_near_counted(words, finding) and counted,
        _like_for_like(words, told, pair, is_brief=True),
        not words.has_chances and odds(words, finding, by_step=False),
        standing_out(words, finding),
        partners and words.say("answer.entangled", **slots(words, finding), partners=partners),
    )


def with_groups(words: Wording, finding: Finding) -> str:
    """In brief, and then in the groups between which it varies."""
    groups = finding["varies"] and finding["verdict"] != "unknown" and by_group(words, finding)
    if groups and is_joint(words, finding):
        return groups
    return paragraph(in_brief(words, finding), groups)


def finding_paragraph(words: Wording, finding: Finding) -> str:
    """A finding with its verdict, for the parts of the report that follow page one."""
    ratio = words.has_chances and odds(words, finding, by_step=False)
    return paragraph(one_answer(words, finding), with_groups(words, finding), ratio)
