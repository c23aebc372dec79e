"""The Word file around the text: its pages, running head, footer and properties."""

import io
from xml.etree.ElementTree import Element

import docx
from docx.document import Document
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.section import Section
from docx.shared import Length, Pt

from logitreport.render import lettering, paper
from logitreport.render.columns import fit_tables
from logitreport.render.formats.word.body import Body
from logitreport.render.formats.word.pictures import missing_letters
from logitreport.render.formats.word.styles import define_styles, field
from logitreport.results.about import About
from logitreport.zips import unzipped, zipped

# A template's font, or what stands in for Arial, can be this much wider. Verdana is.
_WIDER_FONT = 1.22
_CONTENT = ".//w:t | .//w:drawing | .//w:pict | .//w:fldSimple | .//w:instrText"


def word_file(html: str, about: About) -> bytes:
    root = paper.printed_document(html)
    if missing := missing_letters(root):
        lettering.warn_of_missing(missing, "a chart in the Word report")
    template = about.get("word_template")
    document = docx.Document(io.BytesIO(paper.embedded(template)) if template else None)
    define_styles(document, about["accent"], root.get("lang", "en"), is_template=bool(template))
    section = document.sections[0]
    if not (template and section.page_width):
        _set_pages(section, about["paper"])
    margins = (section.left_margin or 0) + (section.right_margin or 0)
    room = Length((section.page_width or 0) - margins).pt
    titles = root.findall("head/title")
    if not template:
        section.different_first_page_header_footer = True
        section.header.paragraphs[0].text = "".join(map(paper.running_head, titles))
    _set_footers(document, root, room)
    contents = document.styles["Contents Entry"].paragraph_format
    contents.tab_stops.add_tab_stop(Pt(room), WD_TAB_ALIGNMENT.RIGHT)
    _set_properties(document, root, "".join(map(paper.text_of, titles)))
    fit_tables(root, room, _WIDER_FONT)
    Body(document, room, summary_fits=not template).write(root.findall("body")[0])
    document.save(stamped := io.BytesIO())
    return zipped(unzipped(stamped))


def _set_pages(section: Section, size: str) -> None:
    section.page_width, section.page_height = map(Pt, paper.SIZES[size])
    section.left_margin = section.right_margin = Pt(paper.SIDE_MARGIN)
    section.top_margin, section.bottom_margin = Pt(paper.TOP_MARGIN), Pt(paper.BOTTOM_MARGIN)
    section.header_distance = section.footer_distance = Pt(28)


def _set_footers(document: Document, root: Element, room: float) -> None:
    """On every page: the report's footer or else its byline, and the page's number."""
    section = document.sections[0]
    if not section.footer.is_linked_to_previous and section.footer._element.xpath(_CONTENT):
        return  # the template's own
    footers = root.findall("body/footer")
    byline = [one for one in root.iter("p") if "byline" in paper.classes(one)][:1]
    words = " ".join(map(paper.text_of, footers or byline))
    for footer in footers:
        footer.clear()
    first = [section.first_page_footer] if section.different_first_page_header_footer else []
    for part in (section.footer, *first):
        line = part.paragraphs[0]
        line.style = document.styles["Footer"]
        stops = line.paragraph_format.tab_stops
        for inherited in document.styles["Footer"].paragraph_format.tab_stops:
            stops.add_tab_stop(inherited.position, WD_TAB_ALIGNMENT.CLEAR)
        stops.add_tab_stop(Pt(room), WD_TAB_ALIGNMENT.RIGHT)
        line.add_run(f"{words}\t")
        line._p.append(field("PAGE"))
        line.add_run(" / ")
        line._p.append(field("NUMPAGES"))


def _set_properties(document: Document, root: Element, title: str) -> None:
    """Replace what the library's blank document says of its own author, date and look."""
    properties = document.core_properties
    properties._element.clear()
    # The format allows 255 characters.
    properties.title = title[:255]
    for author in root.iterfind("head/meta[@name='author']"):
        properties.author = lettering.plain(author.get("content", ""))[:255]
    relations = document.part.package.rels
    for key in [k for k, one in relations.items() if one.reltype == RELATIONSHIP_TYPE.THUMBNAIL]:
        del relations[key]
    # It would also open in Word's compatibility mode.
    settings = document.settings.element
    for setting in settings.iter(qn("w:compatSetting")):
        if setting.get(qn("w:name")) == "compatibilityMode":
            setting.set(qn("w:val"), "15")
