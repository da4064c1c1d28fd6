"""Paths as the database keeps them: from its own folder, so that a project can move as a whole."""

import os
import posixpath
from functools import lru_cache

from wsddb.ingest.sources import unpacked_name


def slashed(path: str) -> str:
    return path.replace(os.path.sep, "/")


def is_stream(path: str) -> bool:
    return path.startswith("stdin-")


def absolute(path: str, home: str) -> str:
    if is_stream(path) and "/" not in path:
        return path
    return slashed(os.path.normpath(os.path.join(home, path)))


def relative(place: str, home: str) -> str:
    """A file on another drive keeps its whole path."""
    folder, _, name = place.rpartition("/")
    drives = {os.path.splitdrive(path)[0].lower().replace("\\", "/") for path in (place, home)}
    if "/" not in place or len(drives) > 1:
        return place
    return f"{_folder_from(folder + '/', home)}/{name}"


@lru_cache
def _folder_from(folder: str, home: str) -> str:
    return slashed(os.path.relpath(folder, home))


def file_name(place: str) -> str:
    return unpacked_name(posixpath.basename(place))


def folder_name(place: str) -> str:
    return place.rpartition("/")[0].rpartition("/")[2]


def file_on_disk(place: str) -> str | None:
    """The file itself, or the archive that it is in."""
    while "/" in place and not os.path.exists(place):
        place = place.rpartition("/")[0]
    return place if "/" in place and os.path.isfile(place) else None
