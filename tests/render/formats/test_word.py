import io
import re
import sys
import time
import zipfile

import docx
import pytest
from docx.oxml.ns import qn
from PIL import Image

from logitreport.errors import LogitReportError, OutputError
from logitreport.render import paper
from logitreport.render.charts import IconGroup, icon_chart
from logitreport.render.formats import written
from logitreport.render.lettering import text_width
from logitreport.zips import unzipped, zipped
from tests.project import Project
from tests.render.charts.gallery import gallery
from tests.render.formats.pages import ABOUT, document, logo, table, wide_table
from tests.render.text import models


def write_docx(html, results):
    return written(html, results["about"], {}, ["docx"])["report.docx"]


def word(body):
    return docx.Document(io.BytesIO(write_docx(document(body), ABOUT)))


def test_a_chart_s_letter_that_no_font_has_is_reported(caplog):
    def chart(label):
        return icon_chart([IconGroup(label, 5, "5")], "yes", "no").picture("a")

    word(chart("Жизнь"))
    assert caplog.messages == []
    word(chart("a\U0010fffdb \U0010fffc") * 2)
    (message,) = caplog.messages
    assert "has U+10FFFC, U+10FFFD, so a chart in the Word report" in message


@pytest.mark.parametrize("name", ["many-cautions", "nonparallel"])
def test_word_has_the_words_and_charts_of_the_html_in_their_order(name):
    results = models.case(name)
    html = models.page(results)
    made = docx.Document(io.BytesIO(write_docx(html, results)))
    body = paper.printed_document(html).find("body")
    in_word = "".join(made.element.xpath("//w:t/text()"))
    assert re.sub(r"\s", "", in_word) == re.sub(r"\s", "", "".join(body.itertext()))
    assert "covariance_root" not in in_word
    alts = [shape._inline.docPr.get("descr") for shape in made.inline_shapes]
    assert alts == [image.get("alt") for image in body.iter("img")] != []
    used = {style.get(qn("w:val")) for style in made.element.xpath("//w:pStyle | //w:rStyle")}
    assert used <= {style.style_id for style in made.styles}


def test_a_link_leads_to_its_section():
    made = word('<p><a href="#how-far">Checks</a></p><section id="how-far"><p>A</p></section>')
    (target,) = made.element.xpath("//w:bookmarkStart/@w:name")
    assert made.element.xpath("//w:hyperlink/@w:anchor") == [target]


def test_blocks_get_real_styles_and_runs_keep_their_emphasis():
    made = word(
        "<h2>A</h2><h3>B</h3><p> one <b>two</b>\n x<sup>2</sup></p>"
        "<ul><li>c</li></ul><ol><li><p>d</p></li></ol><ol><li>e</li></ol><pre>a:\n  b\x0b</pre>"
        '<p class="screen-only">unseen</p>'
    )
    assert [(p.style.name, p.text) for p in made.paragraphs] == [
        ("Title", "The title"),
        ("Heading 1", "A"),
        ("Heading 2", "B"),
        ("Normal", "one two x2"),
        ("List Bullet", "c"),
        ("List Number", "d"),
        ("List Number", "e"),
        ("Code", "a:\n  b "),
    ]
    runs = made.paragraphs[3].runs
    assert (runs[1].bold, runs[3].font.superscript) == (True, True)
    assert len(set(made.element.xpath("//w:numId/@w:val"))) == 3


def test_a_table_repeats_its_head_and_keeps_merged_cells():
    spans = '<table><tr><td rowspan="2">a<td colspan="2">b<tr><td>c<td>d</table>'
    first, second = word(table(["Group", "n"], [["a", 1], ["b", 2]]) + spans).tables
    assert [bool(row._tr.xpath("w:trPr/w:tblHeader")) for row in first.rows] == [True, False, False]
    assert [[cell.text for cell in row.cells] for row in second.rows] == [list("abb"), list("acd")]


def test_a_wide_table_becomes_several_that_fit_the_page():
    wide, numbers = wide_table()
    tables = word(wide).tables
    cells = [cell.text for part in tables for row in part.rows[1:] for cell in row.cells[1:]]
    assert sorted(cells) == sorted(numbers)
    for part in tables:
        assert sum(column.width.pt for column in part.columns) < 484
        assert min(column.width.pt for column in part.columns) > 40


def test_the_bytes_do_not_depend_on_the_clock_and_name_no_maker(monkeypatch):
    html = document(f"<figure>{gallery()['dose'].picture('alt')}</figure>")
    first = write_docx(html, ABOUT)
    monkeypatch.setattr(time, "time", lambda: 1e9)
    assert write_docx(html, ABOUT) == first
    assert b"python-docx" not in zipfile.ZipFile(io.BytesIO(first)).read("docProps/core.xml")


def test_an_svg_logo_cannot_pull_in_a_local_picture(tmp_path):
    Image.new("RGB", (9, 9), "red").save(tmp_path / "private.png")
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">'
        '<path d="M0 0H9V9H0z" fill="blue"/>'
        f'<image href="{tmp_path}/private.png" width="9" height="9"/></svg>'
    )
    (part,) = word(logo(svg.encode(), "svg+xml")).part.package.image_parts
    assert Image.open(io.BytesIO(part.blob)).getpixel((50, 50)) == (0, 0, 255, 255)


def test_a_damaged_logo_gets_a_message():
    with pytest.raises(OutputError, match=r"Logo.*PNG, JPEG or SVG"):
        word(logo(b"not a picture", "png"))


@pytest.mark.parametrize("module", ["docx", "resvg_py"])
def test_a_missing_extra_gets_the_install_command(module, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(LogitReportError, match=r"pip install .*\[docx\]"):
        write_docx("", ABOUT)


def test_a_note_stays_with_the_last_row_of_its_table():
    made = word(table(["Group", "n"], [["a", 1]]) + '<p class="note">SD is spread.</p>')
    assert made.tables[0].cell(1, 0).paragraphs[0].paragraph_format.keep_with_next
    assert [p.style.name for p in made.paragraphs] == ["Title", "Table Caption", "Note"]


def test_the_footer_is_on_every_page_with_its_number():
    made = word("</main><footer><p>For the board only</p></footer>")
    section = made.sections[0]
    for footer in (section.first_page_footer, section.footer):
        assert footer.paragraphs[0].text.startswith("For the board only")
        assert footer._element.xpath(".//w:fldSimple/@w:instr") == ["PAGE", "NUMPAGES"]
    assert [p.text for p in made.paragraphs] == ["The title"]


def test_each_word_of_a_head_has_room_even_in_a_wider_font():
    heads = ["Gastroenterological", "Bluttransfusionsempfängerinnen", "Telecommunications"] * 2
    for part in word(table(["Group", *heads], [["a", *range(6)]])).tables:
        for column in part.columns:
            assert column.width.pt - 8.1 > 1.2 * text_width(column.cells[0].text, 9, bold=True)


def house_template(path):
    """As a German Word saves one: its own ids for styles, few of them, and no lists."""
    made = docx.Document()
    made.add_paragraph("Last year's secret")
    made.core_properties.comments = "A secret too"
    made.styles["Heading 1"].font.name = "Georgia"
    made.styles["Heading 1"].style_id = "berschrift1"
    for name in ("Caption", "List Bullet", "List Number", "Heading 2"):
        made.styles[name].delete()
    (key,) = (key for key, one in made.part.rels.items() if one.reltype.endswith("numbering"))
    del made.part.rels[key]
    made.sections[0].header.paragraphs[0].text = "Acme"
    made.sections[0].footer.paragraphs[0].text = "Confidential"
    made.add_section()
    made.save(saved := io.BytesIO())
    members = unzipped(saved)
    kinds = members["[Content_Types].xml"].replace(b"document.main", b"template.main")
    path.write_bytes(zipped(members | {"[Content_Types].xml": kinds}))


def test_a_template_gives_its_look_and_none_of_its_text(tmp_path):
    project = Project(tmp_path, "word_template: house.dotx\nnotes: '- one'\n")
    house_template(tmp_path / "house.dotx")
    assert project.build("--format", "docx").status == 0
    made = docx.Document(project.report / "report.docx")
    section = made.sections[0]
    assert section.header.paragraphs[0].text == "Acme"
    assert section.footer.paragraphs[0].text == "Confidential"
    headings = [p for p in made.paragraphs if p.style.name == "Heading 1"]
    assert {p.style.font.name for p in headings} == {"Georgia"}
    assert set(made.element.xpath("//w:pStyle/@w:val")) <= {one.style_id for one in made.styles}
    room = section.page_width - section.left_margin - section.right_margin
    assert all(sum(c.width for c in one.columns) < 1.002 * room for one in made.tables)
    kept = unzipped(io.BytesIO(paper.embedded(project.read()["about"]["word_template"])))
    for members in (kept, unzipped(project.report / "report.docx")):
        assert not any(b"secret" in content for content in members.values())

    assert project.build("--format", "docx").skipped
    project.write("house.dotx", "not Word")
    assert "is not a Word file" in project.build("--format", "docx").err
