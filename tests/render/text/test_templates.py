"""A user's templates, and a user's text in ours."""

import copy
import re
from pathlib import Path
from typing import get_args

import pytest

from logitreport.errors import OutputError
from logitreport.render import notebook_html, summary
from logitreport.render.location import TEMPLATES
from logitreport.render.sections.notes import notes_html
from logitreport.render.sentences import built_in
from logitreport.results.about import SectionName
from tests.render.text.models import analyze, case, page, people, section, text_of

ROOT = Path(__file__).parents[3]


def with_about(**about):
    results = copy.deepcopy(case("experiment"))
    results["about"] |= about
    return results


def with_templates(files):
    return page(with_about(templates=files))


def test_one_sentence_can_be_replaced_and_the_others_stay():
    results = with_about(templates={"sentences.yaml": "gap:\n  more: Up by {{ size }} <b>."})
    text = text_of(page(results))
    assert "Up by 20 <b>." in text
    assert "That is a gap of 20" not in text
    assert "All 600 rows of the data were used." in text
    assert "Up by 20" in summary(results)[0]
    assert "That is a gap of 20" in text_of(page(case("experiment")))


def test_a_section_can_be_replaced():
    markup = with_templates({"sections/data.html.j2": "<p>We saw {{ results.n|whole }}.</p>"})
    assert "<p>We saw 600.</p>" in markup
    assert 'id="who"' not in markup


def test_the_page_can_be_extended():
    own = '{% extends "built-in/report.html.j2" %}{% block footer %}<footer>Ours{% endblock %}'
    markup = with_templates({"report.html.j2": own})
    assert "<footer>Ours" in markup
    assert 'id="who"' in markup


def test_a_style_sheet_is_copied_as_it_stands_but_cannot_end_its_element():
    markup = with_templates({"style.css": "a{#b}</style><p>", "extra.css": "h1 { color: red }"})
    assert markup.count("</style>") == 1
    assert markup.index("a{#b}") < markup.index("h1 { color: red }")
    assert "Report Sans" not in markup.partition("</style>")[0]


def test_the_house_style_example_builds():
    markup = page(analyze(ROOT / "examples/house-style/report.yaml"))
    assert "How firm is the evidence?" in markup
    assert "Prepared by the statistics unit from 54 rabbits." in markup
    assert '<img class="logo" src="data:image/svg+xml;base64,' in markup
    assert "--accent: #6B2D5C" in markup
    assert "size: Letter" in markup


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("sections/data.html.j2", "<p>\n{% if %}", "data.html.j2, line 2: Expected an expression"),
        ("sections/data.html.j2", "\n\n{{ reslts.n }}", "line 3: 'reslts' is undefined"),
        ("sections/data.html.j2", "{{ 1 / 0 }}", "line 1: division by zero"),
        ("sections/data.html.j2", "{{ show.table(3) }}", "data.html.j2, line 1"),
        ("sections/data.html.j2", "{{ say('nothing') }}", 'line 1: there is no sentence "nothing"'),
        ("sections/data.html.j2", '{% include "../pyproject.toml" %}', "there is no template"),
        ("report.html.j2", '{% extends "report.html.j2" %}', "extends itself"),
        ("report.html.j2", "{{ results.__class__.__mro__ }}", "line 1: access to attribute"),
        ("report.html.j2", "{{ say.__func__.__globals__ }}", "unsafe"),
        ("report.html.j2", "{{ results.clear() }}", "unsafe"),
        ("parts.html.j2", "", "parts.html.j2"),
        ("sentences.yaml", "\ngap.mor: x", 'line 2: there is no sentence "gap.mor". Did you mean'),
        ("sentences.yaml", "gap.more: a {{ sise }}", "'sise' is undefined. The slots of"),
        ("sentences.yaml", "\n\ngap.fewer: a {{ size", "sentences.yaml, line 3"),
        ("sentences.yaml", "gap.more: {{ size }} more", "line 1: .*put quotes around"),
        ("sentences.yaml", "gap.more: [a]", "line 1: write each sentence as"),
        ("sentences.yaml", "gap.more: a {{ size.__class__.__mro__ }}", "unsafe"),
    ],
)
def test_a_broken_template_is_an_error_with_its_file_and_line(name, text, message):
    with pytest.raises(OutputError, match=message):
        with_templates({name: text})


def test_text_from_the_data_and_the_spec_stays_text():
    nasty = "</script><i>{{ 7 * 7 }}&\"'"
    frame = people(200).replace({"arm": {"treated": nasty}, "grade": {"High": nasty}})
    spec = {"formula": "grade ~ arm + age", "family": "nominal"}
    spec |= dict.fromkeys(("title", "subject", "event", "author", "notes"), nasty)
    spec["variables"] = {"age": {"label": nasty, "unit": nasty}}
    markup = page(analyze(spec, frame))
    assert "<i>" not in markup
    assert markup.count("</script>") == markup.count("<script") == 2
    assert nasty in section(markup, "results")


def test_an_accent_in_saved_results_cannot_add_styles():
    with pytest.raises(OutputError, match="not a colour"):
        page(with_about(accent="red } body { display: none"))


@pytest.mark.parametrize(
    "text",
    ["<script>x</script>", "![a](https://example.org/a.png)", "[a](javascript:x)", "[a](file:/a)"],
)
def test_notes_cannot_run_or_fetch_anything(text):
    assert not re.search(r'<script|<img|href="(?!https)', notes_html(text))


def test_notes_keep_their_markdown_under_the_section_s_heading():
    markup = notes_html("# Why\n\n**Bold** [site](https://example.org)\n\n## More")
    assert "<h3>Why</h3>" in markup
    assert "<h4>More</h4>" in markup
    assert '<strong>Bold</strong> <a href="https://example.org">site</a>' in markup


def test_a_notebook_gets_the_report_in_a_frame():
    markup = notebook_html(case("experiment"))
    assert markup.count("<") == 2
    assert "&lt;h1&gt;What goes with " in markup


def test_the_documented_sections_are_those_that_exist():
    text = (ROOT / "docs/templates.md").read_text("utf-8")
    table = text.partition("## Sections")[2].partition("\n## ")[0]
    assert re.findall(r"^\| `(\w+)` \|", table, re.MULTILINE) == list(get_args(SectionName))
    files = {file.name.partition(".")[0] for file in (TEMPLATES / "sections").glob("*.html.j2")}
    assert files - set(get_args(SectionName)) == {"summary", "abstract", "contents"}


def test_every_built_in_sentence_is_a_valid_replacement_for_itself():
    files = {
        f"sentences/{file.name}": file.read_text("utf-8") for file in TEMPLATES.glob("*/*.yaml")
    }
    assert len(built_in()) > 100
    assert section(with_templates(files), "summary") == section(with_templates({}), "summary")
