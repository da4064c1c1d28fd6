"""Find a word's phrasal verbs, idioms and compounds.

A recurring pattern is a phrase if a dictionary lists it, if it has a particle, or if its other word
is seldom seen without ours. A verb with a preposition must also mean something of its own.
"""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wsddb.arrays import Bools, Floats, Ints
from wsddb.corpus.features import KIND
from wsddb.corpus.headwords import Headword
from wsddb.corpus.uses import Uses
from wsddb.corpus.vocabulary import Lemma, lemmas_named
from wsddb.encoders.neural.meanings import Meanings
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


@dataclass(frozen=True)
class PhraseSettings:
    least_uses: int = 5
    particle_share: float = 0.004
    ownership: float = 0.2  # of the other word's uses
    least_owned: int = 8
    own_meaning: float = 0.4  # the share of its uses that must be nearest to the phrase's meanings
    margin: float = 0.05
    most: int = 24
    most_compounds: int = 4  # beneath one sense, where they mostly mean what their parts do
    uses_read: int = 16


SETTINGS = PhraseSettings()

# The features of each pattern, and how it may be spelt, with {0} for the word. Longer come first.
_OF_VERBS = {
    ("preposition", "prep_object"): ["{0} {1} {2}"],
    ("next", "second_next"): ["{0} {1} {2}"],
    ("particle",): ["{0} {1}"],
    ("object",): ["{0} {1}", "{0} a {1}", "{0} the {1}"],
    ("next",): ["{0} {1}"],
}
_OF_OTHERS = {
    ("second_previous", "previous"): ["{1} {2} {0}"],
    ("previous", "next"): ["{1} {0} {2}"],
    ("next", "second_next"): ["{0} {1} {2}"],
    ("next",): ["{0} {1}"],
    ("previous",): ["{1} {0}"],
}
_HEAD_FINAL: dict[tuple[str, ...], list[str]] = {("object",): ["{1}を{0}"]}
_A_BEFORE_A_VOWEL = re.compile(r" a (?=[aio]|e[^u]|un[^i])")
_MAY_BE_OWNED = {"VERB": ("object", "prep_object"), "NOUN": ("next", "previous"), "ADJ": ("next",)}


class Phrase(NamedTuple):
    text: str
    pattern: str
    rows: Ints  # of the sample
    may_be_literal: bool  # Its other words are only prepositions and the like.


def candidates(
    db: Database, headword: Headword, sample: Uses, meanings: Meanings | None
) -> list[Phrase]:
    """By their form alone, commonest first. No use is in two."""
    shapes = _OF_VERBS if headword.verb else _OF_OTHERS
    language = db.corpus.language if len(sample) >= SETTINGS.least_uses else ""
    if language == "ja":
        shapes = (
            _HEAD_FINAL
            if headword.verb
            else {k: [v[0].replace(" ", "")] for k, v in shapes.items()}
        )
    recurring = [
        (kinds, ids)
        for kinds in shapes
        for ids, count in Counter(map(tuple, _columns(sample, kinds).tolist())).most_common()
        if count >= SETTINGS.least_uses and all(ids)
    ]
    if not recurring:
        return []
    wanted = db.staged({"lemma_id": np.unique([id for _, ids in recurring for id in ids])})
    lemmas = {row[0]: Lemma(*row) for row in db.rows(SQL.words, wanted=wanted)}
    articles = {own.id: own.text for own in lemmas_named(db, ["a", "the"])}
    found: dict[str, Phrase] = {}
    is_free = np.ones(len(sample), bool)
    for kinds, ids in recurring:
        rows = np.flatnonzero((_columns(sample, kinds) == ids).all(axis=1) & is_free)
        if len(rows) < SETTINGS.least_uses or not lemmas.keys() >= set(ids):
            continue
        words = [lemmas[id].text for id in ids]
        spellings = [own.format(headword.word, *words) for own in shapes[kinds]]
        listed = [own for own in spellings if meanings and own in meanings.phrases]
        if kinds == ("object",):  # Its usual article, if any, is part of its name.
            after = [articles.get(id) for id in sample.features[rows, KIND["next"]].tolist()]
            usual = f"{headword.word} {Counter(after).most_common(1)[0][0]} {words[0]}"
            spellings.sort(key=lambda own: own != usual)
        text = listed[0] if listed else _A_BEFORE_A_VOWEL.sub(" an ", spellings[0])
        is_phrasal = kinds == ("particle",) and len(rows) >= SETTINGS.particle_share * len(sample)
        is_owned = (
            kinds[-1] in _MAY_BE_OWNED.get(headword.pos, ())
            and len(rows) >= SETTINGS.least_owned
            and len(kinds) == 1 + (kinds[-1] == "prep_object")
            and _is_owned(lemmas[ids[-1]], len(rows) / max(sample.draw.max(), 1e-9), meanings)
        )
        if (listed or is_phrasal or is_owned) and text not in found:
            pattern = ",".join(map("=".join, zip(kinds, words, strict=True)))
            is_loose = kinds != ("particle",) and all(
                lemmas[id].word_class not in ("NOUN", "ADJ") for id in ids
            )
            found[text], is_free[rows] = Phrase(text, pattern, rows, is_loose), False
    return sorted(found.values(), key=lambda phrase: -len(phrase.rows))[: 2 * SETTINGS.most]


def _columns(sample: Uses, kinds: tuple[str, ...]) -> Ints:
    return sample.features[:, [KIND[kind] for kind in kinds]]


def _is_owned(other: Lemma, together: float, meanings: Meanings | None) -> bool:
    is_common = not meanings or len(meanings.rows(other.text, other.word_class)) > 0
    is_content = other.word_class in ("NOUN", "ADJ")
    return is_content and is_common and together >= SETTINGS.ownership * other.frequency


def true_uses(
    headword: Headword, phrase: Phrase, points: Floats, meanings: Meanings | None
) -> Bools:
    """Which of these uses of a candidate are the phrase: `ran into the room` is not `run into`."""
    own, plain = (
        meanings.of_word(text, headword.pos) if meanings else points[:0]
        for text in (phrase.text, headword.word)
    )
    if not (len(own) and len(plain) and phrase.may_be_literal):
        return np.ones(len(points), bool)
    fit, plain_fit = ((points @ vectors.T).max(axis=1) for vectors in (own, plain))
    is_true: Bools = fit > plain_fit - SETTINGS.margin
    return is_true if is_true.mean() >= SETTINGS.own_meaning else np.zeros(len(points), bool)
