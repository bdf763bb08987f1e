"""Markdown with values, math and exercises becomes HTML whose numbers follow the reader's selection."""
