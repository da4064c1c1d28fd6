"""Take documents out of the corpus."""

import fnmatch
import glob
import os
from collections.abc import Sequence

import numpy as np

from wsddb.corpus.scope import Scope, scope_of
from wsddb.errors import UserError
from wsddb.ingest.storing import changes, holdings, identity, places
from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

_MOST_LISTED = 10


def scope_named(db: Database, names: Sequence[str] = (), where: str | None = None) -> Scope:
    """The documents that `remove` would take out. It changes nothing."""
    if not names and not where:
        raise UserError("Name the documents to remove, or choose them with --where.")
    scope = scope_of(db, where)
    if not names:
        return scope
    catalogue = _Catalogue(db, scope)
    given = [names] if isinstance(names, str | os.PathLike) else names
    ids = {id for name in given for id in catalogue.named(os.fspath(name))}
    return Scope(db.staged({"document_id": np.array(sorted(ids))}))


def remove_scope(db: Database, scope: Scope) -> Result:
    """The documents stay out when their files are read again."""
    with changes.changing(db):
        own = Scope(db.table(SQL.each_once, documents=scope.documents))
        identity.remember(db, own)
        totals = changes.delete(db, own)
    return Result(list(totals), [list(totals.values())], "Removed")


class _Catalogue:
    """Each document under every name that it answers to."""

    def __init__(self, db: Database, scope: Scope) -> None:
        held = {h.source_id: h for h in holdings.holdings_of(db, holdings.home_of(db.path))}
        self._by_place: dict[str, list[int]] = {}  # of a file, a folder, or `file#document`
        self._by_name: dict[str, dict[str, list[int]]] = {}  # and then by the place it would mean
        self._files: dict[str, list[int]] = {}
        for source_id, ids, names in db.rows(SQL.documents, documents=scope.documents):
            holding = held[source_id]
            place = holding.present_place
            self._files[place] = ids
            steps, name_steps = place.split("/"), holding.name.split("/")
            for up in range(len(steps)):
                folder = "/".join(steps[: len(steps) - up])
                self._by_place.setdefault(os.path.normcase(folder), []).extend(ids)
                if up < len(name_steps):
                    self._add("/".join(name_steps[: len(name_steps) - up]), folder, ids)
            if len(name_steps) > 1:
                self._add(name_steps[-1], place, ids)
            for id, name in zip(ids, names, strict=True):
                if name != holding.name:
                    inner = f"{place}#{name.removeprefix(holding.name + '#')}"
                    self._by_place.setdefault(os.path.normcase(inner), []).append(id)
                    self._add(name, inner, [id])

    def _add(self, name: str, place: str, ids: list[int]) -> None:
        self._by_name.setdefault(name, {}).setdefault(place, []).extend(ids)

    def named(self, given: str) -> list[int]:
        """A path means that file. What is no path is a name, and what is neither, a glob."""
        path = os.path.expanduser(given)
        place, name = places.slashed(os.path.realpath(path)), places.slashed(given).rstrip("/")
        if name and (ids := self._by_place.get(os.path.normcase(place.rstrip("/")))):
            return ids
        meanings = self._by_name.get(name, {})
        if len(meanings) == 1 and not os.path.exists(path):
            return next(iter(meanings.values()))
        if meanings:
            near = [places.relative(each, os.getcwd()).removeprefix("./") for each in meanings]
            listed = ", ".join(near[:_MOST_LISTED]) + (", …" if len(near) > _MOST_LISTED else "")
            cause = "here is not in the database" if os.path.exists(path) else "is ambiguous"
            raise UserError(f"{given} {cause}. Give the path that you mean: {listed}")
        if not os.path.exists(path) and (ids := self._matching(name, place)):
            return ids
        raise UserError(
            f"No document is named {given}. List the names with: wsddb sql 'FROM documents'"
        )

    def _matching(self, name: str, place: str) -> list[int]:
        if not any(wildcard in name for wildcard in "*?["):
            return []
        here = places.slashed(os.path.realpath("."))
        pattern = glob.escape(here) + place[len(here) :] if place.startswith(here) else place
        by_path = [id for file in fnmatch.filter(self._files, pattern) for id in self._files[file]]
        names = fnmatch.filter(self._by_name, name)
        return by_path or [id for n in names for ids in self._by_name[n].values() for id in ids]
