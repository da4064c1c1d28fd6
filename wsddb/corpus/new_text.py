"""Text from outside the corpus, analysed by the tagger that the database remembers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from wsddb.errors import UserError
from wsddb.language import taggers
from wsddb.language.spans import TextError
from wsddb.language.spelling import ink, ink_offsets
from wsddb.language.taggers.english.lexicon import lemmatize
from wsddb.language.tokens import Tokens, Type, type_key
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


@dataclass
class NewText:
    tokens: Tokens
    texts: Sequence[str]
    language: str

    def span(self, text: int) -> range:
        """The tokens of one of the texts."""
        first, end = self.tokens.starts[self.tokens.part_starts[text : text + 2]]
        return range(first, end)

    def word(self, token: int) -> Type:
        return Type.of(self.tokens.types[self.tokens.ids[token]])

    def written(self, sentence: int) -> list[str]:
        return [self.word(token).written for token in range(*self.tokens.starts[sentence:][:2])]

    def place(self, token: int) -> tuple[int, int]:
        """A token's sentence and position, as `stage` numbers them."""
        sentence = int(np.searchsorted(self.tokens.starts, token, "right")) - 1
        return sentence, token - int(self.tokens.starts[sentence]) + 1

    def offsets(self, text: int) -> list[int]:
        """The character at which each token starts."""
        sizes = [ink(self.word(token).written) for token in self.span(text)]
        return ink_offsets(self.texts[text], list(accumulate(sizes[:-1], initial=0))[: len(sizes)])

    def offset(self, text: int, token: int) -> int:
        return self.offsets(text)[token - self.span(text).start]

    def find_verb(self, text: int, verb: str, start: int | None) -> int | None:
        """The token that is this verb. The caller knows best, so it is retagged if need be."""
        candidates: Sequence[int] = self.span(text)
        if start is not None:
            at = ink(self.texts[text][:start])
            ends = np.cumsum([ink(self.word(token).written) for token in candidates])
            candidates = candidates[int(np.searchsorted(ends, at, "right")) :][:1]
        words = {token: self.word(token) for token in candidates}
        for token, word in words.items():
            if word.pos == "VERB" and word.lemma.lower() == verb:
                return token
        for token, word in words.items():
            # An offset is trusted even for a variant spelling, such as `realise` or `goin`.
            if self._could_be(word, verb) or (
                start is not None and word.form[:2].lower() == verb[:2]
            ):
                tag = word.tag if word.pos in ("VERB", "AUX") else "VERB"
                self.tokens.ids[token] = len(self.tokens.types)
                self.tokens.types.append(type_key(*word._replace(lemma=verb, pos="VERB", tag=tag)))
                return token
        return None

    def _could_be(self, word: Type, verb: str) -> bool:
        spellings = {word.form.lower(), word.lemma.lower(), word.lemma.removesuffix("する")}
        if self.language == "en":
            for part in word.form.split("-"):
                spellings |= {lemmatize(part, "VERB", tag) for tag in ("VB", "VBD")}
        return verb in spellings

    def stage(self, db: Database) -> None:
        """Set the temporary tables `given_sentences` and `given_types`, shaped as the corpus's."""
        tokens = self.tokens
        db.stage("new_keys", {"place": np.arange(len(tokens.types)) + 1, "key": tokens.types})
        heads = np.full(len(tokens.ids), -1) if tokens.heads is None else tokens.heads
        sentences = np.repeat(np.arange(len(tokens.starts) - 1), np.diff(tokens.starts))
        columns = {"sentence_id": sentences, "type_id": tokens.ids + 1, "head": heads}
        db.stage("new_tokens", {"place": np.arange(len(tokens.ids)), **columns})
        db.run(SQL.stage_new_text)


def analyse(db: Database, texts: Sequence[str]) -> NewText:
    corpus = db.corpus
    try:
        parts = [text.encode(errors="replace") for text in texts]
        tokens = taggers.tagger(corpus.tagger, corpus.language)(parts)
    except TextError as error:
        raise UserError(f"In text {error.part + 1}, {error}.") from error
    return NewText(tokens, texts, corpus.language)
