"""A file to read, on disk or in an archive, unpacked as it is read."""

import hashlib
import io
import os
import shutil
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from wsddb.errors import UserError

PathLike = str | os.PathLike[str]
MAX_EXPANSION = 200  # times an archive's own size, once it is past
EXPANSION_FLOOR = 256 << 20
CHUNK = 1 << 20
_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
_UNPACKERS = {".gz": "gzip", ".tgz": "gzip", ".bz2": "bz2", ".xz": "lzma", ".zst": _ZSTD}
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".emf", ".wmf", ".mp3", ".mp4")


class NotTextError(UserError):
    """The message says what the file is instead. In a folder, such a file is only listed."""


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
    _digest: str = ""

    @property
    def suffix(self) -> str:
        return "." + unpacked_name(self.name.lower()).rpartition(".")[2]

    @property
    def expansion(self) -> int:
        """Roughly, for showing progress."""
        return 3 if self.packed else 1

    def chunks(self) -> Iterator[bytes]:
        """The content, unpacked. A small file is read from disk only once."""
        if self._content is not None:
            yield self._content
            return
        with reading(self.name), self.opener() as file:
            if module := _unpacker(self.name):
                with _unpacking(module, file) as unpacked:
                    while chunk := unpacked.read(CHUNK):
                        check_expansion(self.name, self.size, unpacked.tell())
                        yield chunk
            elif self.size < CHUNK and not self.packed:
                self._content = file.read()
                yield self._content
            else:
                yield from iter(partial(file.read, CHUNK), b"")

    def whole(self, limit: int) -> bytes:
        """For a library that cannot stream."""
        check_size(self.name, self.size, limit)
        content = io.BytesIO()
        for chunk in self.chunks():
            content.write(chunk)
            check_size(self.name, content.tell(), limit)
        return content.getvalue()

    def package(self, limit: int) -> io.BytesIO:
        """A zipped document. Its pictures are never unpacked, so the limit is on the rest."""
        content = io.BytesIO(self.whole(1 << 30))
        with reading(self.name), zipfile.ZipFile(content) as archive:
            members = [m for m in archive.infolist() if not m.filename.lower().endswith(_PICTURES)]
            check_expansion(self.name, self.size, sum(m.file_size for m in archive.infolist()))
        check_size(self.name, sum(member.file_size for member in members), limit)
        content.seek(0)
        return content

    def release(self) -> None:
        self._content = None

    def digest(self) -> str:
        if not self._digest:
            digest = hashlib.sha256()
            for chunk in self.chunks():
                digest.update(chunk)
                self.has_returns |= b"\r" in chunk
            self._digest = digest.hexdigest()[:32]
        return self._digest


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Each library has errors of its own for a damaged file, and lets others through as well."""
    try:
        yield
    except (UserError, MemoryError):
        raise
    except Exception as error:
        cause = str(getattr(error, "strerror", None) or error).partition("\n")[0][:200]
        raise UserError(
            f"Could not read {name}: {cause.rstrip('.') or 'it is damaged'}."
        ) from error


def _unpacker(name: str) -> str | None:
    return _UNPACKERS.get(name[name.rfind(".") :].lower())


def _unpacking(module: str, file: IO[bytes]) -> Any:
    library = import_module(module)
    if module == _ZSTD:  # Dumps of social media are packed with the longest window.
        return library.open(file, options={library.DecompressionParameter.window_log_max: 31})
    return library.open(file)


def unpacked_name(name: str) -> str:
    """`a.txt` for `a.txt.gz`."""
    return name.rpartition(".")[0] if _unpacker(name) else name


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(EXPANSION_FLOOR, MAX_EXPANSION * packed):
        raise UserError(
            f"{name} expands past the limit of {MAX_EXPANSION} times its size. "
            "If it really is text, unpack it first."
        )


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise UserError(f"{name} is past the limit of {limit >> 20:,} MB for its format. Split it.")


def printable(name: str) -> str:
    return name if name.isascii() else os.fsencode(name).decode("utf-8", "backslashreplace")


def on_disk(name: str, path: str, size: int, named: bool) -> Source:
    opener = partial(io.FileIO, path)
    return Source(printable(name), printable(path), size, named, opener, bool(_unpacker(name)))


def one_file(path: PathLike, cleanup: ExitStack) -> Source:
    """A file, or for `-` or a pipe a copy of it, which lasts until `cleanup` closes."""
    name = os.path.expanduser(path)
    if os.path.isfile(name):
        return on_disk(os.path.basename(name), os.path.realpath(name), os.path.getsize(name), True)
    copy = spooled(name, cleanup)
    source = on_disk("stdin", str(copy), copy.stat().st_size, True)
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
