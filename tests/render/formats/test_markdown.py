import html

import pytest
import tinyhtml5
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from logitreport.render import paper
from logitreport.render.formats.markdown import summary_markdown
from tests.render.formats.pages import table
from tests.render.text import models

READER = MarkdownIt().enable(["table", "strikethrough"])


def markdown(body):
    return summary_markdown(f'<section class="summary">{body}</section><p>Page two</p>').decode()


def shown(text):
    return tinyhtml5.parse(READER.render(text), namespace_html_elements=False).find("body")


def test_it_is_page_one_without_the_chart():
    page = models.page(models.case("many-cautions"))
    section = paper.printed_document(page).find(".//section")
    for figure in section.iter("figure"):
        figure.clear()
    text = summary_markdown(page).decode()
    assert "".join(paper.text_of(shown(text)).split()) == "".join(paper.text_of(section).split())
    assert text.startswith("# ")
    assert "\n- " in text


def test_ordinary_words_get_no_backslash():
    words = "−3 for tenure_months [2024], p < 0.001, R&D, 1.5 (a) #2"
    assert markdown(f"<p>{html.escape(words)}</p>") == words + "\n"


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from([*"*_`[]()<>!#&;|~-+.:\\ a1", "amp", "1. "]), max_size=8))
def test_a_users_text_stays_text(signs):
    text = " ".join("".join(signs).split())
    if text:
        (block,) = shown(markdown(f"<p>{html.escape(text)}</p>"))
        assert (block.tag, len(block), block.text) == ("p", 0, text)


@pytest.mark.parametrize("name", ["a|b", "<b>x</b>", "[x](https://example.org)"])
def test_a_table_stays_a_table(name):
    cells = shown(markdown(table(["Group", "n"], [[html.escape(name), 1]]))).iter("td")
    assert [cell.text for cell in cells] == [name, "1"]
