"""`pca-explainer serve`: a site that is kept in memory, rebuilt on save and reloaded in the browser."""

from site_builder.preview.watching import serve

__all__ = ["serve"]
