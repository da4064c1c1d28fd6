"""Entries as JSON that another database can take in. They travel as sentences, not as ids."""

import json
import os
from collections.abc import Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from wsddb.corpus.headwords import LETTERS, Headword
from wsddb.corpus.places import Quote
from wsddb.errors import UserError
from wsddb.lexicon.edits import edited_senses
from wsddb.lexicon.entry import RESIDUE, Entry, Group, Mark, Rule, Sense
from wsddb.lexicon.patterns import check_pattern

FORMAT, VERSION = "wsddb inventories", 2
_DESCRIPTIONS = "definition", "grammar", "register", "link"

Json = dict[str, Any]


def as_json(entries: Sequence[Entry], language: str) -> str:
    listed = list(map(_of_entry, entries))
    content = {"format": FORMAT, "version": VERSION, "language": language, "inventories": listed}
    return _outlined(content, depth=4) + "\n"


def _of_entry(entry: Entry) -> Json:
    """Senses are referred to by their place in `entry`, from 1."""
    number = {None: None} | {sense.id: i for i, sense in enumerate(entry.every_sense, 1)}

    def present(**fields: Any) -> Json:
        return {name: value for name, value in fields.items() if value or name == "start"}

    return {
        "word": entry.headword.word,
        "pos": entry.headword.pos,
        "verb": entry.headword.verb,
        "method": entry.method,
        "settings": entry.settings,
        "senses": entry.names,
        "entry": [
            present(
                **own._asdict()
                | {"id": 0, "parent": number[own.parent], "edits": sorted(own.edits)}
            )
            for own in entry.every_sense
        ],
        "rules": [{"sense": number[own.sense], "pattern": own.pattern} for own in entry.rules],
        "labels": [
            present(sense=number[sense], kind=kind, sentence=quote.sentence, start=quote.start)
            for quote, sense, kind in entry.marks
        ],
        "groups": [
            present(sense=number[own.sense], anchor=own.anchor, phrase=own.phrase, gloss=own.gloss)
            | present(exemplars=[[q.sentence, q.start] for q in own.exemplars], cues=own.cues)
            for own in entry.groups
        ],
    }


def _outlined(value: Any, depth: int, margin: str = "\n") -> str:
    """JSON with each group and label on one line. With `indent`, json drops its C encoder."""
    if not (depth and value and isinstance(value, dict | list)):
        return json.dumps(value, ensure_ascii=False)
    inner = partial(_outlined, depth=depth - 1, margin=margin + " ")
    if isinstance(value, list):
        lines, brackets = list(map(inner, value)), "[]"
    else:
        lines, brackets = [f"{inner(key)}: {inner(item)}" for key, item in value.items()], "{}"
    return brackets[0] + ",".join(f"{margin} {line}" for line in lines) + margin + brackets[1]


def from_json(file: str | os.PathLike[str]) -> list[Entry]:
    try:
        content = json.loads(Path(file).read_bytes())
        if content["format"] != FORMAT:
            raise ValueError(content["format"])
        if content["version"] > VERSION:
            raise UserError(f"{file} was written by a newer wsddb. Upgrade wsddb to import it.")
        listed = content["inventories"]
        found = [_entry(_upgraded(own) if content["version"] == 1 else own) for own in listed]
        if len({entry.headword for entry in found}) < len(found):
            raise ValueError("a headword twice")
    except json.JSONDecodeError as error:
        raise UserError(f"{file}, line {error.lineno}: this is not JSON. {error.msg}.") from error
    except (ValueError, KeyError, TypeError, AttributeError, IndexError) as error:
        message = f"{file} is not a file of inventories as `wsddb export` writes them."
        raise UserError(message) from error
    return found


def _entry(own: Json) -> Entry:
    ids = {number: -number for number in range(1, len(own["entry"]) + 1)}

    def text(fields: Json, name: str) -> str | None:
        return None if fields.get(name) is None else " ".join(fields[name].split())

    def quote(sentence: str, start: int) -> Quote:
        if not sentence[start].strip() or start < 0:
            raise ValueError("no word starts there")
        return Quote(sentence, start)

    senses = [
        Sense(
            -number,
            " ".join(sense["name"].split()),
            sense.get("parent") and ids[sense["parent"]],
            *(text(sense, part) for part in _DESCRIPTIONS),  # type: ignore[arg-type]
        )._replace(
            deleted=bool(sense.get("deleted")),
            edits=frozenset(map(str.strip, sense.get("edits", ()))),
        )
        for number, sense in enumerate(own["entry"], 1)
    ]
    groups = [
        Group(
            id,
            ids[group["sense"]],
            text(group, "anchor"),
            check_pattern(group["phrase"]) if group.get("phrase") else None,
            group.get("gloss") and json.dumps(dict(json.loads(group["gloss"]))),
            [quote(*exemplar) for exemplar in group.get("exemplars", ())],
            {str(cue): int(n) for cue, n in group.get("cues", {}).items()},
        )
        for id, group in zip(count(-1, -1), own["groups"])
    ]
    kinds = {"label": ids, "example": ids, "rejected": {None: None}, "excluded": {None: None}}
    marks = [
        Mark(quote(x["sentence"], x["start"]), kinds[x["kind"]][x.get("sense")], x["kind"])  # type: ignore[index]
        for x in own["labels"]
    ]
    rules = {rule["pattern"]: ids[rule["sense"]] for rule in own["rules"]}
    entry = Entry(
        Headword(own["word"].strip(), own["pos"]),
        str(own["method"]),
        groups=groups,
        rules=[Rule(check_pattern(pattern), sense) for pattern, sense in rules.items()],
        # `where` chose among the other database's documents.
        settings={key: None if key == "where" else v for key, v in own["settings"].items()},
    )
    entry = entry.with_senses(senses).with_marks(marks)
    if own["pos"] not in LETTERS or not 0 < len(entry.names) == len(set(entry.names)):
        raise ValueError("no senses, or two of one name")
    return entry


def _upgraded(own: Json) -> Json:
    """Version 1 had verbs only, named senses by name, and kept groups as counts of features."""
    parts = own["parts"]
    number = {name: i for i, name in enumerate(dict.fromkeys(p["sense"] for p in parts), 1)}

    def edits(name: str) -> list[str]:
        its = [part for part in parts if part["sense"] == name]
        automatic = {part["automatic_name"] for part in its}
        is_made = name != RESIDUE and not any(part["anchor"] or part["features"] for part in its)
        done = {
            "merge": len(automatic) > 1,
            "name": automatic != {name} or is_made,
            "split": any(part["features"] and not part["automatic_name"] for part in its),
        }
        return [edit for edit, is_done in done.items() if is_done]

    return own | {
        "word": own["verb"],
        "pos": "VERB",
        "entry": [{"name": name, "edits": edits(name)} for name in number],
        "rules": [rule | {"sense": number[rule["sense"]]} for rule in own["rules"]],
        "labels": [x | {"sense": number[x["sense"]], "kind": "label"} for x in own["labels"]],
        "groups": [
            {
                "sense": number[part["sense"]],
                "anchor": part["anchor"] or (None if part["features"] else RESIDUE),
                "phrase": part["idiom"] and part["idiom"].rpartition("/")[0],
                "cues": dict(zip(part["features"], part["counts"], strict=True)),
            }
            for part in parts
            if part["anchor"] or part["features"] or part["automatic_name"] == RESIDUE
        ],
    }


def lapsed(old: Entry, new: Entry) -> list[str]:
    """The user's work in one entry that another lacks, in words."""

    def work(entry: Entry) -> dict[object, str]:
        name = {None: "no sense"} | {sense.id: sense.name for sense in entry.every_sense}
        return {
            **{own[1:2] + own[3:]: f"the sense `{own.name}`" for own in edited_senses(entry)},
            **{(r.pattern, name[r.sense]): f"the pattern {r.pattern}" for r in entry.rules},
            **{
                (m.slot, m.kind, name[m.sense]): f"labels of `{name[m.sense]}`" for m in entry.marks
            },
        }

    kept = work(new)
    return list(dict.fromkeys(words for key, words in work(old).items() if key not in kept))
