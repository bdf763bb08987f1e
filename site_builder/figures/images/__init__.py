"""The figures for a table whose features are an image's pixels."""
