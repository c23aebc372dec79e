"""The keys for the words and the look of the report."""

from typing import Annotated, Literal, get_args

from logitreport.results.about import SectionName, Style
from logitreport.spec.fields import Section, Several, Typed, choice, key

Paper = Literal["A4", "Letter"]


class DocumentKeys(Section):
    title: Typed | None = key("The question that the report answers.")
    notes: Typed | None = key("The analyst's notes, in Markdown.")
    recommendation: Typed | None = key("The analyst's advice: on page one, and marked as theirs.")
    style: Annotated[Style, choice(Style)] = key(
        "`plain` (the default), or `journal`: an abstract, Table 1 and two decimals, for a paper.",
        "plain",
    )
    sections: Several[Annotated[SectionName, choice(SectionName)]] | None = key(
        f"What follows page one, in order, from `{'`, `'.join(get_args(SectionName))}`. "
        "Default: those that the question needs."
    )
    subject: Typed | None = key("What the rows are, in the plural: `rabbits`.")
    event: Typed | None = key("Words for the target: `being cured`.")
    template: Typed | None = key("A folder whose files replace the templates of the same name.")
    word_template: Typed | None = key(
        "A `.docx` or `.dotx` whose styles, margins, header and footer the Word report takes."
    )
    author: Typed | None = key("The name under the title.")
    date: Typed | None = key("The date under the title. Default: `SOURCE_DATE_EPOCH`, or none.")
    logo: Typed | None = key("The path of an image for the first page.")
    accent: Typed | None = key(
        'The colour of the rules under headings and beside the answer, in quotes: `"#1f5f8b"`.'
    )
    paper: Annotated[Paper, choice(Paper)] = key("`A4` (the default) or `Letter`.", "A4")
