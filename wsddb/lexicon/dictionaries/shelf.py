"""The dictionaries that a database holds."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from wsddb.corpus.headwords import Headword
from wsddb.errors import UserError
from wsddb.ingest.records import Records
from wsddb.lexicon.dictionaries.meanings import ANY_CLASS, Example, Meaning
from wsddb.results import Result, counted
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

_SEPARATOR = "\x1f"  # Lists of strings travel to DuckDB as one string.


class Dictionary(NamedTuple):
    id: int
    name: str


def add_dictionary(
    db: Database,
    source: Records,
    *,
    name: str | None = None,
    replace: bool = False,
    encoding: str = "utf-8",
) -> Result:
    """Keep a dictionary: a table, WN-LMF, a WordNet folder, TEI Lex-0 or DMLex.

    `wordnet` fetches Open English WordNet. The name is else the file's.
    """
    import numpy as np

    from wsddb.lexicon.dictionaries.reading import read_dictionary

    is_file = isinstance(source, str | os.PathLike)
    stem = Path(os.path.abspath(source)).name.partition(".")[0] if is_file else ""  # type: ignore[arg-type]
    name = " ".join((name or stem).split()) or "dictionary"
    held = [own for own in shelved(db) if own.name.casefold() == name.casefold()]
    if held and not replace:
        raise UserError(f"There is a dictionary `{name}` already. Add --replace, or give --name.")
    with db.progress("Reading the dictionary", None):
        meanings, others = read_dictionary(source, encoding)
    texts = "word", "pos", "id", "definition", "name", "parent", "grammar", "register"
    columns = {part: [getattr(own, part) or "" for own in meanings] for part in texts}
    columns["examples"] = [_SEPARATOR.join(x.text for x in own.examples) for own in meanings]
    columns["synonyms"] = [_SEPARATOR.join(own.synonyms) for own in meanings]
    with db.transaction():
        id = db.value(SQL.next_id)
        for own in held:
            db.run(SQL.remove, id=own.id)
        ranks = np.array([own.rank for own in meanings])
        rows = db.staged({**columns, "place": np.arange(len(meanings)), "rank": ranks})
        db.run(SQL.add, id=id, name=name, rows=rows, separator=_SEPARATOR)
    note = f"{counted(others, 'sense')} of other word classes left out." if others else ""
    return db.result(SQL.listing, id=id).described("Added", note)


def dictionaries(db: Database) -> Result:
    """The dictionaries in the database, with their sizes."""
    found = db.result(SQL.listing, id=None)
    return found.described("Dictionaries", "" if found else _NONE)


def remove_dictionary(db: Database, name: str) -> Result:
    """Take out a dictionary and its tags of every word. Entries that were made from it stay."""
    chosen = dictionary_named(db, name)
    with db.transaction():
        found = db.result(SQL.listing, id=chosen.id)
        db.run(SQL.remove, id=chosen.id)
    return found.described("Removed")


_NONE = "There is no dictionary yet. Run `wsddb dictionary add FILE`, or `... add wordnet`."


def shelved(db: Database) -> list[Dictionary]:
    return [Dictionary(*row) for row in db.rows(SQL.names)]


def dictionary_named(db: Database, name: str | None) -> Dictionary:
    """With no name, the only one."""
    held = shelved(db)
    chosen = [own for own in held if not name or own.name.casefold() == name.strip().casefold()]
    if len(chosen) == 1:
        return chosen[0]
    listed = ", ".join(own.name for own in held)
    raise UserError(f"Give --dictionary one of these: {listed}." if held else _NONE)


def meanings_of(
    db: Database, dictionary: Dictionary, headwords: Iterable[Headword]
) -> dict[Headword, list[Meaning]]:
    """In the dictionary's order, for those that it has."""
    wanted = list(dict.fromkeys(headwords))
    spelt = spelt_so(db, dictionary, {headword.word for headword in wanted})
    found = {
        headword: [
            own for own in spelt.get(headword.word, ()) if own.pos in (headword.pos, ANY_CLASS)
        ]
        for headword in wanted
    }
    return {headword: own for headword, own in found.items() if own}


def spelt_so(
    db: Database, dictionary: Dictionary, words: Iterable[str]
) -> Mapping[str, Sequence[Meaning]]:
    """The senses of each word, in every class."""
    found: dict[str, list[Meaning]] = {}
    wanted = db.staged({"word": ["", *words]})
    for row in db.rows(SQL.meanings, id=dictionary.id, words=wanted):
        own = Meaning(*row)
        own = own._replace(examples=[Example(str(text)) for text in own.examples])
        found.setdefault(own.word, []).append(own)
    return found
