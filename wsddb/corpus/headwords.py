"""Name a word as users do: `bank`, `bank.n`, or `bank` with `--pos NOUN`."""

from collections.abc import Sequence
from typing import NamedTuple

from wsddb.corpus.vocabulary import (
    CLASS_NAMES,
    Lemma,
    find_lemma,
    lemmas_named,
    normalised,
    word_class_of,
)
from wsddb.errors import UserError
from wsddb.results import counted
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

LETTERS = {"VERB": "v", "NOUN": "n", "ADJ": "a", "ADV": "r"}


class Headword(NamedTuple):
    word: str
    pos: str

    def __str__(self) -> str:
        return f"{self.word}.{LETTERS[self.pos]}" if self.pos in LETTERS else self.word

    @property
    def verb(self) -> str | None:
        return self.word if self.pos == "VERB" else None

    @property
    def title(self) -> str:
        return f"{self.word} ({CLASS_NAMES.get(self.pos, self.pos)})"

    @classmethod
    def of(cls, lemma: Lemma) -> "Headword":
        return cls(lemma.text, lemma.word_class)


def split_name(name: str, pos: str | None = None) -> tuple[str, str | None]:
    """The word, and its part of speech if that was given."""
    word, _, letter = name.strip().rpartition(".")
    given = word_class_of(pos)
    named = next((own for own, short in LETTERS.items() if word and short == letter), None)
    if named and given not in (None, named):
        raise UserError(f"`{name}` and --pos {pos} name different parts of speech.")
    return (normalised(word), named) if named else (normalised(name), given)


def with_senses(db: Database, word: str) -> list[Headword]:
    """The headwords of this spelling that have senses, even if the corpus has lost them."""
    return [Headword(word, pos) for (pos,) in db.rows(SQL.with_senses, word=word)]


def all_with_senses(db: Database) -> list[Headword]:
    return [Headword(*row) for row in db.rows(SQL.all_with_senses)]


def find_word(db: Database, name: str, pos: str | None = None) -> Lemma:
    """A bare word is in the part of speech that has senses, or else in its commonest."""
    word, word_class = split_name(name, pos)
    lemma = find_lemma(db, word, word_class)
    if word_class:
        return lemma
    for spelling in dict.fromkeys([word, lemma.text]):
        classes = [headword.pos for headword in with_senses(db, spelling)]
        if spelling == lemma.text == word and lemma.word_class in classes:
            return lemma  # It is the commonest reading already.
        for reading in lemmas_named(db, [spelling]) if classes else ():
            if reading.word_class in classes:
                return reading
    return lemma


def lemmas_of(db: Database, headwords: Sequence[Headword]) -> dict[Headword, Lemma]:
    """Those that the corpus has, in the order given."""
    if not headwords:
        return {}
    found = {Headword.of(own): own for own in lemmas_named(db, [word for word, _ in headwords])}
    return {headword: found[headword] for headword in headwords if headword in found}


def other_readings(db: Database, headword: Headword) -> str:
    """A note on the uses that this headword leaves out, if there are any."""
    others = [
        f"{Headword.of(lemma)} has {counted(lemma.frequency, 'use')}"
        for lemma in lemmas_named(db, [headword.word])
        if lemma.word_class != headword.pos and lemma.word_class in LETTERS
    ]
    return f"This is {headword}; {', '.join(others)}." if others else ""
