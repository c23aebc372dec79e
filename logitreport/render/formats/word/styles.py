"""Word styles that match style.css, so that a reader can restyle the whole report at once."""

from typing import NamedTuple

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement as Xml
from docx.shared import Pt, RGBColor
from docx.styles.style import CharacterStyle, ParagraphStyle
from PIL import ImageColor

from logitreport.render import columns
from logitreport.render.charts.canvas import BLUE

INK, MUTED, TINT, RULE = "1C2229", "4D5660", "F3F5F7", "D5DAE0"
_ACCENT = "accent"
_CODE_FONT = "Courier New"


class _Look(NamedTuple):
    size: float = 10
    before: float = 0
    after: float = 6
    bold: bool = False
    colour: str = INK
    keep: bool = False  # with the next paragraph
    indent: float | None = None
    fill: str = ""
    rule: tuple[str, float, str] | None = None  # its side, width and colour
    font: str | None = None
    hangs: bool = False  # the first line starts at the margin
    outline: int | None = None  # its depth among the headings, from 0


_ANSWER = _Look(indent=11, fill=TINT, rule=("left", 3, _ACCENT))
_CAUTION = _Look(after=3, indent=11, fill="FDF6E5", rule=("left", 3, "E69F00"))
_CELL = _Look(columns.FONT_SIZE, before=2, after=2)
_PARAGRAPHS = {
    "Normal": _Look(),
    "Title": _Look(20, after=8, bold=True, keep=True, rule=("bottom", 2.25, _ACCENT)),
    "Subtitle": _Look(colour=MUTED),
    "Heading 1": _Look(14, 20, 8, bold=True, keep=True, rule=("bottom", 1, _ACCENT), outline=0),
    "Heading 2": _Look(11, 13, 4, bold=True, keep=True, outline=1),
    "Heading 3": _Look(10, 10, 3, bold=True, keep=True, outline=2),
    "List Bullet": _Look(after=3),
    "List Number": _Look(after=3),
    "Contents Entry": _Look(after=2),
    "Caption": _Look(9, 4, 10, colour=MUTED),
    "Table Caption": _Look(9, 10, 4, keep=True),
    "Figure": _Look(before=8, after=0, keep=True),
    "Note": _Look(9, 4, 10, colour=MUTED),
    "Quote": _Look(indent=11, rule=("left", 2, "C3C9D0")),
    "Lead": _ANSWER._replace(size=12, bold=True),
    "Answer": _ANSWER,
    "Caution Heading": _CAUTION._replace(before=8, bold=True, keep=True, outline=1),
    "Caution": _CAUTION,
    "Equation": _Look(fill=TINT),
    "Code": _Look(9, fill=TINT, font=_CODE_FONT),
    "Fact": _Look(after=3, indent=110, hangs=True),
    "Table Text": _CELL,
    "Table Heading": _CELL._replace(bold=True),
    "After Table": _Look(4, after=0),
    "Header": _Look(9, after=0, colour=MUTED),
    "Footer": _Look(9, after=0, colour=MUTED),
}
_WORDS_OWN = {"Normal", "Title", "Subtitle", "Caption", "Quote", "Header", "Footer"}
_WORDS_OWN |= {"Heading 1", "Heading 2", "Heading 3", "List Bullet", "List Number"}
_CHARACTERS = ("Muted", "Code Text", "Status", "Problem")
TABLE_STYLE = "Report Table"


def tag(name: str, /, *children: Xml, **attributes: object) -> Xml:
    """An element of Word's XML, for what python-docx has no method for."""
    element = OxmlElement(f"w:{name}", {qn(f"w:{k}"): str(v) for k, v in attributes.items()})
    element.extend(children)
    return element


def field(instruction: str) -> Xml:
    """A value, such as a page number, that the word processor works out."""
    return tag("fldSimple", tag("r", tag("t")), instr=instruction)


def shading(fill: str) -> Xml:
    return tag("shd", val="clear", color="auto", fill=fill)


def _border(side: str, width: float, colour: str, space: int = 0) -> Xml:
    return tag(side, val="single", sz=round(8 * width), space=space, color=colour)


def define_styles(document: Document, accent: str | None, language: str, is_template: bool) -> None:
    """A template keeps the styles that it has, and those that it lacks take its font."""
    accent = bytes(ImageColor.getrgb(accent or BLUE)[:3]).hex().upper()
    styles = document.styles
    known = {style.name for style in styles}
    for name, look in _PARAGRAPHS.items():
        if name not in known:
            style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=name in _WORDS_OWN)
            style.base_style = None if name == "Normal" else styles["Normal"]
        if not (is_template and name in known):
            _apply(styles[name], look, accent, inherits=is_template)
    for name in _CHARACTERS:
        if name not in known:
            _apply_to_letters(styles.add_style(name, WD_STYLE_TYPE.CHARACTER), name)
    for setting in styles.element.iter(qn("w:lang")):
        setting.set(qn("w:val"), language)
    if TABLE_STYLE not in known:
        _define_table(styles.add_style(TABLE_STYLE, WD_STYLE_TYPE.TABLE).element)


def _apply_to_letters(style: CharacterStyle, name: str) -> None:
    if name == "Muted":
        style.font.color.rgb = RGBColor.from_string(MUTED)
    elif name == "Code Text":
        style.font.name = _CODE_FONT
    else:
        style.font.size = Pt(9)
        style.element.rPr.append(shading("F7CF73" if name == "Problem" else "E3E6EA"))


def _apply(style: ParagraphStyle, look: _Look, accent: str, inherits: bool) -> None:
    # The blank document's own fonts, colours and rules would win over those set here.
    for old in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing"):
        old.getparent().remove(old)
    font, layout = style.font, style.paragraph_format
    font.bold = look.bold or None
    if look.font or not inherits:
        font.name = look.font or "Arial"
    if look.colour != INK or not inherits:
        font.color.rgb = RGBColor.from_string(look.colour)
    if look.size != 10 or not inherits:
        font.size = Pt(look.size)
        style.element.rPr.append(tag("szCs", val=round(2 * look.size)))  # for Arabic and Hebrew
    layout.space_before, layout.space_after = Pt(look.before), Pt(look.after)
    layout.line_spacing = 1.15 if look.size == 10 else 1.05
    layout.keep_with_next, layout.widow_control = look.keep or None, True
    if look.indent is not None:
        layout.left_indent = Pt(look.indent)
        layout.first_line_indent = Pt(-look.indent) if look.hangs else None
    if look.outline is not None and not style.element.xpath("w:pPr/w:outlineLvl"):
        style.element.pPr.append(tag("outlineLvl", val=look.outline))
    # Word insists on the order of these elements: borders, shading, then tabs and spacing.
    following = style.element.xpath("w:pPr/w:tabs | w:pPr/w:spacing")[0]
    if look.rule:
        side, width, colour = look.rule
        border = _border(side, width, colour.replace(_ACCENT, accent), 8 if side == "left" else 4)
        following.addprevious(tag("pBdr", border))
    if look.fill:
        following.addprevious(shading(look.fill))


def _define_table(style: Xml) -> None:
    lines = (_border("top", 0.75, INK), _border("bottom", 0.75, INK), _border("insideH", 0.5, RULE))
    padding = (tag(side, w=round(20 * columns.PADDING), type="dxa") for side in ("left", "right"))
    style.append(tag("tblPr", tag("tblBorders", *lines), tag("tblCellMar", *padding)))
    under_head = tag("tcPr", tag("tcBorders", _border("bottom", 0.5, INK)))
    style.append(tag("tblStylePr", under_head, type="firstRow"))
