"""Tell a dictionary's format, and read it."""

import gzip
import json
import lzma
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any
from xml.etree import ElementTree

from wsddb.errors import UserError
from wsddb.ingest.records import Records
from wsddb.lexicon.dictionaries import dmlex, sheets, tei, wordnets
from wsddb.lexicon.dictionaries.meanings import OTHER_CLASS, Meaning

MOST_SENSES = 3_000_000
_OPENERS: dict[str, Any] = {".gz": gzip.open, ".xz": lzma.open}


def read_dictionary(source: Records, encoding: str = "utf-8") -> tuple[list[Meaning], int]:
    """Its senses in order, and how many were left out for being of other word classes."""
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else "The table"
    found: list[Meaning] = []
    try:
        for meaning in _meanings(source, encoding):
            found.append(meaning)
            if len(found) > MOST_SENSES:
                raise UserError(f"{name} has over {MOST_SENSES:,} senses. Add it in parts.")
    except ElementTree.ParseError as error:
        raise UserError(f"{name} is not well-formed XML: {error}.") from error
    except (EOFError, lzma.LZMAError, gzip.BadGzipFile) as error:
        raise UserError(f"{name} is damaged: {error}.") from error
    kept = _distinct(own for own in found if own.word and own.pos != OTHER_CLASS)
    if not any(own.is_described for own in kept):
        raise UserError(f"{name} defines no verb, noun, adjective or adverb.")
    return kept, sum(own.pos == OTHER_CLASS for own in found)


def _distinct(meanings: Iterable[Meaning]) -> list[Meaning]:
    """Homographs may number their senses alike. Senses that say nothing are passed over."""
    listed = list(meanings)
    parents = {(own.word, own.parent) for own in listed}
    found: dict[tuple[str, str, str], Meaning] = {}
    for own in listed:
        if own.is_described or (own.word, own.id) in parents:
            while own[:3] in found:
                own = own._replace(id=f"{own.id}'")
            found[own[:3]] = own
    return list(found.values())


def _meanings(source: Records, encoding: str) -> Iterator[Meaning]:
    if not isinstance(source, str | os.PathLike):
        return sheets.read(source, encoding)
    path = Path(source).expanduser()
    if source == "wordnet" and not path.exists():
        return wordnets.read_lmf(wordnets.fetch())
    if path.is_dir():
        return wordnets.read_folder(path)
    suffix = (path.with_suffix("") if path.suffix in _OPENERS else path).suffix.lower()
    if suffix in (".xml", ".tei", ".lmf"):
        return _of_xml(path)
    if suffix == ".json" and (resource := _as_dmlex(path)):
        return _of_dmlex(path, resource)
    return sheets.read(path, encoding)


def _opened(path: Path) -> IO[bytes]:
    file: IO[bytes] = _OPENERS.get(path.suffix, open)(path, "rb")
    return file


def _as_dmlex(path: Path) -> dmlex.Json | None:
    with _opened(path) as file:
        try:
            content = json.load(file)
        except ValueError:
            return None  # It may be JSON Lines; the reader of tables says what is wrong.
    if isinstance(content, dict) and content.get("format") == "wsddb inventories":
        raise UserError(f"{path} is for `wsddb import`. For a dictionary, export with --entries.")
    return (
        content if isinstance(content, dict) and content.keys() & {"entries", "headword"} else None
    )


def _of_dmlex(path: Path, resource: dmlex.Json) -> Iterator[Meaning]:
    try:
        yield from dmlex.read(resource)
    except (KeyError, TypeError, AttributeError, IndexError) as error:
        raise UserError(
            f"{path} is not DMLex: a field is missing or misshapen ({error})."
        ) from error


def _of_xml(path: Path) -> Iterator[Meaning]:
    with _opened(path) as file:
        root = next(ElementTree.iterparse(file, ("start",)))[1].tag
        file.seek(0)
        if root == "LexicalResource":
            yield from wordnets.read_lmf(path)
        elif "dmlex" in root or root == "lexicographicResource":
            yield from _of_dmlex(path, dmlex.from_xml(ElementTree.parse(file).getroot()))
        elif root.startswith(f"{{{tei.TEI}}}") or root in ("TEI", "entry"):
            yield from tei.read(file)
        else:
            raise UserError(f"{path} is XML, but not TEI Lex-0, DMLex or WN-LMF: it opens {root}.")
