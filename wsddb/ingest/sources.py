"""Find the files that paths, folders, globs and archives name, and open them in place."""

import glob
import gzip
import hashlib
import io
import os
import shutil
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from wsddb.errors import UserError

PathLike = str | os.PathLike[str]
MAX_EXPANSION = 200  # times an archive's own size, once it is past
EXPANSION_FLOOR = 256 << 20
CHUNK = 1 << 20
_READ_ERRORS = (
    OSError,
    EOFError,
    zlib.error,
    zipfile.BadZipFile,
    RuntimeError,
    NotImplementedError,
)


@dataclass(slots=True)
class Source:
    name: str  # as the user knows it: from the folder or archive that was named, downwards
    path: str  # absolute, and on into any archive
    size: int  # on disk
    named: bool  # by the user outright, rather than found in a folder
    opener: Callable[[], IO[bytes]]
    packed: bool = False  # so that only `chunks` can read it
    has_returns: bool = False  # carriage returns; known once `digest` has read it all
    _content: bytes | None = None

    @property
    def suffix(self) -> str:
        return "." + self.name.lower().removesuffix(".gz").rpartition(".")[2]

    @property
    def expansion(self) -> int:
        """Roughly, for showing progress."""
        return 3 if self.packed else 1

    def chunks(self) -> Iterator[bytes]:
        """The content, unpacked. A small file is read from disk only once."""
        if self._content is not None:
            yield self._content
            return
        try:
            with self.opener() as file:
                if self.name[-3:].lower() == ".gz":
                    yield from self._unzipped(file)
                elif self.size < CHUNK and not self.packed:
                    self._content = file.read()
                    yield self._content
                else:
                    yield from iter(partial(file.read, CHUNK), b"")
        except _READ_ERRORS as error:
            cause = getattr(error, "strerror", None) or error
            raise UserError(f"Could not read {self.name}: {cause}.") from error

    def _unzipped(self, file: IO[bytes]) -> Iterator[bytes]:
        with gzip.GzipFile(fileobj=file) as unzipped:
            while chunk := unzipped.read(CHUNK):
                _check_expansion(self.name, self.size, unzipped.tell())
                yield chunk

    def release(self) -> None:
        self._content = None

    def digest(self) -> str:
        digest = hashlib.sha256()
        for chunk in self.chunks():
            digest.update(chunk)
            self.has_returns |= b"\r" in chunk
        return digest.hexdigest()[:32]


def _check_expansion(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(EXPANSION_FLOOR, MAX_EXPANSION * packed):
        raise UserError(
            f"{name} expands past the limit of {MAX_EXPANSION} times its size. "
            "If it really is text, unpack it first."
        )


def _printable(name: str) -> str:
    return name if name.isascii() else os.fsencode(name).decode("utf-8", "backslashreplace")


def _on_disk(name: str, path: str, size: int, named: bool) -> Source:
    opener = partial(io.FileIO, path)
    packed = name[-3:].lower() == ".gz"
    return Source(_printable(name), _printable(path), size, named, opener, packed)


def one_file(path: PathLike, cleanup: ExitStack) -> Source:
    """A file, or for `-` or a pipe a copy of it, which lasts until `cleanup` closes."""
    name = os.path.expanduser(path)
    if os.path.isfile(name):
        return _on_disk(os.path.basename(name), os.path.realpath(name), os.path.getsize(name), True)
    copy = spooled(name, cleanup)
    source = _on_disk("stdin", str(copy), copy.stat().st_size, True)
    source.name = source.path = f"stdin-{source.digest()[:12]}"
    source.packed = True
    return source


def spooled(name: str, cleanup: ExitStack) -> Path:
    if os.path.isdir(name):
        raise UserError(f"{name} is a folder; a file is needed here.")
    if name != "-" and not os.path.exists(name):
        raise UserError(f"There is no file or folder {name}.")
    copy = Path(cleanup.enter_context(TemporaryDirectory())) / "stdin"
    with (
        copy.open("wb") as out,
        nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as stream,
    ):
        shutil.copyfileobj(stream, out)
    return copy


def find(paths: Iterable[PathLike], cleanup: ExitStack) -> list[Source]:
    """Every file under the paths, once each, in a fixed order."""
    found: dict[str, Source] = {}
    for path in map(os.path.expanduser, paths):
        for source in _under(path, cleanup):
            is_archive = source.name[-4:].lower() == ".zip" and not is_hidden(source)
            for member in _members(source, cleanup) if is_archive else [source]:
                found.setdefault(member.path, member).named |= member.named
    return list(found.values())


def is_hidden(source: Source) -> bool:
    return not source.named and ("/." in source.name or "/__MACOSX/" in source.name)


def _under(path: str, cleanup: ExitStack) -> Iterator[Source]:
    if os.path.isdir(path):
        top = os.path.basename(os.path.abspath(path)).lstrip(".")
        yield from _walk(top, os.path.realpath(path), set())
    elif os.path.exists(path) or not any(wildcard in path for wildcard in "*?["):
        yield one_file(path, cleanup)
    else:
        matches = sorted(glob.glob(path, recursive=True))
        if not matches:
            raise UserError(f"No file matches {path}.")
        for source in (found for match in matches for found in _under(match, cleanup)):
            source.named = False
            yield source


def _walk(name: str, folder: str, visited: set[str]) -> Iterator[Source]:
    visited.add(folder)
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise UserError(f"Could not read the folder {name}: {error.strerror}.") from error
    for entry in entries:
        path = os.path.realpath(entry.path) if entry.is_symlink() else entry.path
        if entry.is_file():
            yield _on_disk(f"{name}/{entry.name}", path, entry.stat().st_size, False)
        elif entry.is_dir() and path not in visited and not entry.name.startswith("."):
            yield from _walk(f"{name}/{entry.name}", path, visited)


def _members(source: Source, cleanup: ExitStack) -> Iterator[Source]:
    try:
        file = cleanup.enter_context(io.BufferedReader(source.opener()))  # type: ignore[type-var]
        archive = zipfile.ZipFile(file)
    except _READ_ERRORS as error:
        raise UserError(f"Could not read {source.name}: {error}.") from error
    members = sorted(archive.infolist(), key=lambda member: member.filename)
    _check_expansion(source.name, source.size, sum(member.file_size for member in members))
    for member in members:
        if not member.is_dir():
            inner = "/" + member.filename.replace("\\", "/").removeprefix("./")
            opener = partial(archive.open, member)
            size = member.compress_size
            yield Source(source.name + inner, source.path + inner, size, False, opener, True)
