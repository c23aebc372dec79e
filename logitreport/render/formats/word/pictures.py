"""Charts and logos as PNG, which every version of Word can show."""

import io
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import resvg_py
from PIL import Image, ImageOps

from logitreport.errors import OutputError
from logitreport.render import lettering, paper
from logitreport.render.charts.canvas import svg_size

_PIXELS_PER_POINT = 3
_CELL = 24
_NO_LETTER = 0x10FFFF


def picture(image: Element, room: float) -> tuple[bytes, float] | None:
    """The PNG and its width in points. As in the PDF, only images within the page are used."""
    if svg := paper.chart_svg(image):
        width = svg_size(svg)[0]
        return _drawn(svg, width, lettering.is_shipped(svg.replace("\n", ""))), width
    source = image.get("src", "")
    if not source.startswith("data:"):
        return None
    try:
        content = paper.embedded(source)
        if source.startswith("data:image/svg"):
            content = _drawn(_self_contained(content), room, own_fonts_suffice=False)
        opened = ImageOps.exif_transpose(Image.open(io.BytesIO(content))).convert("RGBA")
    except (OSError, ValueError, ElementTree.ParseError, Image.DecompressionBombError):
        raise OutputError(
            f"The image “{image.get('alt', '')}” cannot be read for the Word report. "
            "Save it again as PNG, JPEG or SVG."
        ) from None
    png = io.BytesIO()
    opened.save(png, "PNG", icc_profile=None)
    width = min(0.75 * opened.width, room)
    if "logo" in paper.classes(image):
        width = min(width, 160, 32 * opened.width / opened.height)
    return png.getvalue(), width


def missing_letters(document: Element) -> list[int]:
    """The charts' letters that are drawn just as a code point that no font has."""
    used = {letter for image in document.iter("img") for letter in paper.chart_svg(image) or ""}
    codes = sorted(ord(one) for one in used - {"\n"} if not lettering.is_shipped(one))
    if not codes:
        return []
    tops = range(0, _CELL * (len(codes) + 1), _CELL)
    texts = "".join(
        f'<text x="4" y="{top + 15}" font-size="12">&#{code};</text>'
        for top, code in zip(tops, [_NO_LETTER, *codes], strict=True)
    )
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_CELL} {tops.stop}">{texts}</svg>'
    sheet = Image.open(io.BytesIO(_drawn(svg, _CELL / _PIXELS_PER_POINT, own_fonts_suffice=False)))
    box, *cells = (sheet.crop((0, top, _CELL, top + _CELL)).tobytes() for top in tops)
    return [code for code, cell in zip(codes, cells, strict=True) if cell == box]


def _drawn(svg: str, width: float, own_fonts_suffice: bool) -> bytes:
    return resvg_py.svg_to_bytes(
        svg,
        width=round(_PIXELS_PER_POINT * width),
        dpi=96,
        font_files=sorted(map(str, lettering.FONTS.glob("*.ttf"))),
        font_family="Report Sans",
        sans_serif_family="Report Sans",
        skip_system_fonts=own_fonts_suffice,
    )


def _self_contained(svg: bytes) -> str:
    """The rasteriser would copy any local picture that an SVG file names into the report."""
    drawing = ElementTree.fromstring(svg)
    for element in drawing.iter():
        for name, value in list(element.items()):
            if name.endswith("href") and not value.startswith(("#", "data:")):
                del element.attrib[name]
    return ElementTree.tostring(drawing, encoding="unicode")
