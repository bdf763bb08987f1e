"""The figures for interpreting a PCA: what its components mean, how many to keep, and which rows stand out."""
