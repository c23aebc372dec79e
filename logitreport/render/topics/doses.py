"""`inverse` on page one: the dose for each group, their ratio, and their curves."""

from itertools import groupby

from logitreport.render import cells, charts, figures, numbers
from logitreport.render.blocks import Figure, Part, ReportTable, TableRow, paragraph
from logitreport.render.numbers import listing
from logitreport.render.page_one import trust
from logitreport.render.sections import checks
from logitreport.render.wording import Wording
from logitreport.results import InversePrediction
from logitreport.results.doses import DoseResponse, OwnSlopes, Potency

MOST_TOLD = 4
_MOST_RATIOS_TOLD = 3


def means_nothing(inverse: InversePrediction) -> bool:
    """A line that may be flat crosses somewhere far off, with no limits."""
    return inverse["outside_data"] and inverse["ci_low"] is None and inverse["ci_high"] is None


def _unparallel(words: Wording) -> OwnSlopes | None:
    """What is told in place of the main model's doses, if the data reject its common slope."""
    found = words.results.get("dose_response")
    own = found.get("own_slopes") if found else None
    return own if own and own["inverse_predictions"] else None


def told_doses(words: Wording) -> list[InversePrediction]:
    return (_unparallel(words) or words.results)["inverse_predictions"]


def _slots(words: Wording, inverse: InversePrediction) -> dict[str, object]:
    name, estimate = inverse["variable"], inverse["estimate"]
    slots: dict[str, object] = {
        "outcome": words.chance_of(inverse["outcome"] or words.response["target"] or ""),
        "chance": numbers.plain(inverse["probability"] * words.out_of),
        "name": words.name(name),
        "given": words.places(inverse["given"]),
        "value": None,
    }
    ends = [inverse["ci_low"], inverse["ci_high"]]
    if estimate is None or means_nothing(inverse):
        return slots
    if words.variables[name]["is_date"]:
        shown = [None if value is None else numbers.date(value) for value in (estimate, *ends)]
    else:
        shown = numbers.value_with_limits(estimate, *ends)
    return slots | {
        "value": words.with_unit(name, shown[0] or ""),
        "interval": words.span(*shown[1:]),
        "is_outside": inverse["outside_data"],
    }


def _alone(words: Wording, inverse: InversePrediction, is_first: bool) -> str:
    slots = _slots(words, inverse) | {"follows": not is_first and words.family == "binary"}
    if inverse["estimate"] is not None and not slots["value"]:
        return words.say("doses.untold", **slots)
    return words.say(f"told.inverse.{'reached' if slots['value'] else 'never'}", **slots)


def _for_groups(words: Wording, by: str, own: list[InversePrediction]) -> str:
    """One chance, in each group."""
    each = [(words.place(by, one["given"][by]), _slots(words, one)) for one in own[:MOST_TOLD]]
    known = [(group, slots) for group, slots in each if slots["value"]]
    items = [
        words.say("doses.item", **slots, group=group, is_first=not place)
        for place, (group, slots) in enumerate(known)
    ]
    untold = listing([group for group, slots in each if not slots["value"]], words.say("name.or"))
    rest = {name: value for name, value in own[0]["given"].items() if name != by}
    slots = _slots(words, own[0]) | {"given": words.settings(rest)}
    return paragraph(
        items and words.say("doses.reached", **slots, items=listing(items)),
        untold and words.say("doses.untold", **slots | {"given": untold}),
    )


def _potency(words: Wording, dose: str, one: Potency, key: str = "doses.potency") -> str:
    name, estimate, low, high = one["variable"], one["estimate"], one["ci_low"], one["ci_high"]
    if not estimate or not (low or high):
        return ""
    more, less = one["from"], one["to"]
    if estimate < 1:  # the larger reads better first
        more, less = less, more
        estimate, low, high = 1 / estimate, high and 1 / high, low and 1 / low
    return words.say(
        key,
        name=words.name(dose),
        more=words.place(name, more),
        less=words.place(name, less),
        is_clear=bool(low and low > 1),
        outcome=one["outcome"] and words.chance_of(one["outcome"]),
        **words.ratio({"estimate": estimate, "ci_low": low, "ci_high": high}),
    )


def lead(words: Wording) -> str:
    """The answer in words, where the dose and the groups are all that was asked about."""
    found, ratios = words.results.get("dose_response"), words.results.get("potency")
    verdicts = {one["variable"]: one["verdict"] for one in words.results["findings"]}
    if not (found and ratios and found["by"] in verdicts) or "validation" in words.results:
        return ""
    name, by = found["variable"], found["by"]
    if words.family != "binary" or verdicts.keys() - {name, by} or "unknown" in verdicts.values():
        return ""
    if _unparallel(words):
        return words.say("doses.lead.unparallel", name=words.name(name), by=words.name(by))
    if verdicts.get(name, "clear") != "clear" or not all(
        o["ci_low"] and o["ci_high"] for o in ratios
    ):
        return ""
    if verdicts[by] == "open":
        return words.say("doses.lead.open", name=words.name(name), by=words.name(by))
    if verdicts[by] != "clear":
        return ""
    if len(ratios) == 1:
        is_clear = not (ratios[0]["ci_low"] or 0) <= 1 <= (ratios[0]["ci_high"] or 0)
        return _potency(words, name, ratios[0], "doses.lead.pair") if is_clear else ""
    strength = {ratios[0]["from"]: 1.0} | {one["to"]: one["estimate"] or 1 for one in ratios}
    less, more = (words.place(by, pick(strength, key=strength.__getitem__)) for pick in (max, min))
    return words.say(
        "doses.lead.several", name=words.name(name), by=words.name(by), less=less, more=more
    )


def how_sure(words: Wording) -> str:
    """Of the lead."""
    found = words.results["dose_response"]
    assert found is not None
    if _unparallel(words):
        return words.say("doses.sure")
    own = [one for one in words.results["findings"] if one["variable"] == found["by"]]
    # The ratio of doses has its own interval. A gap between chances would match nothing here.
    verdict = trust.verdict(words, own[0], bool(checks.cautions(words)))
    return paragraph(verdict, _slopes(words, found, is_brief=False, has_p=False))


def _slopes(words: Wording, found: DoseResponse, is_brief: bool, has_p: bool = True) -> str:
    """What the test of parallel lines found. In brief, only if it changes the answer."""
    own = found.get("own_slopes")
    if own is None or (is_brief and not _unparallel(words)):
        return ""
    if own["p_value"] is None:
        return words.say("doses.slopes.untested")
    key = "differ" if _unparallel(words) else "alike"
    return words.say(f"doses.slopes.{key}", p=has_p and numbers.p_statement(own["p_value"]))


def on_page_one(words: Wording) -> str:
    """The values at which the chance reaches those that the analyst asked for."""
    asked, found = told_doses(words), words.results.get("dose_response")
    if not (asked and found):
        return paragraph(*(_alone(words, one, one is asked[0]) for one in asked[:MOST_TOLD]))
    each = [list(own) for _, own in groupby(asked, lambda o: (o["outcome"], o["probability"]))]
    told = each[: max(MOST_TOLD // len(each[0]), 1)]
    ratios = [] if _unparallel(words) else words.results.get("potency") or []
    is_cut = len(asked) > MOST_TOLD or len(ratios) > _MOST_RATIOS_TOLD
    return paragraph(
        *(_for_groups(words, found["by"], own) for own in told),
        *(_potency(words, found["variable"], one) for one in ratios[:_MOST_RATIOS_TOLD]),
        words.variables[found["variable"]]["kind"] == "log"
        and not found["are_parallel"]
        and words.say("doses.not_parallel"),
        _slopes(words, found, is_brief=not words.is_journal, has_p=words.is_journal),
        is_cut and words.say("doses.more"),
    )


def dose_figure(words: Wording) -> Figure | None:
    found = words.results.get("dose_response")
    if not (found and found["curves"]):
        return None
    name, known = found["variable"], words.variables[found["variable"]]
    lines = [
        charts.DrawnLine(
            words.group(found["by"], one["value"]),
            one["x"],
            one["estimate"],
            one["ci_low"],
            one["ci_high"],
            [(given["dose"], given["share"]) for given in one["given"]],
        )
        for one in (_unparallel(words) or found)["curves"]
    ]
    slots = {"name": words.name(name), "outcome": words.event}
    title = words.say("figure.heading", text=words.titled(name))
    axis = charts.Axis(title, known["kind"] == "log", known["is_date"])
    chart = charts.curve_chart(
        lines, axis, words.say("figure.curve.axis", **slots), out_of=words.out_of
    )
    given = words.results["inverse_predictions"][0]["given"]
    caption = words.say(
        "doses.figure",
        **slots,
        by=words.name(found["by"]),
        has_points=any(line.seen for line in lines),
        given=words.settings({key: one for key, one in given.items() if key != found["by"]}),
    )
    return figures.figure(chart, paragraph(caption, on_page_one(words)), caption)


def _observed(words: Wording, found: DoseResponse) -> list[ReportTable]:
    name, curves = found["variable"], found["curves"]
    doses = sorted({one["dose"] for curve in curves for one in curve["given"]})
    by_dose = [
        {
            one["dose"]: words.say(
                "doses.observed.cell",
                events=numbers.count(one["events"]),
                total=numbers.count(one["n"]),
                share=cells.percent(words, one["share"]),
            )
            for one in curve["given"]
        }
        for curve in curves
    ]
    rows = [
        TableRow(words.value(name, dose), [own.get(dose, numbers.ABSENT) for own in by_dose])
        for dose in doses
    ]
    head = [words.name(name), *(words.group(found["by"], one["value"]) for one in curves)]
    is_weighted = bool(words.about["sampling_weights"])
    caption = words.say("doses.observed.caption", name=words.name(name), is_weighted=is_weighted)
    return [ReportTable("doses", caption, head, rows)] if rows else []


def _potencies(words: Wording, found: DoseResponse) -> list[ReportTable]:
    ratios = words.results.get("potency") or []
    rows = [
        TableRow(
            words.say(
                "doses.ratios.row",
                first=words.group(one["variable"], one["from"]),
                second=words.group(one["variable"], one["to"]),
                outcome=one["outcome"] and words.chance_of(one["outcome"]),
            ),
            [shown if one["ci_low"] or one["ci_high"] else words.say("doses.unknown")],
        )
        for one, shown in zip(ratios, cells.ratios(words, ratios), strict=True)
    ]
    head = [words.say(f"doses.ratios.{key}") for key in ("groups", "ratio")]
    caption = words.say(
        "doses.ratios.caption", name=words.name(found["variable"]), is_rejected=_unparallel(words)
    )
    return [ReportTable("potency", caption, head, rows)] if rows else []


def dose_part(words: Wording) -> Part | None:
    if not (found := words.results.get("dose_response")):
        return None
    are_many = len(words.results.get("potency") or []) > _MOST_RATIOS_TOLD
    is_needed = words.is_journal or are_many or _unparallel(words)
    text = list(filter(None, [_slopes(words, found, is_brief=False)]))
    tables = [*_observed(words, found), *(_potencies(words, found) if is_needed else [])]
    drawn = [one for one in [dose_figure(words) if words.is_journal else None] if one]
    title = words.say("heading.doses", name=words.name(found["variable"]))
    return Part(title, text, drawn, tables) if text or tables or drawn else None


def in_the_methods(words: Wording) -> str:
    results = words.results
    if not results["inverse_predictions"]:
        return ""
    key = "doses.from_nominal" if results["chances_from"] == "nominal" else "methods.inverse"
    found = results.get("dose_response")
    own = found and found.get("own_slopes")
    return paragraph(
        words.say(key),
        results.get("potency") and words.say("doses.methods"),
        own
        and own["p_value"] is not None
        and words.say("doses.tested", is_rejected=_unparallel(words)),
    )
