"""The words within one paragraph."""

import io
import re
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.shared import Pt
from docx.text.paragraph import Paragraph

from logitreport.render import paper
from logitreport.render.formats.word.pictures import picture
from logitreport.render.formats.word.styles import Xml, field, tag

Inline = str | Element

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_BY_TAG: dict[str, dict[str, bool]] = {
    "b": {"bold": True},
    "strong": {"bold": True},
    "i": {"italic": True},
    "em": {"italic": True},
    "s": {"strike": True},
    "sub": {"subscript": True},
    "sup": {"superscript": True},
}
_BY_CLASS = {"problem": "Problem", "status": "Status", "muted": "Muted"}


class _Manner(NamedTuple):
    font: dict[str, bool]
    style: str | None = None
    link: Xml | None = None


def contents_of(element: Element) -> list[Inline]:
    pieces = [element.text, *(piece for child in element for piece in (child, child.tail))]
    return [piece for piece in pieces if piece is not None]


def bookmark_name(identifier: str) -> str:
    return "s_" + re.sub(r"\W", "_", identifier)[:38]


class TextRuns:
    """Fills a paragraph. Spaces collapse as in a browser, unless the text is `verbatim`."""

    def __init__(self, paragraph: Paragraph, room: float, verbatim: bool = False) -> None:
        self._paragraph, self._room, self._verbatim = paragraph, room, verbatim
        self._after_space = True

    def write(self, pieces: Iterable[Inline]) -> None:
        for piece in pieces:
            self._piece(piece, _Manner({}))

    def _piece(self, piece: Inline, manner: _Manner) -> None:
        if isinstance(piece, str):
            self._text(piece, manner)
        elif piece.tag == "br":
            self._paragraph.add_run().add_break()
            self._after_space = True
        elif piece.tag == "img":
            self._image(piece, manner)
        else:
            kinds = paper.classes(piece)
            if "status" in kinds:  # a label within a heading, set apart from its words
                self._paragraph.add_run("  ")
                manner = manner._replace(font={"bold": "problem" in kinds})
            if piece.tag == "a" and self._paragraph._p.style != "ContentsEntry":
                manner = manner._replace(font=manner.font | {"underline": True})
            styles = (style for kind, style in _BY_CLASS.items() if kind in kinds)
            inner = _Manner(
                manner.font | _BY_TAG.get(piece.tag, {}),
                next(styles, "CodeText" if piece.tag == "code" else manner.style),
                self._link(piece.get("href", "")) if piece.tag == "a" else manner.link,
            )
            for child in contents_of(piece):
                self._piece(child, inner)
            if self._paragraph._p.style == "ContentsEntry" and piece.get("href", "")[:1] == "#":
                self._paragraph.add_run("\t")
                self._paragraph._p.append(
                    field(f"PAGEREF {bookmark_name(piece.attrib['href'][1:])}")
                )

    def _text(self, text: str, manner: _Manner) -> None:
        text = _NOT_XML.sub(" ", text)
        if self._verbatim:
            text = text.removesuffix("\n")
        else:
            text = re.sub(r"[ \t\r\n]+", " ", text).removeprefix(" " * self._after_space)
        if not text:
            return
        self._after_space = text.endswith(" ")
        run = self._paragraph.add_run(text)
        if manner.style:
            run._r.style = manner.style
        for name, value in manner.font.items():
            setattr(run.font, name, value)
        if manner.link is not None:
            manner.link.append(run._r)

    def _link(self, address: str) -> Xml | None:
        if address.startswith("#"):
            link = tag("hyperlink", anchor=bookmark_name(address[1:]))
        elif address.startswith(("https://", "http://", "mailto:")):
            link = tag("hyperlink")
            part = self._paragraph.part
            link.set(qn("r:id"), part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, True))
        else:
            return None
        self._paragraph._p.append(link)
        return link

    def _image(self, image: Element, manner: _Manner) -> None:
        alt = _NOT_XML.sub(" ", image.get("alt", ""))
        if (found := picture(image, self._room)) is None:
            self._text(alt, manner)
            return
        png, width = found
        shape = self._paragraph.add_run().add_picture(io.BytesIO(png), Pt(min(width, self._room)))
        for side in "TBLR":  # LibreOffice would otherwise push the picture into the margin
            shape._inline.set(f"dist{side}", "0")
        shape._inline.docPr.set("descr", alt)
