"""Read entries as they now stand."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from wsddb.corpus.headwords import Headword, find_word, split_name, with_senses
from wsddb.corpus.places import Quote
from wsddb.errors import UserError
from wsddb.lexicon.entry import Entry, Group, Mark, Rule, Sense, no_senses
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def headword_table(db: Database, headwords: Iterable[Headword] | None) -> Table:
    """With the columns word and pos; for None, every headword that has had senses."""
    if headwords is None:
        return Table("_store.entries")
    listed = list(headwords)
    return db.table(
        SQL.listed, words=[own.word for own in listed], classes=[own.pos for own in listed]
    )


def _quote(sentence: str, start: int, sentence_id: int | None, position: int) -> Quote:
    return Quote(sentence, start, (sentence_id, position) if sentence_id else None)


def entries(db: Database, headwords: Iterable[Headword] | None = None) -> dict[Headword, Entry]:
    """Those of the headwords that have one, or all."""
    wanted = headword_table(db, headwords)
    found = db.rows(SQL.entries, wanted=wanted)
    if not found:
        return {}
    exemplars: dict[int, list[Quote]] = defaultdict(list)
    cues: dict[int, dict[str, int]] = defaultdict(dict)
    for group, is_cue, text, number, *place in db.rows(SQL.exemplars_and_cues, wanted=wanted):
        if is_cue:
            cues[group][text] = number
        else:
            exemplars[group].append(_quote(text, number, *place))

    def entry(headword: Headword, *row: Any) -> Entry:
        method, senses, groups, marks, rules, settings, *ids = row
        return Entry(
            headword,
            method,
            [Sense(*own)._replace(edits=frozenset(own[-1].split())) for own in senses or ()],
            [Group(*own, exemplars[own[0]], cues[own[0]]) for own in groups or ()],  # type: ignore[call-arg]
            [Mark(_quote(*quote), sense, kind) for sense, kind, *quote in marks or ()],
            [Rule(*own) for own in rules or ()],
            json.loads(settings),
            *ids,
        )

    return {Headword(*row[:2]): entry(Headword(*row[:2]), *row[2:]) for row in found}


def headword_named(db: Database, name: str, pos: str | None = None) -> Headword:
    """An entry stays within reach even if the corpus no longer has its word."""
    word, word_class = split_name(name, pos)
    held = [own for own in with_senses(db, word) if word_class in (None, own.pos)]
    if len(held) == 1:
        return held[0]
    try:
        found = Headword.of(find_word(db, name, pos))
    except UserError:
        if not held:
            raise
        return held[0]
    return held[0] if held and found not in held else found


def entry_of(db: Database, headword: Headword) -> Entry:
    found = entries(db, [headword])
    if not found:
        raise no_senses(headword)
    return found[headword]


def entry_named(db: Database, name: str, pos: str | None = None) -> Entry:
    return entry_of(db, headword_named(db, name, pos))
