"""Opening bundles."""

import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from logitreport.errors import DataError
from logitreport.publish.manifest import versioned

DESCRIPTION, REPORT = "bundle.json", "report"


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
