"""Text from outside the corpus, analysed by the tagger that the database remembers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from wsddb.corpus.headwords import Headword
from wsddb.corpus.scope import Origin
from wsddb.errors import UserError
from wsddb.language import taggers
from wsddb.language.spans import TextError
from wsddb.language.spelling import ink, ink_offsets
from wsddb.language.taggers.english.lexicon import lemmatize
from wsddb.language.tokens import Tokens, Type, type_key
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

_INFLECTIONS = {"VERB": ("VB", "VBD"), "NOUN": ("NN", "NNS"), "ADJ": ("JJR",), "ADV": ("RBR",)}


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
        """A token's sentence and position, as `origin` numbers them."""
        sentence = int(np.searchsorted(self.tokens.starts, token, "right")) - 1
        return sentence, token - int(self.tokens.starts[sentence]) + 1

    def offsets(self, text: int) -> list[int]:
        """The character at which each token starts."""
        sizes = [ink(self.word(token).written) for token in self.span(text)]
        return ink_offsets(self.texts[text], list(accumulate(sizes[:-1], initial=0))[: len(sizes)])

    def offset(self, text: int, token: int) -> int:
        return self.offsets(text)[token - self.span(text).start]

    def find_word(self, text: int, headword: Headword, start: int | None) -> int | None:
        """The token that is this word. The caller knows best, so it is retagged if need be."""
        lemma, pos = headword
        candidates: Sequence[int] = self.span(text)
        if start is not None:
            at = ink(self.texts[text][:start])
            ends = np.cumsum([ink(self.word(token).written) for token in candidates])
            candidates = candidates[int(np.searchsorted(ends, at, "right")) :][:1]
        words = {token: self.word(token) for token in candidates}
        for token, word in words.items():
            if word.pos == pos and word.lemma.lower() == lemma:
                return token
        for token, word in words.items():
            # An offset is trusted even for a variant spelling, such as `realise` or `goin`.
            if self._could_be(word, headword) or (
                start is not None and word.form[:2].lower() == lemma[:2]
            ):
                tag = word.tag if word.pos == pos or (word.pos, pos) == ("AUX", "VERB") else pos
                self.tokens.ids[token] = len(self.tokens.types)
                self.tokens.types.append(type_key(*word._replace(lemma=lemma, pos=pos, tag=tag)))
                return token
        return None

    def span_of(self, text: int, words: Sequence[str]) -> tuple[int, int] | None:
        """The characters of the first run of tokens that are these words, in any of their forms."""
        tokens = [self.word(token) for token in self.span(text)]
        for first in range(len(tokens) - len(words) + 1):
            run = zip(tokens[first:], words, strict=False)
            if words and all(word in (own.form.lower(), own.lemma.lower()) for own, word in run):
                starts, last = self.offsets(text), first + len(words) - 1
                return starts[first], starts[last] + len(tokens[last].written.strip())
        return None

    def _could_be(self, word: Type, headword: Headword) -> bool:
        spellings = {word.form.lower(), word.lemma.lower(), word.lemma.removesuffix("する")}
        if self.language == "en":
            for part in word.form.split("-"):
                tags = _INFLECTIONS.get(headword.pos, ())
                spellings |= {lemmatize(part, headword.pos, tag) for tag in tags}
        return headword.word in spellings

    def origin(self, db: Database) -> Origin:
        """The text as tables shaped like the corpus's. A lemma that the corpus lacks has id 0."""
        tokens = self.tokens
        keys = db.staged({"place": np.arange(len(tokens.types)) + 1, "key": tokens.types})
        heads = np.full(len(tokens.ids), -1) if tokens.heads is None else tokens.heads
        sentences = np.repeat(np.arange(len(tokens.starts) - 1), np.diff(tokens.starts))
        columns = {"sentence_id": sentences, "type_id": tokens.ids + 1, "head": heads}
        rows = db.staged({"place": np.arange(len(tokens.ids)), **columns})
        return Origin(db.table(SQL.sentences, tokens=rows), db.table(SQL.types, keys=keys))


def can_analyse(db: Database) -> bool:
    """A corpus that came tagged may be in a language for which there is no tagger."""
    corpus = db.corpus
    try:
        taggers.tagger(corpus.tagger, corpus.language)
    except UserError:
        return False
    return True


def analyse(db: Database, texts: Sequence[str]) -> NewText:
    corpus = db.corpus
    try:
        parts = [text.encode(errors="replace") for text in texts]
        tokens = taggers.tagger(corpus.tagger, corpus.language)(parts)
    except TextError as error:
        raise UserError(f"In text {error.part + 1}, {error}.") from error
    return NewText(tokens, texts, corpus.language)
