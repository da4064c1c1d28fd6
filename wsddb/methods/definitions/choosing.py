"""Choose a dictionary's sense for words in context. It needs no corpus."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from wsddb.arrays import Floats, softmax
from wsddb.corpus.headwords import Headword
from wsddb.corpus.uses import Uses
from wsddb.encoders.choosing import CORPUS_ENCODER, NEURAL, encoder_name
from wsddb.encoders.glosses import SETTINGS, Glosses, encode_glosses
from wsddb.encoders.neural.caching import CachedEncoder
from wsddb.errors import UserError, import_extra
from wsddb.lexicon.dictionaries.meanings import Meaning
from wsddb.lexicon.dictionaries.shelf import Dictionary, dictionary_named, meanings_of
from wsddb.methods.definitions.spotting import Reading, Token, readings, spots
from wsddb.store.database import Database

_PHRASE_BONUS = 0.03  # A phrase that is an entry is likelier than its first word's own senses.


class Option(NamedTuple):
    span: tuple[int, int]  # characters
    headword: Headword


class Choice(NamedTuple):
    option: int
    meaning: Meaning
    confidence: float


class Chooser:
    def __init__(self, db: Database, dictionary: Dictionary, encoder_name: str = NEURAL) -> None:
        self.db, self.dictionary, self.encoder_name = db, dictionary, encoder_name
        self._cached = CachedEncoder(db, encoder_name)
        self.encoder = self._cached.model

    def points(self, uses: Uses) -> Floats:
        return self._cached.encode(uses).points

    def entries(self, headwords: Iterable[Headword]) -> dict[Headword, list[Meaning]]:
        """Without senses that only hold others."""
        found = meanings_of(self.db, self.dictionary, headwords)
        return {
            word: [own for own in all if own.is_described] or all for word, all in found.items()
        }

    def glosses(self, entries: Mapping[Headword, Sequence[Meaning]]) -> dict[Headword, Glosses]:
        texts = [meaning.gloss for own in entries.values() for meaning in own]
        encoded, ends = (
            encode_glosses(self.db, self.encoder, texts),
            accumulate(map(len, entries.values())),
        )
        return {
            headword: encoded.of(slice(end - len(own), end))
            for (headword, own), end in zip(entries.items(), ends, strict=True)
        }

    def choose(
        self,
        texts: Sequence[str],
        questions: Sequence[Sequence[Sequence[Option]]],
        entries: Mapping[Headword, Sequence[Meaning]],
    ) -> list[list[Choice]]:
        """For each text and each of its questions, the best sense of any of the options.

        Each text is read once, and not at all if there is nothing to choose.
        """

        def is_open(options: Sequence[Option]) -> bool:
            return len(options) > 1 or len(entries[options[0].headword]) > 1

        asked = [
            [own for options in its if is_open(options) for own in options] for its in questions
        ]
        glosses = self.glosses(
            {own.headword: entries[own.headword] for its in asked for own in its}
        )
        points: Iterable[Floats] = ()
        if glosses:
            with self.db.progress("Reading", sum(map(len, asked))) as advance:
                spans = [[own.span for own in its] for its in asked]
                points = self.encoder.encode_together(texts, spans, progress=advance)
        waiting = iter(points)

        def choice(options: Sequence[Option]) -> Choice:
            listed = [
                (i, own) for i, option in enumerate(options) for own in entries[option.headword]
            ]
            if not is_open(options):
                return Choice(*listed[0], 1.0)
            scores = np.concatenate(
                [
                    glosses[option.headword].scores(next(waiting)) + _PHRASE_BONUS * (number == 0)
                    for number, option in enumerate(options)
                ]
            )
            chances = softmax(SETTINGS.sharpness * scores)
            return Choice(*listed[int(chances.argmax())], round(float(chances.max()), 3))

        return [list(map(choice, its)) for its in questions]

    def all_words(self, sentences: Sequence[Sequence[Token]]) -> list[list[tuple[Reading, Choice]]]:
        """The sense of each word or phrase of each sentence that the dictionary has."""
        entries = self.entries(
            own.headword
            for tokens in sentences
            for first in range(len(tokens))
            for own in readings(tokens, first)
        )
        found = [spots(tokens, entries) for tokens in sentences]
        questions = []
        for tokens, its in zip(sentences, found, strict=True):
            ends = list(accumulate(len(token.written) for token in tokens))
            starts = [
                end - len(own.written.lstrip()) for own, end in zip(tokens, ends, strict=True)
            ]
            questions.append(
                [[Option((starts[r.first], ends[r.last]), r.headword) for r in own] for own in its]
            )
        texts = ["".join(token.written for token in tokens) for tokens in sentences]
        return [
            _without_overlaps([(own[c.option], c) for own, c in zip(its, choices, strict=True)])
            for its, choices in zip(found, self.choose(texts, questions, entries), strict=True)
        ]


def chooser_for(db: Database, dictionary: str | None, encoder: str | None) -> Chooser:
    if encoder == CORPUS_ENCODER:
        raise UserError("The `corpus` encoder cannot read a definition. Leave out --encoder.")
    import_extra("onnxruntime", "neural")
    chosen = dictionary_named(db, dictionary)
    return Chooser(db, chosen, encoder_name(db, encoder or NEURAL))


def _without_overlaps(chosen: Sequence[tuple[Reading, Choice]]) -> list[tuple[Reading, Choice]]:
    """A phrase takes its words. A verb and a distant particle leave those between them free."""
    kept, taken = [], set[int]()
    for reading, choice in chosen:
        if reading.first not in taken:
            kept.append((reading, choice))
            taken.update(
                [reading.last] if reading.is_split else range(reading.first, reading.last + 1)
            )
    return kept
