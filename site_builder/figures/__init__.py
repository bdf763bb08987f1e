"""The figures that a slide can show. Each is a folder TOPIC/NAME, and is imported when a slide asks for it."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

from site_builder.charts.figure import Figure
from site_builder.charts.printing import PrintedForm
from site_builder.charts.specs import ChartSpecs, chart_specs
from site_builder.errors import InputError, suggest
from site_builder.resources import PACKAGE


def _discover(top: Path) -> dict[str, Path]:
    folders: dict[str, Path] = {}
    for folder in sorted(path.parent for path in top.glob("*/*/__init__.py")):
        if folders.setdefault(folder.name, folder) != folder:
            raise RuntimeError(f"{folders[folder.name]} and {folder} are figures of the same name. Rename one.")
    return folders


FOLDERS = _discover(Path(__file__).parent)
NAMES = tuple(sorted(FOLDERS))


def _package(name: str) -> str:
    return f"{__name__}.{FOLDERS[name].parent.name}.{name}"


def find_figure(name: str) -> Figure[Any]:
    """The `FIGURE` of the folder that a slide names."""
    if name not in FOLDERS:
        raise InputError(f'there is no figure "{name}". {suggest(name, NAMES)}')
    figure: Figure[Any] = import_module(_package(name)).FIGURE
    return figure


def figure_specs(name: str, chart: str) -> ChartSpecs:
    """The specs that the function `chart` in a figure's chart.py draws."""
    return chart_specs(f"{_package(name)}.chart", chart)


def figure_files(names: Iterable[str], file: str) -> list[Path]:
    """The file of that name, such as "script.js", of each of these figures that has one."""
    return [path for name in sorted(set(names)) if (path := FOLDERS[name] / file).exists()]


def figure_template(name: str) -> str:
    """The name by which Jinja finds a figure's template, or the plain frame where it has none."""
    own = figure_files([name], "template.html")
    return own[0].relative_to(PACKAGE).as_posix() if own else "charts/figure.html"


def printed_form(name: str) -> PrintedForm[Any]:
    """The `PRINTED` of a figure's printed.py, or one that adds nothing."""
    return import_module(f"{_package(name)}.printed").PRINTED if figure_files([name], "printed.py") else PrintedForm()
