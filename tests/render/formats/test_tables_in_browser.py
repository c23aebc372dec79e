"""Tables and names that are hard to lay out, as a reader meets them in Chromium."""

import functools
import io
import re

import pdfplumber
import pytest

from logitreport.render import render
from tests.render.formats.pages import DESKTOP, PHONE
from tests.render.text import models

ARABIC = ["موافق", "غير موافق", "محايد"]
# The left edge of each match in the text, with the top of its line.
PLACES = """(root, pattern) => {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), lines = [];
  while (walker.nextNode()) {
    const node = walker.currentNode, places = [];
    for (const found of node.data.matchAll(new RegExp(pattern, "g"))) {
      const range = new Range();
      range.setStart(node, found.index);
      range.setEnd(node, found.index + found[0].length);
      const [box] = range.getClientRects();
      if (box) places.push([Math.round(box.bottom), box.left, found[0]]);
    }
    lines.push(places);
  }
  return lines;
}"""


@functools.cache
def twelve_outcomes():
    frame = models.people(1200)
    frame["reason"] = [f"Circumstance{'ABCDEFGHIJKL'[at % 12]}" for at in range(len(frame))]
    return models.analyze({"formula": "reason ~ arm", "family": "nominal"}, frame)


def test_a_printout_has_every_column_of_twelve_outcomes(opened):
    with opened(twelve_outcomes(), viewport=DESKTOP) as page:
        on_screen = page.locator("table:visible td").all_inner_texts()
        assert page.locator("table:visible tr:has(:nth-child(13))").count()
        page.emulate_media(media="print")
        page.set_viewport_size({"width": 644, "height": 900})  # A4, less its margins
        assert page.evaluate("document.documentElement.scrollWidth") == 644
        assert sorted(page.locator("table:visible td").all_inner_texts()) == sorted(on_screen)


def test_the_parts_of_a_wide_table_are_in_each_format_once():
    files = render(twelve_outcomes(), ["html", "csv"])
    tables = [text.decode() for name, text in files.items() if name.endswith(".csv")]
    assert any(text.splitlines()[0].count("Circumstance") == 12 for text in tables)
    assert len(re.findall(r"<table id=", files["report.html"].decode())) == len(tables) - 2


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_long_level_without_spaces_leaves_the_numbers_in_view(opened, viewport):
    frame = models.people()
    frame["site"] = frame.site.replace("west", "w" * 80)
    results = models.analyze({"formula": "y ~ site + age", "family": "binary"}, frame)
    with opened(results, viewport=viewport) as page:
        assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]
        rows = page.locator("tbody tr:visible", has_text="w" * 80).all()
        assert rows
        for row in rows:
            edges = [
                box["x"] + box["width"]
                for cell in row.locator("td").all()
                if (box := cell.bounding_box())
            ]
            assert (max if viewport == DESKTOP else min)(edges) <= viewport["width"]


def test_a_phone_shows_the_adjusted_ratio_first(opened):
    with opened("no-labels", viewport=PHONE) as page:
        heads = page.locator("#odds-ratios thead th").all()
        boxes = {head.inner_text(): head.bounding_box() for head in heads}
        _, first, *_ = sorted(boxes, key=lambda name: boxes[name]["x"])
        assert first.startswith("Adjusted")
        assert boxes[first]["x"] + boxes[first]["width"] <= PHONE["width"]
        column = list(boxes).index(first) + 1
        for cell in page.locator(f"#odds-ratios td:nth-child({column})").all():
            assert cell.bounding_box()["x"] == boxes[first]["x"]


@functools.cache
def arabic():
    frame = models.people()
    frame["grade"] = frame.grade.replace(dict(zip(["Low", "Medium", "High"], ARABIC, strict=True)))
    frame["site"] = frame.site.replace({"north": "شمال", "south": "جنوب", "west": "غرب"})
    frame = frame.rename(columns={"site": "المنطقة"})
    return models.analyze({"formula": "grade ~ المنطقة + age", "family": "nominal"}, frame)


def test_arabic_names_and_their_numbers_stand_in_the_order_written(opened):
    pattern = "|".join(["غير موافق", *ARABIC, "شمال", "جنوب", "غرب", "المنطقة", r"\d+"])
    with opened(arabic(), viewport=DESKTOP) as page:
        page.evaluate("document.querySelectorAll('pre, h1').forEach(one => one.remove())")
        texts = page.locator("main").evaluate(PLACES, pattern)
    assert sum(any(word in ARABIC for *_, word in places) for places in texts) > 10
    for places in texts:
        assert places == sorted(places)


def test_arabic_names_keep_their_order_in_the_pdf_and_their_spelling_in_csv(caplog):
    files = render(arabic(), ["pdf", "csv"])
    assert not any("\u200e" in text.decode() for name, text in files.items() if ".csv" in name)
    if caplog.messages:
        pytest.skip("needs a font with Arabic")
    first = pdfplumber.open(io.BytesIO(files["report.pdf"])).pages[0].extract_text()
    written = models.section(models.page(arabic()), "summary")
    counts = re.findall(r"\((\d+)\)", written)
    assert re.findall(r"[()](\d+)[()]", first) == counts
