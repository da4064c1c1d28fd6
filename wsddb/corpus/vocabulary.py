"""Find the lemma that a user means by a word."""

from collections.abc import Sequence
from typing import NamedTuple

from wsddb.errors import UserError
from wsddb.language.spelling import plain
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

CLASS_NAMES = {"VERB": "verb", "NOUN": "noun", "ADV": "adverb", "ADJ": "adjective"}
_CLASS_OF_NAME = {name: pos for pos, name in CLASS_NAMES.items()} | dict(
    zip("vnar", ("VERB", "NOUN", "ADJ", "ADV"), strict=True)
)
_SURELY_A_LEMMA = 20  # occurrences; fewer could be a tagger's slips with an inflected form


class UnknownWordError(UserError):
    pass


class Lemma(NamedTuple):
    id: int
    text: str
    word_class: str
    frequency: int


def normalised(word: str) -> str:
    return plain(word.strip()).lower()


def word_class_of(pos: str | None) -> str | None:
    if pos is None:
        return None
    from wsddb.language.tagsets import UNIVERSAL_POS

    name = _CLASS_OF_NAME.get(pos.strip().lower(), pos.strip().upper())
    if name not in UNIVERSAL_POS:
        raise UserError(f"--pos takes a Universal POS, such as VERB, NOUN, ADJ or ADV, not {pos}.")
    return "NOUN" if name == "PROPN" else name


def lemmas_named(db: Database, words: Sequence[str], word_class: str | None = None) -> list[Lemma]:
    """The corpus's lemmas with exactly these spellings, commonest first."""
    return [Lemma(*row) for row in db.rows(SQL.lemmas_named, words=words, word_class=word_class)]


def commonest(db: Database, word_class: str, limit: int | None = None) -> list[Lemma]:
    return [Lemma(*row) for row in db.rows(SQL.commonest, word_class=word_class, limit=limit)]


def find_lemmas(db: Database, words: Sequence[str], word_class: str | None) -> list[Lemma]:
    """For `Took`, `take`. With no class given, the commonest reading."""
    wanted = [normalised(word) for word in words]
    exact = {lemma.text: lemma for lemma in reversed(lemmas_named(db, wanted, word_class))}
    return [
        exact[word]
        if word in exact and exact[word].frequency >= _SURELY_A_LEMMA
        else _search(db, word, word_class, exact.get(word))
        for word in wanted
    ]


def find_lemma(db: Database, word: str, word_class: str | None) -> Lemma:
    return find_lemmas(db, [word], word_class)[0]


def find_verb(db: Database, word: str) -> Lemma:
    return find_lemma(db, word, "VERB")


def _search(db: Database, word: str, word_class: str | None, exact: Lemma | None) -> Lemma:
    forms = db.rows(SQL.lemmas_of_form, word=word, word_class=word_class)
    if forms and (not exact or Lemma(*forms[0]).frequency > 200 * exact.frequency):
        return Lemma(*forms[0])
    if exact:
        return exact
    if guessed := lemmas_named(db, _guesses(db, word), word_class):
        return guessed[0]
    if not db.corpus.words:
        raise UnknownWordError("The corpus is empty. Run `wsddb ingest PATH` first.")
    near = [row[0] for row in db.rows(SQL.near_spellings, word=word, word_class=word_class)]
    kind = CLASS_NAMES.get(word_class or "", "word")
    cure = (
        f"Near spellings: {', '.join(near)}." if near else "Check its spelling, or add more text."
    )
    raise UnknownWordError(f"The corpus has no {kind} `{word}`. {cure}")


def _guesses(db: Database, word: str) -> list[str]:
    """Lemmas for a form that the corpus itself does not have."""
    if db.corpus.language == "en":
        from wsddb.language.taggers.english.lexicon import lemmatize

        return [lemmatize(word, "VERB"), lemmatize(word, "NOUN")]
    return [word.removesuffix("する"), word + "する", word]
