"""The names in a chart: how a long one is set, and where each stands."""
