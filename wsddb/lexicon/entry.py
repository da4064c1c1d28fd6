"""A verb's senses and the user's corrections of them, stored as whole versions."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from wsddb.corpus.vocabulary import find_verb, normalised
from wsddb.errors import UserError
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

RESIDUE = "residue"


class Part(NamedTuple):
    """A piece of a sense: an anchor's uses, a group of uses, or a group among an anchor's uses.

    With neither, it only names a sense that the user's labels fill.
    """

    sense: str
    automatic_name: str
    anchor: str | None = None
    features: Sequence[int] = ()
    counts: Sequence[int] = ()
    idiom: int = 0  # a feature that all of its uses have, and no others

    @property
    def is_only_a_name(self) -> bool:
        return not (self.anchor or self.features or self.automatic_name == RESIDUE)


class Label(NamedTuple):
    sense: str
    sentence: str
    start: int
    features: Sequence[int]


class Rule(NamedTuple):
    sense: str
    pattern: str


@dataclass(frozen=True)
class Inventory:
    verb: str
    method: str  # "cluster", "induce" or "labels"
    parts: Sequence[Part]
    labels: Sequence[Label] = ()
    rules: Sequence[Rule] = ()
    settings: dict[str, Any] = field(default_factory=dict)
    origin_id: int | None = None
    inventory_id: int = 0

    @property
    def senses(self) -> list[str]:
        return list(dict.fromkeys(part.sense for part in self.parts))

    @property
    def anchors(self) -> list[str]:
        anchors = (part.anchor for part in self.parts if part.anchor not in (None, RESIDUE))
        return list(map(str, dict.fromkeys(anchors)))

    def sense_of(self, anchor: str) -> str:
        return next((part.sense for part in self.parts if part.anchor == anchor), anchor)

    def sense_named(self, name: str, by_number: bool = True) -> str:
        """A sense by its name, in any case, or by its number."""
        senses = self.senses
        if name in senses:
            return name
        alike = [sense for sense in senses if sense.casefold() == name.strip().casefold()]
        if len(alike) == 1:
            return alike[0]
        if by_number and name.isdecimal() and 1 <= int(name) <= len(senses):
            return senses[int(name) - 1]
        raise UserError(f"{self.verb} has no sense `{name}`. It has: {', '.join(senses)}.")

    def renamed(self, names: dict[str, str]) -> "Inventory":
        def changed(items: Sequence[Any]) -> list[Any]:
            return [item._replace(sense=names.get(item.sense, item.sense)) for item in items]

        parts, labels, rules = map(changed, (self.parts, self.labels, self.rules))
        return replace(self, parts=parts, labels=labels, rules=rules)


def current(db: Database, verbs: Sequence[str] | None = None) -> dict[str, Inventory]:
    """The newest inventory of each of the verbs that has one, or of every verb."""
    return {
        verb: Inventory(
            verb,
            method,
            [Part(*part.values()) for part in parts or ()],
            [Label(*label.values()) for label in labels or ()],
            [Rule(*rule.values()) for rule in rules or ()],
            json.loads(settings),
            origin_id,
            inventory_id,
        )
        for verb, method, parts, labels, rules, settings, origin_id, inventory_id in db.rows(
            SQL.current_inventories, verbs=verbs
        )
    }


def inventoried_verb(db: Database, word: str) -> str:
    """The verb's lemma. Its inventory stays within reach even if its documents are removed."""
    if db.value(SQL.has_inventory, verb=normalised(word)):
        return normalised(word)
    return find_verb(db, word).text


def inventory_of(db: Database, word: str) -> Inventory:
    verb = inventoried_verb(db, word)
    found = current(db, [verb])
    if not found:
        raise no_senses(verb)
    return found[verb]


def no_senses(verb: str) -> UserError:
    return UserError(
        f"`{verb}` has no senses yet. Run `wsddb induce {verb}`, or `wsddb cluster` with anchors."
    )


def save(db: Database, inventories: Sequence[Inventory], action: str) -> list[Inventory]:
    """Store each as its verb's newest version."""
    first = db.value(SQL.next_inventory_id)
    saved = [
        replace(inventory, inventory_id=number, origin_id=inventory.origin_id or number)
        for number, inventory in enumerate(inventories, first)
    ]
    documents = [
        json.dumps(
            vars(inventory)
            | {"settings": json.dumps(inventory.settings)}
            | {
                name: [item._asdict() for item in getattr(inventory, name)]
                for name in ("parts", "labels", "rules")
            }
        )
        for inventory in saved
    ]
    db.run(SQL.save_inventories, documents=documents, action=action)
    return saved
