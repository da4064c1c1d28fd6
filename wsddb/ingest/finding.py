"""Find the files that paths, folders, globs and archives name."""

import glob
import io
import os
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Any, NoReturn

from wsddb.errors import UserError
from wsddb.ingest import sources
from wsddb.ingest.sources import NotTextError, PathLike, Source, on_disk, printable

_MOST_NESTED = 2  # archives, one inside another
_ARCHIVE = re.compile(r"(?i)\.(?:zip|tgz|tar(?:\.(?:gz|bz2|xz|zst))?)$")


def find(paths: PathLike | Iterable[PathLike], cleanup: ExitStack) -> list[Source]:
    """Every file under the paths, once each, in a fixed order."""
    found: dict[str, Source] = {}
    for path in map(os.path.expanduser, [paths] if isinstance(paths, str | os.PathLike) else paths):
        for source in _under(path, cleanup):
            for member in _opened(source, cleanup, 0):
                found.setdefault(member.path, member).named |= member.named
    return list(found.values())


def is_hidden(source: Source) -> bool:
    name = source.name
    return not source.named and ("/." in name or "/__MACOSX/" in name or "/~$" in name)


def _failing(name: str, path: str, error: UserError) -> Source:
    """Its fault is met when it is read, so that it is listed with those of other files."""

    def fail() -> NoReturn:
        raise error

    return Source(printable(name), printable(path), 0, False, fail)


def _under(path: str, cleanup: ExitStack) -> Iterator[Source]:
    if os.path.isdir(path):
        top = os.path.basename(os.path.abspath(path)).lstrip(".")
        yield from _walk(top, os.path.realpath(path), set())
    elif os.path.islink(path) and not os.path.exists(path):
        yield _failing(os.path.basename(path), os.path.abspath(path), NotTextError("a broken link"))
    elif os.path.exists(path) or not any(wildcard in path for wildcard in "*?["):
        yield sources.one_file(path, cleanup)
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
        with sources.reading(f"the folder {name}"):
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except UserError as error:
        yield _failing(name, folder, error)
        return
    for entry in entries:
        inner = f"{name}/{entry.name}"
        path = os.path.realpath(entry.path) if entry.is_symlink() else entry.path
        if entry.is_symlink() and not os.path.exists(path):
            yield _failing(inner, entry.path, NotTextError("a broken link"))
        elif entry.is_file():
            yield on_disk(inner, path, entry.stat().st_size, False)
        elif entry.is_dir() and path not in visited and not entry.name.startswith("."):
            yield from _walk(inner, path, visited)


def _opened(source: Source, cleanup: ExitStack, depth: int) -> list[Source]:
    """The file itself, or an archive's members."""
    if depth == _MOST_NESTED or not _ARCHIVE.search(source.name[-8:]) or is_hidden(source):
        return [source]
    found: list[Source] = []
    try:
        with sources.reading(source.name):
            listing = _zip_members if source.suffix == ".zip" else _tar_members
            members = sorted(listing(_seekable(source, cleanup)), key=lambda member: member[0])
        total = sum(size for _, size, _ in members)
        sources.check_expansion(source.name, source.size, total)
        for name, size, opener in members:
            inner = "/" + printable(name).replace("\\", "/").removeprefix("./").lstrip("/")
            share = size * source.size // max(total, 1)
            member = Source(source.name + inner, source.path + inner, share, False, opener, True)
            found += _opened(member, cleanup, depth + 1)
    except UserError as error:
        return [_failing(source.name, source.path, error)]
    return found


def _seekable(source: Source, cleanup: ExitStack) -> IO[bytes]:
    """A packed archive is unpacked once, since going back in it would mean starting again."""
    if not source.packed:
        return cleanup.enter_context(io.BufferedReader(source.opener()))  # type: ignore[type-var]
    copy = cleanup.enter_context(TemporaryFile())  # noqa: SIM115
    copy.writelines(source.chunks())
    copy.seek(0)
    return copy


def _zip_members(file: IO[bytes]) -> Iterator[tuple[str, int, Any]]:
    archive = zipfile.ZipFile(file)
    for member in archive.infolist():
        if not member.is_dir():
            yield member.filename, member.file_size, partial(archive.open, member)


def _tar_members(file: IO[bytes]) -> Iterator[tuple[str, int, Any]]:
    import tarfile

    archive = tarfile.TarFile(fileobj=file)
    for member in archive:
        if member.isfile():
            yield member.name, member.size, partial(archive.extractfile, member)
