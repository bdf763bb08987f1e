"""A text file's bytes become characters, whole records at a time."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple, cast

import numpy as np

from site_builder.errors import InputError
from site_builder.tables import limits


class Piece(NamedTuple):
    text: str
    line: int  # the number of its first line
    end: int  # the number of the line after it
    size: int  # the bytes that it took in the file


@dataclass(frozen=True)
class TextFile:
    """A file's characters, or those of the lines between two byte positions."""

    path: Path  # absolute, since a worker has its own working folder
    where: str
    gzipped: bool
    encoding: str = "utf-8"
    span: tuple[int, int] | None = None
    first_line: int = 1  # of the span

    @contextmanager
    def open(self) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        """The unpacked bytes, and the file that they come from."""
        try:
            with self.path.open("rb") as file:
                if self.span:
                    file.seek(self.span[0])
                    yield io.BytesIO(file.read(self.span[1] - self.span[0])), file
                else:
                    yield cast("IO[bytes]", gzip.GzipFile(fileobj=file) if self.gzipped else file), file
        except (OSError, EOFError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"{self.where}: the file cannot be read ({cause}). Check it, or save it again.") from error

    def pieces(self, size: int) -> Iterator[Piece]:
        """Whole records of about `size` characters."""
        with self.open() as (unpacked, file):
            stream = io.TextIOWrapper(unpacked, self.encoding, errors="surrogateescape")
            line, position, characters = self.first_line, 0, 0
            while text := self._read(stream, size, line):
                characters += len(text)
                if self.gzipped and characters > max(limits.EXPANSION * file.tell(), limits.EXPANSION_FREE_BYTES):
                    raise InputError(
                        f"{self.where}: it unpacks to over {limits.EXPANSION} times its size, which is the limit. "
                        "If it really is a table, unpack it first."
                    )
                end = line + self._count_lines(text, line)
                yield Piece(text.removeprefix("\ufeff"), line, end, file.tell() - position)
                line, position = end, file.tell()

    def _read(self, stream: IO[str], size: int, line: int) -> str:
        try:
            parts = [stream.read(size), stream.readline(limits.LINE_CHARACTERS)]
            # An odd number of quotes means that a cell goes on in the next line, or that one is an inch mark.
            quotes, room = sum(part.count('"') for part in parts if '"' in part), limits.CELL_CHARACTERS
            while quotes % 2 and room > 0 and parts[-1].endswith("\n"):
                parts.append(stream.readline(limits.LINE_CHARACTERS))
                quotes, room = quotes + parts[-1].count('"'), room - len(parts[-1])
        except UnicodeError as error:
            raise self._undecodable(line) from error
        if len(parts[-1]) == limits.LINE_CHARACTERS:
            raise InputError(
                f"{self.where}, line {line + ''.join(parts).count(chr(10))}: the line is longer than the limit of "
                f"{limits.LINE_CHARACTERS:,} characters. Check that the file is a table with one row on each line."
            )
        if quotes % 2 and self.span:
            raise InputError(f"{self.where}: a quoted cell may cross the end of this part. Read the file whole.")
        return "".join(parts)

    def _count_lines(self, text: str, line: int) -> int:
        return int(np.count_nonzero(np.frombuffer(self.utf8(text, line), np.uint8) == ord("\n")))

    def utf8(self, text: str, line: int) -> bytes:
        """Bytes that the encoding does not explain were kept as surrogates, so that their line can be named."""
        try:
            return text.encode()
        except UnicodeEncodeError as error:
            raise self._undecodable(line + text.count("\n", 0, error.start)) from error

    def _undecodable(self, line: int) -> InputError:
        return InputError(
            f"{self.where}, line {line}: the text is not valid {self.encoding}. "
            "Name its encoding with --encoding, such as --encoding cp1252, or save it as UTF-8."
        )
