"""Bullets and numbers of our own, since a template need not define any."""

from docx.document import Document
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.parts.numbering import NumberingPart

from logitreport.render.formats.word.styles import tag


class Lists:
    def __init__(self, document: Document) -> None:
        part = document.part
        if all(one.reltype != RELATIONSHIP_TYPE.NUMBERING for one in part.rels.values()):
            name = PackURI("/word/numbering.xml")
            empty = NumberingPart(name, CONTENT_TYPE.WML_NUMBERING, tag("numbering"), part.package)
            part.relate_to(empty, RELATIONSHIP_TYPE.NUMBERING)
        self._numbering = part.numbering_part.element
        taken = map(int, self._numbering.xpath("w:abstractNum/@w:abstractNumId"))
        self._bulleted = max(taken, default=0) + 1
        # Word wants the kinds of list before the lists.
        place = len(self._numbering.xpath("w:numPicBullet | w:abstractNum"))
        for number, (kind, mark) in enumerate([("bullet", "•"), ("decimal", "%1.")]):
            settings = tag("start", val=1), tag("numFmt", val=kind), tag("lvlText", val=mark)
            level = tag("lvl", *settings, ilvl=0)
            defined = tag("abstractNum", level, abstractNumId=self._bulleted + number)
            self._numbering.insert(place + number, defined)

    def new(self, is_numbered: bool, start: int) -> int:
        """The id of a list that counts for itself."""
        own = self._numbering.add_num(self._bulleted + is_numbered)
        own.add_lvlOverride(0).add_startOverride(start)
        return int(own.numId)
