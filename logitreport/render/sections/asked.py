"""What the analyst asked beside the findings: chances for examples, and values for chances."""

from logitreport.render import cells, numbers
from logitreport.render.blocks import Part, ReportTable, TableRow
from logitreport.render.sections.chance_tables import outcome_heads
from logitreport.render.topics import doses
from logitreport.render.wording import Wording
from logitreport.results import InversePrediction


def profiles_part(words: Wording) -> Part | None:
    if not (profiles := words.results["profiles"]):
        return None
    places = cells.chance_places(words, [one for own in profiles for one in own["chances"]])
    rows = []
    for profile in profiles:
        values = words.settings(profile["values"], len(words.variables))
        shown = [cells.chance(words, chance, places) for chance in profile["chances"]]
        rows.append(TableRow(words.say("table.named", name=profile["name"], label=values), shown))
    head = [words.say("profiles.column"), *outcome_heads(words, profiles[0]["chances"])]
    caption, note = words.say("profiles.caption"), words.say("profiles.note")
    table = ReportTable("profiles", caption, head, rows, note)
    return Part(words.say("heading.profiles"), [], tables=[table])


def _inverse_row(words: Wording, inverse: InversePrediction, spread: float) -> TableRow:
    def write(value: float) -> str:
        is_date = words.variables[inverse["variable"]]["is_date"]
        return numbers.date(value) if is_date else numbers.measure(value, spread)

    label = words.say(
        "inverse.row",
        outcome=words.chance_of(inverse["outcome"] or words.response["target"] or ""),
        chance=numbers.plain(inverse["probability"] * words.out_of),
        given=words.places(inverse["given"]),
        is_outside=inverse["outside_data"] and not doses.means_nothing(inverse),
    )
    if doses.means_nothing(inverse):
        return TableRow(label, [words.say("doses.unknown")])
    return TableRow(label, [cells.with_limits(words, inverse, write)])


def inverse_part(words: Wording) -> Part | None:
    inverses = doses.told_doses(words)
    if len(inverses) <= (0 if words.is_journal else doses.MOST_TOLD):
        return None
    name = inverses[0]["variable"]
    known = (one["estimate"] for one in inverses if not doses.means_nothing(one))
    least = min(map(abs, filter(None, known)), default=1)
    table = ReportTable(
        "inverse",
        words.say("inverse.caption", name=words.with_article(name)),
        [words.say("inverse.chance"), words.say("inverse.value", name=words.titled(name))],
        [_inverse_row(words, inverse, least) for inverse in inverses],
    )
    return Part(words.say("heading.inverse", name=words.with_article(name)), [], tables=[table])
