"""A lesson folder, or a bare table, becomes a Lesson."""

from site_builder.lessons.lesson import MAIN, Lesson, Table, lesson_folders, read_lesson, table_lesson
from site_builder.lessons.slides import Slide, split_slides

__all__ = ["MAIN", "Lesson", "Slide", "Table", "lesson_folders", "read_lesson", "split_slides", "table_lesson"]
