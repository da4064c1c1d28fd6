"""Vertical text: a token on each line, between structural tags such as `<doc>` and `<s>`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wsddb.ingest.readers import entries
from wsddb.ingest.readers.known import Entry, known_to
from wsddb.ingest.readers.tidying import unescaped
from wsddb.language.spans import Text
from wsddb.language.tagsets import UNIVERSAL_POS, Tagset
from wsddb.language.tokens import MAX_TOKEN_BYTES, Opening, Tokens, sentence_starts
from wsddb.store.arrow import arrow

STRUCTURE = re.compile(r"<(/?)([A-Za-z_?!][\w:.-]*)(?:\s[^\t]*)?/?>")
_ATTRIBUTE = re.compile(
    r"""\s([\w:.-]+)\s*=\s*(?:"((?:\\"(?![\s/]*>$)|[^"])*)"|'([^']*)'|([^\s>]+))"""
)
_DOCUMENTS = ("corpus", "doc", "text", "document", "article", "file")
_SENTENCES = ("s", "sentence", "sent")
_BLOCKS = ("p", "paragraph", "head", "u", "div", "item")
_GLUE, _BREAK, _SENTENCE, _DOCUMENT, _BLANK, _BAD = (entries.FIRST_FREE_FLAG << i for i in range(6))


@dataclass(frozen=True)
class Columns:
    form: int
    tag: int
    lemma: int | None = None
    pos: int | None = None  # Universal POS, where the file has that as well
    width: int = 0


@dataclass(frozen=True)
class VerticalReader:
    columns: Columns
    tagset: Tagset
    language: str

    boundaries = (
        re.compile(rb"(?i)\n</(?:s|sent|sentence)>\s*\n"),
        re.compile(rb"(?i)\n[^<\n].*\n(?=<(?:s|sent|sentence)[\s>])"),  # where none is closed
        re.compile(rb"\n\n"),
        re.compile(rb"\n\.\t.*\n"),
    )

    def __call__(self, parts: Sequence[bytes]) -> Tokens:
        text = Text(parts)
        edges = text.lines()
        lines, line_ids = text.distinct_in_arrow(edges)
        types, type_flags = known_to(self).entries(lines, self._entry)
        line_flags = type_flags.take(line_ids)
        if (type_flags & _BAD).any():
            problem = f"a token is longer than the limit of {MAX_TOKEN_BYTES:,} bytes"
            text.fail(edges[2 * (line_flags & _BAD).argmax()], problem)
        is_token = line_flags & entries.TOKEN != 0
        ids, flags = line_ids[is_token], line_flags[is_token]
        others = np.flatnonzero(~is_token)
        kinds, next_token = line_flags[others], others - np.arange(len(others))
        part_lines = np.searchsorted(edges[::2], text.part_offsets)
        bounds = part_lines - np.searchsorted(others, part_lines)

        first = np.zeros(len(ids) + 1, bool)
        first[bounds] = True
        # Each part ends with a blank line of its own making, so count only those inside it.
        inner_blank = (kinds == _BLANK) & ~first[next_token]
        tagged, blanks = (
            np.diff(np.searchsorted(others[marks], part_lines))
            for marks in (kinds == _SENTENCE, inner_blank)
        )
        stops = entries.stops_of(flags, bounds)
        by_blank = (tagged == 0) & (blanks > 0.5 * np.diff(np.searchsorted(stops, bounds)))
        unmarked = (tagged == 0) & ~by_blank
        first[stops[unmarked[np.searchsorted(bounds, stops, "right") - 1]] + 1] = True
        part_of = np.searchsorted(part_lines, others, "right") - 1
        breaks = (kinds & (_BREAK | _SENTENCE | _DOCUMENT) != 0) | inner_blank & (tagged == 0)[
            part_of
        ]
        first[next_token[breaks]] = True

        entries.settle_function_words(types, ids, flags, first[1:])
        glued = next_token[(kinds == _GLUE) & ~first[next_token]]
        entries.vary(types, ids, glued, lambda word: word._replace(written=word.written.lstrip()))
        starts, part_starts, cut = sentence_starts(first[1:], bounds)
        opens = kinds == _DOCUMENT
        openings = [
            (int(part), _opening(line, int(sentence)))
            for part, line, sentence in zip(
                part_of[opens],
                lines.take(arrow(line_ids[others[opens]])).to_pylist(),
                np.searchsorted(starts, next_token[opens]),
                strict=True,
            )
        ]
        untagged = int(np.count_nonzero(flags & entries.UNTAGGED))
        return Tokens(types, ids, starts, part_starts, None, openings, untagged, cut)

    def _entry(self, line: str) -> Entry:
        line = line.strip()
        if not line:
            return "", _BLANK
        if line[0] == "<" and (match := STRUCTURE.fullmatch(line)):
            return "", _structure_flag(match[2].lower())
        if len(line) > MAX_TOKEN_BYTES:
            return "", _BAD
        cells = fitted(split_cells(line), self.columns.width)
        if "&" in line:
            cells = [unescaped(cell).strip() or cell for cell in cells]
        form, tag, lemma, pos = (
            cells[place] if place is not None and place < len(cells) else ""
            for place in (self.columns.form, self.columns.tag, self.columns.lemma, self.columns.pos)
        )
        if not form:
            return "", 0
        if lemma[-2:-1] == "-" and lemma[-1].islower() and not form.lower().endswith(lemma[-2:]):
            lemma = lemma[:-2]  # Sketch Engine's `take-v`
        if "|" in lemma and "|" not in form:  # TreeTagger's `fallen|fällen`
            choices = lemma.strip("|").split("|")
            lemma = form if form in choices else choices[0]
        tag = "" if tag == "_" else tag
        if pos in UNIVERSAL_POS:
            lemma = entries.lemma_or_guess(form, lemma, pos, tag, self.language)
            return entries.entry(form, lemma, tag, pos, _ALREADY_UNIVERSAL, self.language)
        mapped = self.tagset.pos[tag] if tag else None
        return entries.entry(form, lemma, tag, mapped, self.tagset, self.language)


_ALREADY_UNIVERSAL = Tagset("", None, ())


def split_cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.strip().split("\t")] if "\t" in line else line.split()


def fitted(cells: list[str], width: int) -> list[str]:
    """An empty cell keeps its column, unless the row then has too many: a doubled tab."""
    return cells if len(cells) <= width or all(cells) else [cell for cell in cells if cell]


def attributes(tag: str) -> dict[str, str]:
    pairs = _ATTRIBUTE.findall(tag.strip())
    return {name: unescaped("".join(values).replace('\\"', '"')) for name, *values in pairs}


def _structure_flag(name: str) -> int:
    if name.partition("_")[0] in _DOCUMENTS:
        return _DOCUMENT
    if name in _SENTENCES:
        return _SENTENCE
    return _GLUE if name == "g" else _BREAK if name in _BLOCKS else 0


def _opening(line: str, sentence: int) -> Opening:
    element, _, rest = line.strip().strip("</>").replace("\t", " ").partition(" ")
    if line.lstrip().startswith("</"):
        return Opening(sentence, "", {}, element, closes=True)
    field = element.partition("_")[2]  # cwb-decode writes each attribute as `<text_year 1990>`.
    metadata = {field: unescaped(rest)} if field and '="' not in rest else attributes(line)
    if element == "corpus":
        return Opening(
            sentence,
            "",
            {f"corpus_{k}" if k in ("id", "name") else k: v for k, v in metadata.items()},
            element,
        )
    return Opening(sentence, metadata.pop("id", ""), metadata, element)
