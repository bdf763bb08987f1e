"""What a figure is. docs/architecture.md lists the files in its folder."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar, get_type_hints

import msgspec
from msgspec import Struct

from site_builder.analysis import Analysis
from site_builder.analysis.supplementary import is_testable, outside_columns
from site_builder.charts.contracts import Contract
from site_builder.errors import InputError
from site_builder.locales import Message

SECTIONS = ("params", "datasets", "data")  # of a figure's content, those that reach the browser
Need = Literal["rows", "values", "groups", "outside", "compare"]
Colored = Literal["label", "choice"]  # what its colors follow: the label, or the reader's choice of a column
OptionsT = TypeVar("OptionsT", bound=Struct)


class FigureOptions(Struct, kw_only=True, frozen=True):
    """Each field of a subclass is an attribute that a slide's heading can set."""


class FigureContent(Struct, kw_only=True):
    """What a figure shows of one table.

    A subclass declares the type of each of the three sections that it uses. Only they reach the browser: any field
    that it adds is for its template and its printed form.
    """

    params: Contract = msgspec.field(
        default_factory=Contract
    )  # its charts' parameters, and those that its controls set
    datasets: Contract = msgspec.field(default_factory=Contract)  # its charts' own data sets, each a list of records
    data: Contract = msgspec.field(default_factory=Contract)  # whatever else its script reads

    title: str | None = None  # replaces the figure's
    description: str | list[str] | None = None  # plain text that replaces the figure's, or one for each scaling
    charts: tuple[str, ...] | None = None  # those to draw, where not all
    height: int | None = None  # pixels: the most that its chart can use


def no_content(analysis: Analysis, options: Struct) -> FigureContent:
    """For a figure that needs only the shared data sets."""
    return FigureContent()


@dataclass(frozen=True)
class Figure(Generic[OptionsT]):
    """The `FIGURE` of a figure's folder."""

    title: Message
    # Slide text, from the calls of lessons/prose.py, so it may use values. None where the content has the description.
    describe: Callable[[Analysis], str] | None = None
    charts: tuple[str, ...] = ()  # functions of its chart.py. They never see data, so they are cached
    content: Callable[[Analysis, OptionsT], FigureContent] = no_content
    options: type[Struct] = FigureOptions
    needs: tuple[Need, ...] = ()
    follows_selection: bool = True
    legend: Colored | None = None

    @property
    def content_type(self) -> type[FigureContent]:
        """What `content` says that it returns."""
        declared: type[FigureContent] = get_type_hints(self.content)["return"]
        return declared


@dataclass(frozen=True, eq=False)
class View:
    """A figure of one table, with its options. Slides that ask for the same one share it."""

    name: str
    figure: Figure[Any]
    table: str
    options: Struct
    content: FigureContent

    @property
    def title(self) -> str:
        return self.content.title or str(self.figure.title)

    @property
    def charts(self) -> list[str]:
        return list(self.content.charts or self.figure.charts)


def check_needs(name: str, figure: Figure[Any], analysis: Analysis) -> None:
    """Stop the build if the table lacks something that the figure needs."""
    data = analysis.dataset
    lacking: dict[Need, tuple[bool, str]] = {
        "rows": (data.drawn is None, f"rows, and {data.name} is published without any"),
        "values": (data.drawn is None or analysis.wide, f"every row's values, which the page of {data.name} lacks"),
        "groups": (len(data.groups) < 2, f"a label with two groups or more, and {data.name} has none"),
        "outside": (
            not any(map(is_testable, outside_columns(analysis))),
            f"a label or supplementary columns that vary, and {data.name} has none",
        ),
        "compare": (data.compared is None, 'two groups to compare: set compare = ["A", "B"]'),
    }
    for need in figure.needs:
        if lacking[need][0]:
            raise InputError(f'the figure "{name}" needs {lacking[need][1]}.')
