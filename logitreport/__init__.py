"""Logistic regression from a short YAML spec to a plain-language report."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from logitreport.errors import LogitReportError

if TYPE_CHECKING:
    from logitreport.api import analyze, fit
    from logitreport.builds.run import build
    from logitreport.bundles.from_python import bundle

__version__ = "0.2.0"
__all__ = ["LogitReportError", "analyze", "build", "bundle", "fit"]

_HOMES = {"analyze": "api", "fit": "api", "build": "builds.run", "bundle": "bundles.from_python"}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `--help` and an unchanged rebuild load no numpy.
    if name not in _HOMES:
        raise AttributeError(f"module 'logitreport' has no attribute '{name}'")
    return getattr(import_module(f"logitreport.{_HOMES[name]}"), name)
