"""The hits that one row of `frequency`, `sketch` or `collocates` counts."""

from wsddb.corpus.headwords import split_name
from wsddb.corpus.scope import Scope
from wsddb.corpus.vocabulary import Lemma, UnknownWordError, find_lemma, lemmas_named
from wsddb.errors import UserError
from wsddb.search.counting.collocates import PAIRED
from wsddb.search.counting.items import rows_having
from wsddb.search.cql.patterns import ATTRIBUTES, Test
from wsddb.search.lookup import uses_of
from wsddb.search.matching.documents import narrowed, within
from wsddb.search.relations import relations_of, rows_in_relation
from wsddb.search.windows import rows_with, window_of
from wsddb.senses.browsing.hits import Hits
from wsddb.store.database import Database


def with_value(db: Database, hits: Hits, scope: Scope, having: str) -> Hits:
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


def in_relation(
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


def with_collocate(
    db: Database, hits: Hits, lemma: Lemma | None, name: str, left: int | None, right: int | None
) -> Hits:
    is_verb, readings = bool(lemma and lemma.word_class == "VERB"), _readings(db, name)
    window = window_of(db, is_verb, left, right)
    # A verb's pairs are with nouns and adverbs, so those come first if the word is ever one.
    paired = [own for own in readings if is_verb and own.word_class in PAIRED]
    rows = rows_with(db, hits.matches, window, paired)
    return hits[rows or rows_with(db, hits.matches, window, readings)]
