"""Cut a long text into pieces at sentence ends, as it streams by or where it lies on disk."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from wsddb.errors import UserError
from wsddb.ingest.decoding import cleaned
from wsddb.ingest.sources import CHUNK, Source

Boundaries = Sequence[re.Pattern[bytes]]

_REACH = 1 << 20
_LAST_RESORTS = (re.compile(rb"\n"), re.compile(rb"\s|\xe3\x80\x82"))


@dataclass(frozen=True)
class Stretch:
    """Bytes of a plain UTF-8 file, which a worker reads for itself sooner than it is sent them."""

    name: str
    file: str
    version: tuple[int, int]
    start: int
    size: int

    def __len__(self) -> int:
        return self.size

    def read(self) -> bytes:
        try:
            with open(self.file, "rb") as file:
                file.seek(self.start)
                content = file.read(self.size)
                is_the_same = _version(file.fileno()) == self.version
        except OSError:
            is_the_same = False
        if not is_the_same:
            raise UserError(
                f"{self.name} changed while it was being read, or is not on storage that the "
                "workers share."
            )
        return b"".join(cleaned([content], self.name, "utf-8"))

    def lines_before(self) -> int:
        starts = range(0, self.start, CHUNK)
        with open(self.file, "rb") as file:
            return sum(file.read(min(CHUNK, self.start - at)).count(b"\n") for at in starts)


def _version(descriptor: int) -> tuple[int, int]:
    status = os.fstat(descriptor)
    return status.st_size, status.st_mtime_ns


def stretches(source: Source, size: int, boundaries: Boundaries) -> Iterator[Stretch]:
    """Only the bytes where a cut may fall are read, so the file must have Unix line ends."""
    with source.opener() as file:
        start, version = 0, _version(file.fileno())
        while left := version[0] - start:
            file.seek(start + size)
            length = (
                left if left <= size + _REACH else size + _cut(file.read(_REACH + 1), 0, boundaries)
            )
            yield Stretch(source.name, file.name, version, start, length)
            start += length


def blocks(chunks: Iterable[bytes], size: int, boundaries: Boundaries) -> Iterator[bytes]:
    waiting: list[bytes] = []
    length = 0
    for chunk in chunks:
        waiting.append(chunk)
        length += len(chunk)
        while length > size + _REACH:
            data = b"".join(waiting)
            cut = _cut(data, size, boundaries)
            yield data[:cut]
            waiting, length = [data[cut:]], length - cut
    yield b"".join(waiting)


def _cut(data: bytes, earliest: int, boundaries: Boundaries) -> int:
    """After the best kind of boundary that is within reach."""
    latest = earliest + _REACH
    matches = (end.search(data, earliest, latest) for end in (*boundaries, *_LAST_RESORTS))
    cut = next((match.end() for match in matches if match), latest - 4)
    while cut < len(data) and data[cut] & 0xC0 == 0x80:  # inside a character
        cut += 1
    return cut
