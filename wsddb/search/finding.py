"""The matches of a query, in the order of the text."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from wsddb.arrays import Ints
from wsddb.corpus.matches import Matches
from wsddb.corpus.scope import CORPUS, WHOLE, Origin, Scope
from wsddb.errors import UserError
from wsddb.search.cql.patterns import Pattern, Test
from wsddb.search.cql.phrases import is_cql, phrase
from wsddb.search.matching.attributes import Types
from wsddb.search.matching.documents import narrowed, sentences_in
from wsddb.search.matching.matcher import Matcher
from wsddb.search.matching.stretches import Stretch, having, in_order, kept_by, read
from wsddb.search.rare_words import rarest, sentences_with
from wsddb.store.database import Database

# From a value such as `bank.n/river` to the tokens that have that sense, in order.
SenseFinder = Callable[[str], Matches]


def _no_senses(value: str) -> Matches:
    raise UserError(f'[sense="{value}"] cannot be used here.')


def pattern_of(db: Database, query: str, pos: str | None = None) -> Pattern:
    if not query.strip():
        raise UserError("Give a word, a phrase or a CQL query.")
    if not is_cql(query):
        return phrase(query, pos, lambda word: tokens_of_word(db, word))
    if pos:
        raise UserError('--pos goes with a word. In CQL, write [lemma="bank" & pos="NOUN"].')
    from wsddb.search.cql.parser import parse  # lark is slow to import.

    return parse(query)


def scope_of_query(db: Database, query: str, scope: Scope) -> Scope:
    """The documents that a query searches, which its rates are out of."""
    return narrowed(db, scope, pattern_of(db, query).documents) if is_cql(query) else scope


def tokens_of_word(db: Database, word: str) -> list[str]:
    """As the tagger cuts it, unless the corpus has it whole."""
    is_simple = len(word) == 1 or (word.isalnum() and db.corpus.language not in ("ja", "zh"))
    if is_simple or Types(db, CORPUS.types).passing(Test("word", word, "cl")).any():
        return [word]
    from wsddb.corpus.text.new_text import analyse

    text = analyse(db, [word])
    return [text.word(token).form for token in text.span(0)] or [word]


def find(db: Database, query: str, origin: Origin = CORPUS) -> Matches:
    return Matches.joined(list(find_in_pieces(db, query, origin)))


def find_in_pieces(
    db: Database,
    query: str,
    origin: Origin = CORPUS,
    scope: Scope = WHOLE,
    senses: SenseFinder = _no_senses,
    *,
    pos: str | None = None,
) -> Iterator[Matches]:
    """A word, a phrase, a wildcard or CQL. New text is in no document, so in no `within <doc>`."""
    pattern = pattern_of(db, query, pos)
    kept = kept_by(db)
    types = Types(db, origin.types, kept.tests if origin == CORPUS else None)
    matcher = Matcher(pattern, types, senses)
    batches: Iterable[list[Stretch]]
    if origin != CORPUS:
        batches = () if pattern.documents else read(db, in_order(db, origin.sentences))
        return _each(db, matcher, batches)
    sentences = sentences_in(db, narrowed(db, scope, pattern.documents))
    rare = rarest(db, matcher.needed_types)
    if loaded := kept.stretches(db):
        loaded = [own for own in loaded if own.has_any(sentences)]
        batches = [loaded if rare is None else having(loaded, rare.types)]
    elif rare is None:
        batches = read(db, CORPUS.sentences, sentences)
    else:
        batches = read(db, sentences_with(db, rare), sentences)
    pieces = _each(db, matcher, batches)
    return pieces if sentences is None else (_among(own, sentences) for own in pieces)


def _each(
    db: Database, match: Callable[[Stretch], Matches], batches: Iterable[list[Stretch]]
) -> Iterator[Matches]:
    pool = ThreadPoolExecutor(db.threads)
    try:
        for batch in batches:
            yield from pool.map(match, batch)
    finally:
        pool.shutdown(cancel_futures=True)


def _among(matches: Matches, sentences: Ints) -> Matches:
    """`sentences` ascend."""
    nearest = sentences.searchsorted(matches.sentence.astype(sentences.dtype))
    return matches[sentences.take(nearest, mode="clip") == matches.sentence]
