"""Changes to a document's images that WeasyPrint and PDF/A need."""

import io
import unicodedata
from base64 import b64encode
from contextlib import suppress
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from PIL import Image, ImageOps

from logitreport.render import lettering, paper
from logitreport.render.charts.canvas import data_url, svg_size


def prepare_images(root: Element) -> None:
    for image in list(root.iter("img")):
        _convert_print_colours(image)
        _lift_other_scripts(image)


def _convert_print_colours(image: Element) -> None:
    """Logos made for print are often CMYK, which an archival file in RGB may not hold."""
    source = image.get("src", "")
    if not source.startswith("data:image/jpeg"):
        return
    with suppress(OSError, ValueError):  # WeasyPrint reports a picture that cannot be read
        opened, png = Image.open(io.BytesIO(paper.embedded(source))), io.BytesIO()
        if opened.mode == "CMYK":
            ImageOps.exif_transpose(opened).convert("RGB").save(png, "PNG", icc_profile=None)
            image.set("src", "data:image/png;base64," + b64encode(png.getvalue()).decode())


def _needs_shaping(text: str) -> bool:
    return not lettering.is_shipped(text) or any(map(unicodedata.combining, text))


def _lift_other_scripts(image: Element) -> None:
    """Turn a chart's texts in other scripts into HTML that lies over the chart.

    WeasyPrint sets SVG text letter by letter, which would reverse Hebrew and unjoin Arabic.
    """
    svg = paper.chart_svg(image)
    if svg is None or svg.isascii():
        return
    drawing = ElementTree.fromstring(svg)
    lifted = [text for text in drawing.findall("{*}text") if _needs_shaping(text.text or "")]
    if not lifted:
        return
    width, height = svg_size(svg)
    for text in lifted:
        drawing.remove(text)
    source = data_url(ElementTree.tostring(drawing, encoding="unicode"))
    SubElement(image, "img", image.attrib, src=source)
    image.tag, image.attrib = "div", {"class": "chart", "style": "position: relative"}
    for text in lifted:
        look = drawing.attrib | text.attrib
        size, anchor = float(look["font-size"]), look.get("text-anchor", "start")
        # A box as wide as the chart, whose start, middle or end is at the text's place.
        left = float(look["x"]) / width - {"start": 0, "middle": 0.5, "end": 1}[anchor]
        style = (
            f"position: absolute; width: 100%; white-space: nowrap; line-height: 1;"
            f"left: {left:.2%}; top: {(float(look['y']) - 0.85 * size) / height:.2%};"
            f"text-align: {anchor.replace('middle', 'center')}; color: {look['fill']};"
            f"font-size: {size}pt; font-weight: {look.get('font-weight', 'normal')}"
        )
        SubElement(image, "div", style=style).text = text.text
