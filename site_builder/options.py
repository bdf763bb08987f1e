"""Every option, defined once. Those marked with `flag` are command-line flags too."""

import re
from collections.abc import Mapping
from contextlib import suppress
from numbers import Real
from os import PathLike
from typing import Annotated, Any, Literal, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct

from site_builder.errors import InputError, suggest
from site_builder.files import printable
from site_builder.pca import Scaling
from site_builder.tables.options import OTHER_TABLES, ReadOptions, flag

Format = Literal["site", "html", "scorm", "handout", "report"]
Count = Annotated[int, Meta(ge=1)]
Fraction = Annotated[float, Meta(gt=0, le=1)]
Components = Count | Fraction | Literal["auto"]
Rotation = Literal["varimax", "oblimin", "none"]
Color = Annotated[str, Meta(pattern=r"^(#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6}|[a-zA-Z]+)$")]
NAMES = ("label", "row_names", "sheet", "title", "feature_names")
NAME_LISTS = (
    "features", "ignore", "supplementary", "as_groups", "as_numbers", "supplementary_rows", "compare", "na", "real",
    "skip", "keep", "samples", "pivot",
)  # fmt: skip
NAME_TABLES = ("names", "units", "colors", "groups", "captions")
S = TypeVar("S", bound=Struct)


class Options(ReadOptions, kw_only=True, frozen=True):
    """How one table is read, analyzed and shown."""

    # None leaves it to the transform. Read `Analysis.scaling`, which is never None.
    scaling: Annotated[Scaling | None, flag("the scaling that the page opens with (default: usually standard)")] = None
    components: Annotated[Components, flag("the components to keep: auto, a count, or a share such as 0.9", "K")] = (
        "auto"
    )
    rotation: Annotated[Rotation | None, flag("add a rotated solution (default: varimax for a survey)")] = None
    groups: dict[str, tuple[str | int, ...]] = {}  # noqa: RUF012 (msgspec copies an empty default)
    names: dict[str, str] = {}  # noqa: RUF012
    units: dict[str, str] = {}  # noqa: RUF012
    colors: dict[str, Color] = {}  # noqa: RUF012
    glyph: str | None = None
    credit: str | None = None


class Settings(Options, kw_only=True, frozen=True):
    """The top level of `lesson.toml`: the main table's options, and those of the lesson as a whole."""

    title: Annotated[str | None, flag("the page's title (default: from the file name)", "TEXT")] = None
    format: Annotated[Format | None, flag("what to write (default: .html is html, .zip is scorm, else site)")] = None
    summary: str = ""
    picture: str | None = None
    order: float = 100
    language: Annotated[str, Meta(pattern=r"^[A-Za-z]{2,3}(-[A-Za-z0-9]+)*$")] = "en"
    css: str | None = None
    comments: Annotated[str, Meta(pattern=r"^(https?://|mailto:)")] | None = None


def convert(given: Mapping[str, object], kind: type[S], place: str) -> S:
    """Check keys and values against `kind`. `place` starts the message, such as "lesson.toml, line 3"."""
    if issubclass(kind, Options):
        given = {key: _as_meant(key, value) for key, value in given.items()}
    for key in given:
        if key not in kind.__struct_fields__:
            raise InputError(f'{place}: there is no option "{key}". {suggest(key, kind.__struct_fields__)}')
        if (
            key in OTHER_TABLES
            and not isinstance(given[key], str | PathLike | None)
            and not hasattr(given[key], "shape")
        ):
            raise InputError(
                f"{place}: {key} cannot be {given[key]!r}. Give a file's path, or from Python a data frame."
            )
    try:
        return msgspec.convert(given, kind, strict=False)
    except msgspec.ValidationError as error:
        cause, key = re.split(r" - at `\$\.(\w+)", str(error))[:2]
        annotation = next(field.type for field in msgspec.structs.fields(kind) if field.name == key)
        choices = _choices(annotation)
        meaning = "".join(f" It is {m.description}." for m in get_args(annotation) if getattr(m, "description", None))
        fix = (
            f"Use one of: {', '.join(choices)}."
            if len(choices) > 1 or (choices and not meaning)
            else f"{cause.replace('`', '')}.{meaning}"
        )
        raise InputError(f"{place}: {key} cannot be {given[key]!r}. {fix}") from None


def _as_meant(key: str, value: Any) -> object:
    """A name may be a number, and a list of names an array or one name alone. 1.0 is a share, and 1 a count."""
    if key in OTHER_TABLES:
        return value
    value = value.tolist() if hasattr(value, "tolist") else value
    if key == "components" and isinstance(value, str):
        with suppress(ValueError):
            value = int(value) if value.isdecimal() else float(value)
    if key == "components" and isinstance(value, float) and value > 1 and value.is_integer():
        return int(value)
    if key in NAME_LISTS and not isinstance(value, Mapping | None):
        return [*map(_name, value if isinstance(value, list | tuple | range) else [value])]
    if key in NAME_TABLES and isinstance(value, Mapping):
        return {_name(name): entry for name, entry in value.items()}
    return _name(value) if key in NAMES else value


def _name(value: object) -> object:
    is_name = isinstance(value, str | Real) and not isinstance(value, bool)
    return printable(str(value)) if is_name else value


def _choices(annotation: object) -> list[str]:
    return [annotation] if isinstance(annotation, str) else [c for part in get_args(annotation) for c in _choices(part)]
