"""TEI Lex-0."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import IO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from wsddb.corpus.vocabulary import CLASS_NAMES
from wsddb.lexicon.dictionaries.meanings import (
    Example,
    Meaning,
    spelling,
    tidy,
    word_class,
)

TEI = "http://www.tei-c.org/ns/1.0"
_ID, _LANG = (f"{{http://www.w3.org/XML/1998/namespace}}{name}" for name in ("id", "lang"))
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def read(file: IO[bytes]) -> Iterator[Meaning]:
    """An entry at a time. The parser loads no outside entity."""
    depth = 0
    for event, element in ElementTree.iterparse(file, ("start", "end")):
        if element.tag.rpartition("}")[2] == "entry":
            depth += 1 if event == "start" else -1
            if not depth:
                yield from _of_entry(element, "", None)
                element.clear()


def _texts(element: Element, *paths: str) -> list[str]:
    found = (own for path in paths for own in element.findall(re.sub(r"(^|/)", r"\1{*}", path)))
    return [text for own in found if (text := tidy("".join(own.itertext())))]


def _pos(element: Element) -> str | None:
    """A normalised value comes before the dictionary's own abbreviation."""
    for group in *element.findall("{*}gramGrp"), *element.findall("{*}form/{*}gramGrp"):
        for own in *group.findall("{*}gram[@type='pos']"), *group.findall("{*}pos"):
            return own.get("norm") or own.get("expand") or "".join(own.itertext())
    return None


def _of_entry(entry: Element, word: str, pos: str | None) -> Iterator[Meaning]:
    """An entry within another, such as a homonym, has that one's word unless it gives its own."""
    word = [*_texts(entry, "form[@type='lemma']/orth", "form/orth"), word][0]
    yield from _beneath(entry, spelling(word), _pos(entry) or pos, None)


def _beneath(element: Element, word: str, pos: str | None, parent: str | None) -> Iterator[Meaning]:
    number = 0
    for child in element:
        name = child.tag.rpartition("}")[2]
        if name in ("entry", "re", "hom"):
            yield from _of_entry(child, word, pos)
        elif name == "sense":
            number += 1
            id, own_pos = child.get(_ID) or f"{parent or word}.{number}", _pos(child) or pos
            grams = child.findall("{*}gramGrp/{*}gram")
            grammar = [tidy("".join(own.itertext())) for own in grams if own.get("type") != "pos"]
            examples = _texts(child, "cit[@type='example']/quote")
            yield Meaning(
                word,
                word_class(own_pos),
                id,
                "; ".join(_texts(child, "def")) or None,
                next(iter(_texts(child, "lbl[@type='signpost']")), None),
                parent,
                "; ".join(filter(None, grammar)) or None,
                "; ".join(_texts(child, "usg")) or None,
                list(map(Example, examples)),
                _texts(child, "xr[@type='synonymy']/ref"),
            )
            yield from _beneath(child, word, own_pos, id)


def _add(parent: Element, path: str, text: object = None, **attributes: str) -> Element:
    for name in path.split("/"):
        parent = SubElement(parent, name)
    parent.attrib.update(attributes)
    parent.text = None if text is None else str(text)
    return parent


def write(meanings: Sequence[Meaning], language: str, file: Path) -> None:
    root = Element("TEI", xmlns=TEI, type="lex-0")
    description = _add(header := _add(root, "teiHeader"), "fileDesc")
    _add(description, "titleStmt/title", "Entries from a corpus")
    _add(publication := _add(description, "publicationStmt"), "publisher")
    _add(_add(publication, "availability", status="unknown"), "p", "Made with wsddb.")
    _add(header, "profileDesc/langUsage/language", ident=language, role="objectLanguage")
    body = _add(root, "text/body")
    for number, ((word, pos), senses) in enumerate(groupby(meanings, lambda own: own[:2]), 1):
        entry = _add(body, "entry", **{_ID: f"entry{number}", _LANG: language})
        _add(_add(entry, "form", type="lemma"), "orth", word)
        _add(entry, "gramGrp/gram", CLASS_NAMES[pos], type="pos", norm=pos)
        parents: dict[str | None, Element] = {None: entry}
        for sense in senses:
            parents[sense.id] = _sense(parents[sense.parent], sense)
    quotes = [(quote, quote.text, list(quote)) for quote in root.iter("quote")]
    ElementTree.indent(root)
    for quote, text, marked in quotes:  # Indenting must not add to what was said.
        quote.text = text
        for word_element in marked:
            word_element.tail = word_element.attrib.pop("after")
    content = ElementTree.tostring(root, "unicode")
    declaration = '<?xml version="1.0" encoding="UTF-8"?>\n'
    file.write_text(declaration + _NOT_IN_XML.sub("\ufffd", content) + "\n", "utf-8")


def _sense(parent: Element, own: Meaning) -> Element:
    sense = _add(parent, "sense", **{_ID: own.id})
    for path, text, attributes in (
        ("lbl", own.name, {"type": "signpost"}),
        ("gramGrp/gram", own.grammar, {"type": "valency"}),
        ("usg", own.register, {"type": "socioCultural"}),
        ("def", own.definition, {}),
    ):
        if text:
            _add(sense, path, text, **attributes)
    if own.frequency is not None:
        _add(sense, "note", f"{own.frequency} ({own.share:.1%})", type="frequency")
    for relation, words in own.collocations:
        _add(sense, "note", ", ".join(words), type="collocations", subtype=relation)
    for example in own.examples:
        cited = _add(sense, "cit", type="example")
        start, end = example.span or (len(example.text),) * 2
        quote = _add(cited, "quote", example.text[:start])
        if example.span:
            _add(quote, "ref", example.text[start:end], type="oRef", after=example.text[end:])
        if example.citation:
            source = _add(cited, "bibl")
            for part in "author", "title", "date":
                if text := getattr(example, part):
                    _add(source, part, text)
    return sense
