"""`kwic`, `sketch` and `sample`."""

import shlex
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wsddb.corpus.headwords import Headword, find_word, split_name, with_senses
from wsddb.corpus.lines import Line, unrepeated
from wsddb.corpus.scope import Scope, scope_of
from wsddb.corpus.vocabulary import Lemma, UnknownWordError, find_lemma, lemmas_named
from wsddb.errors import ReadOnlyError, UserError
from wsddb.results import Result, counted
from wsddb.search.concordance import lines_of, metadata_of, ordered
from wsddb.search.counting.collocates import PAIRED
from wsddb.search.counting.items import rows_having
from wsddb.search.cql.patterns import ATTRIBUTES, Test
from wsddb.search.lookup import first_uses, uses_of, within
from wsddb.search.matching.attributes import field_named, narrowed
from wsddb.search.naming import as_verb, readings_note, title_of, word_of
from wsddb.search.relations import relations_of, rows_in_relation
from wsddb.search.sketch import relation_counts, sketch_of
from wsddb.search.windows import rows_with, window_of, words_around
from wsddb.senses.browsing.hits import Hits, of_either, of_word
from wsddb.store.database import Database

OUT_OF_DATE = "The senses are out of date, and the database is open read-only. Run `wsddb tag`."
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
    sort: str = "corpus",
    seed: int = 0,
    show: Sequence[str] = (),
    offset: int = 0,
    limit: int | None = 20,
) -> Result:
    """A concordance of a word, a phrase, a wildcard or CQL. A word's lines come with its senses.

    `total` counts the lines of all pages. `having` is a row of `frequency`, as `lemma=take off`.
    """
    if min(offset, limit or 0, sample or 0) < 0:
        raise UserError("--offset, --limit and --sample cannot be negative.")
    fields = [field_named(db, name) for name in ([show] if isinstance(show, str) else show)]
    lemma, scope, end = (
        word_of(db, word, pos),
        scope_of(db, where),
        offset + limit if limit else None,
    )
    is_bounded = min_confidence > 0 or max_confidence < 1
    needs_senses = bool(sense or is_bounded or sort == "uncertain")
    hits, warning, total = None, "", None
    if lemma and (needs_senses or Headword.of(lemma) in with_senses(db, lemma.text)):
        try:
            hits = of_word(db, lemma, scope, sense)
        except ReadOnlyError:
            if needs_senses:
                raise
            warning = OUT_OF_DATE
    is_plain = sort == "corpus" and not (where or collocate or relation or having or sample)
    if hits is None and lemma and end and is_plain:
        hits, total = Hits.of(first_uses(db, lemma, end)), lemma.frequency
    elif hits is None:
        hits = of_either(db, word, lemma, pos, scope, sense)
    if needs_senses and len(hits) and not hits.senses:
        raise UserError('These lines have no senses. Give one word, or use [sense="bank.n/river"].')
    if is_bounded:
        hits = hits[(hits.confidence >= min_confidence) & (hits.confidence <= max_confidence)]
    if having:
        hits = _having(db, hits, scope, having)
    if relation:
        hits = _in_relation(db, hits, lemma, scope, relation, collocate)
    elif collocate:
        hits = _with_collocate(db, hits, lemma, collocate, left, right)
    found = total or len(hits)
    if sample:
        hits = hits[np.sort(ordered(db, hits.matches, hits.confidence, "random", seed, sample))]
    is_example = sort == "example"
    rows = ordered(db, hits.matches, hits.confidence, sort, seed, None if is_example else end)
    if is_example:
        rows = rows[unrepeated(db, hits.matches.sentence[rows], end)]
    total = total or (len(rows) if is_example and len(rows) != end else len(hits))
    table = _lines(db, hits[rows[offset:end]], lemma, fields)
    note = f"{len(table):,} of {counted(total, 'line')}" + f", from line {offset + 1:,}" * (
        offset > 0
    )
    return replace(table, total=total).described(
        title_of(word, lemma, hits.chosen),
        note + (f", chosen from {found:,}." if total < found else "."),
        readings_note(db, lemma),
        warning,
    )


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


def _having(db: Database, hits: Hits, scope: Scope, having: str) -> Hits:
    name, equals, value = having.partition("=")
    if not equals:
        raise UserError("--having takes an attribute or a field and its value, as in form=took.")
    if name in ATTRIBUTES:
        return hits[rows_having(db, name, value, hits.matches)]
    return hits[within(db, hits.matches, narrowed(db, scope, [Test(name, value, "l")]))]


def _readings(db: Database, collocate: str) -> list[Lemma]:
    """In every part of speech, unless the name gives one."""
    word, word_class = split_name(collocate)
    try:
        text = find_lemma(db, word, word_class or "NOUN").text
    except UnknownWordError:
        text = find_lemma(db, word, word_class).text
    return lemmas_named(db, [word], word_class) or lemmas_named(db, [text], word_class)


def _in_relation(
    db: Database, hits: Hits, lemma: Lemma | None, scope: Scope, name: str, collocate: str | None
) -> Hits:
    if not lemma:
        raise UserError('--relation goes with one word. For parsed text, CQL has [relation="obj"].')
    is_whole = len(hits) == lemma.frequency
    found = relations_of(
        db, lemma, hits.matches, hits.matches if is_whole else uses_of(db, lemma, scope)
    )
    text = _readings(db, collocate)[0].text if collocate else None
    return hits[rows_in_relation(db, lemma, found, name, text)]


def _with_collocate(
    db: Database, hits: Hits, lemma: Lemma | None, name: str, left: int | None, right: int | None
) -> Hits:
    is_verb, readings = bool(lemma and lemma.word_class == "VERB"), _readings(db, name)
    words = words_around(db, hits.matches, window_of(db, is_verb, left, right))
    # A verb's pairs are with nouns and adverbs, so those come first if the word is ever one.
    rows = rows_with(db, words, [own for own in readings if is_verb and own.word_class in PAIRED])
    return hits[rows if len(rows) else rows_with(db, words, readings)]


def sketch(
    db: Database,
    word: str,
    *,
    pos: str | None = None,
    sense: str | None = None,
    vs: str | None = None,
    where: str | None = None,
    min_count: int = 2,
    limit: int | None = 8,
) -> Result:
    """Collocates by grammatical relation, at most `limit` for each; `vs` contrasts two words."""
    lemma, scope = as_verb(db, find_word(db, word, pos), word, pos), scope_of(db, where)
    other = find_word(db, vs, split_name(vs)[1] or lemma.word_class) if vs else None
    hits = of_word(db, lemma, scope, sense) if sense else None
    counts = relation_counts(db, lemma, scope, None if hits is None else hits.matches)
    found = sketch_of(db, counts, other and relation_counts(db, other, scope), min_count, limit)
    chosen = None if hits is None else hits.chosen
    title, readings = title_of(word, lemma, chosen), readings_note(db, lemma)
    if not found:
        return found.described(
            title, "No collocate is frequent enough. Lower --min-count.", readings
        )
    options = {"pos": lemma.word_class, "sense": chosen, "where": where} | {
        name: found[0][name] for name in ("relation", "collocate")
    }
    lines = (f"--{name} {shlex.quote(value)}" for name, value in options.items() if value)
    return found.described(
        title + (f" against {other.text}" if other else ""),
        f"A positive difference favours {lemma.text}; `other` is {other.text}." if other else "",
        f"For the lines: wsddb kwic {shlex.quote(lemma.text)} {' '.join(lines)}",
        readings,
    )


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
