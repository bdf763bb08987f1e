"""The figures that compare groups of rows, or predict them."""
