"""`pca-explainer new`: a table becomes a lesson folder that its author can edit."""

import os
import re
import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from msgspec import to_builtins

from site_builder.analysis import Analysis
from site_builder.building import analyze
from site_builder.commands.account import reading
from site_builder.errors import InputError
from site_builder.files import PARTIAL, printable, real_path
from site_builder.lessons import MAIN, read_lesson, table_lesson
from site_builder.lessons.generated import generated_slides, wrapped
from site_builder.locales import in_language, listing
from site_builder.resources import TEMPLATES
from site_builder.tables import ReadOptions, copy_used_columns, load_with_schema, schema_keys
from site_builder.tables.options import OTHER_TABLES
from site_builder.tables.sources import as_source


def start_lesson(folder: Path, table: Path, flags: Mapping[str, object], scheduler: str | None = None) -> str:
    """Write the folder, and return an account of it."""
    lesson = table_lesson(table, flags)
    settings = lesson.settings
    stem = "-".join(re.findall(r"\w+", table.name.split(".")[0])) or "table"
    # Rows that may not be published stay where they are, since the folder may be.
    copy = None if settings.no_rows else f"{stem}.csv"
    file = copy or _from(folder, table)
    names = [*filter(None, [copy]), "slides.md", "lesson.toml"]
    _check_free(folder, names)

    with in_language(settings.language):
        dataset, sheets, schema = load_with_schema(table, settings, scheduler)
        analysis = Analysis(dataset, settings)
    account = [*reading(analysis)]
    given = {key: to_builtins(getattr(settings, key), enc_hook=str) for key in flags}
    keys = {"title": lesson.title, "version": settings.version, "data": file}
    with _draft(folder, names) as draft:
        if copy:
            # The copy is clean, so the options that read the original no longer apply.
            keys |= {key: value for key, value in given.items() if key not in ReadOptions.__struct_fields__}
            pinned = copy_used_columns(sheets, schema, dataset, settings, draft / copy)
            names[:0] = [pinned[key] for key in OTHER_TABLES if key in pinned]
        else:
            given |= {key: _from(folder, as_source(given[key])) for key in OTHER_TABLES if key in given}
            pinned = schema_keys(sheets, schema, dataset, settings)
            keys |= {key: value for key, value in given.items() if key not in pinned}
        sections = {key: pinned.pop(key) for key in [*pinned] if isinstance(pinned[key], dict)}
        _write(draft / "lesson.toml", _template("lesson.toml", analysis, keys=keys, schema=pinned, sections=sections))
        if copy:
            analysis = analyze(read_lesson(draft, {}).tables[MAIN], scheduler)
        with in_language(settings.language):
            _write(draft / "slides.md", _template("slides.md", analysis) + wrapped(generated_slides(analysis)))
    copies = f"{listing(sorted(names[:-2], key=len))} {'holds' if len(names) == 3 else 'hold'}"
    data = f"{copies} every row of the columns in use, and no other column" if copy else f"the rows stay in {table}"
    preview = shlex.join(["pca-explainer", "serve", str(folder)])
    return "\n".join(
        [*account, f"Wrote {folder}: {data}.", f"Edit {folder / 'slides.md'}, and preview with: {preview}"]
    )


def _from(folder: Path, file: Path) -> str:
    path = Path(os.path.relpath(real_path(file), real_path(folder))).as_posix()
    if printable(path) != path:
        raise InputError(f"{file}: lesson.toml cannot hold this file's name, which is not valid text. Rename it.")
    return path


@contextmanager
def _draft(folder: Path, names: list[str]) -> Iterator[Path]:
    """A folder on the same disk to write in. Its files are renamed into place only once they are all whole."""
    is_new = not folder.exists()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=PARTIAL, dir=folder) as draft:
            yield Path(draft)
            _check_free(folder, names)
            for name in names:
                (Path(draft) / name).rename(folder / name)
    except OSError as error:
        raise InputError(f"{folder}: it cannot be written: {error.strerror}. No lesson was made.") from None
    finally:
        with suppress(OSError):  # it is not empty if all went well
            if is_new:
                folder.rmdir()


def _check_free(folder: Path, names: list[str]) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file, and a lesson is a folder. Choose another name.")
    for name in names:
        if os.path.lexists(folder / name):
            raise InputError(f"{folder / name}: this file exists, and new never overwrites one. Choose another folder.")


def _template(name: str, analysis: Analysis, **keys: Mapping[str, object]) -> str:
    jinja = Environment(
        loader=FileSystemLoader(TEMPLATES / "new"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    jinja.globals["assign"] = lambda key, value: tomli_w.dumps({key: value}).rstrip()
    return jinja.get_template(name).render(keys, data=analysis.dataset)


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")
