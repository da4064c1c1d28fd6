"""Store what an edit changed, and take it back."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from wsddb.corpus.headwords import Headword
from wsddb.lexicon import exemplars
from wsddb.lexicon.entry import Entry
from wsddb.lexicon.loading import entries
from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

Row = tuple[Any, ...]


def save(db: Database, changed: Sequence[Entry], action: str) -> list[Entry]:
    """Make each its headword's entry, as one change. Returns them with their ids."""
    with db.transaction():
        before = entries(db, [entry.headword for entry in changed])
        [(first_edit, next_sense, next_group)] = db.rows(SQL.next_ids)
        sense_ids, group_ids, saved = count(next_sense), count(next_group), []
        for edit, entry in enumerate(changed, first_edit):
            new, old = _numbered(entry, sense_ids, group_ids), before.get(entry.headword)
            basis = old.basis if old and _deciding(old) == _deciding(new) else edit
            saved.append(replace(new, version=edit, basis=basis, origin_id=new.origin_id or edit))
        edits = [(own.version, *own.headword, own.basis) for own in saved]
        db.run(
            SQL.add_edits,
            edits=_json(edits),
            action=action,
            change=first_edit,
            last_sense=next(sense_ids) - 1,
            last_group=next(group_ids) - 1,
        )
        _store_differences(db, [(before.get(new.headword), new) for new in saved])
        exemplars.add(db, [own for new in saved for own in new.groups if own.id >= next_group])
    return saved


def _numbered(entry: Entry, sense_ids: Iterator[int], group_ids: Iterator[int]) -> Entry:
    entry = entry.renumbered({id: next(sense_ids) for id in entry.sense_by_id if id < 0})
    groups = [replace(own, id=next(group_ids)) if own.id < 0 else own for own in entry.groups]
    return entry.changed(groups=sorted(groups, key=lambda group: group.id))


def _deciding(entry: Entry) -> object:
    """All that tags and examples depend on."""
    senses = {sense.id for sense in entry.senses}
    return senses, set(entry.groups), set(entry.marks), list(entry.rules), entry.origin_id


def _rows(entry: Entry) -> dict[str, list[Row]]:
    """For each table, in the order of its query's columns."""
    return {
        "entries": [(entry.origin_id, entry.method, json.dumps(entry.settings))],
        "senses": [
            (*sense[:-1], " ".join(sorted(sense.edits)), ordinal)
            for ordinal, sense in enumerate(entry.every_sense, 1)
        ],
        "groups": [(own.id, own.sense, own.anchor, own.phrase, own.gloss) for own in entry.groups],
        "marks": [
            (kind, quote.sentence, quote.start, sense, *(quote.place or (None, None)))
            for quote, sense, kind in entry.marks
        ],
        "rules": [(*rule, ordinal) for ordinal, rule in enumerate(entry.rules, 1)],
    }


def _store_differences(db: Database, pairs: Sequence[tuple[Entry | None, Entry]]) -> None:
    changes: dict[str, list[Row]] = {}
    for old, new in pairs:
        earlier = _rows(old) if old else {}
        for table, rows in _rows(new).items():
            was, now, stamp = set(earlier.get(table, ())), set(rows), (*new.headword, new.version)
            listed = changes.setdefault(table, [])
            listed += [(*stamp, False, *row) for row in was - now]
            listed += [(*stamp, True, *row) for row in rows if row not in was]
    for table, rows in changes.items():
        if rows:
            db.run(SQL[f"change_{table}"], rows=_json(rows))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def undo(db: Database, headword: Headword | None) -> Result:
    """Take back the last change to this entry, or to any. Returns its edits."""
    word, pos = headword or (None, None)
    with db.transaction():
        last = db.table(SQL.last_change, word=word, pos=pos)
        return db.result(SQL.undo, edits=last)


def history(db: Database, headword: Headword | None) -> Result:
    word, pos = headword or (None, None)
    return db.result(SQL.history, word=word, pos=pos)
