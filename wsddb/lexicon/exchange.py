"""Inventories as JSON that another database can take in. Features travel as words, not as ids."""

import json
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from wsddb.corpus import uses as occurrences
from wsddb.corpus.uses import KIND, KIND_BITS, KIND_OF_COLUMN, feature_codes
from wsddb.errors import UserError
from wsddb.lexicon import entry as inventory
from wsddb.lexicon.entry import Inventory, Label, Part, Rule
from wsddb.methods.context.overrides import parse_pattern
from wsddb.methods.pvn.vectors import Settings
from wsddb.reports.files import PathLike
from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

FORMAT, VERSION = "wsddb inventories", 1


def inventories_as_json(db: Database, verbs: Sequence[str] | None) -> tuple[str, int]:
    found = list(inventory.current(db, verbs).values())
    if not found:
        raise UserError("No verb has senses yet. Run `wsddb induce VERB` or `wsddb cluster` first.")

    def label_codes(label: Label) -> list[int]:
        return feature_codes(np.array(label.features)).tolist()  # type: ignore[no-any-return]

    codes = [c for own in found for part in own.parts for c in (*part.features, part.idiom)]
    codes += [c for own in found for label in own.labels for c in label_codes(label)]
    words = occurrences.describe(db, [code for code in codes if code])

    @cache
    def spelt(code: int) -> str | None:
        if not code:
            return None
        kind, value, word_class = words[code]
        return f"{kind}={value}/{word_class}" if word_class else f"{kind}={code >> KIND_BITS}"

    listed = [
        {
            "verb": own.verb,
            "method": own.method,
            "settings": own.settings,
            "senses": own.senses,
            "rules": [rule._asdict() for rule in own.rules],
            "labels": [
                x._asdict() | {"features": list(map(spelt, label_codes(x)))} for x in own.labels
            ],
            "parts": [
                part._asdict()
                | {"features": list(map(spelt, part.features)), "idiom": spelt(part.idiom)}
                for part in own.parts
            ],
        }
        for own in found
    ]
    content = {
        "format": FORMAT,
        "version": VERSION,
        "language": db.corpus.language,
        "inventories": listed,
    }
    return _outlined(content, depth=4) + "\n", len(found)


def _outlined(value: Any, depth: int, margin: str = "\n") -> str:
    """JSON with each part and label on one line. With `indent`, json does not use its C encoder."""
    if not (depth and value and isinstance(value, dict | list)):
        return json.dumps(value, ensure_ascii=False)
    inner = partial(_outlined, depth=depth - 1, margin=margin + " ")
    if isinstance(value, list):
        lines, brackets = list(map(inner, value)), "[]"
    else:
        lines, brackets = [f"{inner(key)}: {inner(item)}" for key, item in value.items()], "{}"
    return brackets[0] + ",".join(f"{margin} {line}" for line in lines) + margin + brackets[1]


def import_inventories(db: Database, file: PathLike) -> Result:
    """Each becomes its verb's current inventory; `undo` brings back the earlier ones."""
    try:
        content = json.loads(Path(file).read_bytes())
        if content["format"] != FORMAT:
            raise ValueError(content["format"])
        if content["version"] > VERSION:
            raise UserError(f"{file} was written by a newer wsddb. Upgrade wsddb to import it.")
        with db.transaction():
            listed = content["inventories"]
            codes = _codes(db, listed)
            imported = [_inventory(own, codes) for own in listed]
            earlier = inventory.current(db, [own.verb for own in imported])
            inventory.save(db, imported, f"import from {Path(file).name}")
    except json.JSONDecodeError as error:
        raise UserError(f"{file}, line {error.lineno}: this is not JSON. {error.msg}.") from error
    except (ValueError, KeyError, TypeError, AttributeError, IndexError) as error:
        raise UserError(
            f"{file} is not a file of inventories as `wsddb export` writes them."
        ) from error
    rows = [(own.verb, len(own.senses), len(own.labels) + len(own.rules)) for own in imported]
    replaced = (
        f"These replace the senses of {', '.join(earlier)}; `wsddb edit undo` restores those."
    )
    return Result(["verb", "senses", "labels"], rows).described(
        "Imported", replaced if earlier else ""
    )


def _codes(db: Database, listed: list[dict[str, Any]]) -> dict[str | None, int]:
    """Words that this corpus lacks get ids too, so that they count once it has them."""
    items = [item for own in listed for item in (*own["parts"], *own["labels"])]
    features = {f for item in items for f in (*item["features"], item.get("idiom")) if f}
    parsed = {f: (f.partition("=")[0], *f.partition("=")[2].rpartition("/")[::2]) for f in features}
    words = sorted({(lemma, word_class) for _, lemma, word_class in parsed.values() if lemma})
    lemmas, classes = [lemma for lemma, _ in words], [word_class for _, word_class in words]
    ids = {
        (lemma, c): id
        for lemma, c, id in db.rows(SQL.lemmas_for_import, lemmas=lemmas, classes=classes)
    }
    values = {
        f: ids[lemma, last] if lemma else int(last) % 256 for f, (_, lemma, last) in parsed.items()
    }
    return {None: 0} | {
        f: values[f] << KIND_BITS | KIND[kind] for f, (kind, _, _) in parsed.items()
    }


def _inventory(own: dict[str, Any], codes: dict[str | None, int]) -> Inventory:
    parts = [
        Part(
            " ".join(part["sense"].split()),
            str(part["automatic_name"]),
            part["anchor"] and str(part["anchor"]),
            [codes[feature] for feature in part["features"]],
            [int(count) for count, _ in zip(part["counts"], part["features"], strict=True)],
            codes[part["idiom"]],
        )
        for part in own["parts"]
    ]
    labels = [
        Label(
            x["sense"],
            x["sentence"].strip(),
            int(x["start"]),
            [codes[f] >> KIND_BITS for f, _ in zip(x["features"], KIND_OF_COLUMN, strict=True)],
        )
        for x in own["labels"]
    ]
    rules = [Rule(**rule) for rule in own["rules"] if parse_pattern(rule["pattern"])]
    made = Inventory(
        own["verb"].strip(), str(own["method"]), parts, labels, rules, dict(own["settings"])
    )
    if not parts or {*(own.sense for own in labels), *(own.sense for own in rules)} - set(
        made.senses
    ):
        raise ValueError("a label has no sense")
    if made.anchors:
        try:
            Settings(**made.settings)
        except UserError as error:  # It speaks of options, which `import` does not have.
            raise ValueError("impossible thresholds") from error
        made.settings["where"] = None  # It chose among the other database's documents.
    return made
