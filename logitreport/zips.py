"""Zip files whose bytes depend on their content alone: bundles, wheels and Word documents."""

import io
import shutil
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

_UNIX, _PLAIN_FILE = 3, 0o100644 << 16


def write_zip(target: BinaryIO, members: Mapping[str, bytes | Path]) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name in sorted(members):
            content = members[name]
            entry = zipfile.ZipInfo(name)  # dated 1980-01-01
            entry.compress_type = zipfile.ZIP_DEFLATED
            entry.create_system, entry.external_attr = _UNIX, _PLAIN_FILE
            if isinstance(content, bytes):
                archive.writestr(entry, content)
                continue
            entry.file_size = content.stat().st_size  # decides whether it needs Zip64
            with content.open("rb") as source, archive.open(entry, "w") as packed:
                shutil.copyfileobj(source, packed)


def zipped(members: Mapping[str, bytes]) -> bytes:
    write_zip(packed := io.BytesIO(), members)
    return packed.getvalue()


def unzipped(source: BinaryIO | Path) -> dict[str, bytes]:
    with zipfile.ZipFile(source) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
