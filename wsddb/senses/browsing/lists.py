"""`frequency` and `keywords`."""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from itertools import accumulate
from operator import itemgetter
from pathlib import Path

import numpy as np

from wsddb.corpus.headwords import Headword, all_with_senses, lemmas_of, split_name
from wsddb.corpus.matches import Matches
from wsddb.corpus.scope import Scope, scope_of
from wsddb.corpus.vocabulary import Lemma, word_class_of
from wsddb.errors import UserError
from wsddb.results import Result, counted
from wsddb.search.counting import frequencies
from wsddb.search.counting.items import items_of
from wsddb.search.counting.keywords import Side, compared, the_rest
from wsddb.search.cql.patterns import ATTRIBUTES
from wsddb.search.cql.phrases import tags_of_class
from wsddb.search.finding import scope_of_query
from wsddb.search.matching.documents import field_named, field_names
from wsddb.search.naming import readings_note, title_of, word_of
from wsddb.senses.browsing import hits
from wsddb.store.database import Database
from wsddb.store.opening import connect

_DISPERSION = "Dispersion is DP: 0 is even over the documents, and near 1 is all in a few."


def frequency(
    db: Database,
    query: str | None = None,
    *,
    by: str = "lemma",
    ngrams: int = 1,
    pos: str | None = None,
    sense: str | None = None,
    where: str | None = None,
    min_count: int = 1,
    limit: int | None = None,
) -> Result:
    """Count words, n-grams or a query's matches, by an attribute, `sense` or a metadata field.

    With no `limit`, an attribute has its 20 commonest values, and the others have all; 0 is all.
    """
    known = [*ATTRIBUTES, "sense", *field_names(db)]
    if by.lower() not in map(str.lower, known):
        raise UserError(f"--by is one of {', '.join(known)}.")
    by = by.lower() if by.lower() in (*ATTRIBUTES, "sense") else field_named(db, by)
    if ngrams != 1 and by not in ATTRIBUTES:
        raise UserError(f"--ngrams goes with --by {', '.join(ATTRIBUTES)}.")
    if sense and not query:
        raise UserError("--sense goes with a word.")
    word_class = None if query else word_class_of(pos)
    if word_class and (by not in ATTRIBUTES or ngrams != 1):
        query, pos, word_class = f'[pos="{tags_of_class(word_class)}"]', None, None
    lemma, scope = word_of(db, query, pos) if query else None, scope_of(db, where)
    if query and lemma and by in ("pos", "tag") and not (sense or split_name(query, pos)[1]):
        lemma = None  # The question is about all of its parts of speech.
    scope = scope_of_query(db, query, scope) if query and not lemma else scope
    own = None
    if by == "sense":
        if query and not lemma:
            raise UserError("--by sense takes one word, or none for every word that has senses.")
        found = _by_sense(db, [lemma] if lemma else _words_with_senses(db), scope, sense)
    else:
        own = hits.of_either(db, query, lemma, pos, scope, sense) if query else None
        matches = None if own is None else own.matches
        if by in ATTRIBUTES:
            items = items_of(db, by, ngrams, scope, matches)._replace(word_class=word_class)
            found = frequencies.of_items(db, items, min_count, 20 if limit is None else limit)
        else:
            found = frequencies.by_field(db, by, matches, scope)
    if by not in ATTRIBUTES:
        rows = [row for row in found.rows if min_count <= max(row[1], 1)]
        found = replace(found, rows=rows[: limit or None], total=len(rows))
    what = "Words" if ngrams == 1 else f"{ngrams}-grams"
    what += f" ({word_class})" if word_class else ""
    what = title_of(query, lemma, None if own is None else own.chosen) if query else what
    return found.described(
        f"{what} by {by}",
        f"{len(found):,} of {counted(found.total or 0, 'row')}"
        + ("." if own is None else f", from {counted(len(own), 'line')}."),
        _DISPERSION if any(own is not None for own in found.column("dispersion")) else "",
        readings_note(db, lemma),
    )


def _by_sense(db: Database, lemmas: Iterable[Lemma], scope: Scope, sense: str | None) -> Result:
    found = {lemma: hits.of_word(db, lemma, scope, sense) for lemma in lemmas}
    senses = [(lemma, *own) for lemma, uses in found.items() for own in uses.senses]
    firsts = accumulate((len(uses.senses) for uses in found.values()), initial=0)
    groups = [
        np.where(uses.sense < 0, -1, uses.sense + first)
        for uses, first in zip(found.values(), firsts, strict=False)
    ]
    matches = Matches.joined([uses.matches for uses in found.values()])
    figures = frequencies.of_groups(db, matches, np.concatenate(groups), len(senses), scope)
    rows = [
        (name, *counts, *Headword.of(lemma), sense_id)
        for (lemma, name, sense_id), counts in zip(senses, figures, strict=True)
        if counts[0] or not sense
    ]
    rows.sort(key=itemgetter(1), reverse=True)
    return Result(["sense", *frequencies.COLUMNS, "word", "pos", "sense_id"], rows)


def _words_with_senses(db: Database) -> Iterable[Lemma]:
    if not (lemmas := lemmas_of(db, all_with_senses(db))):
        raise UserError("No word has senses yet. Run `wsddb induce WORD`.")
    return lemmas.values()


def keywords(
    db: Database,
    query: str | None = None,
    *,
    where: str | None = None,
    against: str | None = None,
    reference: str | os.PathLike[str] | None = None,
    by: str = "lemma",
    ngrams: int = 1,
    min_count: int = 3,
    sort: str = "log_likelihood",
    limit: int | None = 20,
) -> Result:
    """The words, n-grams or matches that mark the documents `where` chooses.

    They are set against the rest, or those that `against` chooses, here or in the database
    `reference`.
    """
    if by not in ATTRIBUTES:
        raise UserError(f"--by is one of {', '.join(ATTRIBUTES)}.")
    if not (where or reference):
        raise UserError("Choose some documents with --where, or another database with --reference.")

    def side(own: Database, scope: Scope) -> Side:
        scope = scope_of_query(own, query, scope) if query else scope
        matches = hits.of_query(own, query, None, scope).matches if query else None
        return Side(own, items_of(own, by, ngrams, scope, matches))

    with ExitStack() as cleanup:
        other, scope = db, scope_of(db, where)
        if reference and Path(reference).expanduser().resolve() != db.path.resolve():
            other = cleanup.enter_context(
                connect(reference, read_only=True, threads=db.threads, memory_limit=db.memory_limit)
            )
        rest = (
            scope_of(other, against, "--against") if against or reference else the_rest(db, scope)
        )
        found = compared(side(db, scope), side(other, rest), min_count, sort, limit)
    second = ", ".join(str(own) for own in (reference, against) if own) or "the rest"
    return found.described(f"Keywords of {where or db.path.name}, against {second}", *found.notes)
