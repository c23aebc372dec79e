"""The HTML document as it goes on paper. The PDF, Word and CSV writers all read it this way."""

from xml.etree.ElementTree import Element

from logitreport.render import direction, lettering
from logitreport.render.charts.canvas import SVG_URL

# In points, as in style.css.
SIZES = {"A4": (595.3, 841.9), "Letter": (612.0, 792.0)}
TOP_MARGIN, SIDE_MARGIN, BOTTOM_MARGIN = 62, 56, 58

_NOT_PRINTED = {"screen-only", "visually-hidden", "in-parts"}


def classes(element: Element) -> set[str]:
    return set(element.get("class", "").split())


def text_of(element: Element) -> str:
    return lettering.plain("".join(element.itertext()).replace(direction.MARK, ""))


def running_head(title: Element) -> str:
    """The title, shortened if need be to leave room on its line for the section's name."""
    return "".join(lettering.wrap(text_of(title), 330, 9, most=1))


def printed_document(html: str) -> Element:
    import tinyhtml5

    root: Element = tinyhtml5.parse(html, namespace_html_elements=False)
    for element in list(root.iter()):
        is_comment = not isinstance(element.tag, str)
        if (
            is_comment
            or element.tag in ("script", "style", "source")
            or "hidden" in element.attrib
            or classes(element) & _NOT_PRINTED
        ):
            tail = element.tail
            element.clear()
            element.tag, element.tail = "span", tail
    return root


def embedded(data_url: str) -> bytes:
    from urllib.request import DataHandler, Request

    content: bytes = DataHandler().data_open(Request(data_url)).read()
    return content


def chart_svg(image: Element) -> str | None:
    """The SVG text of an image that is one of our charts."""
    source = image.get("src", "")
    if "chart" in classes(image) and source.startswith(SVG_URL):
        return embedded(source).decode()
    return None
