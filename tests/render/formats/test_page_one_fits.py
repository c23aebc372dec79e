import io

import pdfplumber
import pytest

from logitreport.render.formats.pdf import write_pdf
from tests.render.formats.pages import document


def block(word, points, marks=""):
    return f'<p style="height: {points}pt; margin: 0" {marks}>{word}</p>'


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        (100, "answer aside caution remark"),
        (250, "answer caution remark"),
        (400, "answer brief remark"),
        (580, "answer brief"),
    ],
)
def test_page_one_gives_up_no_more_than_it_must(answer, kept):
    """A4 has about 700 points under the title."""
    page_one = (
        block("answer", answer)
        + block("aside", 150, 'data-spare="1"')
        + block("caution", 200, 'data-spare="2"')
        + block("brief", 20, 'hidden data-stand-in="2"')
        + block("remark", 200, 'data-spare="10"')
    )
    html = document(f'<section class="summary" id="summary">{page_one}</section><p>rest</p>')
    first, second = pdfplumber.open(io.BytesIO(write_pdf(html))).pages
    assert first.extract_text().splitlines()[1:-1] == kept.split()
    assert "rest" in second.extract_text()
