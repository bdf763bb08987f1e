"""The slides for a bare table. They hold values, never the table's own text, so they stay true when it changes."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from site_builder.analysis import Analysis
from site_builder.analysis.prediction import can_predict
from site_builder.resources import TEMPLATES


def generated_slides(analysis: Analysis) -> str:
    """The text of a slides.md that explains this table."""
    return _render("slides.md", analysis)


def explore_slide(analysis: Analysis) -> str:
    """The slide that a lesson ends with unless it has an #explore of its own."""
    return _render("explore.md", analysis)


def _render(name: str, analysis: Analysis) -> str:
    # Other delimiters, so that the slides' own braces pass through.
    jinja = Environment(
        "<%", "%>", "<<", ">>", "<#", "#>",
        loader=FileSystemLoader(TEMPLATES / "explainer"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )  # fmt: skip
    return jinja.get_template(name).render(analysis=analysis, data=analysis.dataset, can_predict=can_predict)
