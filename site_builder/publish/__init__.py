"""Slides, figures and data become files."""
