"""The index pages, as their readers meet them."""

import math
import re
from urllib.parse import unquote

import docx
import pdfplumber
import pytest
from openpyxl import load_workbook

from tests.project import HTML, SPEC, Project, rows
from tests.render.text import models

STYLE = "accent: '#7a2048'\nlogo: logo.svg\ntemplate: house\n"
FOOTER = (
    '{% extends "built-in/report.html.j2" %}{% block footer %}<footer>Ours</footer>{% endblock %}'
)


def two_sites(slope):
    return rows(400, sites=["north"]) + rows(400, slope, ["south"], 2).partition("\n")[2]


def with_style(project, folder="."):
    project.write(
        f"{folder}/logo.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>'
    )
    project.write(f"{folder}/house/extra.css", "h1 { color: teal }")
    project.write(f"{folder}/house/report.html.j2", FOOTER)
    return project


def assert_in_style(page):
    for mark in ("--accent: #7a2048", 'class="logo"', "color: teal", "<footer>Ours"):
        assert mark in page


def way_back(page):
    found = re.search(r'<a href="([^"]+)">Back to the index', page.read_text(encoding="utf-8"))
    return found and (page.parent / unquote(found[1])).resolve()


def test_the_index_leads_with_a_real_difference(tmp_path):
    project = with_style(Project(tmp_path, "by: site\n" + STYLE, two_sites(-1.2)))
    ran = project.build()
    page_one = models.section(project.read("index.html"), "summary")
    assert "The link of y with x clearly differs by site." in page_one
    assert "clearly differs by site" in ran.out
    assert re.search(r"0\.\d+ times as high within “south”.*times as high within “north”", page_one)
    clear = {one["variable"]: one["clear"] for one in project.read("summary.json")["differences"]}
    assert clear == {None: False, "x": True, "arm": False}
    assert_in_style(project.read("index.html"))
    assert not models.NEVER_WRITE.search(models.text_of(project.read("index.html")))


def test_groups_from_one_population_show_no_clear_difference(tmp_path):
    project = Project(tmp_path, "by: site\n", two_sites(1.2))
    project.build()
    page_one = models.section(project.read("index.html"), "summary")
    assert "no clear difference by site in y, or in its link with x and arm" in page_one


def test_a_batch_has_titles_the_house_style_the_groups_cautions_and_ways_back(tmp_path):
    project = with_style(Project(tmp_path), "specs")
    project.write("specs/rows.csv", rows(40))
    project.write("specs/a.yaml", SPEC + STYLE + "title: Who <recovers>?\n")
    project.write("specs/b.yaml", SPEC + "by: site\n")
    project.run("build", "specs", *HTML, "--jobs", "1")
    out = project.report = (tmp_path / "reports").resolve()
    index = project.read("index.html")
    assert_in_style(index)
    assert '<a href="a/report.html">Who &lt;recovers&gt;?</a>' in index
    (caution, *_) = project.read("b/north/manifest.json")["cautions"]
    assert f"Caution for north: {caution}" in models.text_of(index)
    assert way_back(out / "a/report.html") == way_back(out / "b/index.html") == out / "index.html"
    assert way_back(out / "b/north/report.html") == out / "b/index.html"
    assert [project.run("verify", out / name).status for name in "ab"] == [0, 0]
    assert project.build(spec="specs/a.yaml").skipped

    project.write("specs/a.yaml", SPEC + "title: Who else?\n")
    project.run("build", "specs", *HTML, "--jobs", "1")
    assert "Who else?" in project.read("index.html")


def test_a_report_on_its_own_has_no_link_that_leads_nowhere(tmp_path):
    project = Project(tmp_path, "by: site\n")
    project.build()
    assert way_back(project.report / "index.html") is None
    project.run("render", project.report / "north", *HTML, "--out", "copy")
    assert way_back(tmp_path / "copy/report.html") is None
    project.run("render", project.report / "north", *HTML)
    assert way_back(project.report / "north/report.html")


def test_page_one_names_the_groups_that_the_comparison_leaves_out(tmp_path):
    project = Project(tmp_path, "by: site\n", rows(180, sites=("east", "north", "south")))
    project.build()
    project.write("rows.csv", rows() + "1,0,A,tiny,t\n" + "1,0,A,,u\n" * 2)
    project.build()
    page_one = models.section(project.read("index.html"), "summary")
    assert "Too small for a report, and left out of the comparison: “tiny”." in page_one
    assert "No longer in the data, and left out of the comparison: “east”." in page_one
    assert "2 rows have no value for site" in page_one


def test_the_index_comes_in_every_format_asked_for(tmp_path):
    project = Project(tmp_path, "by: site\n", two_sites(-1.2))
    assert project.build("--format", "pdf,docx,xlsx,md,csv").status == 0
    lead = project.read("manifest.json")["headline"]
    assert f"**{lead}**" in project.read("summary.md")
    assert lead in [one.text for one in docx.Document(project.report / "index.docx").paragraphs]
    with pdfplumber.open(project.report / "index.pdf") as pdf:
        assert lead in " ".join(pdf.pages[0].extract_text().split())
    assert "differences" in [
        name.lower() for name in load_workbook(project.report / "index.xlsx").sheetnames
    ]
    assert "north,400," in project.read("tables/groups.csv")


@pytest.mark.parametrize(
    ("each", "is_tested"),
    [
        ("site: [north, south]", True),
        ("more: [arm, x]", False),
        ("site: [north, south], more: [arm, x]", False),
    ],
)
def test_reports_on_the_same_rows_are_not_tested_as_if_they_were_independent(
    tmp_path, each, is_tested
):
    more = f"params: {{site: north, more: arm}}\nfilter: site == ${{site}}\neach: {{{each}}}\n"
    project = Project(tmp_path, data=two_sites(1.2))
    project.write("study.yaml", SPEC.replace("arm", "${more}") + more)
    assert project.build().status == 0
    assert bool(project.read("summary.json")["differences"]) == is_tested
    page = models.text_of(project.read("index.html"))
    assert ("luck" in page) == is_tested
    assert ("Every one of these reports finds a clear link with x." in page) != is_tested


def test_a_group_that_lacks_the_reference_outcome_is_still_compared(tmp_path):
    counts = {"north": (20, 20, 20), "south": (30, 30, 0)}
    lines = [
        f"{level},{row % 7},{site}"
        for site, own in counts.items()
        for level, count in zip("abc", own, strict=True)
        for row in range(count)
    ]
    project = Project(tmp_path, data="\n".join(["y,x,site", *lines]))
    project.write("study.yaml", "data: rows.csv\nformula: y ~ x\nfamily: nominal\nby: site\n")
    assert project.build().out.startswith("There is a clear difference in y by site")
    # Pearson's statistic is 2 * (1 + 1 + 10) on 2 degrees of freedom.
    shares = project.read("summary.json")["differences"][0]
    assert shares["p_value"] == pytest.approx(math.exp(-12))


def test_different_outcomes_are_set_side_by_side_and_not_tested(tmp_path):
    project = Project(tmp_path, data=rows(400))
    each = "params: {outcome: y}\neach: {outcome: [y, b]}\n"
    project.write("study.yaml", SPEC.replace("y ~ x + arm", "${outcome} ~ x") + each)
    lines = project.folder.joinpath("rows.csv").read_text().splitlines()
    project.write(
        "rows.csv",
        "\n".join([lines[0] + ",b", *(f"{one},{int(',B,' in one)}" for one in lines[1:])]),
    )
    assert project.build().status == 0
    page_one = models.section(project.read("index.html"), "summary")
    assert "No variable has a clear link with every one of these outcomes." in page_one
    assert f"The report for “y”: {project.read('y/manifest.json')['headline']}" in page_one
    assert project.read("summary.json")["differences"] == []
