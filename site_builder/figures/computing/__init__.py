"""The figures on how PCA is computed. They show the experiments of analysis/computing.py."""
