"""What the reader of a scheduled report is told about it."""

import html
import math
import random
import re
import sqlite3
from contextlib import closing

import pytest

from logitreport.render.sections.changes import page_one
from logitreport.render.wording import Wording
from tests.project import Project, contents

START = "data: rows.csv\nfamily: binary\nsubject: customers\nevent: churn\nintervals: wald\n"


def customers(
    count, seed, level=-1.0, plus=0.0, auto=0.0, age=lambda _: 0, plans=("Month", "Plus")
):
    chance, lines = random.Random(seed), []
    for _ in range(count):
        plan, pays, years = chance.choice(plans), chance.choice("ny"), chance.randint(20, 60)
        log_odds = level + plus * (plan == "Plus") + auto * (pays == "y") + age(years)
        lines.append((int(chance.random() < 1 / (1 + math.exp(-log_odds))), plan, pays, years))
    return lines


def as_csv(lines):
    return "y,plan,auto,age\n" + "".join(",".join(map(str, line)) + "\n" for line in lines)


def built_twice(folder, first, second, formula="y ~ plan + auto + age", more=""):
    project = Project(folder)
    project.write("study.yaml", f"{START}formula: {formula}\ncompare_with: previous\n{more}")
    for lines in (first, second):
        project.write("rows.csv", as_csv(lines))
        project.ran = project.build()
    return project


def text(project, section="changes"):
    page = project.read("report.html")
    found = re.search(rf'(?s)<section [^>]*"{section}".*?</section>', page)[0]
    return html.unescape(re.sub(r"<[^>]+>", "", found))


def with_rate(share, seed):
    lines = customers(1000, seed)
    return [(int(at < 1000 * share), *line[1:]) for at, line in enumerate(lines)]


@pytest.mark.parametrize("formula", ["y ~ plan + auto + age", "y ~ plan"])
def test_a_jump_in_the_rate_is_on_page_one_and_opens_the_section(tmp_path, formula):
    project = built_twice(tmp_path, with_rate(0.27, 1), with_rate(0.41, 2), formula)
    assert "The rate of churn rose from 27 to 41 in 100" in text(project, "summary")
    assert text(project).split("\n")[2].startswith("The rate of churn rose from 27 to 41 in 100")


def test_a_real_change_and_noise_are_told_apart(tmp_path):
    def exact(plus, auto):
        lines = []
        for plan, one in (("Month", 1), ("Plus", plus)):
            for pays, other in (("n", 1), ("y", auto)):
                events = round(2000 * (1 - 1 / (1 + 0.4 * one * other)))
                lines += [(int(at < events), plan, pays, 0) for at in range(2000)]
        return lines

    project = built_twice(tmp_path, exact(3.5, 0.46), exact(1.9, 0.51), "y ~ plan + auto")
    told = text(project)
    assert "The link with plan has grown weaker." in told
    assert re.search(r"went from 3\.50 \(.*\) to 1\.90 \(.*\), which is more than chance", told)
    assert "For auto, the moves are small enough that chance could explain them." in told
    short = page_one(Wording(project.read()))
    assert ("plan" in short, "auto" in short) == (True, False)


def test_a_new_level_is_named_and_the_base_stays(tmp_path):
    plans = ("Flex", "Month", "Plus")
    first = customers(300, 1, plans=("Month", "Plus", "Student"))
    project = built_twice(tmp_path, first, customers(300, 2, plans=plans))
    assert project.read()["variables"][0]["values"] == ["Month", "Flex", "Plus"]
    assert "“Flex” is a new value of plan. “Student” no longer occurs" in text(project)
    assert project.run("verify", "reports/study").status == 0
    second = contents(project.report)
    project.build("--force")
    assert contents(project.report) == second


@pytest.mark.parametrize(
    ("more", "plans", "base"),
    [
        ("variables: {plan: {reference: Plus}}", ("Flex", "Month", "Plus"), "Plus"),
        ("variables: {plan: {levels: [Flex, Month, Plus]}}", ("Flex", "Month", "Plus"), "Flex"),
        ("", ("Flex", "Plus"), "Flex"),
    ],
)
def test_an_earlier_base_yields_to_the_spec_and_the_data(tmp_path, more, plans, base):
    project = built_twice(tmp_path, customers(200, 1), customers(200, 1))
    project.write("study.yaml", (tmp_path / "study.yaml").read_text() + more)
    project.write("rows.csv", as_csv(customers(200, 2, plans=plans)))
    assert project.build().status == 0
    assert project.read()["variables"][0]["values"][0] == base


def test_steps_and_the_values_of_an_interaction_stay(tmp_path):
    first = customers(300, 1)
    wider = [(*line[:3], 10 * line[3] - 190) for line in customers(300, 2)]
    changes = built_twice(tmp_path, first, wider, "y ~ plan * age").read()["changes"]
    assert changes["only_new"] == changes["only_old"] == []
    assert [one["restated"] for one in changes["moved"]] == [False] * 4


def test_a_nominal_reference_stays(tmp_path):
    project = Project(tmp_path)
    project.write(
        "study.yaml", "data: rows.csv\nformula: plan ~ age\nfamily: nominal\nhistory: 3\n"
    )
    for plans in (("A", "B", "C"), ("A", "B", "C", "D")):
        project.write("rows.csv", as_csv(customers(200, 1, plans=plans)))
        assert project.build().status == 0
    assert project.read()["response"]["reference"] == "C"


@pytest.mark.parametrize("edits", ["one outcome", "two outcomes swapped", "one age"])
def test_an_edited_cell_is_traced_to_its_column(tmp_path, edits):
    first = customers(200, 1)
    second = [list(line) for line in first]
    if edits == "one age":
        second[0][3] += 1
    else:
        second[0][0] ^= 1
    if edits == "two outcomes swapped":
        next(line for line in second[1:] if line[0] == second[0][0])[0] ^= 1
    told = text(built_twice(tmp_path, first, second))
    assert ("The outcome differs" in told) == (edits != "one age")
    assert ("differ in age" in told) == (edits == "one age")


def test_a_curve_that_turns_round_as_the_data_grow_is_told_as_a_reversal(tmp_path):
    first = customers(500, 1, age=lambda years: (years - 40) / 15)
    later = customers(3000, 2, age=lambda years: (40 - years) / 12)
    grown = first + [(*line[:3], line[3] + 7) for line in later]
    told = text(built_twice(tmp_path, first, grown, "y ~ ns(age, df = 3)"))
    assert "The link with age has reversed." in told
    assert "new comparisons" not in told


@pytest.mark.parametrize("formula", ["y ~ ns(age, df = 3)", "y ~ plan * age", "y ~ plan + age"])
def test_diff_asks_reports_that_were_built_apart_what_compare_with_would(tmp_path, formula):
    first = customers(500, 1, plus=1, age=lambda years: (years - 40) / 15)
    later = customers(3000, 2, age=lambda years: (40 - years) / 12, plans=("Flex", "Month", "Plus"))
    grown = first + [(*line[:3], line[3] + 7) for line in later]
    project = built_twice(tmp_path, first, grown, formula)
    project.write("study.yaml", f"{START}formula: {formula}\n")
    for name, lines in (("first", first), ("grown", grown)):
        project.write("rows.csv", as_csv(lines))
        project.build("--out", name)
    apart, kept = (
        project.run("diff", "first/study", f"{name}/study").out for name in ("grown", "reports")
    )
    assert "The link with age has reversed." in apart
    figures = [sorted(re.findall(r".*: from .*", told)) for told in (apart, kept)]
    assert figures[0] == figures[1] != []


@pytest.mark.parametrize(("gate", "status"), [("rate", 4), ("true", 4), ("findings", 0)])
def test_a_gate_stops_a_real_change(tmp_path, gate, status):
    more = f"require: {{no_change: {gate}}}\n"
    project = built_twice(tmp_path, with_rate(0.27, 1), with_rate(0.41, 2), more=more)
    assert project.ran.status == status
    assert ('the rate of "1" (27% to 41%)' in project.ran.err) == bool(status)
    assert project.read()["response"]["shares"][1] == pytest.approx(0.27 if status else 0.41)


def test_a_gate_on_a_change_needs_something_to_compare_with(tmp_path):
    ran = Project(tmp_path, "require: {no_change: any}\n").build()
    assert (ran.status, "needs `compare_with` or `history`" in ran.err) == (2, True)


def labels(project):
    return [run["label"] for run in project.read()["history"]]


def test_a_label_replaces_its_own_run_and_the_oldest_run_goes(tmp_path):
    project = Project(tmp_path, "history: 3\nparams: {day: a}\ndate: on ${day}\n")
    for day in "abcb":
        project.build("--param", f"day={day}")
    assert labels(project) == ["on a", "on b", "on c"]
    project.build("--param", "day=d")
    assert labels(project) == ["on b", "on c", "on d"]


def test_runs_without_a_label_are_numbered_and_restated_for_a_new_step(tmp_path):
    project = Project(tmp_path)
    project.write("rows.csv", as_csv(customers(300, 1, age=lambda years: years / 20 - 1)))
    for step in (10, 20, 20):
        more = f"formula: y ~ age\nhistory: 9\nvariables: {{age: {{step: {step}}}}}\n"
        project.write("study.yaml", START + more)
        project.build("--force")
    assert labels(project) == ["1", "2"]
    table = project.read("report.html").partition('<table id="history"')[2].partition("</table>")[0]
    first, second = (re.findall(r"<td.*?</td>", row) for row in table.split("<tr")[2:])
    assert first == second


def test_twelve_months_from_a_database_show_one_planted_shift_in_its_month(tmp_path):
    project, months = Project(tmp_path), [f"2024-{month:02}" for month in range(1, 13)]
    source = "{database: 'sqlite:///crm.db', query: 'select * from c where month = ${month}'}"
    more = "formula: y ~ plan + auto + age\nparams: {month: 2024-01}\nhistory: 24\n"
    project.write("study.yaml", START.replace("rows.csv", source) + more)
    with closing(sqlite3.connect(tmp_path / "crm.db")) as database, database:
        database.execute("create table c (month, y, plan, auto, age)")
        for at, month in enumerate(months):
            lines = customers(1500, 100 + at, level=-1.0 if at < 7 else -0.35, plus=0.7, auto=-0.8)
            database.executemany(f"insert into c values ('{month}', ?, ?, ?, ?)", lines)
    said = []
    for month in months:
        assert project.build("--param", f"month={month}").status == 0
        said.append(page_one(Wording(project.read())))
    assert said.pop(7).startswith("Something has clearly changed since the earlier run (2024-07).")
    quiet = [f"Nothing has clearly changed since the earlier run ({month})." for month in months]
    assert said == ["", *quiet[:6], *quiet[7:11]]
    assert labels(project) == months
    assert "The last 12 runs, from 2024-01 to 2024-12." in text(project)
    last = contents(project.report)
    assert project.build("--param", "month=2024-12").skipped
    project.build("--param", "month=2024-12", "--force")
    assert contents(project.report) == last
