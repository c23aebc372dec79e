"""Notes on how the data were read, where that was not plain."""

from typing import Any

ReadingNote = dict[str, Any]
