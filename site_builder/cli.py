"""The command line. Its flags come from the options' own definitions."""

import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import inspect

from site_builder.errors import InputError
from site_builder.options import Settings
from site_builder.resources import CONTENT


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


def _build(arguments: Namespace) -> None:
    from site_builder.building import analyze, build
    from site_builder.report import report

    analyze_there = partial(analyze, scheduler=arguments.scheduler)
    print(report(build(arguments.source, arguments.output, _flags(arguments), analyze_there)))


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="pca-explainer", description="Interactive lessons on principal component analysis.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    source = "a table, a quoted glob, a lesson folder or a folder of lessons (default: the bundled course)"

    build = commands.add_parser("build", help="build a site or a single file")
    build.add_argument("source", nargs="?", type=Path, default=CONTENT, metavar="SOURCE", help=source)
    build.add_argument("-o", "--output", type=Path, metavar="PATH", help="where to write (default: _site)")
    _add_options(build)
    build.add_argument("--scheduler", metavar="local|ADDRESS", help="read the table on a Dask cluster")
    build.set_defaults(run=_build)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except (InputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
