"""`kwic` and `sample`."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wsddb.corpus.headwords import Headword, find_word, with_senses
from wsddb.corpus.scope import Scope, scope_of
from wsddb.corpus.text.lines import Line, unrepeated
from wsddb.corpus.vocabulary import Lemma
from wsddb.errors import ReadOnlyError, UserError
from wsddb.results import Result, counted
from wsddb.search.concordance import lines_of, metadata_of, ordered
from wsddb.search.lookup import first_uses, uses_of
from wsddb.search.matching.documents import field_named
from wsddb.search.memory import room_for
from wsddb.search.naming import as_verb, readings_note, title_of, word_of
from wsddb.senses.browsing import narrowing
from wsddb.senses.browsing.hits import Hits, first_of_query, of_either, of_word
from wsddb.store.database import Database

_OUT_OF_DATE = "The senses are out of date, and the database is open read-only. Run `wsddb tag`."
_COLUMNS = (*Line._fields, "sense", "confidence", "pos", "sense_id")


def kwic(
    db: Database,
    word: str,
    *,
    pos: str | None = None,
    sense: str | None = None,
    collocate: str | None = None,
    left: int | None = None,
    right: int | None = None,
    relation: str | None = None,
    having: str | None = None,
    min_confidence: float = 0,
    max_confidence: float = 1,
    where: str | None = None,
    sample: int | None = None,
    sort: str | None = None,
    seed: int = 0,
    show: Sequence[str] = (),
    offset: int = 0,
    limit: int | None = 20,
) -> Result:
    """A concordance of a word, a phrase, a wildcard or CQL. A word's lines come with its senses.

    `total` counts the lines of all pages. `having` is a row of `frequency`, as `lemma=take off`.
    With no `sort`, a `sense` has its surest lines first, and all else is in the corpus's order.
    """
    if min(offset, limit or 0, sample or 0) < 0:
        raise UserError("--offset, --limit and --sample cannot be negative.")
    fields = [field_named(db, name) for name in ([show] if isinstance(show, str) else show)]
    lemma, scope = word_of(db, word, pos), scope_of(db, where)
    end = offset + limit if limit else None
    sort = sort or ("certain" if sense else "corpus")
    is_bounded = min_confidence > 0 or max_confidence < 1
    needs_senses = bool(sense or is_bounded or sort in ("certain", "uncertain"))
    hits, warning = _tagged(db, lemma, scope, sense, needs_senses) if lemma else (None, "")
    is_plain = sort == "corpus" and not (needs_senses or collocate or relation or having or sample)
    total = None
    if is_plain and not lemma:
        hits, total = first_of_query(db, word, pos, scope, end)
    elif hits is None and lemma and end and is_plain and not where:
        hits, total = Hits.of(first_uses(db, lemma, end)), lemma.frequency
    elif hits is None:
        hits = of_either(db, word, lemma, pos, scope, sense)
    if needs_senses and len(hits) and not hits.senses:
        raise UserError('These lines have no senses. Give one word, or use [sense="bank.n/river"].')
    if is_bounded:
        hits = hits[(hits.confidence >= min_confidence) & (hits.confidence <= max_confidence)]
    with room_for(db, len(hits)):
        if having:
            hits = narrowing.with_value(db, hits, scope, having)
        if relation:
            hits = narrowing.in_relation(db, hits, lemma, scope, relation, collocate)
        elif collocate:
            hits = narrowing.with_collocate(db, hits, lemma, collocate, left, right)
        found = total or len(hits)
        if sample:
            hits = hits[np.sort(ordered(db, hits.matches, hits.confidence, "random", seed, sample))]
        if sort == "example":
            rows = ordered(db, hits.matches, hits.confidence, sort, seed, None)
            rows = rows[unrepeated(db, hits.matches.sentence[rows])]
            total = len(rows)
        else:
            rows = ordered(db, hits.matches, hits.confidence, sort, seed, end)
            total = total or len(hits)
    table = _lines(db, hits[rows[offset:end]], lemma, fields)
    start = f", from line {offset + 1:,}" if offset else ""
    among = f", chosen from {found:,}" if total < found else ""
    return replace(table, total=total).described(
        title_of(word, lemma, hits.chosen),
        f"{len(table):,} of {counted(total, 'line')}{start}{among}.",
        readings_note(db, lemma),
        warning,
    )


def _tagged(
    db: Database, lemma: Lemma, scope: Scope, sense: str | None, is_needed: bool
) -> tuple[Hits | None, str]:
    """A word's uses with their senses, if it has any; or a warning that they cannot be had."""
    if not (is_needed or Headword.of(lemma) in with_senses(db, lemma.text)):
        return None, ""
    try:
        return of_word(db, lemma, scope, sense), ""
    except ReadOnlyError:
        if is_needed:
            raise
        db.ask_to_write()
        return None, _OUT_OF_DATE


def _lines(db: Database, hits: Hits, lemma: Lemma | None, fields: Sequence[str]) -> Result:
    senses, rows = [*hits.senses, (None, None)], []
    for line, number, confidence, values in zip(
        lines_of(db, hits.matches),
        hits.sense.tolist(),
        hits.confidence.tolist(),
        metadata_of(db, hits.matches.sentence, fields),
        strict=True,
    ):
        name, sense_id = senses[number]
        tag = name, confidence if number >= 0 else None, lemma and lemma.word_class, sense_id
        rows.append((*line, *tag, *values))
    return Result([*_COLUMNS, *(f"doc_{own}" if own in _COLUMNS else own for own in fields)], rows)


def sample(
    db: Database,
    verb: str,
    *,
    pos: str | None = None,
    size: int = 100,
    seed: int = 0,
    where: str | None = None,
) -> Result:
    """Random sentences of any word, none twice, with an empty `sense` to fill in."""
    lemma = as_verb(db, find_word(db, verb, pos), verb, pos)
    hits, headword = Hits.of(uses_of(db, lemma, scope_of(db, where))), Headword.of(lemma)
    with room_for(db, len(hits)):
        rows = ordered(db, hits.matches, hits.confidence, "random", seed, None)
        rows = rows[unrepeated(db, hits.matches.sentence[rows], size or None)]
    drawn = [
        (headword.verb, None, len(line.left), line.sentence, line.line, *headword)
        for line in lines_of(db, hits.matches[rows])
    ]
    columns = ["verb", "sense", "start", "sentence", "line", "word", "pos"]
    return Result(columns, drawn, total=len(hits)).described(
        f"A sample of {title_of(verb, lemma)}",
        f"{len(drawn):,} of {counted(len(hits), 'line')}.",
        readings_note(db, lemma),
    )
