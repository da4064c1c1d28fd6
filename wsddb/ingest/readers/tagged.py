"""word/TAG and word_TAG text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wsddb.arrays import Bools, Ints
from wsddb.ingest.readers import entries
from wsddb.ingest.readers.known import Entry, known_to
from wsddb.language.spans import Text, with_plain_spaces
from wsddb.language.tagsets import Tagset
from wsddb.language.tokens import Tokens, sentence_starts

_CHUNK, _RULE = entries.FIRST_FREE_FLAG, entries.FIRST_FREE_FLAG * 2
_WRAP_LIMIT = 135  # bytes


@dataclass(frozen=True)
class TaggedReader:
    separator: str
    tagset: Tagset
    language: str

    boundaries = (re.compile(rb"[/_](?:\.|SENT|PUNCT|\$\.) *\n"), re.compile(rb" \.[/_]\S+ "))

    def __call__(self, parts: Sequence[bytes]) -> Tokens:
        text = Text([with_plain_spaces(part) for part in parts])
        edges = text.words()
        pieces, ids = text.distinct_in_arrow(edges)
        types, type_flags = known_to(self).entries(pieces, self._entry)
        flags, starts = type_flags.take(ids), edges[::2]
        chunks, rules = starts[:0], starts[:0]
        if not (type_flags & entries.TOKEN).all():
            chunks, rules = starts[flags == _CHUNK], starts[flags == _RULE]
            kept = flags & entries.TOKEN != 0
            ids, flags, starts = ids[kept], flags[kept], starts[kept]
        starts = np.ascontiguousarray(starts)
        bounds = np.searchsorted(starts, text.part_offsets)
        ends = _sentence_ends(text, starts, flags, bounds, chunks)
        after_rules = np.searchsorted(starts, rules)
        ends[after_rules[after_rules > 0] - 1] = True
        ends[bounds[bounds > 0] - 1] = True
        entries.settle_function_words(types, ids, flags, ends)
        sentences, part_starts, cut = sentence_starts(ends, bounds)
        untagged = int(np.count_nonzero(flags & entries.UNTAGGED))
        return Tokens(types, ids, sentences, part_starts, untagged=untagged, cut_sentences=cut)

    def _entry(self, piece: str) -> Entry:
        form, _, tag = piece.rpartition(self.separator)
        if tag == "that" and form.endswith(self.separator + "IN"):  # TreeTagger's IN/that
            form, tag = form[:-3], "IN/that"
        if not form or not tag:
            if piece in ("[", "]"):
                return "", _CHUNK
            if piece.startswith("====") or piece in ("<s>", "</s>", "<p>", "</p>"):
                return "", _RULE
            form, tag = piece, ""
        elif tag == "-NONE-":  # a treebank's trace
            return "", 0
        pos = self.tagset.pos[tag] if tag else None
        if pos is None and not tag.isupper():  # an untagged `and/or`
            form, tag = piece, ""
        return entries.entry(form.replace("\\/", "/"), "", tag, pos, self.tagset, self.language)


def _sentence_ends(text: Text, starts: Ints, flags: Ints, bounds: Ints, chunks: Ints) -> Bools:
    """A line is a sentence, unless its file runs sentences together or wraps them."""
    ends = np.zeros(len(flags), bool)
    before_newline = np.searchsorted(starts, text.newlines) - 1
    line_ends, newlines = np.unique(before_newline[before_newline >= 0], return_counts=True)
    ends[line_ends] = True
    stops = entries.stops_of(flags, bounds)

    def per_part(tokens: Ints) -> Ints:
        return np.diff(np.searchsorted(tokens, bounds))

    def of_part(values: Bools, tokens: Ints) -> Bools:
        return values[np.searchsorted(bounds, tokens, "right") - 1]

    chunked = np.diff(np.searchsorted(chunks, text.part_offsets)) > 1
    runs_on = per_part(stops[~ends[stops]]) > 0.3 * per_part(stops)
    long_lines = text.newlines[np.diff(text.newlines, prepend=-1) > _WRAP_LIMIT]
    narrow = np.diff(np.searchsorted(long_lines, text.part_offsets)) <= 0.02 * per_part(line_ends)
    open_lines = per_part(line_ends) - per_part(stops[ends[stops]])
    wrapped = narrow & (per_part(stops) > 0) & (open_lines > 0.5 * per_part(line_ends))
    ends[line_ends[of_part(chunked, line_ends)]] = False
    ends[line_ends[of_part(wrapped, line_ends) & (newlines == 1)]] = False
    ends[stops[of_part(chunked | runs_on | wrapped, stops)]] = True
    return ends
