"""The software for a bundle: exact versions of what logitreport needs, and a wheel of itself."""

import base64
import hashlib
from collections.abc import Iterable
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from logitreport.builds.software import own_files
from logitreport.zips import zipped

_WHEEL = b"Wheel-Version: 1.0\nGenerator: logitreport\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def pins(extras: Iterable[str]) -> list[str]:
    """`name==version` for every installed package that logitreport needs with these extras."""
    versions: dict[str, str] = {}
    seen = set()
    waiting = [("logitreport", extra) for extra in ("", *extras)]
    while waiting:
        name, extra = wanted = waiting.pop()
        if wanted in seen:
            continue
        seen.add(wanted)
        try:
            package = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            continue
        versions[name] = package.version
        for need in map(Requirement, package.requires or ()):
            if need.marker is None or need.marker.evaluate({"extra": extra}):
                waiting += [(canonicalize_name(need.name), one) for one in ("", *need.extras)]
    return [f"{name}=={versions[name]}" for name in sorted(versions) if name != "logitreport"]


def wheel() -> tuple[str, bytes]:
    """The very code that is running, since a version number alone may not find it again."""
    package = metadata.distribution("logitreport")
    stem = f"logitreport-{package.version}"
    fields = [f"Metadata-Version: 2.1\nName: logitreport\nVersion: {package.version}"]
    fields += [f"Provides-Extra: {one}" for one in package.metadata.get_all("Provides-Extra", [])]
    fields += [f"Requires-Dist: {need}" for need in package.requires or ()]
    files = {f"logitreport/{name}": path.read_bytes() for name, path in own_files()} | {
        f"{stem}.dist-info/METADATA": "\n".join([*fields, ""]).encode(),
        f"{stem}.dist-info/WHEEL": _WHEEL,
        f"{stem}.dist-info/entry_points.txt": (
            package.read_text("entry_points.txt") or ""
        ).encode(),
    }
    record = [f"{name},sha256={_digest(content)},{len(content)}" for name, content in files.items()]
    files[f"{stem}.dist-info/RECORD"] = "\n".join(
        [*record, f"{stem}.dist-info/RECORD,,\n"]
    ).encode()
    return f"{stem}-py3-none-any.whl", zipped(files)


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
