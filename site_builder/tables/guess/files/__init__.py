"""What a file's first lines show: its encoding, separator, sheet and header, or that it is a matrix."""
