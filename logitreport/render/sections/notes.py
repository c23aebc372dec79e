"""The analyst's notes, from Markdown. They cannot add markup, fetch an image or run a script."""

import re

from markupsafe import Markup

from logitreport.render.wording import Wording

_SAFE_LINK = re.compile(r"(https?|mailto):", re.IGNORECASE)


def notes(words: Wording) -> Markup | None:
    return notes_html(text) if (text := words.about["notes"]) else None


def notes_html(text: str) -> Markup:
    from markdown_it import MarkdownIt  # only a report with notes pays for it

    class Markdown(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return bool(_SAFE_LINK.match(url))

    markdown = Markdown("commonmark", {"html": False}).enable("table").disable("image")
    tokens = markdown.parse(text)
    headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
    top = min((token.tag for token in headings), default="")
    for token in headings:
        # The notes stand under a second-level heading of the report.
        token.tag = "h3" if token.tag == top else "h4"
    return Markup(markdown.renderer.render(tokens, markdown.options, {}))
