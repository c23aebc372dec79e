"""What has changed since earlier results."""

from typing import Any

Changes = dict[str, Any]
