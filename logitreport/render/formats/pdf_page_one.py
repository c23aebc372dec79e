"""Cut page one until it fits its printed page. The layout decides, so any style sheet will do.

In `#summary`, `data-spare="1"` marks what goes first, "2" what goes next, and so on. A hidden
element with `data-stand-in="2"` is shown when step 2 is taken.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

if TYPE_CHECKING:
    from weasyprint import Document

_ID = "summary"


def fitted(root: Element, lay_out: "Callable[[], Document]") -> "Document":
    """`lay_out` sets the tree under `root` as it stands at the time."""
    whole = lay_out()
    parent = root.find(f".//*[@id='{_ID}']/..")
    if parent is None or not _runs_over(whole):
        return whole
    sections = list(parent)
    (page,) = parent.findall(f"*[@id='{_ID}']")
    steps = {element.attrib["data-spare"] for element in page.iterfind(".//*[@data-spare]")}
    if not steps:
        return whole
    parent[:] = sections[: sections.index(page) + 1]  # what follows would only slow each try
    for step in sorted(steps, key=lambda step: (len(step), step)):
        _give_up(page, step)
        if not _runs_over(lay_out()):
            break
    parent[:] = sections
    return lay_out()


def _runs_over(document: "Document") -> bool:
    return any(_ID in page.anchors for page in document.pages[1:2])


def _give_up(page: Element, step: str) -> None:
    for element in page.iter():
        if element.get("data-spare") == step:
            element.set("hidden", "")
        elif element.get("data-stand-in") == step:
            element.attrib.pop("hidden", None)
