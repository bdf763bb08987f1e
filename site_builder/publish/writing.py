"""Writing output so that a failed, killed or simultaneous build leaves the last good one whole."""

import json
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from site_builder.errors import InputError
from site_builder.files import PARTIAL, digest, real_path, replace, stage

MANIFEST = ".pca-explainer.json"
SIGNATURE = b'<meta name="generator" content="pca-explainer">'
# A folder with only these and hidden files is a fresh GitHub Pages branch.
HARMLESS = ("CNAME", "Thumbs.db", "desktop.ini")


def check_output(output: Path, sources: Iterable[Path], is_folder: bool) -> None:
    """Refuse an output that holds a source or is someone else's, before any work is done."""
    for source in sources:
        if real_path(source).is_relative_to(real_path(output)):
            raise InputError(f"{output}: the output would hold or replace the source, {source}. Choose another -o.")
    if not output.exists():
        return
    if output.is_dir() != is_folder:
        found, wanted = ("folder", "one file") if output.is_dir() else ("file", "a folder")
        raise InputError(f"{output}: this is a {found}, and the format writes {wanted}. Choose another -o.")
    if is_folder:
        names = [path.name for path in output.iterdir()]
        ours = MANIFEST in names or all(name.startswith(".") or name in HARMLESS for name in names)
    else:
        content = output.read_bytes()
        # A page is signed at its start, and a zip in its closing comment.
        ours = not content or SIGNATURE in content[:1000] or content.endswith(SIGNATURE)
    if not ours:
        raise InputError(
            f"{output}: it holds something that pca-explainer did not write. Move it, or choose another -o."
        )


@contextmanager
def _writing(output: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{output}: it cannot be written: {error.strerror}. Any earlier output is whole.") from None


def write_file(output: Path, content: bytes) -> None:
    """Replace one file in a single step."""
    with _writing(output):
        replace(real_path(output), content)


def write_site(output: Path, files: Mapping[str, bytes]) -> None:
    """`files` are published in their order, so assets come before the pages that use them."""
    from filelock import FileLock

    lock = Path(tempfile.gettempdir()) / f"pca-explainer-{digest(bytes(real_path(output)))}.lock"
    with _writing(output), FileLock(lock):
        ours = _read_manifest(output)
        changed = {name: content for name, content in files.items() if not _holds(output / name, content)}
        for name in changed.keys() - ours:
            if (output / name).exists():
                raise InputError(
                    f"{output / name}: pca-explainer did not write this file. Move it, or choose another -o."
                )
        # Listed before they exist, so that the next build can tidy up after a killed one.
        _write_manifest(output, ours | changed.keys())
        try:
            staged = {output / name: stage(output / name, content) for name, content in changed.items()}
            for path, partial in staged.items():
                partial.replace(path)
        finally:
            for folder in {output, *((output / name).parent for name in ours | changed.keys())}:
                for partial in folder.glob(f"{PARTIAL}*"):
                    partial.unlink()
        for name in ours - files.keys():
            (output / name).unlink(missing_ok=True)
            with suppress(OSError):  # the folder still holds other files
                (output / name).parent.rmdir()
        _write_manifest(output, files.keys() & (ours | changed.keys()))


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content


def _read_manifest(output: Path) -> set[str]:
    path = output / MANIFEST
    try:
        names = json.loads(path.read_bytes())["files"] if path.exists() else []
        return {name for name in names if real_path(output / name).is_relative_to(real_path(output))}
    except (ValueError, KeyError, TypeError):
        raise InputError(
            f"{path}: the list of built files is damaged. Delete the folder, or choose another -o."
        ) from None


def _write_manifest(output: Path, names: Iterable[str]) -> None:
    replace(output / MANIFEST, json.dumps({"files": sorted(names)}, indent=0).encode())
