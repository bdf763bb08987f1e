"""Interactive lessons on principal component analysis, built ahead of time."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from site_builder.notebook import explain

__all__ = ["explain"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that `import site_builder.pca` does not load the page builder.
    if name == "explain":
        from site_builder.notebook import explain

        return explain
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
