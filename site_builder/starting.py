"""`pca-explainer new`: a table becomes a lesson folder that its author can edit."""

import os
import re
import shlex
import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from msgspec import to_builtins

from site_builder.analysis import Analysis
from site_builder.building import analyze
from site_builder.errors import InputError
from site_builder.lessons import MAIN, read_lesson, table_lesson
from site_builder.lessons.generated import generated_slides
from site_builder.report import reading
from site_builder.resources import TEMPLATES
from site_builder.tables import ReadOptions, copy_used_columns


def start_lesson(folder: Path, table: Path, flags: Mapping[str, object], scheduler: str | None = None) -> str:
    """Write the folder, and return an account of it."""
    lesson = table_lesson(table, flags)
    settings = lesson.settings
    stem = "-".join(re.findall(r"\w+", table.name.split(".")[0])) or "table"
    # Rows that may not be published stay where they are, since the folder may be.
    copy = None if settings.no_rows else f"{stem}.csv"
    names = ["lesson.toml", "slides.md", *filter(None, [copy])]
    _check_free(folder, names)

    analysis = analyze(lesson.tables[MAIN], scheduler)
    account = [*reading(analysis)]
    given = {key: to_builtins(getattr(settings, key)) for key in flags}
    with TemporaryDirectory() as temporary:
        draft = Path(temporary)
        if copy:
            # The copy is clean, so the options that read the original no longer apply.
            keys = {"data": copy} | copy_used_columns(table, settings, analysis.dataset, draft / copy)
            keys |= {key: value for key, value in given.items() if key not in ReadOptions.__struct_fields__}
        else:
            keys = {"data": Path(os.path.relpath(table.resolve(), folder.resolve())).as_posix()} | given
        _write(draft / "lesson.toml", _template("lesson.toml", analysis, {"title": lesson.title} | keys))
        if copy:
            analysis = analyze(read_lesson(draft, {}).tables[MAIN], scheduler)
        _write(draft / "slides.md", _template("slides.md", analysis, keys) + generated_slides(analysis))
        folder.mkdir(parents=True, exist_ok=True)
        for name in names:
            with (draft / name).open("rb") as source, (folder / name).open("xb") as target:
                shutil.copyfileobj(source, target)
    data = f"{copy} holds every row of the columns in use, and no other column" if copy else f"the rows stay in {table}"
    preview = shlex.join(["pca-explainer", "serve", str(folder)])
    return "\n".join(
        [*account, f"Wrote {folder}: {data}.", f"Edit {folder / 'slides.md'}, and preview with: {preview}"]
    )


def _check_free(folder: Path, names: list[str]) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file, and a lesson is a folder. Choose another name.")
    for name in names:
        if os.path.lexists(folder / name):
            raise InputError(f"{folder / name}: this file exists, and new never overwrites one. Choose another folder.")


def _template(name: str, analysis: Analysis, keys: Mapping[str, object]) -> str:
    jinja = Environment(
        loader=FileSystemLoader(TEMPLATES / "new"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    jinja.globals["assign"] = lambda key, value: tomli_w.dumps({key: value}).rstrip()
    return jinja.get_template(name).render(keys=keys, data=analysis.dataset)


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")
