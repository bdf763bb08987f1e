"""Reading what people type, and writing so that no reader ever sees half a file."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from charset_normalizer import CharsetMatch, from_bytes
from platformdirs import user_cache_path

from site_builder.errors import InputError

PARTIAL = ".pca-explainer-partial-"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def printable(name: str) -> str:
    """A file's name or a flag's text, whose bytes need not be valid in any encoding."""
    return name.encode(errors="surrogateescape").decode(errors="replace")


def real_path(path: Path) -> Path:
    """As `Path.resolve`, which raises RuntimeError for a loop of links."""
    return Path(os.path.realpath(path))


def decode(content: bytes) -> CharsetMatch | None:
    """UTF-16 with a byte order mark, or else UTF-8, or else Windows-1252."""
    # Every byte must decode, but none is judged as prose: that would take UTF-8 full of € for Windows-1252.
    return from_bytes(
        content, steps=1, chunk_size=0, cp_isolation=["utf_8", "utf_16", "cp1252"], preemptive_behaviour=False
    ).best()


def read_text(path: Path) -> str:
    """A lesson's text file, however its editor saved it."""
    if not path.is_file():
        raise InputError(f"{path}: there is no such file. Check the name.")
    text = decode(path.read_bytes())
    if text is None:
        raise InputError(f"{path}: this is not text in a known encoding. Save it as UTF-8.")
    return "\n".join(str(text).splitlines()) + "\n"


def stage(path: Path, content: bytes) -> Path:
    """Write beside `path`, ready to be renamed over it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(PARTIAL + uuid4().hex)
    try:
        partial.write_bytes(content)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise
    return partial


def replace(path: Path, content: bytes) -> None:
    stage(path, content).replace(path)


def cached(name: str, make: Callable[[], str]) -> str:
    """Text that is slow to make, kept between builds. `name` must change whenever the text would."""
    path = Path(os.environ.get("PCA_EXPLAINER_CACHE") or user_cache_path("pca-explainer")) / "checked" / name
    with suppress(OSError):
        checksum, _, content = path.read_bytes().partition(b"\n")
        if checksum == digest(content).encode():  # a crash or a full disk can leave part of an entry
            return content.decode()
    text = make()
    with suppress(OSError):
        replace(path, f"{digest(text.encode())}\n{text}".encode())
    return text
