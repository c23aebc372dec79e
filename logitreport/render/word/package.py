"""The Word file around the text: its pages, running head, properties and archive."""

import io
import zipfile
from xml.etree.ElementTree import Element

import docx
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.shared import Pt

from logitreport.render import lettering, paper
from logitreport.render.columns import fit_tables
from logitreport.render.word.body import Body
from logitreport.render.word.pictures import missing_letters
from logitreport.render.word.styles import define_styles, field
from logitreport.results.about import About


def word_file(html: str, about: About) -> bytes:
    root = paper.printed_document(html)
    fit_tables(root)
    if missing := missing_letters(root):
        lettering.warn_of_missing(missing, "a chart in the Word report")
    document = docx.Document()
    define_styles(document, about["accent"], root.get("lang", "en"))
    title = "".join(map(paper.text_of, root.iterfind("head/title")))
    width, height = paper.SIZES[about["paper"]]
    _set_pages(
        document, width, height, "".join(map(paper.running_head, root.iterfind("head/title")))
    )
    _set_properties(document, root, title)
    Body(document, width - 2 * paper.SIDE_MARGIN).write(root.findall("body")[0])
    return _archive(document)


def _set_pages(document: Document, width: float, height: float, head: str) -> None:
    section = document.sections[0]
    section.page_width, section.page_height = Pt(width), Pt(height)
    section.left_margin = section.right_margin = Pt(paper.SIDE_MARGIN)
    section.top_margin, section.bottom_margin = Pt(paper.TOP_MARGIN), Pt(paper.BOTTOM_MARGIN)
    section.header_distance = section.footer_distance = Pt(28)
    section.different_first_page_header_footer = True
    document.styles["Contents Entry"].paragraph_format.tab_stops.add_tab_stop(
        Pt(width - 2 * paper.SIDE_MARGIN), WD_TAB_ALIGNMENT.RIGHT
    )
    section.header.paragraphs[0].text = head
    for footer in (section.footer, section.first_page_footer):
        line = footer.paragraphs[0]
        line.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        line._p.append(field("PAGE"))
    # The library's blank document would open in Word's compatibility mode.
    for setting in document.settings.element.iter(qn("w:compatSetting")):
        if setting.get(qn("w:name")) == "compatibilityMode":
            setting.set(qn("w:val"), "15")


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


def _archive(document: Document) -> bytes:
    """The library stamps each member with the time. ZipInfo's own stamp is fixed."""
    stamped, steady = io.BytesIO(), io.BytesIO()
    document.save(stamped)
    with zipfile.ZipFile(stamped) as source, zipfile.ZipFile(steady, "w") as target:
        for name in source.namelist():
            member = zipfile.ZipInfo(name)
            member.create_system = 0
            target.writestr(member, source.read(name), zipfile.ZIP_DEFLATED)
    return steady.getvalue()
