"""A text file's bytes become UTF-8, whole records at a time."""

import codecs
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
    data: bytes  # in UTF-8
    line: int  # the number of its first line
    end: int  # the number of the line after it
    size: int  # the bytes that it took in the file


@dataclass(frozen=True)
class TextFile:
    """A file's characters, or those of the lines between two byte positions."""

    path: Path  # absolute, since a worker has its own working folder
    where: str
    gzipped: bool
    encoding: str = "utf_8"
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
        """Whole records, of about `size` bytes."""
        line, position, unpacked_size, rest = self.first_line, 0, 0, b""
        with self.open() as (unpacked, file):
            decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(self.encoding)("surrogateescape"), True)
            while (more := unpacked.read(size)) or rest or decoder.getstate()[0]:
                is_last, unpacked_size = len(more) < size, unpacked_size + len(more)
                more = self._as_utf8(more, decoder, is_last, line + rest.count(b"\n"))
                if len(rest) + (more.find(b"\n") % (len(more) + 1)) > limits.LINE_CHARACTERS:
                    raise InputError(
                        f"{self.where}, line {line}: the line is longer than the limit of "
                        f"{limits.LINE_CHARACTERS:,} characters. Check that the file has one row on each line."
                    )
                if self.gzipped and unpacked_size > max(limits.EXPANSION * file.tell(), limits.EXPANSION_FREE_BYTES):
                    raise InputError(
                        f"{self.where}: it unpacks to over {limits.EXPANSION} times its size, which is the limit. "
                        "If it really is a table, unpack it first."
                    )
                data = (rest + more).removeprefix(codecs.BOM_UTF8)
                cut = len(data) if is_last else _end_of_records(data)
                data, rest = data[:cut], data[cut:]
                if self.span and is_last and data.count(b'"') % 2:
                    raise InputError(f"{self.where}: a quoted cell may cross the end of this part.")
                if data:
                    end = line + int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
                    yield Piece(data, line, end, file.tell() - position)
                    line, position = end, file.tell()

    def _as_utf8(self, data: bytes, decoder: io.IncrementalNewlineDecoder, is_last: bool, line: int) -> bytes:
        """With one kind of line end."""
        if self.encoding == "utf_8" and data.isascii() and b"\r" not in data and decoder.getstate() == (b"", 0):
            return data
        try:
            return decoder.decode(data, is_last).encode()
        except UnicodeError as error:
            # Bytes that the encoding does not explain were kept as surrogates, so that their line can be named.
            line += error.object.count("\n", 0, error.start) if isinstance(error, UnicodeEncodeError) else 0
            raise InputError(
                f"{self.where}, line {line}: the text is not valid {self.encoding.replace('_', '-')}. "
                "Name its encoding with --encoding, such as --encoding cp1252, or save it as UTF-8."
            ) from error


def _end_of_records(data: bytes) -> int:
    """An odd number of quotes means that a cell goes on in the next line, or that one is an inch mark."""
    end = cut = data.rfind(b"\n") + 1
    quotes = data.count(b'"', 0, end) if b'"' in data else 0
    while quotes % 2 and end - cut < limits.CELL_CHARACTERS:
        start = data.rfind(b"\n", 0, cut - 1) + 1
        quotes, cut = quotes - data.count(b'"', start, cut), start
    return end if quotes % 2 else cut
