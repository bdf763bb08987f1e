"""Which glyph draws a table's observations. docs/lessons.md describes how a lesson brings its own."""

BUILT_IN = ("profile", "curve", "image")
