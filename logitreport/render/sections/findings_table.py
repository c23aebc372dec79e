"""The findings side by side, in the order of their rank."""

from logitreport.render import cells, numbers
from logitreport.render.blocks import ReportTable, TableRow
from logitreport.render.outline import is_crowded
from logitreport.render.page_one import reading
from logitreport.render.sections.counts import level_label
from logitreport.render.wording import Wording
from logitreport.results.findings import Finding


def _label(words: Wording, finding: Finding) -> str:
    name, pair = finding["variable"], reading.ends(finding)
    if pair is None:
        return words.name(name)
    second, first = (level_label(words, name, end["value"]) for end in pair)
    change = words.say("change.pair", second=second, first=first, given="")
    return words.say("table.named", name=words.name(name), label=change)


def _chances(words: Wording, finding: Finding) -> str:
    known = [end["chance"] for end in reading.ends(finding) or () if end["chance"] is not None]
    pair = [cells.out_of(words, chance, int(words.is_journal)) for chance in known]
    return words.say("cell.against", pair=pair) if len(pair) == 2 else numbers.ABSENT


def findings_table(words: Wording) -> ReportTable | None:
    findings = words.results["findings"]
    if not is_crowded(words.results):
        return None
    columns = {}
    if words.family == "nominal":
        columns["outcome"] = [words.outcome_head(finding["outcome"]) for finding in findings]
    if words.has_chances:
        columns["chances"] = [_chances(words, finding) for finding in findings]
        columns["times"] = cells.ratios(words, [finding["risk_ratio"] for finding in findings])
    if words.family == "binary" or not words.has_chances:
        columns["odds"] = cells.ratios(words, [finding["odds_ratio"] for finding in findings])
    columns["p"] = [cells.p_value(finding["adjusted_p_value"]) for finding in findings]
    columns["verdict"] = [words.say(f"table.findings.{one['verdict']}") for one in findings]
    rows = zip(findings, *columns.values(), strict=True)
    return ReportTable(
        "findings",
        words.say("table.findings.caption", has_chances=words.has_chances),
        [words.say("column.comparison"), *(words.say(f"table.findings.{key}") for key in columns)],
        [TableRow(_label(words, finding), shown) for finding, *shown in rows],
        words.say("table.findings.note", count=len(findings)),
        main=len(columns),
    )
