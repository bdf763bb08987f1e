"""A Schema and cells to a tally of every row, a block at a time. Nothing here guesses."""
