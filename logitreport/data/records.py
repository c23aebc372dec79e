"""A delimited file in blocks of whole records, with the line on which each starts.

Arrow parses the cells, but it does not count lines, and it lets an unclosed quote swallow the
rest of a file. So every record is accounted for here first.
"""

import bz2
import codecs
import gzip
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa

from logitreport.errors import DataError
from logitreport.table import FRAME_ROWS

MOST_BLOCK_BYTES = 24_000_000
_NEWLINE, _QUOTE = b'\n"'
_FILLED_LINE = re.compile(rb'[^\s,;|"].*')
_GAP = re.compile(rb"[ \t]{2,}|\t")
_QUOTED = re.compile(rb'((?<![^\s])"(?:[^"\\]++|\\(?s:.)|"")*+(?:"|\Z))')
_OPENERS: dict[str, Any] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": lambda path: pa.input_stream(str(path), compression="zstd"),
}
_READ_ERRORS = OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile
_ENCODING_FIX = (
    "Save it as UTF-8, or give its `encoding` (under `data`, or as --encoding): cp1252 for most "
    'Western files from Windows, utf-16 for Excel\'s "Unicode text".'
)


@contextmanager
def opened(path: Path, origin: str, encoding: str | None) -> Iterator[IO[bytes]]:
    """The file's content as UTF-8 bytes."""
    try:
        with ExitStack() as stack:
            if path.suffix.lower() == ".zip":
                file = _only_member(stack.enter_context(zipfile.ZipFile(path)), origin)
            else:
                file = _OPENERS.get(path.suffix.lower(), lambda path: path.open("rb"))(path)
            stack.enter_context(file)
            yield codecs.EncodedFile(file, "utf-8", encoding) if encoding else file
    except UnicodeError:
        raise DataError(f"{origin} is not in the encoding {encoding}. {_ENCODING_FIX}") from None
    except _READ_ERRORS as error:
        cause = getattr(error, "strerror", None) or "it is damaged, or not what its name says"
        raise DataError(f"{origin} cannot be read: {cause}.") from None


def _only_member(archive: zipfile.ZipFile, origin: str) -> IO[bytes]:
    members = [name for name in archive.namelist() if not re.match(r"__MACOSX/|.*/$", name)]
    if len(members) != 1:
        raise DataError(f"{origin} holds {len(members)} files. Unpack it, and name the table.")
    return archive.open(members[0])


def read_more(file: IO[bytes], size: int) -> bytes:
    """About `size` bytes, with every kind of line end as a newline."""
    content: bytes = file.read(size)
    while content.endswith(b"\r") and (following := file.read(1)):
        content += following
    if b"\r" in content:
        return content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return content


def decoded(content: bytes, origin: str, line: int) -> str:
    try:
        at = content.find(b"\0")
        if at < 0:
            return content.decode()
    except UnicodeDecodeError as error:
        at = error.start
    line += content.count(b"\n", 0, at)
    cause = (
        "this is not UTF-8 text"
        if content[at]
        else "there is a NUL byte here, so this is not plain text"
    )
    raise DataError(f"{origin}, line {line}: {cause}. {_ENCODING_FIX}")


@dataclass(frozen=True)
class Records:
    content: bytes  # which may run on past the last record
    ends: np.ndarray  # just after each record's newline
    lines: np.ndarray
    spans_lines: bool
    is_last: bool
    beyond: int  # filled lines below the last that was asked for

    def record(self, number: int) -> bytes:
        return self.content[self.ends[number - 1] if number else 0 : self.ends[number]]


def blocks(
    file: IO[bytes], origin: str, separator: str, skip: int, last: int | None, row_bytes: float
) -> Iterator[Records]:
    """The records from after line `skip` to line `last`, FRAME_ROWS at a time unless very long."""
    content, line, at_end, beyond = b"", 1, False, 0
    while content or not at_end:
        size = min(int(1.03 * row_bytes * FRAME_ROWS), MOST_BLOCK_BYTES) - len(content)
        more = b"" if at_end else read_more(file, max(size, 65_536))
        # Looking ahead tells the last block, which may have a footer, from the others.
        following = read_more(file, 1) if more else b""
        content, at_end = b"".join((content, more, following)), not following
        if last is not None and line + content.count(b"\n") > last:
            *kept, rest = content.split(b"\n", last - line + 1)
            content, at_end = b"\n".join([*kept, b""]), True
            beyond += _filled_lines(rest, file)
        while line <= skip and (found := content.find(b"\n")) >= 0:
            content, line = content[found + 1 :], line + 1
        if at_end and content and not content.endswith(b"\n"):
            content = content.removesuffix(b"\x1a") + b"\n"
        if line <= skip and at_end:
            return
        content, newlines, closing = _record_ends(content, origin, separator, line)
        row_bytes = len(content) / max(len(closing), 1)
        is_full = len(closing) >= FRAME_ROWS or len(content) >= MOST_BLOCK_BYTES
        if not content or not (is_full or at_end):
            continue
        if not len(closing):
            raise _unclosed(origin, line)
        closing = closing[:FRAME_ROWS]
        ends = newlines[closing] + 1
        lines = line + np.append(0, closing[:-1] + 1)
        rest = content[ends[-1] :]
        is_last = at_end and not rest
        yield Records(content, ends, lines, closing[-1] >= len(closing), is_last, beyond * is_last)
        content, line = rest, line + int(closing[-1]) + 1


def _filled_lines(content: bytes, file: IO[bytes]) -> int:
    """In `content` and the rest of the file."""
    count = 0
    while more := read_more(file, 1 << 20):
        whole, _, content = (content + more).rpartition(b"\n")
        count += len(_FILLED_LINE.findall(whole))
    return count + len(_FILLED_LINE.findall(content))


def squeezed(lines: bytes) -> bytes:
    r"""With one space between cells, and with the \\" of R's write.table as a doubled quote."""
    parts = _QUOTED.split(lines) if b'"' in lines else [lines]
    parts[::2] = (_GAP.sub(b" ", part) for part in parts[::2])
    parts[::2] = (part.replace(b" \n", b"\n").replace(b"\n ", b"\n") for part in parts[::2])
    parts[1::2] = (part.replace(b'\\"', b'""') for part in parts[1::2])
    return b"".join(parts).removeprefix(b" ")


def _unclosed(origin: str, line: int) -> DataError:
    return DataError(
        f'{origin}, line {line}: a quote (") opens here and does not close at the end of a cell. '
        'Close it or remove it. Within a quoted cell, write a quote as "".'
    )


def _record_ends(
    content: bytes, origin: str, separator: str, line: int
) -> tuple[bytes, np.ndarray, np.ndarray]:
    """The content with regular quoting, its newlines, and which of those end a record."""
    whole = content.rfind(b"\n") + 1
    if separator == " ":
        content = squeezed(content[:whole]) + content[whole:]
        whole = content.rfind(b"\n") + 1
    signs = np.frombuffer(content, np.uint8, whole)
    newlines = np.flatnonzero(signs == _NEWLINE)
    if content.find(b'"', 0, whole) < 0:
        return content, newlines, np.arange(len(newlines))
    quotes = np.flatnonzero(signs == _QUOTE)
    outside = np.concatenate([signs[quotes[::2] - 1], signs[quotes[1::2] + 1]])
    if not ((outside == ord(separator)) | (outside == _NEWLINE) | (outside == _QUOTE)).all():
        regular = _requoted(content[:whole], origin, separator, line) + content[whole:]
        return _record_ends(regular, origin, separator, line)
    return content, newlines, np.flatnonzero(np.searchsorted(quotes, newlines) % 2 == 0)


def _requoted(content: bytes, origin: str, separator: str, line: int) -> bytes:
    """Without padding round quoted cells, and with cells such as 5" nail in quotes."""
    end, pad = re.escape(separator) + r"\n", "[" + " \t".replace(separator, "") + "]*+"
    inside = r'"[^"]*+(?:""[^"]*+)*+'
    pattern = (
        rf'(?<![^{end}]){pad}(?:({inside}"){pad}(?=[{end}])|({inside}\Z)'
        rf'|((?:[^"{end}]++|"[^"{end}]*+)"[^{end}]*+)|")'
    )

    def regular(found: re.Match[bytes]) -> bytes:
        if found[3]:
            return b'"' + found[3].replace(b'"', b'""') + b'"'
        if not found.lastindex:
            raise _unclosed(origin, line + content.count(b"\n", 0, found.start()))
        return found[found.lastindex]

    return re.sub(pattern.encode(), regular, content)
