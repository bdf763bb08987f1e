"""Interactive lessons on principal component analysis, built ahead of time."""
