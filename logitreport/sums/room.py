"""A refusal, before the work starts, of rows that must be held at once and do not fit."""

import os
from pathlib import Path

from logitreport.errors import DataError

_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def machine_bytes() -> float:
    if not hasattr(os, "sysconf"):
        return float("inf")
    limit = _CONTAINER_LIMIT.read_text().strip() if _CONTAINER_LIMIT.exists() else "max"
    whole = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return min(whole, int(limit)) if limit.isdigit() else whole


def require_room(needed: float, what: str, advice: str) -> None:
    if needed > machine_bytes():
        raise DataError(
            f"{what} needs all rows in memory at once: about {needed / 1e9:.1f} GB, on a machine "
            f"with {machine_bytes() / 1e9:.1f} GB. {advice}"
        )
