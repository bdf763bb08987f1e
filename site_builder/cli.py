"""The command line. Its flags come from the options' own definitions."""

import io
import os
import re
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import inspect

from site_builder.errors import InputError
from site_builder.options import Settings
from site_builder.resources import CONTENT

TABLE_NAME = r"\.(csv|tsv|txt|dat|data|gz|xlsx?|xlsm|ods|parquet|z?sav|por|dta|sas7bdat|xpt)$"


def _add_options(parser: ArgumentParser, skip: Sequence[str] = ()) -> None:
    described = inspect.type_info(Settings)
    assert isinstance(described, inspect.StructType)
    for field in described.fields:
        if not isinstance(field.type, inspect.Metadata) or not field.type.extra or field.name in skip:
            continue
        kind = field.type.type
        kind = kind.types[0] if isinstance(kind, inspect.UnionType) else kind
        how: dict[str, Any] = {"metavar": field.type.extra["metavar"]}
        match kind:
            case inspect.BoolType():
                how = {"action": "store_true"}
            case inspect.LiteralType():
                how = {"choices": kind.values}
            case inspect.VarTupleType():
                how |= {"nargs": "+", "action": "extend"}
            case inspect.TupleType():
                how |= {"nargs": len(kind.item_types)}
        text = (field.type.extra_json_schema or {})["description"] + (
            f" (default: {field.default})" if field.default else ""
        )
        parser.add_argument(f"--{field.name.replace('_', '-')}", default=SUPPRESS, help=text, **how)


def _flags(arguments: Namespace) -> dict[str, object]:
    return {key: value for key, value in vars(arguments).items() if key in Settings.__struct_fields__}


def _source(arguments: Namespace) -> Path:
    """In `--ignore age table.csv`, the list has taken the table too."""
    for names in (value for value in vars(arguments).values() if isinstance(value, list) and not arguments.source):
        if len(names) > 1 and (re.search(TABLE_NAME, names[-1], re.I) or os.path.lexists(names[-1])):
            arguments.source = Path(names.pop())
    return arguments.source or CONTENT


def _build(arguments: Namespace) -> None:
    from site_builder.building import analyze, build
    from site_builder.commands.account import account

    analyze_there = partial(analyze, scheduler=arguments.scheduler)
    print(account(build(_source(arguments), arguments.output, _flags(arguments), analyze_there)))


def _new(arguments: Namespace) -> None:
    from site_builder.commands.new import start_lesson

    print(start_lesson(arguments.folder, arguments.data, _flags(arguments), arguments.scheduler))


def _scores(arguments: Namespace) -> None:
    from site_builder.commands.scores import save_scores

    print(save_scores(_source(arguments), arguments.output, _flags(arguments), arguments.scheduler))


def _serve(arguments: Namespace) -> None:
    from site_builder.preview import serve

    serve(_source(arguments), _flags(arguments), arguments.port, arguments.scheduler)


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="pca-explainer", description="Interactive lessons on principal component analysis.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    source = "a table, a quoted glob, a lesson folder or a folder of lessons (default: the bundled course)"

    build = commands.add_parser("build", help="build a site or a single file")
    build.add_argument("source", nargs="?", type=Path, metavar="SOURCE", help=source)
    build.add_argument("-o", "--output", type=Path, metavar="PATH", help="where to write (default: _site)")

    new = commands.add_parser("new", help="start an editable lesson folder for a table")
    new.add_argument("folder", type=Path, metavar="DIR", help="the folder to write")
    new.add_argument("--data", type=Path, required=True, metavar="TABLE", help="a table, or a quoted glob")

    serve = commands.add_parser("serve", help="preview on 127.0.0.1, and reload on save")
    serve.add_argument("source", nargs="?", type=Path, metavar="SOURCE", help=source)
    serve.add_argument("--port", type=port, default=8000, metavar="N", help="0 picks a free one (default: 8000)")

    scores = commands.add_parser("scores", help="write every row's scores as CSV, however long the table")
    scores.add_argument(
        "source", nargs="?", type=Path, metavar="SOURCE", help="a table, a quoted glob or a lesson folder"
    )
    scores.add_argument("-o", "--output", type=Path, default="scores.csv", metavar="FILE", help="(default: scores.csv)")

    runs = (build, _build, ()), (new, _new, ()), (serve, _serve, ("format",)), (scores, _scores, ("format", "title"))
    for command, run, skip in runs:
        _add_options(command, skip)
        command.add_argument("--scheduler", metavar="local|ADDRESS", help="read the table on a Dask cluster")
        command.set_defaults(run=run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console may lack letters that a column's name has
            stream.reconfigure(errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except (InputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
