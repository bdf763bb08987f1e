"""What figures share: the Figure type, the theme, the shared data sets, chart layers and the cache of specs."""
