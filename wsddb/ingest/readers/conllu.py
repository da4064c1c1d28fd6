"""CoNLL-U, with its dependency arcs."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow

from wsddb.arrays import Ints, compact, ranges
from wsddb.ingest.readers.conllu_rows import RANGE, Rows, refuse
from wsddb.ingest.readers.entries import lemma_or_guess
from wsddb.ingest.readers.known import Entry, known_to
from wsddb.language.spans import Text
from wsddb.language.tagsets import UNIVERSAL_POS, Tagset
from wsddb.language.tokens import MAX_SENTENCE_TOKENS, Opening, Tokens, type_key
from wsddb.store.arrow import arrow, arrow_strings

COLUMNS = tuple("ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC".split())
_CONTINUES = "\n"  # before the spelling of each later word of a multiword token
_NEW_DOCUMENT = re.compile(r"# ?newdoc id[^\S\n]*=(.*)")
_DOCUMENT_COMMENTS = re.compile(rb"# ?newdoc\b.*\n(?:#.*\n)*")
_ABOUT_A_SENTENCE = (
    r"sent_|text\b|text_|s_|newpar|global\.|translit|parallel_id|transition|speaker|addressee"
)
_FIELD = re.compile(
    rf"\n#[^\S\n]*+(?!{_ABOUT_A_SENTENCE})(?:meta::|newdoc[ _])?([\w.:-]+)[^\S\n]*=(.*)"
)


@dataclass(frozen=True)
class ConlluReader:
    tagset: Tagset  # for a token that has only a language-specific tag
    language: str
    columns: tuple[str, ...] = COLUMNS  # CoNLL-U Plus may have others, in any order.

    boundaries = (re.compile(rb"\n\n"),)

    def __call__(self, parts: Sequence[bytes]) -> Tokens:
        text = Text(parts if self.columns[:10] == COLUMNS else [*map(self._standard, parts)])
        lines = Rows(text)
        numbers = lines.numbers(0, "a word's number")
        is_word = numbers > 0
        position = numbers[is_word]
        starts = np.append(np.flatnonzero(position == 1), len(position))
        offsets = lines.starts[is_word]
        part_bounds = np.searchsorted(offsets, text.part_offsets)
        expected = np.concatenate([[0], position[:-1]]) + 1
        expected[part_bounds[part_bounds < len(position)]] = 1
        lengths = np.repeat(np.diff(starts), np.diff(starts))
        refuse(text, offsets, (position != 1) & (position != expected), "words are out of order")
        limit = f"a sentence is longer than the limit of {MAX_SENTENCE_TOKENS:,} tokens"
        refuse(text, offsets, position > MAX_SENTENCE_TOKENS, limit)
        heads = lines.numbers(6, "a head")[is_word]
        refuse(text, offsets, heads > lengths, "the head is not in the sentence")

        tokens, ids = _distinct_tokens(lines, numbers)
        types, is_untagged = known_to(self).entries(tokens, self._entry)
        return Tokens(
            types,
            ids,
            starts,
            np.searchsorted(starts, part_bounds),
            heads.clip(-1).astype(np.int16) if (heads >= 0).any() else None,
            _openings(text, lines.comments, offsets[starts[:-1]]),
            int(is_untagged.take(ids).sum()) if is_untagged.any() else 0,
            names=_sentence_names(text, lines.comments, offsets[starts[:-1]]),
        )

    def _standard(self, part: bytes) -> bytes:
        """With the ten usual columns. A row that is too short stays as it is, to be refused."""
        places = [self.columns.index(name) if name in self.columns else -1 for name in COLUMNS]
        lines, position = part.split(b"\n"), 0
        for number, line in enumerate(lines):
            cells = line.split(b"\t")
            is_row = len(cells) >= len(self.columns) and not line.startswith(b"# ")
            position = position + 1 if is_row else 0
            if is_row:
                cells.append(b"_")
                first = cells[places[0]] if places[0] >= 0 else b"%d" % position
                lines[number] = b"\t".join([first, *(cells[place] for place in places[1:])])
        return b"\n".join(lines)

    def _entry(self, token: str) -> Entry:
        """Its flag is whether it has no known tag."""
        form, lemma, pos, tag, feats, relation, spelling = token.split("\t", 6)
        form, lemma, pos = form.strip() or "_", lemma.strip(), pos.strip()
        tag, feats = tag.strip(), feats.strip()
        tag = "" if tag == "_" else tag
        if pos not in UNIVERSAL_POS:
            pos = self.tagset.pos[pos] or self.tagset.pos[tag] or "X"
        if lemma in ("", "_"):
            lemma = lemma_or_guess(form, "", pos, tag, self.language)
        relation = "" if relation == "_" else relation
        written = spelling.removeprefix(_CONTINUES).replace("\t", form)
        feats = "" if feats == "_" else feats
        key = type_key(form, lemma, pos, tag, relation, written, feats, spelling[:1] == _CONTINUES)
        return key, pos == "X" and not tag


def _distinct_tokens(lines: Rows, numbers: Ints) -> tuple[pyarrow.Array, Ints]:
    """Each is a word's five fields, its relation and its spelling. Then each word's place."""
    from pyarrow import compute

    words, word_ids = lines.fields(1, 5)
    relations, relation_ids = lines.fields(7, 7)
    spellings, spelling_ids = _spellings(lines, numbers, words, word_ids)
    columns = words, relations, arrow_strings(spellings)
    codes = (word_ids.astype(np.int64) * len(relations) + relation_ids) * len(spellings)
    shape = [max(len(column), 1) for column in columns]
    used, ids = compact((codes + spelling_ids)[numbers > 0], math.prod(shape))
    chosen = zip(columns, np.unravel_index(used, shape), strict=True)
    cells = [column.take(arrow(places)) for column, places in chosen]
    return compute.binary_join_element_wise(*cells, arrow_strings("\t")[0]), ids


def _spellings(
    lines: Rows, numbers: Ints, words: pyarrow.Array, word_ids: Ints
) -> tuple[list[str], Ints]:
    """How each line is written, with a tab standing for its own form."""
    data, no_space = lines.text.data, lines.lack_space_after()
    word_rows = np.flatnonzero(numbers > 0)
    spellings, ids = {" \t": 0, "\t": 1}, np.zeros(len(numbers), int)
    multiwords = []
    for row in np.flatnonzero(numbers == RANGE).tolist():
        low, high = data[lines.starts[row] : lines.ends[row]].split(b"\t", 1)[0].split(b"-")
        first = int(np.searchsorted(word_rows, row))
        members = word_rows[first : first + max(int(high) - int(low) + 1, 0)]
        if len(members):
            no_space[members[:-1]], no_space[members[-1]] = True, no_space[row]
            multiwords.append((row, members))
    ids[word_rows[1:]] = no_space[word_rows[:-1]] & (numbers[word_rows[1:]] > 1)
    fields = words.to_pylist() if multiwords else []
    for row, members in multiwords:
        whole, *forms = (fields[word_ids[i]].partition("\t")[0] for i in (row, *members))
        ids[members[1:]] = spellings.setdefault(_CONTINUES + "\t", len(spellings))
        if "".join(forms) != whole:  # `im` is `in dem`: its first word carries the spelling.
            written = whole if ids[members[0]] else " " + whole
            ids[members[1:]] = spellings.setdefault(_CONTINUES, len(spellings))
            ids[members[0]] = spellings.setdefault(written, len(spellings))
    return list(spellings), ids


def _sentence_names(text: Text, comments: Ints, sentence_offsets: Ints) -> bytes:
    """A line for each sentence, with its `sent_id` if it has one."""
    lines = comments[text.bytes.take(comments + 2, mode="clip") == ord("s")]
    prefix = np.frombuffer(b"# sent_id = ", np.uint8)
    is_named = (
        text.bytes.take(lines[:, None] + np.arange(len(prefix)), mode="clip") == prefix
    ).all(axis=1)
    firsts = lines[is_named] + len(prefix)
    if not len(firsts):
        return b""
    newlines = text.newlines
    # A sentence with no name has just the text's last newline.
    starts = np.full(len(sentence_offsets) + 1, newlines[-1])
    starts[np.searchsorted(sentence_offsets, firsts)] = firsts
    sizes = newlines[np.searchsorted(newlines, starts)] + 1 - starts
    return text.bytes.take(ranges(starts[:-1], sizes[:-1])).tobytes()


def _openings(text: Text, comments: Ints, sentence_offsets: Ints) -> list[tuple[int, Opening]]:
    second, third = (text.bytes.take(comments + i, mode="clip") == ord("n") for i in (1, 2))
    matches = (_DOCUMENT_COMMENTS.match(text.data, at) for at in comments[second | third].tolist())
    starts, headings, end = [], [], 0
    for block in matches:
        if block and block.start() >= end:
            end = block.end()
            lines = block[0].decode()
            name = match[1].strip() if (match := _NEW_DOCUMENT.match(lines)) else ""
            starts.append(block.start())
            headings.append((name, {key: cell.strip() for key, cell in _FIELD.findall(lines)}))
    parts = np.searchsorted(text.part_offsets, starts, "right") - 1
    sentences = np.searchsorted(sentence_offsets, starts)
    return [
        (part, Opening(sentence, *heading))
        for part, sentence, heading in zip(
            parts.tolist(), sentences.tolist(), headings, strict=True
        )
    ]
