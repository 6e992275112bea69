"""The course around the core. `Lab` is the widget."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from logreg_app.lab import Lab

__all__ = ["Lab"]


def __getattr__(name: str) -> Any:
    """Lab is imported on first use, so that `fit` and the exported site do without it."""
    if name != "Lab":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from logreg_app.lab import Lab

    return Lab
