"""The slides for a bare table. They hold values, never the table's own text, so they stay true when it changes."""

import re
import textwrap

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from site_builder.analysis import Analysis
from site_builder.analysis.checks import checks
from site_builder.analysis.prediction import can_predict
from site_builder.analysis.rotation import rotation_method
from site_builder.analysis.stability import has_stability
from site_builder.analysis.supplementary import is_testable, outside_columns
from site_builder.lessons import prose
from site_builder.resources import TEMPLATES

# Of blocks, values and comments. They are not Jinja's own, so that the slides' braces pass through.
DELIMITERS = ("<%", "%>", "<<", ">>", "<#", "#>")
WIDTH = 120
# A line may not end inside a tag, or before a mark that would start a list, a heading or a quote.
UNBREAKABLE = re.compile(r"\{\{.*?\}\}|\{%.*?%\}| (?![^\W\d_]|\{\{|\*+\w)")


def generated_slides(analysis: Analysis) -> str:
    """The text of a slides.md that explains this table, in the active language."""
    return _render("slides.md", analysis)


def explore_slide(analysis: Analysis) -> str:
    """The slide that a lesson ends with unless it has an #explore of its own."""
    return _render("explore.md", analysis)


def report_sections(analysis: Analysis) -> str:
    """The text of a report, with a heading for each section as a slide has one."""
    return _render("report.md", analysis)


def wrapped(slides: str) -> str:
    """Generated slides with lines short enough to edit."""
    return "\n".join(line if line.startswith("##") else _wrap(line) for line in slides.split("\n"))


def _wrap(line: str) -> str:
    indent = "> " if line.startswith(">") else "  " if line.startswith(("- ", "  ")) else ""
    glued = UNBREAKABLE.sub(lambda found: found[0].replace(" ", "\0"), line)
    lines = textwrap.fill(glued, WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
    return lines.replace("\0", " ")


def _render(name: str, analysis: Analysis) -> str:
    jinja = Environment(
        *DELIMITERS,
        loader=FileSystemLoader(TEMPLATES / "explainer"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    calls = (prose.gettext, prose.pgettext, prose.ngettext, prose.npgettext, prose.Counter, can_predict, checks)
    jinja.globals |= {call.__name__: call for call in (*calls, rotation_method, has_stability)}
    outside = list(filter(is_testable, outside_columns(analysis)))
    return jinja.get_template(name).render(analysis=analysis, data=analysis.dataset, outside=outside)
