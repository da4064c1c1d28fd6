"""Whether a query names one word, and what to call it."""

from wsddb.corpus.headwords import LETTERS, Headword, find_word, other_readings, split_name
from wsddb.corpus.vocabulary import Lemma, UnknownWordError, lemmas_named
from wsddb.search.cql.phrases import is_cql, is_one_word
from wsddb.store.database import Database


def word_of(db: Database, query: str, pos: str | None) -> Lemma | None:
    """The one word that a query names; None for a phrase, a wildcard or CQL."""
    word, word_class = split_name(query, pos)
    if not is_one_word(query):
        whole = [] if is_cql(query) or not word else lemmas_named(db, [word], word_class)
        return whole[0] if whole and " " in word else None
    try:
        return find_word(db, query, pos)
    except UnknownWordError:
        from wsddb.search.finding import tokens_of_word  # NumPy is slow to import.

        if word_class or len(tokens_of_word(db, word)) == 1:
            raise
        return None


def as_verb(db: Database, lemma: Lemma, query: str, pos: str | None, always: bool = False) -> Lemma:
    """For a bare word such as `have`, the verb and not the auxiliary."""
    if split_name(query, pos)[1] or (lemma.word_class in LETTERS and not always):
        return lemma
    return next(iter(lemmas_named(db, [lemma.text], "VERB")), lemma)


def title_of(query: str, lemma: Lemma | None, sense: str | None = None) -> str:
    name = f"{lemma.text} ({lemma.word_class})" if lemma else query.strip()
    return name + (f", sense {sense}" if sense else "")


def readings_note(db: Database, lemma: Lemma | None) -> str:
    return other_readings(db, Headword.of(lemma)) if lemma else ""
