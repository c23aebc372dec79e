"""Page one as Markdown that also reads well as plain text, in an email or a chat."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from logitreport.render import paper
from logitreport.render.columns import texts_of

# Only what Markdown would act on, since each backslash shows in plain text.
_MARKUP = re.compile(r"[\\*`|]|(?<!\w)_|_(?!\w)|__+|<(?=[^\s\d])|&(?=#?\w+;)|\](?=[(:])|~(?=~)")
_STARTS_A_BLOCK = re.compile(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)(?:[#>]|[-+](?![\d.])))")
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*"}


def summary_markdown(html: str) -> bytes:
    root = paper.printed_document(html)
    page = next((one for one in root.iter("section") if "summary" in paper.classes(one)), None)
    parts = [root.findall("body")[0]] if page is None else [page, *root.iterfind("body/footer")]
    return ("\n\n".join(filter(None, (b for part in parts for b in _blocks(part)))) + "\n").encode()


def _escaped(text: str | None) -> str:
    return _MARKUP.sub(lambda found: "\\" + "\\".join(found[0]), text or "")


def _inline(element: Element) -> str:
    text = _escaped(element.text)
    for child in element:
        inner, mark = _inline(child), _EMPHASIS.get(child.tag, "")
        text += f"{mark}{inner}{mark}" if inner.strip() else " " * (child.tag == "br")
        text += _escaped(child.tail)
    return text


def _line(element: Element) -> str:
    line = Element("p")
    line.text = _inline(element)
    return _STARTS_A_BLOCK.sub(r"\1\\\2", paper.text_of(line))


def _blocks(element: Element) -> Iterator[str]:
    """A chart is left out: an email has no picture, and the sentences stand without it."""
    if element.tag == "figure":
        return
    if element.tag == "table":
        yield from map(_line, element.findall("caption"))
        yield _table(element)
    elif element.tag in ("ul", "ol"):
        mark = "-" if element.tag == "ul" else "1."
        yield "\n".join(f"{mark} {_line(item)}" for item in element.findall("li"))
    elif element.tag == "h1":
        yield f"# {_line(element)}"
    elif element.tag in ("h2", "h3") or "lead" in paper.classes(element):
        # As a heading, that of the cautions would seem to cover all that follows them.
        yield f"**{_escaped(paper.text_of(element))}**"
    elif element.tag == "p" or (element.text or "").strip():
        yield _line(element)
    else:
        for child in element:
            yield from _blocks(child)


def _table(table: Element) -> str:
    """Padded, so that it lines up where it is not rendered."""
    lines = texts_of(table, lambda cell: _escaped(paper.text_of(cell)))
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
