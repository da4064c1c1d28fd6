"""DMLex 1.0: read as JSON or XML, and written as JSON."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from wsddb.corpus.vocabulary import CLASS_NAMES
from wsddb.lexicon.dictionaries.meanings import (
    Example,
    Meaning,
    spelling,
    tidy,
    word_class,
)

Json = dict[str, Any]

# DMLex has no field for what a corpus shows, so that goes in definitions of these types.
_EVIDENCE = {
    "frequency": "The sense's uses in the corpus, and their share of the headword's",
    "collocations": "Typical words, by grammatical relation",
}
_PLURALS = {"entry": "entries", "partOfSpeech": "partsOfSpeech"}
_TEXTS = "headword", "indicator", "text", "description"


def from_xml(element: Element) -> Json:
    """The XML serialisation as the JSON one."""
    found: Json = dict(element.attrib)
    for child in element:
        name = child.tag.rpartition("}")[2]
        if name in _TEXTS:
            found[name] = "".join(child.itertext())
        else:
            own = child.get("tag") if name in ("partOfSpeech", "label") else from_xml(child)
            found.setdefault(_PLURALS.get(name, f"{name}s"), []).append(own)
    return found


def read(resource: Json) -> Iterator[Meaning]:
    label_types = {own["tag"]: own.get("typeTag") for own in resource.get("labelTags", ())}
    pos_names = {own["tag"]: own.get("description") for own in resource.get("partOfSpeechTags", ())}
    parents: dict[str, str] = {}
    for relation in resource.get("relations", ()):
        if "subsens" in relation["type"].lower():
            members = sorted(relation["members"], key=lambda own: "sub" in own.get("role", ""))
            parents |= {member["ref"]: members[0]["ref"] for member in members[1:]}
    for entry in [resource] if "headword" in resource else resource["entries"]:
        word, tags = spelling(entry["headword"]), entry.get("partsOfSpeech") or [None]
        classes = {min(word_class(tag), word_class(pos_names.get(tag) or tag)) for tag in tags}
        for number, sense in enumerate(entry.get("senses", ()), 1):
            texts = [
                own["text"]
                for own in sense.get("definitions", ())
                if own.get("definitionType") not in _EVIDENCE
            ]
            labels = sense.get("labels", ())
            grammar = [own for own in labels if label_types.get(own) == "grammar"]
            stem = entry.get("id") or word + entry.get("homographNumber", "")
            for pos in sorted(classes):
                yield Meaning(
                    word,
                    pos,
                    id := sense.get("id") or f"{stem}.{number}",
                    tidy("; ".join(texts)),
                    tidy(sense.get("indicator")),
                    parents.get(id),
                    "; ".join(grammar) or None,
                    "; ".join(own for own in labels if own not in grammar) or None,
                    [Example(" ".join(own["text"].split())) for own in sense.get("examples", ())],
                )


def _present(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value}


def write(meanings: Sequence[Meaning], language: str, file: Path) -> None:
    labels = {
        tag: kind
        for own in meanings
        for kind in ("register", "grammar")
        if (tag := getattr(own, kind))
    }
    relations = [
        {
            "type": "subsensing",
            "members": [{"ref": own.parent, "role": "super"}, {"ref": own.id, "role": "sub"}],
        }
        for own in meanings
        if own.parent
    ]
    roles = [{"role": role, "type": "sense", "min": 1, "max": 1} for role in ("super", "sub")]
    resource = _present(
        title="Entries from a corpus",
        langCode=language,
        entries=[
            {
                "headword": word,
                "partsOfSpeech": [CLASS_NAMES[pos]],
                "senses": list(map(_sense, senses)),
            }
            for (word, pos), senses in groupby(meanings, lambda own: own[:2])
        ],
        partOfSpeechTags=[{"tag": name} for name in CLASS_NAMES.values()],
        definitionTypeTags=[{"tag": tag, "description": text} for tag, text in _EVIDENCE.items()],
        labelTypeTags=[{"tag": "grammar"}, {"tag": "register"}],
        labelTags=[{"tag": tag, "typeTag": kind} for tag, kind in labels.items()],
        relationTypes=[
            {"type": "subsensing", "scopeRestriction": "sameEntry", "memberTypes": roles}
        ],
        relations=relations,
    )
    file.write_text(json.dumps(resource, ensure_ascii=False, indent=1) + "\n", "utf-8")


def _sense(own: Meaning) -> Json:
    definitions = {
        None: own.definition,
        "frequency": own.frequency is not None and f"{own.frequency} ({own.share:.1%})",
        "collocations": own.collocations_line,
    }
    return _present(
        id=own.id,
        indicator=own.name,
        labels=list(dict.fromkeys(filter(None, [own.grammar, own.register]))),
        definitions=[
            _present(text=text, definitionType=kind) for kind, text in definitions.items() if text
        ],
        examples=[
            _present(
                text=example.text,
                sourceElaboration=example.citation,
                headwordMarkers=example.span
                and [{"startIndex": example.span[0], "endIndex": example.span[1]}],
            )
            for example in own.examples
        ],
    )
