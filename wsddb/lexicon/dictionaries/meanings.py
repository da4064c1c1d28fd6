"""A sense as a dictionary gives it. Every format is read into these, and written from them."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from wsddb.corpus.vocabulary import normalised

_SPELLINGS = {
    "NOUN": "n|nn.?|noun|subst(antive)?|sb|(common|count|mass|proper) ?noun|propn",
    "VERB": "v[bti]?|v ?(tr|intr|t|i)|(phrasal |(in)?transitive |main )?verb",
    "ADJ": "[asj]|jj|adj(ective)?",
    "ADV": "r|rb|adv(erb)?",
}
ANY_CLASS, OTHER_CLASS = "", "X"


class Example(NamedTuple):
    text: str
    span: tuple[int, int] | None = None  # of the headword
    title: str | None = None
    author: str | None = None
    date: str | None = None

    @property
    def citation(self) -> str:
        return ", ".join(filter(None, [self.author, self.title, self.date]))


class Meaning(NamedTuple):
    word: str
    pos: str
    id: str  # the dictionary's own
    definition: str | None
    name: str | None = None
    parent: str | None = None  # an id
    grammar: str | None = None
    register: str | None = None
    examples: Sequence[Example] = ()
    synonyms: Sequence[str] = ()
    rank: int = 1  # by frequency, in a dictionary whose order is that
    place: int = 0  # in the dictionary, once that is in a database
    # What the corpus says of it. These are written, and not read back.
    frequency: int | None = None
    share: float | None = None
    collocations: Sequence[tuple[str, Sequence[str]]] = ()  # each relation, and its words

    @property
    def is_described(self) -> bool:
        return bool(self.definition or self.name or self.examples)

    @property
    def collocations_line(self) -> str:
        return "; ".join(f"{kind}: {', '.join(words)}" for kind, words in self.collocations)

    @property
    def gloss(self) -> str:
        """What an encoder is told of it."""
        described = {
            "words": [self.word, *self.synonyms],
            "definition": self.definition or self.name or self.word,
            "examples": [example.text for example in self.examples],
            "rank": self.rank,
        }
        return json.dumps(described, ensure_ascii=False)


def spelling(word: str) -> str:
    """As entries are looked up: `Take_place` is `take place`."""
    return " ".join(normalised(word).replace("_", " ").split())


def word_class(label: str | None) -> str:
    """Dictionaries spell parts of speech in many ways. With none, an entry serves every class."""
    letters = " ".join(re.findall("[a-z]+", (label or "").lower().rpartition("#")[2]))
    if not (label or "").strip():
        return ANY_CLASS
    matching = (pos for pos, names in _SPELLINGS.items() if re.fullmatch(names, letters))
    return next(matching, OTHER_CLASS)


def tidy(text: str | None) -> str | None:
    return " ".join((text or "").split()) or None
