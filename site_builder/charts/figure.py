"""What a figure is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from site_builder.analysis import Analysis
from site_builder.errors import InputError

Content = dict[str, Any]
Need = Literal["rows", "values", "groups", "compare"]
OptionsT = TypeVar("OptionsT", bound=Struct)


class FigureOptions(Struct, kw_only=True, frozen=True):
    """Each field of a subclass is an attribute that a slide's heading can set."""


@dataclass(frozen=True)
class Figure(Generic[OptionsT]):
    """`content` may return these keys; any other reaches the figure's script and template as it is.

    datasets, params   values for the charts' named data sets and parameters
    charts             the names of the charts to draw, where not all
    title              replaces the title
    description        plain text that replaces the description, or a list with one for each of SCALINGS
    template           for the template only; never sent to the page's script
    """

    title: str
    description: str  # slide text, so it may use values
    charts: tuple[str, ...] = ()  # functions of its chart.py. They never see data, so they are cached
    content: Callable[[Analysis, OptionsT], Content] = lambda analysis, options: {}
    options: type[Struct] = FigureOptions
    needs: tuple[Need, ...] = ()
    follows_selection: bool = True
    legend: bool = False  # it colors by group


@dataclass(frozen=True, eq=False)
class View:
    """A figure of one table, with its options. Slides that ask for the same one share it."""

    name: str
    figure: Figure[Any]
    table: str
    options: Struct
    content: Content

    @property
    def title(self) -> str:
        return str(self.content.get("title", self.figure.title))

    @property
    def charts(self) -> list[str]:
        return list(self.content.get("charts", self.figure.charts))


def check_needs(name: str, figure: Figure[Any], analysis: Analysis) -> None:
    data = analysis.dataset
    lacking: dict[Need, tuple[bool, str]] = {
        "rows": (data.drawn is None, f"rows, and {data.name} is published without any"),
        "values": (data.drawn is None or analysis.wide, f"every row's values, which the page of {data.name} lacks"),
        "groups": (len(data.groups) < 2, f"a label with two groups or more, and {data.name} has none"),
        "compare": (data.compared is None, 'two groups to compare: set compare = ["A", "B"]'),
    }
    for need in figure.needs:
        if lacking[need][0]:
            raise InputError(f'the figure "{name}" needs {lacking[need][1]}.')
