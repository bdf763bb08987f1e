"""The figures for reading a PCA: its scores, variances and loadings, and the table behind them."""
