"""Writing and opening bundles: zip files whose bytes depend on their content alone."""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from logitreport.errors import DataError
from logitreport.publish.manifest import versioned

DESCRIPTION, REPORT = "bundle.json", "report"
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


def is_bundle(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return DESCRIPTION in archive.namelist()
    except zipfile.BadZipFile:
        return False


@contextmanager
def unpacked_report(bundle: Path) -> Iterator[Path]:
    if not is_bundle(bundle):
        raise DataError(f"{bundle} is not a bundle. Give a bundle, or the folder of a report.")
    with tempfile.TemporaryDirectory() as folder:
        try:
            with zipfile.ZipFile(bundle) as archive:
                versioned(archive.read(DESCRIPTION), str(bundle))
                archive.extractall(folder)
        except (zipfile.BadZipFile, zlib.error) as error:
            raise DataError(f"{bundle} is damaged ({error}). Ask for it again.") from None
        yield Path(folder, REPORT)
