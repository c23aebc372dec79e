"""The spec's `word_template`, as it is kept in the results: its look, and none of its text."""

import base64
import io
import zipfile
import zlib
from importlib.util import find_spec

from logitreport.data.locate import expanded
from logitreport.errors import missing_extra
from logitreport.spec import Spec
from logitreport.zips import unzipped, zipped

_KIND = "application/vnd.openxmlformats-officedocument.wordprocessingml"
# The last word of each relationship that is part of the look.
_LOOK = {"officeDocument", "styles", "numbering", "theme", "fontTable", "header", "footer"}
_MARGINS = "w:headerReference | w:footerReference"
_LARGEST = 5_000_000


def word_template(spec: Spec) -> str | None:
    """A data: URL."""
    if spec.word_template is None:
        return None
    if not find_spec("docx"):
        raise missing_extra("A Word template", "docx")
    try:
        emptied = _emptied(unzipped(spec.folder / expanded(spec.word_template)))
    except OSError:
        problem = f"cannot read {spec.word_template}. Give a path from the spec's folder."
        raise spec.error(("word_template",), problem) from None
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, SyntaxError):
        problem = f"{spec.word_template} is not a Word file. Save it as .docx or .dotx."
        raise spec.error(("word_template",), problem) from None
    if len(emptied) > _LARGEST:
        raise spec.error(("word_template",), "its header and footer are past the limit of 5 MB.")
    return f"data:{_KIND}.document;base64,{base64.b64encode(emptied).decode()}"


def _emptied(members: dict[str, bytes]) -> bytes:
    """People use an old report as a template, and its words must not travel with a new one."""
    import docx

    # The library opens only documents, from which a .dotx differs by this name alone.
    types = members["[Content_Types].xml"].replace(b".template.main+xml", b".document.main+xml")
    document = docx.Document(io.BytesIO(zipped(members | {"[Content_Types].xml": types})))
    *earlier, last = document.element.xpath("//w:sectPr")
    # A section with no header of its own has that of the one before.
    for section in reversed(earlier):
        own = {(one.tag, one.type_) for one in last.xpath(_MARGINS)}
        for reference in section.xpath(_MARGINS):
            if (reference.tag, reference.type_) not in own:
                last.insert(0, reference)
    document.element.body.clear_content()
    in_use = set(document.element.xpath("//@r:id"))
    for relations in (document.part.package.rels, document.part.rels):
        for key, relation in list(relations.items()):
            kind = relation.reltype.rpartition("/")[2]
            if kind not in _LOOK or (kind in ("header", "footer") and key not in in_use):
                del relations[key]
    document.save(saved := io.BytesIO())
    return zipped(unzipped(saved))
