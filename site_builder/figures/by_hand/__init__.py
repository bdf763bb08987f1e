"""The figures in which a reader finds components by hand, in a cloud of a few features."""
