"""The blocks of the HTML document as Word's paragraphs, lists and tables."""

from collections.abc import Sequence
from itertools import groupby
from xml.etree.ElementTree import Element

from docx.document import Document
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Pt
from docx.table import Table, _Cell
from docx.text.paragraph import Paragraph

from logitreport.render import columns, paper
from logitreport.render.formats.word.lists import Lists
from logitreport.render.formats.word.runs import Inline, TextRuns, bookmark_name, contents_of
from logitreport.render.formats.word.styles import TABLE_STYLE, TINT, shading, tag

_INLINE = {"a", "b", "br", "code", "em", "i", "img", "picture", "s", "small", "span", "strong"}
_INLINE |= {"abbr", "cite", "mark", "q", "sub", "sup", "time", "u", "var"}
# The style that an element's class or tag gives to the paragraphs within it.
_STYLES = {
    ".byline": "Subtitle",
    ".lead": "Lead",
    ".answer": "Answer",
    ".cautions": "Caution",
    ".analyst": "Quote",
    ".note": "Note",
    ".equation": "Equation",
    ".contents": "Contents Entry",
    "h1": "Title",
    "h2": "Heading 1",
    "h3": "Heading 2",
    "h4": "Heading 3",
    "h5": "Heading 3",
    "h6": "Heading 3",
    "figure": "Figure",
    "figcaption": "Caption",
    "caption": "Table Caption",
    "blockquote": "Quote",
    "pre": "Code",
    "footer": "Note",
}


def _is_inline(piece: Inline) -> bool:
    return isinstance(piece, str) or piece.tag in _INLINE


def _is_blank(piece: Inline) -> bool:
    if isinstance(piece, str):
        return not piece.strip()
    return not paper.text_of(piece) and next(piece.iter("img"), None) is None


class Body:
    def __init__(self, document: Document, room: float, summary_fits: bool) -> None:
        """In a template's type page one may run over, and a break would then leave a page bare."""
        self._document, self._room, self._summary_fits = document, room, summary_fits
        self._lists = Lists(document)
        # A Word in another language has other ids for its own styles.
        self._style_ids = {style.name: style.style_id for style in document.styles}
        self._cell: _Cell | None = None  # where paragraphs go, if not in the document itself
        # These wait for the next paragraph.
        self._new_page = False
        self._bookmarks: list[str] = []
        self._bullet: tuple[int, int] | None = None
        self._marked = 0
        self._depth = 0

    def write(self, element: Element, style: str = "Normal") -> None:
        kinds = paper.classes(element)
        names = {element.tag, *(f".{kind}" for kind in kinds)}
        own = next((found for name, found in _STYLES.items() if name in names), style)
        style = "Caution Heading" if style == "Caution" and own.startswith("Heading") else own
        if element.tag == "section" and (identifier := element.get("id")):
            self._bookmarks.append(bookmark_name(identifier))

        if "note" in kinds:
            self._keep_with_table()
        if element.tag == "table":
            self._table(element)
        elif element.tag in ("ul", "ol") and style != "Contents Entry":
            self._list(element, style)
        elif element.tag == "dl":
            self._facts(element)
        elif "pair" in kinds:
            self._pair(element)
        else:
            self._blocks(element, style)
        self._new_page |= self._summary_fits and "summary" in kinds

    def _keep_with_table(self) -> None:
        """A note takes the place of the gap after a table, and stays with its last row."""
        gap = "w:p[last()][w:pPr/w:pStyle/@w:val='AfterTable'][not(following-sibling::w:tbl)]"
        body = self._document.element.body
        for paragraph in body.xpath(gap):
            for last in paragraph.xpath("preceding-sibling::w:tbl[1]/w:tr[last()]//w:p"):
                last.get_or_add_pPr().keepNext_val = True
            body.remove(paragraph)

    def _blocks(self, element: Element, style: str) -> None:
        for is_inline, group in groupby(contents_of(element), _is_inline):
            pieces = list(group)
            if not is_inline:
                for piece in pieces:
                    assert isinstance(piece, Element)
                    self.write(piece, style)
            elif not all(map(_is_blank, pieces)):
                TextRuns(self._paragraph(style), self._room, style == "Code").write(pieces)

    def _paragraph(self, style: str) -> Paragraph:
        paragraph = (self._cell or self._document).add_paragraph()
        paragraph._p.style = self._style_ids[style]  # the library would search them each time
        if self._new_page:
            paragraph.paragraph_format.page_break_before = True
        if self._bullet:
            numbering = paragraph._p.get_or_add_pPr().get_or_add_numPr()
            numbering.get_or_add_ilvl().val = 0
            numbering.get_or_add_numId().val, depth = self._bullet
            # A shaded box keeps a straight edge only if each paragraph starts at its indent.
            inset = 11 * (style in ("Caution", "Answer", "Quote"))
            paragraph.paragraph_format.left_indent = Pt(inset + 14 * depth)
            paragraph.paragraph_format.first_line_indent = Pt(-14)
            paragraph.paragraph_format.tab_stops.add_tab_stop(Pt(inset + 14 * depth))
        for name in self._bookmarks:
            self._marked += 1
            paragraph._p.append(tag("bookmarkStart", id=self._marked, name=name))
            paragraph._p.append(tag("bookmarkEnd", id=self._marked))
        self._new_page, self._bullet, self._bookmarks = False, None, []
        return paragraph

    def _list(self, element: Element, style: str) -> None:
        list_style = "List Number" if element.tag == "ol" else "List Bullet"
        start = element.get("start", "")
        own = self._lists.new(element.tag == "ol", int(start) if start.isdecimal() else 1)
        self._depth += 1
        for item in element.findall("li"):
            self._bullet = own, self._depth
            self.write(item, list_style if style == "Normal" else style)
        self._depth -= 1
        self._bullet = None

    def _facts(self, element: Element) -> None:
        name = ""
        for part in element.iter():
            if part.tag == "dt":
                name = paper.text_of(part)
            elif part.tag == "dd":
                paragraph = self._paragraph("Fact")
                paragraph.add_run(f"{name}\t").bold = True
                TextRuns(paragraph, self._room).write(contents_of(part))
                name = ""

    def _grid(self, shares: Sequence[float]) -> Table:
        table = self._document.add_table(0, len(shares))
        table.autofit = False
        for column, share in zip(table.columns, shares, strict=True):
            column.width = Pt(share * self._room)
        return table

    def _fill(self, cell: _Cell, element: Element, style: str) -> None:
        outer, self._cell = self._cell, cell
        cell._tc.clear_content()
        self.write(element, style)
        if not cell.paragraphs:
            self._paragraph(style)
        self._cell = outer

    def _pair(self, element: Element) -> None:
        row = self._grid([0.5, 0.5]).add_row()
        row._tr.get_or_add_trPr().append(tag("cantSplit"))
        for index, figure in enumerate(element.findall("figure")):
            if index and index % 2 == 0:
                row = row.table.add_row()
            self._fill(row.cells[index % 2], figure, "Figure")
        self._paragraph("After Table")

    def _table(self, element: Element) -> None:
        for caption in element.findall("caption"):
            self.write(caption)
        shares = [float(column.get("share", 0)) for column in element.findall("colgroup/col")]
        if not shares:
            return
        table = self._grid(shares)
        table._tbl.tblStyle_val = self._style_ids[TABLE_STYLE]
        rows = columns.rows_of(element)
        lines = [table.add_row() for _ in rows]
        grid = [[_Cell(cell, table) for cell in line._tr.tc_lst] for line in lines]
        for number, (row, line) in enumerate(zip(rows, lines, strict=True)):
            settings = line._tr.get_or_add_trPr()
            settings.append(tag("cantSplit"))
            if row.is_head:
                settings.append(tag("tblHeader"))
            # Neither a heading nor a lone first or last row is left by itself on a page.
            keep = number in (0, 1, len(rows) - 2) or len(rows) <= columns.SHORT_TABLE
            keep &= number < len(rows) - 1
            for place in row.cells:
                cell = grid[number][place.column]
                if place.across * place.down > 1:
                    cell = cell.merge(
                        grid[number + place.down - 1][place.column + place.across - 1]
                    )
                self._table_cell(cell, place, row, keep)
        self._paragraph("After Table")

    def _table_cell(
        self, cell: _Cell, place: columns.GridCell, row: columns.GridRow, keep: bool
    ) -> None:
        kinds = paper.classes(row.element)
        is_bold = row.is_head or kinds & {"group", "total"}
        self._fill(cell, place.element, "Table Heading" if is_bold else "Table Text")
        if "group" in kinds:
            cell._tc.get_or_add_tcPr().append(shading(TINT))
        elif row.is_head:
            cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.BOTTOM
        for paragraph in cell.paragraphs:
            layout = paragraph.paragraph_format
            if keep or row.is_head or "group" in kinds:
                layout.keep_with_next = True
            if "number" in paper.classes(place.element) or "right" in place.element.get(
                "style", ""
            ):
                layout.alignment = WD_ALIGN_PARAGRAPH.RIGHT
            if "level" in kinds and place.column == 0:
                layout.left_indent = Pt(columns.INDENT)
