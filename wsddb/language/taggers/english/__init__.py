"""The built-in English tagger, which needs no download."""

import re
import struct
import sys
from collections.abc import Sequence
from itertools import count

import numpy as np

from wsddb.arrays import compact, offsets, ranges
from wsddb.language.spans import Text, with_plain_spaces
from wsddb.language.spelling import plain, visible
from wsddb.language.taggers.english import labelling, lexicon, network, sentences
from wsddb.language.taggers.english.tokenizer import EMOJI, tokenize
from wsddb.language.taggers.layout import BREAK
from wsddb.language.tokens import Memo, Tokens, sentence_starts, type_key

_WRAPPED_AT_HYPHEN = re.compile(rb"-(?<=\w-)[ \t]*\n[ \t]*(?=\w)(?!and |or |to )")
_CODES = struct.Struct("7i")  # a token's spelling and six network codes; its chunk's flags follow
_MOST_SPELLINGS = 200_000


class _Spellings:
    """Everything worked out so far about chunks of text and the tokens in them."""

    def __init__(self) -> None:
        self.network = network.trained()
        self.labels = [(*label.split(), "")[:3] for label in labelling.label_names()]
        self.written: dict[int, str] = {}
        self._numbers = count()
        self._codes = Memo(self._encode)
        self.chunks = Memo(self._analyse)
        self.types = Memo(self._type)

    def forget(self) -> None:
        for known in self.written, self._codes, self.chunks, self.types:
            known.clear()

    def _encode(self, written: str) -> bytes:
        number = next(self._numbers)
        self.written[number] = written
        return _CODES.pack(number, *self.network.encode(network.clues(plain(written.lstrip()))))

    def _analyse(self, chunk: str) -> bytes:
        tokens = tokenize(visible(chunk).strip())
        if not tokens:
            return b""
        flags = sentences.flags_of(tokens).to_bytes(4, sys.byteorder)
        tokens[0] = " " + tokens[0]
        return flags.join(map(self._codes.__getitem__, tokens)) + flags

    def _type(self, code: int) -> str:
        number, label = divmod(code, len(self.labels))
        written = self.written[number]
        form = plain(written.lstrip())
        tag, pos, lemma = self.labels[label]
        # Whether a token is a word decides N, so it must not rest on a guess.
        if form.isalpha():
            pos = "X" if pos == "PUNCT" else pos
        elif not form.isascii() and EMOJI.fullmatch(form):
            tag, pos = "NFP", "SYM"
        elif form[0] in "@#" and len(form) > 1:
            tag, pos = "NNP", "PROPN"
        elif form == "'" and pos not in ("PART", "PUNCT"):
            tag, pos = "''", "PUNCT"
        elif pos == "PUNCT" and any(map(str.isalnum, form)):
            pos = "X"
        elif pos not in ("PUNCT", "SYM") and form not in "&'@%$#" and not form[-1].isalnum():
            pos = pos if any(map(str.isalnum, form)) else "PUNCT"
        return type_key(form, lemma or lexicon.lemmatize(form, pos, tag), pos, tag, "", written)


class EnglishTagger:
    def __init__(self) -> None:
        self._known = _Spellings()

    def __call__(self, parts: Sequence[bytes]) -> Tokens:
        if len(self._known.written) > _MOST_SPELLINGS:
            self._known.forget()
        known = self._known
        text = Text([_WRAPPED_AT_HYPHEN.sub(b"-", with_plain_spaces(part)) for part in parts])
        edges = text.words()
        chunks, chunk_ids = text.distinct(edges)
        packed = known.chunks.each(chunks)
        rows = np.frombuffer(b"".join(packed), np.int32).reshape(-1, 8)
        sizes = np.fromiter(map(len, packed), np.int32, len(packed)) // (_CODES.size + 4)
        if not sizes.all():  # chunks of nothing but invisible characters
            seen = sizes[chunk_ids] > 0
            chunk_ids, edges = chunk_ids[seen], edges[seen.repeat(2)]
        first_rows = offsets(sizes).take(chunk_ids)
        sizes = sizes.take(chunk_ids)
        part_bounds = np.searchsorted(edges, text.part_offsets) // 2
        flags = rows[:, 7].astype(np.uint16).take(first_rows)
        last_chunks = sentences.sentence_ends(flags, edges, text.newlines, part_bounds)
        if BREAK[1] in text.data:
            before = np.searchsorted(edges, text.find(BREAK[1]), "right") // 2
            last_chunks[before[before > 0] - 1] = True

        token_bounds = offsets(sizes)
        ends = np.zeros(token_bounds[-1], bool)
        ends[token_bounds[1:][last_chunks] - 1] = True
        starts, part_starts, cut = sentence_starts(ends, token_bounds[part_bounds])

        numbers, firsts, row_spellings = np.unique(
            rows[:, 0], return_index=True, return_inverse=True
        )
        spellings = row_spellings.take(ranges(first_rows, sizes))
        labels = labelling.labels_of(
            np.asfortranarray(rows[firsts, 1:7]),
            spellings,
            starts,
            lambda spelling: plain(known.written[numbers[spelling]].lstrip()),
        )
        width = len(known.labels)
        used, ids = compact(spellings * width + labels, len(numbers) * width)
        types = known.types.each((numbers[used // width] * width + used % width).tolist())
        return Tokens(types, ids, starts, part_starts, cut_sentences=cut)
