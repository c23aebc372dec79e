"""Writes that happen whole or not at all."""

import ctypes
import errno
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from logitreport.errors import OutputError

_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


@contextmanager
def writing_to(place: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = "Make room or allow writing there, or give"
        if isinstance(error, PermissionError):  # Windows refuses to replace a file that is open
            advice = "Close any report that is open in Word or elsewhere, allow writing, or give"
        elif isinstance(error, IsADirectoryError | NotADirectoryError | FileExistsError):
            advice = "Give"
        cause = error.strerror or error
        raise OutputError(f"{place} cannot be written: {cause}. {advice} another --out.") from None


def copy_access(old: Path, new: Path) -> None:
    """The mode, and the group and owner as far as this user may give them."""
    stat = old.stat()
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(new, -1, stat.st_gid)
            os.chown(new, stat.st_uid, -1)
    new.chmod(stat.st_mode)


@contextmanager
def new_file(path: Path) -> Iterator[BinaryIO]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def replacing_file(path: Path) -> Iterator[BinaryIO]:
    with writing_to(path):
        if path.exists() and not path.is_file():
            with path.open("wb") as stream:  # a pipe or a device, which must not be replaced
                yield stream
            return
        real = path.resolve()
        draft = real.with_name(f".logitreport-{os.urandom(6).hex()}")
        try:
            with new_file(draft) as file:
                if real.exists():
                    copy_access(real, draft)
                yield file
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)


def replace_file(path: Path, chunks: Iterable[bytes]) -> None:
    with replacing_file(path) as file:
        file.writelines(chunks)


def exchange(one: Path, other: Path) -> bool:
    """Swap two folders in one step. False if this system or file system cannot."""
    swap = sys.platform == "linux" and getattr(ctypes.CDLL(None, use_errno=True), "renameat2", None)
    if not swap:
        return False
    if swap(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _RENAME_EXCHANGE) == 0:
        return True
    code = ctypes.get_errno()
    if code in (errno.EINVAL, errno.ENOSYS, errno.EOPNOTSUPP):
        return False
    raise OSError(code, os.strerror(code))
