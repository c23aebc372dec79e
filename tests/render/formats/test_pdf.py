import functools
import io
import os
import re
import shutil
import subprocess
import sys

import pdfplumber
import pytest
from PIL import Image

from logitreport.render import charts, lettering, paper
from logitreport.render.formats.pdf import write_pdf
from tests.render.charts.gallery import gallery
from tests.render.formats.pages import document, logo, table, wide_table
from tests.render.text import models

CASES = ["many-cautions", "long-names", "nine-outcomes", "forty-five-levels", "no-predictors"]


def read(content):
    return pdfplumber.open(io.BytesIO(content))


@functools.cache
def report(name):
    """On Letter paper, which is the shorter."""
    results = models.case(name)
    return write_pdf(models.page(results | {"about": results["about"] | {"paper": "Letter"}}))


def assert_within_margins(pdf):
    for page in pdf.pages:
        for letter in (letter for letter in page.chars if letter["text"].strip()):
            assert letter["x0"] > paper.SIDE_MARGIN - 1, (page, letter["text"])
            assert letter["x1"] < page.width - paper.SIDE_MARGIN + 1, (page, letter["text"])
            assert 20 < letter["top"] < letter["bottom"] < page.height - 20


@pytest.mark.parametrize("name", CASES)
def test_a_hard_report_is_well_set(name, caplog):
    pdf = read(report(name))
    assert caplog.messages == []
    assert_within_margins(pdf)
    bodies = [page.crop((0, 50, page.width, page.height - 50)) for page in pdf.pages]
    assert bodies[1].extract_text().startswith("Who is in the data"), "page one ran over"
    for body in bodies:
        last = max(body.chars, key=lambda letter: letter["bottom"])
        assert not ("Bold" in last["fontname"] and last["size"] > 10.5), "a stranded heading"
    fonts = {letter["fontname"].split("+")[1] for page in pdf.pages for letter in page.chars}
    assert all(font.startswith("Report") for font in fonts), fonts


@pytest.mark.skipif(not shutil.which("verapdf"), reason="needs veraPDF")
def test_verapdf_accepts_reports_as_tagged_pdf_a(tmp_path):
    files = {name: report(name) for name in CASES[:3]}
    files["missing-letter"] = write_pdf(document("<p>\U0010fffd 東京 שלום</p>"))
    for mode, kind in (("RGBA", "png"), ("RGB", "jpeg"), ("CMYK", "jpeg")):
        Image.new(mode, (9, 9)).save(picture := io.BytesIO(), kind)
        files[f"logo-{mode}"] = write_pdf(document(logo(picture.getvalue(), kind)))
        assert len(read(files[f"logo-{mode}"]).pages[0].images) == 1
    for name, content in files.items():
        (tmp_path / f"{name}.pdf").write_bytes(content)
    command = ["verapdf", "--flavour", "3a", "--format", "text", "-v", *tmp_path.iterdir()]
    verdicts = subprocess.run(command, capture_output=True, text=True).stdout
    assert verdicts.count("PASS ") == len(files), verdicts


@pytest.mark.parametrize(("size", "points"), [("A4", (595.3, 841.9)), ("Letter", (612, 792))])
def test_pages_have_heads_numbers_bookmarks_and_repeated_table_heads(size, points):
    rows = table(["Clinic", "Count"], [[f"c{n}", n] for n in range(60)])
    pdf = read(write_pdf(document(f"<section><h2>Results</h2>{rows}</section>", size)))
    second = pdf.pages[1]
    lines = second.extract_text().splitlines()
    assert (second.width, second.height) == pytest.approx(points, abs=0.1)
    assert [*lines[:2], lines[-1]] == ["The title Results", "Clinic Count", "2 / 2"]
    assert [entry[:2] for entry in pdf.doc.get_outlines()] == [(1, "The title"), (2, "Results")]


def test_a_table_too_wide_for_the_page_loses_and_breaks_no_number():
    wide, numbers = wide_table()
    pdf = read(write_pdf(document(f"{wide}<p>{'y' * 300}</p><pre>{'z' * 300}</pre>")))
    assert_within_margins(pdf)
    assert set(numbers) <= {word["text"] for page in pdf.pages for word in page.extract_words()}


def test_every_chart_prints_with_text_of_nine_points(caplog):
    figures = "".join(
        f'<div class="{"" if chart.phone_svg else "pair"}">'
        f"<figure>{chart.picture('a')}</figure></div>"
        for chart in gallery().values()
    )
    letters = [letter for page in read(write_pdf(document(figures))).pages for letter in page.chars]
    assert caplog.messages == []
    assert len(letters) > 1000
    assert min(letter["size"] for letter in letters) > 8.99


def test_the_shipped_fonts_cover_greek_cyrillic_and_the_signs():
    text = "Łódź Việt Ωμέγα Жизнь − × → ≤ ≥ ± ² ‰ €"
    (page,) = read(write_pdf(document(f"<p>{text}</p><p><b>{text}</b></p><pre>{text}</pre>"))).pages
    assert page.extract_text().count(text) == 3
    assert all("+Report" in letter["fontname"] for letter in page.chars)


def icons(label):
    return charts.icon_chart([charts.IconGroup(label, 5, "5")], "a", "b").picture("alt")


@pytest.mark.parametrize("body", ["<p>a\U0010fffdb</p>", icons("a\U0010fffdb")], ids=["p", "chart"])
def test_a_letter_that_no_font_has_is_reported_and_shown_as_a_box(body, caplog):
    assert "a□b" in read(write_pdf(document(body))).pages[0].extract_text()
    (message,) = caplog.messages
    assert "U+10FFFD" in message


def test_hebrew_in_a_chart_runs_from_right_to_left(caplog):
    (page,) = read(write_pdf(document(icons("אבג")))).pages
    if caplog.messages:
        pytest.skip("needs a font with Hebrew")
    places = {letter["text"]: letter["x0"] for letter in page.chars}
    assert places["א"] > places["ב"] > places["ג"] >= paper.SIDE_MARGIN - 0.1


def test_a_document_cannot_pull_in_a_local_file(tmp_path, caplog):
    Image.new("RGB", (9, 9)).save(tmp_path / "private.png")
    (tmp_path / "private.css").write_text("h1::after { content: 'leaked' }")
    picture, sheet = ((tmp_path / name).as_uri() for name in ("private.png", "private.css"))
    body = (
        f'<img src="{picture}" alt="a"><link rel="stylesheet" href="{sheet}">'
        f'<link rel="attachment" href="{sheet}">'
    )
    pdf = read(write_pdf(document(body)))
    assert pdf.pages[0].images == []
    assert "leaked" not in pdf.pages[0].extract_text()
    assert "EmbeddedFiles" not in pdf.doc.catalog.get("Names", {})
    assert any("private.png" in message for message in caplog.messages)


def run(script, cwd, **environment):
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout


def test_the_bytes_depend_on_no_clock_folder_locale_or_home_and_nothing_is_left(tmp_path):
    html = document(f"<p>Ωμέγα <i>Жизнь</i></p>{icons('東京')}{wide_table(12)[0]}")
    (tmp_path / "page.html").write_text(html, encoding="utf-8")
    script = """if True:
        import logging, os, pathlib, sys, time
        time.time = lambda: 1e9
        from logitreport.render.formats import pdf
        logging.getLogger("logitreport").addHandler(logging.NullHandler())
        pdf.preload()
        sys.stdout.buffer.write(pdf.write_pdf(pathlib.Path("page.html").read_text("utf-8")))
        sys.stdout.flush()
        os._exit(0)"""
    home = str(tmp_path / "page.html" / "home")  # nobody can make a folder within a file
    settings = {"TZ": "Asia/Tokyo", "LC_ALL": "C", "PYTHONHASHSEED": "7", "TMPDIR": str(tmp_path)}
    assert run(script, tmp_path, HOME=home, **settings) == write_pdf(html)
    assert [path.name for path in tmp_path.iterdir()] == ["page.html"]


def test_without_pango_the_error_says_what_to_install(tmp_path):
    script = """if True:
        import cffi
        def absent(*_):
            raise OSError("cannot load library")
        cffi.FFI.dlopen = absent
        from logitreport.errors import OutputError
        from logitreport.render.formats.pdf import write_pdf
        try:
            write_pdf("")
        except OutputError as error:
            print(error)"""
    message = run(script, tmp_path).decode()
    assert message.startswith("A PDF needs the Pango library")
    assert "apt install libpango" in message


def test_a_stale_font_cache_and_an_unwritable_home_make_no_noise(tmp_path):
    settings = tmp_path / "fonts.conf"
    settings.write_text(
        f"<fontconfig><dir>{lettering.FONTS}</dir>"
        '<cachedir prefix="xdg">fontconfig</cachedir></fontconfig>'
    )
    script = "from logitreport.render.formats.pdf import preload; preload(); print('done')"
    places = {
        "HOME": str(settings / "home"),
        "XDG_CACHE_HOME": "",
        "FONTCONFIG_FILE": str(settings),
    }
    assert run(script, tmp_path, **places) == b"done\n"


def test_without_harfbuzz_subset_the_fonts_still_carry_no_time(monkeypatch, caplog):
    monkeypatch.setattr("weasyprint.pdf.fonts.harfbuzz_subset", None)
    first = write_pdf(document(""))
    monkeypatch.setattr("time.time", lambda: 1e9)
    assert write_pdf(document("")) == first
    assert [record for record in caplog.records if record.levelname == "WARNING"] == []


def test_a_long_title_is_shortened_in_the_running_head():
    html = document('<p style="break-before: page">a</p>').replace(
        "The title", "long " * 40 + "end"
    )
    head = read(write_pdf(html)).pages[1].extract_text().splitlines()[0]
    assert re.fullmatch(r"long [a-z ]+…[a-z ]+ end", head)
