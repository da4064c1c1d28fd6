"""The words that a dictionary and the corpus have in common."""

from collections.abc import Sequence

from wsddb.corpus.counts import common_words
from wsddb.corpus.headwords import LETTERS, Headword, find_word
from wsddb.corpus.vocabulary import Lemma, word_class_of
from wsddb.errors import UserError
from wsddb.lexicon.dictionaries.meanings import Meaning
from wsddb.lexicon.dictionaries.shelf import meanings_of
from wsddb.methods.definitions.choosing import Chooser
from wsddb.store.database import Database


def frequent_words(db: Database, pos: str | None, least: int) -> list[Lemma]:
    return common_words(db, [word_class_of(pos)] if pos else LETTERS, least)


def _with_meanings(chooser: Chooser, lemmas: Sequence[Lemma]) -> dict[Lemma, list[Meaning]]:
    found = meanings_of(chooser.db, chooser.dictionary, map(Headword.of, lemmas))
    return {lemma: found[Headword.of(lemma)] for lemma in lemmas if Headword.of(lemma) in found}


def frequent_entries(chooser: Chooser, pos: str | None, least: int) -> dict[Lemma, list[Meaning]]:
    if found := _with_meanings(chooser, frequent_words(chooser.db, pos, least)):
        return found
    raise UserError(
        f"No word of {chooser.dictionary.name} has {least} uses. Lower --min-frequency."
    )


def entries_named(
    chooser: Chooser, words: str | Sequence[str], pos: str | None
) -> dict[Lemma, list[Meaning]]:
    names = [words] if isinstance(words, str) else words
    lemmas = [find_word(chooser.db, name, pos) for name in names]
    found = _with_meanings(chooser, lemmas)
    if missing := [Headword.of(lemma) for lemma in lemmas if lemma not in found]:
        raise UserError(f"{chooser.dictionary.name} has no entry for {missing[0].title}.")
    return found
