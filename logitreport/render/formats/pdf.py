"""The report as a tagged, archival PDF."""

import contextlib
import io
import logging
import os
import tempfile
import threading
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from logitreport.errors import NoPango
from logitreport.render import lettering, paper
from logitreport.render.columns import fit_tables
from logitreport.render.formats.pdf_images import prepare_images
from logitreport.render.formats.pdf_page_one import fitted

if TYPE_CHECKING:
    from pydyf import PDF
    from weasyprint import Document
    from weasyprint.text.fonts import FontConfiguration

_LOG = logging.getLogger("logitreport")
_FACES = {
    "ReportSans-Regular": 'font-family: "Report Sans"',
    "ReportSans-Bold": 'font-family: "Report Sans"; font-weight: bold',
    "ReportSans-Italic": 'font-family: "Report Sans"; font-style: italic',
    "ReportSans-BoldItalic": 'font-family: "Report Sans"; font-weight: bold; font-style: italic',
    "ReportMono-Regular": 'font-family: "Report Mono"',
}
_VARIANT = "pdf/a-3a"
_FONT_TIME = 2_082_844_800  # 1970, in seconds since 1904
_NO_PANGO = """\
A PDF needs the Pango library, which could not be loaded. Install it:
  Debian, Ubuntu: apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
  Fedora: dnf install pango
  macOS: brew install pango
    If it is still not found: export DYLD_FALLBACK_LIBRARY_PATH="$(brew --prefix)/lib"
  Windows: install MSYS2, and in its shell: pacman -S mingw-w64-ucrt-x86_64-pango
    If MSYS2 is not in C:\\msys64, set WEASYPRINT_DLL_DIRECTORIES to its folder ucrt64\\bin
  conda: conda install -c conda-forge pango
Or build without the PDF: --format html"""
# WeasyPrint has one log, so only one document at a time can tell which messages are its own.
_ONE_AT_A_TIME = threading.Lock()


@cache
def _weasyprint() -> ModuleType:
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # where it would print its own advice
            import weasyprint
    except OSError:
        raise NoPango(_NO_PANGO) from None
    return weasyprint


@contextlib.contextmanager
def _writable_font_cache() -> Iterator[None]:
    """Fontconfig complains on stderr if its cache is stale and the home folder is read-only."""
    stated = os.environ.get("XDG_CACHE_HOME", "")
    folder = Path(stated or Path(os.environ.get("HOME", "/"), ".cache"))
    if os.access(folder if os.access(folder, os.F_OK) else folder.parent, os.W_OK):
        yield
        return
    with tempfile.TemporaryDirectory() as stand_in:
        os.environ["XDG_CACHE_HOME"] = stand_in
        try:
            yield
        finally:
            os.environ["XDG_CACHE_HOME"] = stated
            if not stated:
                del os.environ["XDG_CACHE_HOME"]


@contextlib.contextmanager
def _fonts() -> Iterator["FontConfiguration"]:
    """The system's fonts and the package's. This fetcher for files never sees the document."""
    weasyprint = _weasyprint()
    fonts = weasyprint.text.fonts.FontConfiguration()
    folder = lettering.FONTS.as_uri()
    rules = (
        f'@font-face {{ {face}; src: url("{folder}/{name}.ttf") }}' for name, face in _FACES.items()
    )
    files = weasyprint.URLFetcher(allowed_protocols={"file"})
    weasyprint.CSS(string="".join(rules), font_config=fonts, url_fetcher=files)
    # fontTools, which cuts down some fonts, would stamp them with the time.
    from fontTools.ttLib.tables import _h_e_a_d as head

    clock, head.timestampNow = head.timestampNow, lambda: _FONT_TIME
    try:
        yield fonts
    finally:
        head.timestampNow = clock
        fonts.__del__()  # its temporary folder would outlive a worker process that is stopped


def require_pango() -> None:
    _weasyprint()


def preload() -> None:
    """Do ahead of time the work that does not depend on the report."""
    write_pdf('<html lang="en"><title>-</title><p style="font-family: Report Sans">a <b>b</b>')


def write_pdf(html: str) -> bytes:
    with _ONE_AT_A_TIME, _writable_font_cache():
        content, messages = _typeset(html, {})
        if missing := sorted(messages.missing):
            # PDF/A forbids a font's "missing" glyph, so a real box takes each one's place.
            content, _ = _typeset(html, dict.fromkeys(missing, "□"))
            lettering.warn_of_missing(missing, "the PDF")
    for problem in messages.problems:
        _LOG.warning("In the PDF: %s", problem)
    return content


def _typeset(html: str, replacements: dict[int, str]) -> tuple[bytes, "_Messages"]:
    weasyprint = _weasyprint()
    with _listening() as messages:
        document = weasyprint.HTML(
            string=html, url_fetcher=weasyprint.URLFetcher(allowed_protocols={"data"})
        )
        root = document.etree_element
        fit_tables(root)
        prepare_images(root)
        for title in root.iter("h1"):
            title.set("data-running-head", paper.running_head(title).translate(replacements))
        for element in root.iter() if replacements else ():
            element.text = element.text and element.text.translate(replacements)
            element.tail = element.tail and element.tail.translate(replacements)
        with _fonts() as fonts:

            def lay_out() -> "Document":
                # The wrapper remembers each element's children, which may since have changed.
                document.wrapper_element = type(document.wrapper_element).from_html_root(root)
                return document.render(font_config=fonts, pdf_variant=_VARIANT)

            pages = fitted(root, lay_out)
            content: bytes = pages.write_pdf(pdf_variant=_VARIANT, finisher=_forbid_smoothing)
    return content, messages


def _forbid_smoothing(_document: object, pdf: "PDF") -> None:
    """PDF/A does not let a picture ask to be smoothed, which WeasyPrint's do by default."""
    for item in pdf.objects:
        getattr(item, "extra", {}).pop("Interpolate", None)


class _Messages(logging.Handler):
    """WeasyPrint only logs what it leaves out, so its log has to reach the user."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.missing: set[int] = set()
        self.problems: dict[str, None] = {}

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if message.startswith(".notdef glyph"):
            self.missing.add(int(message.rpartition("U+")[2].rstrip(")"), 16))
        # Advice about HarfBuzz-Subset concerns speed, and leaves the document as it should be.
        elif "HarfBuzz-Subset" not in message:
            self.problems[message if len(message) < 200 else message[:200] + "…"] = None


@contextlib.contextmanager
def _listening() -> Iterator[_Messages]:
    log, messages = logging.getLogger("weasyprint"), _Messages()
    propagate, log.propagate = log.propagate, False
    log.addHandler(messages)
    try:
        yield messages
    finally:
        log.removeHandler(messages)
        log.propagate = propagate
