"""Recognise a tagged format from a file's start, and choose its reader."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from wsddb.errors import UserError
from wsddb.ingest.readers.conllu import COLUMNS, ConlluReader
from wsddb.ingest.readers.tagged import TaggedReader
from wsddb.ingest.readers.vertical import STRUCTURE, Columns, VerticalReader, fitted, split_cells
from wsddb.ingest.sources import Source
from wsddb.language import tagsets
from wsddb.language.tagsets import GOOD_FIT, Tagset
from wsddb.language.tokens import Tokens

TEXT_FORMATS = ("raw", "tagged", "conllu", "vertical")
SAMPLE_BYTES = 65_536
_CONLLU = re.compile(rb"(?:#.*\n|\s*\n)*+\d[\d.-]*(?:\t[^\t\n]*){8}")
_GLOBAL_COLUMNS = re.compile(rb"\s*# *global\.columns *= *(.*)")
_TAG_AFTER = {mark: re.compile(rf"{mark}(?<=\S.)([^\s{mark}]++)(?!\S)") for mark in "/_"}
_NOT_TOKENS = re.compile(r"(?<!\S)(?:[\[\]]|====+|</?[sp]>)(?!\S)")


class Reader(Protocol):
    @property
    def boundaries(self) -> Sequence[re.Pattern[bytes]]:
        """Where a long text may be cut, best first."""

    def __call__(self, parts: Sequence[bytes]) -> Tokens: ...


TagReader = ConlluReader | TaggedReader | VerticalReader


@dataclass(frozen=True)
class Hints:
    """What the user said of the format."""

    input_format: str | None = None
    tagset: Tagset | None = None
    columns: str | None = None


def tagged_reader(source: Source, head: bytes, hints: Hints, language: str) -> TagReader | None:
    """The reader of a tagged format, or None for raw text."""
    wanted = hints.input_format
    if wanted == "raw":
        return None
    declared = _GLOBAL_COLUMNS.match(head)
    is_conllu = declared or source.suffix in (".conllu", ".conllup") or _CONLLU.match(head)
    if wanted == "conllu" or (not wanted and is_conllu):
        columns = tuple(declared[1].decode().upper().split()) if declared else COLUMNS
        if "FORM" not in columns or not {"UPOS", "XPOS"}.intersection(columns):
            raise UserError(f"{source.name} needs FORM, and UPOS or XPOS, in its global.columns.")
        return ConlluReader(_conllu_tagset(head, columns, hints), language, columns)
    if wanted != "vertical" and (reader := _word_tag_reader(source, head, hints, language)):
        return reader
    return _vertical_reader(source, head, hints, language)


def reader_of_coca(hints: Hints) -> VerticalReader:
    return VerticalReader(Columns(0, 2, 1, width=3), hints.tagset or tagsets.load("claws"), "en")


def reader_of_xml_words(source: Source, rows: bytes, hints: Hints) -> VerticalReader:
    """The rows have a form, a tag, a lemma and a Universal POS, with `_` for what is missing."""
    cells = (line.split("\t") for line in rows.decode(errors="ignore").split("\n"))
    tags = [row[1] for row in cells if row[3:] == ["_"] and row[1] != "_"]
    tagset, fit = tagsets.best_fit(tags, hints.tagset)
    if tags and fit < GOOD_FIT:
        error = tagsets.misfit(source.name, tags, tagset)
        raise UserError(f"{error} Or have it tagged anew, with --input-format raw.")
    return VerticalReader(
        Columns(0, 1, 2, 3, 4), tagset if tags else tagsets.load("universal"), "en"
    )


def _conllu_tagset(head: bytes, columns: Sequence[str], hints: Hints) -> Tagset:
    rows = (line.split("\t") for line in head[:8000].decode(errors="ignore").split("\n"))
    given = (dict(zip(columns, row, strict=False)).get("XPOS", "_") for row in rows)
    tags = [tag for tag in given if tag != "_"]
    tagset, fit = tagsets.best_fit(tags, hints.tagset)
    return tagset if fit >= 0.7 or hints.tagset else tagsets.load("universal")


def _word_tag_reader(source: Source, head: bytes, hints: Hints, language: str) -> TagReader | None:
    forced = hints.input_format == "tagged"
    start = head[:3000]
    marks = {"/": start.count(b"/"), "_": start.count(b"_")}
    separator = "/" if marks["/"] >= marks["_"] else "_"
    if not forced and marks[separator] * 40 < len(start.strip()):
        return None
    text = start.decode(errors="ignore")
    tags = _TAG_AFTER[separator].findall(text)
    if not forced and len(tags) < 0.6 * len(text.split()):
        tokens = _NOT_TOKENS.sub("", text).split()
        if not tags or len(tags) < 0.6 * len(tokens):
            return None
    tags = tags[:-1] if len(head) > len(start) else tags  # The last may be cut short.
    tagset, fit = tagsets.best_fit([tag for tag in tags if tag != "-NONE-"], hints.tagset)
    if fit >= GOOD_FIT or not text.strip():
        return TaggedReader(separator, tagset, tagset.language or language)
    if forced and not tags:
        raise UserError(f"{source.name} has no word/TAG or word_TAG tokens.")
    if forced or _look_like_tags(tags):
        raise tagsets.misfit(source.name, tags, tagset)
    return None


def _look_like_tags(tags: Sequence[str]) -> bool:
    if not tags or sum(len(tag) > 15 or " " in tag for tag in tags) > 0.05 * len(tags):
        return False
    capitals = sum(tag[:2].isupper() for tag in tags) > 0.6 * len(tags) > 1
    repeated = len(tags) >= 20 and 3 <= len(set(tags)) < 0.5 * len(tags)
    return capitals or (repeated and sum(tag[:1].isalpha() for tag in tags) > 0.6 * len(tags))


def _vertical_reader(source: Source, head: bytes, hints: Hints, language: str) -> TagReader | None:
    forced = hints.input_format == "vertical" or source.suffix in (".vrt", ".vert") or hints.columns
    start = head[:400]
    if not forced and b"\t" not in head and start.count(b" ") > 4 * start.count(b"\n"):
        return None
    lines = (line.strip(" ") for line in head.decode(errors="ignore").split("\n")[:600])
    rows = [
        split_cells(line)
        for line in lines
        if line.strip() and not STRUCTURE.fullmatch(line.strip())
    ]
    if not rows:
        empty = VerticalReader(Columns(0, 1), tagsets.load("penn"), language)
        return empty if forced or re.search(rb"<(doc|text)\b", head) else None
    width = sorted(sum(map(bool, row)) for row in rows)[len(rows) // 2]
    rows = [fitted(row, width) for row in rows]
    rows_of_width = [row for row in rows if len(row) == width]
    if not forced and (width < 2 or len(rows_of_width) < 0.7 * len(rows)):
        return None
    cells = list(zip(*rows_of_width, strict=True))
    fits = [tagsets.best_fit(column, hints.tagset) for column in cells]
    named = hints.columns and _named_columns(hints.columns, width)
    columns = named or _found_columns(cells, fits, with_tabs=b"\t" in head or bool(forced))
    if columns and fits[columns.tag][1] >= GOOD_FIT:
        tagset = fits[columns.tag][0]
        return VerticalReader(replace(columns, width=width), tagset, tagset.language or language)
    for place in [columns.tag] if columns else range(1, width):
        if columns or ((forced or b"\t" in head) and _look_like_tags(cells[place])):
            raise tagsets.misfit(source.name, cells[place], fits[place][0])
    if forced:
        raise UserError(
            f"Could not find the tags in {source.name}. Name its columns, as in --columns "
            "form,tag,lemma, or give --input-format raw if it has no tags."
        )
    return None


def _named_columns(names: str, width: int) -> Columns:
    order = [name.strip().replace("word", "form") for name in names.split(",")]
    places = {name: order.index(name) for name in ("form", "tag", "lemma", "pos") if name in order}
    if "pos" in places and "tag" not in places:
        places["tag"] = places.pop("pos")
    if not {"form", "tag"} <= set(places) or max(places.values()) >= width:
        raise UserError(
            f"--columns names the file's {width} columns in order: form, tag, optionally lemma "
            "and pos, and _ for any other. An example is form,lemma,tag."
        )
    return Columns(**places)


def _found_columns(
    cells: list[tuple[str, ...]], fits: list[tuple[Tagset, float]], with_tabs: bool
) -> Columns | None:
    are_numbers = [all(map(str.isdigit, column)) for column in cells[:-2]]
    form = [*are_numbers, False].index(False)

    def likeness(place: int) -> float:
        pairs = zip(cells[form], cells[place], strict=True)
        return sum(a[:1].lower() == b[:1].lower() for a, b in pairs) / len(cells[form])

    rest = range(form + 1, len(cells))
    tags = [
        place
        for place in rest
        if fits[place][1] >= GOOD_FIT
        and (with_tabs or any(cell[:2].isupper() and len(cell) > 1 for cell in cells[place]))
        and any(cell[:1].isalpha() for cell in cells[place])
    ]
    if not tags or (not with_tabs and (tags[0] > 2 or len(cells[0]) < 3)):
        return None
    lemma = next((place for place in rest if place not in tags and likeness(place) >= 0.5), None)
    pos = next((place for place in tags[1:] if fits[place][0].name == "universal"), None)
    if pos is None and fits[tags[0]][0].name == "universal" and len(tags) > 1:
        return Columns(form, tags[1], lemma, tags[0])
    return Columns(form, tags[0], lemma, pos)
