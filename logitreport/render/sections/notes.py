"""The analyst's notes."""

from markupsafe import Markup

from logitreport.render.wording import Wording


def notes(words: Wording) -> Markup | None:
    if not (text := words.about["notes"]):
        return None
    # Only a report with notes pays for importing Markdown.
    from logitreport.render.notes import notes_html

    return notes_html(text)
