"""Which files a database holds, so that none is counted twice and a changed one is replaced."""

import os
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from wsddb.errors import UserError
from wsddb.ingest.sources import Source, on_disk
from wsddb.ingest.storing import places
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)

_TABLES = ("sources", "documents", "removals")


@dataclass(slots=True)
class Holding:
    source_id: int
    place: str  # absolute
    name: str
    folder: str
    digest: str  # '' if the first release took out some of its documents, and did not note which
    options: str
    location: str = ""  # its place when it was last read
    has_removals: bool = False
    is_removed: bool = False  # wholly
    is_one_document: bool = False

    @property
    def present_place(self) -> str:
        """Either the file has moved with the database, or the database has left it behind."""
        if self.location in ("", self.place) or places.file_on_disk(self.place):
            return self.place
        return self.location if places.file_on_disk(self.location) else self.place


def home_of(database: os.PathLike[str]) -> str:
    return os.path.dirname(os.path.realpath(database))


def holdings_of(db: Database, home: str, catalog: str = "") -> list[Holding]:
    tables = {name: Table(f"{catalog}_store.{name}") for name in _TABLES}
    rows = db.rows(SQL.holdings, **tables)
    return [Holding(id, places.absolute(path, home), *rest) for id, path, *rest in rows]


def save(db: Database, holdings: Iterable[Holding]) -> None:
    """A file's documents follow it to its new name."""
    home = home_of(db.path)
    rows = [
        (
            h.source_id,
            places.relative(h.place, home),
            h.name,
            h.folder,
            h.digest,
            h.options,
            h.place,
        )
        for h in holdings
    ]
    if rows:
        names = ["source_id", "path", "name", "folder", "digest", "options", "location"]
        sources = db.staged_rows(names, rows)
        renamed = db.table(SQL.renamed, sources=sources)
        for table in (
            ("documents", "descriptions", "removals") if db.value(SQL.count, rows=renamed) else ()
        ):
            db.run(SQL[f"rename_{table}"], renamed=renamed)
        db.run(SQL.save, sources=sources)


def forget(db: Database, source_ids: list[int]) -> None:
    if source_ids:
        db.run(SQL.forget, sources=source_ids)


def moved_to(holding: Holding, place: str, name: str) -> Holding:
    """A file keeps its first name, by whichever path it is given later, until it is renamed."""
    folder, old = places.folder_name(place), holding.place.rpartition("/")[2]
    is_renamed = (folder, place.rpartition("/")[2]) != (holding.folder, old)
    return replace(holding, place=place, folder=folder, name=name if is_renamed else holding.name)


class Matching:
    """Which of the files that have been found are, or were, files that the database holds."""

    def __init__(self, held: list[Holding], found: list[Source], home: str) -> None:
        self.same: dict[str, Holding] = {}  # by the path of the file found
        self.copies: dict[str, Holding] = {}
        self.overwritten: list[Holding] = []  # by another held file, which took their place
        self._free = {holding.source_id: holding for holding in held}
        self._found = {
            places.slashed(source.path): source for source in found if held and _is_readable(source)
        }
        at_place = {holding.present_place: holding for holding in held}
        self._unmatched = dict(self._found)
        self._match(at_place.items(), lambda place, digest: (place, digest))
        digests = {source.digest() for source in self._unmatched.values()}
        left = [(p, h) for p, h in at_place.items() if h.digest in digests and self._has_left(p, h)]
        self._match(left, lambda place, digest: (places.file_name(place), digest))
        self._match(left, lambda _, digest: digest)
        self._match(at_place.items(), lambda place, _: place)
        self.overwritten = [
            h for p, h in at_place.items() if p in self._found and h.source_id in self._free
        ]
        if self._unmatched:
            self._match(self._followers(at_place, home), lambda place, _: place)
            self._find_copies(at_place)

    def _match(
        self, held: Iterable[tuple[str, Holding]], key: Callable[[str, str], Hashable]
    ) -> None:
        waiting: dict[Hashable, list[Holding]] = {}
        for place, holding in held:
            if holding.source_id in self._free:
                waiting.setdefault(key(place, holding.digest), []).append(holding)
        for place, source in list(self._unmatched.items()) if waiting else ():
            candidates = waiting.get(key(place, source.digest()), [])
            if candidates and (same := self._free.pop(candidates.pop().source_id, None)):
                self.same[source.path] = same
                del self._unmatched[place]

    def _has_left(self, place: str, holding: Holding) -> bool:
        """Whether the content that the database holds is no longer at its place."""
        if holding.source_id not in self._free:
            return False
        if place in self._found or not (file := places.file_on_disk(place)):
            return True
        source = on_disk(file, file, os.path.getsize(file), False)
        return file == place and _is_readable(source) and source.digest() != holding.digest

    def _followers(self, at_place: dict[str, Holding], home: str) -> Iterable[tuple[str, Holding]]:
        """Where a changed file would be, if it moved as the others in its folder did."""
        folders = {
            holding.place.rpartition("/")[0]: places.slashed(path).rpartition("/")[0]
            for path, holding in self.same.items()
            if holding.place != places.slashed(path)
        }
        namesakes: dict[str, list[str]] = {}
        for place in self._unmatched:
            namesakes.setdefault(place.rpartition("/")[2], []).append(place)
        for place, holding in at_place.items():
            folder, _, name = place.rpartition("/")
            if name not in namesakes or holding.source_id not in self._free:
                continue
            if folder in folders and not places.file_on_disk(place):
                yield f"{folders[folder]}/{name}", holding
            elif not holding.location and not places.file_on_disk(place):
                # The first release kept only the path from the database, which may have moved.
                steps = places.relative(place, home).split("/")
                ending = "/" + "/".join(step for step in steps if step not in (".", ".."))
                yield from ((new, holding) for new in namesakes[name] if new.endswith(ending))

    def _find_copies(self, at_place: dict[str, Holding]) -> None:
        """Files that come in together are all kept, so nothing is a copy of one of those."""
        originals = {
            (name, holding.digest): holding
            for place, holding in at_place.items()
            for name in (
                [places.file_name(place), None] if holding.source_id in self._free else [None]
            )
            if place not in self._found or name is None
        }
        for place, source in self._unmatched.items():
            name = None if places.is_stream(place) else places.file_name(place)
            if original := originals.get((name, source.digest())):
                self.copies[source.path] = original


def _is_readable(source: Source) -> bool:
    with suppress(UserError):  # It is reported when its turn comes.
        source.digest()
        source.release()
        return True
    return False
