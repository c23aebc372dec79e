"""What has changed since earlier results, for the report and for `diff`."""

from collections.abc import Iterator
from operator import itemgetter

from logitreport.render import numbers
from logitreport.render.blocks import Part, ReportTable, TableRow, paragraph
from logitreport.render.wording import Wording
from logitreport.results.changes import Changes, Movement

_MOST_LINES = 8


def changes(words: Wording) -> list[Part]:
    found = words.results["changes"]
    return [told(words, found)] if found else []


def told(words: Wording, found: Changes) -> Part:
    turns = [one for one in found["moved"] if one["focus"] and one["kind"] == "reversed"]
    paragraphs = [
        paragraph(*(words.say("changes.reversed", **_move(words, one)) for one in turns)),
        paragraph(*_comparisons(words, found)),
        paragraph(*_cautions(words, found)),
        paragraph(*_data(words, found)),
        paragraph(*_spec(words, found)),
    ]
    tables = [_table(words, found)] if found["moved"] else []
    return Part("", list(filter(None, paragraphs)), tables=tables)


def _move(words: Wording, one: Movement) -> dict[str, str]:
    compared = itemgetter("variable", "from", "to", "given")
    ratio = next(own for own in words.results["odds_ratios"] if compared(own) == compared(one))
    return {
        "comparison": words.contrast_label(ratio),
        "odds_of": words.odds_of(one["outcome"]),
        "old": words.ratio_cell(one["old"]),
        "new": words.ratio_cell(one["new"]),
    }


def _comparisons(words: Wording, found: Changes) -> Iterator[str]:
    if not found["same_odds"]:
        yield words.say("changes.other_odds")
        return
    if found["unmoved"] and not found["moved"]:
        yield words.say("changes.unmoved")
    for key in ("only_new", "only_old"):
        if found[key]:
            yield words.say(f"changes.{key}", names=words.names(found[key]))


def _cautions(words: Wording, found: Changes) -> Iterator[str]:
    for key in ("new_cautions", "old_cautions"):
        if flags := [words.say(f"check.{code}.flag") for code in found[key]]:
            yield words.say(f"changes.{key}", flags=flags)


def _data(words: Wording, found: Changes) -> Iterator[str]:
    data = found["data"]
    old, new = data["n"]
    size = "grew" if new > old else "shrank" if new < old else "same_size"
    yield words.say(f"changes.{size}", old=numbers.count(old))
    if old == new and data["variables"]:
        yield words.say("changes.variables", names=words.names(data["variables"]))
    for one in data["outcomes"][:6]:
        counts = {key: numbers.count(one[key] or 0) for key in ("old", "new")}
        yield words.say("changes.count", outcome=words.outcome(one["name"]), **counts)
    then, now = map(numbers.count, data["dropped"])
    if then != now:
        yield words.say("changes.dropped", old=then, new=now)


def _spec(words: Wording, found: Changes) -> Iterator[str]:
    spec = found["spec"]
    yield words.say("changes.spec" if spec["removed"] or spec["added"] else "changes.same_spec")
    for key in ("removed", "added"):
        if lines := [words.say("changes.line", line=line) for line in spec[key]]:
            yield words.say(f"changes.{key}", lines=words.some(lines, _MOST_LINES))
    yield from (words.say("changes.param", **one) for one in spec["params"])
    yield from (words.say("changes.group", **one) for one in spec["groups"])
    for one in found["methods"]:
        ways = {key: words.say(f"changes.way.{one[key]}") for key in ("old", "new")}
        yield words.say("changes.method", **ways)
    yield from (words.say("changes.software", **one) for one in found["software"])


def _table(words: Wording, found: Changes) -> ReportTable:
    rows = []
    for one in found["moved"]:
        move = _move(words, one)
        label = words.say("changes.table.row", **move) if one["outcome"] else move["comparison"]
        rows.append(TableRow(label, [move["old"], move["new"]]))
    levels = {"old": found["old_confidence"], "new": words.results["confidence"]}
    head = [words.say(f"changes.table.{key}", level=numbers.level(levels[key])) for key in levels]
    note = paragraph(
        any(one["restated"] for one in found["moved"]) and words.say("changes.table.restated"),
        found["adjustment_differs"] and words.say("changes.table.adjustment"),
    )
    caption, first = words.say("changes.table.caption"), words.say("changes.table.comparison")
    return ReportTable("what-changed", caption, [first, *head], rows, note)
