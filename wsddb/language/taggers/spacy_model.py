"""Any language that spaCy has a model for, with its dependency arcs."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from wsddb.errors import UserError, import_extra
from wsddb.language.spelling import visible
from wsddb.language.taggers.layout import paragraphs
from wsddb.language.tokens import MAX_SENTENCE_TOKENS, Tokens, from_sentences, type_key

# A long paragraph goes to spaCy in pieces, cut after a sentence if possible, else after a word.
_PIECE = re.compile(
    r".{1,LIMIT}$|.{1,LIMIT}(?:[a-z]{3}[.!?] |[。！？])|.{1,LIMIT} |.{1,LIMIT}".replace(
        "LIMIT", str(MAX_SENTENCE_TOKENS - 5)
    )
)


class SpacyTagger:
    def __init__(self, model: str) -> None:
        spacy = import_extra("spacy", "spacy")
        try:
            self._nlp = spacy.load(model, exclude=["ner"])
        except OSError as error:
            cure = f"Install it with: python -m spacy download {model}"
            raise UserError(f"spaCy has no model {model} here. {cure}") from error
        self.language: str = self._nlp.lang
        self._parses = self._nlp.has_pipe("parser")
        if not self._parses and not self._nlp.has_pipe("senter"):
            self._nlp.add_pipe("sentencizer")

    def __call__(self, parts: Sequence[bytes]) -> Tokens:
        joiner = "" if self.language in ("ja", "zh") else " "
        pieces = [
            [
                piece.strip()
                for paragraph in paragraphs(visible(part.decode()), joiner)
                for piece in _PIECE.findall(paragraph)
            ]
            for part in parts
        ]
        parsed = self._nlp.pipe((piece for part in pieces for piece in part), batch_size=64)
        heads: list[int] = []
        sentences = [
            [keys for document in islice(parsed, len(part)) for keys in _keys(document, heads)]
            for part in pieces
        ]
        return from_sentences(sentences, heads if self._parses else None)


def _keys(document: Any, heads: list[int]) -> Iterator[list[str]]:
    """The types of each sentence. Their heads are added to `heads`."""
    if len(document) and not document.has_annotation("POS"):
        raise UserError("This spaCy model gives no parts of speech. Choose a `core` model.")
    for sentence in document.sents:
        keys, space = [], " "
        for token in sentence:
            pos = "X" if token.pos_ in ("", "SPACE") else token.pos_
            relation = "root" if token.dep_ == "ROOT" else token.dep_
            form = token.text
            keys.append(
                type_key(form, token.lemma_ or form, pos, token.tag_, relation, space + form)
            )
            heads.append(0 if token.head.i == token.i else token.head.i - sentence.start + 1)
            space = token.whitespace_
        yield keys
