"""A headword's entry: its senses, the groups of uses they are made of, and the user's marks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from wsddb.corpus.headwords import Headword
from wsddb.corpus.places import Key, Quote
from wsddb.errors import UserError

RESIDUE = "residue"


class Sense(NamedTuple):
    id: int  # negative until it is saved
    name: str
    parent: int | None = None
    definition: str | None = None
    grammar: str | None = None
    register: str | None = None
    link: str | None = None  # its id in a dictionary
    deleted: bool = False
    edits: frozenset[str] = frozenset()  # what the user did: name, merge, split, define, move...

    def edited(self, edit: str, **changes: Any) -> "Sense":
        return self._replace(edits=self.edits | {edit}, **changes)


@dataclass(frozen=True)
class Group:
    """Some of a sense's uses: an anchor's, those like some exemplars, or those that fit a gloss.

    An anchor's group may have exemplars too, and then shares that anchor's uses with others.
    """

    id: int  # negative until it is saved
    sense: int
    anchor: str | None = None
    phrase: str | None = None  # a pattern that all of its uses have
    gloss: str | None = None
    exemplars: Sequence[Quote] = field(default=(), compare=False)
    cues: Mapping[str, int] = field(default_factory=dict, compare=False)  # to find exemplars by


class Mark(NamedTuple):
    """A `label`; an `example`, which is a label too; or a line `rejected` as one, or `excluded`."""

    quote: Quote
    sense: int | None
    kind: str = "label"

    @property
    def slot(self) -> tuple[Key, bool]:
        """A new mark replaces the one in its slot."""
        return self.quote.key, self.kind == "rejected"


class Rule(NamedTuple):
    pattern: str
    sense: int


@dataclass(frozen=True)
class Entry:
    headword: Headword
    method: str  # "cluster", "induce", "labels" or "dictionary"
    every_sense: Sequence[Sense] = ()  # in outline order, with those deleted
    groups: Sequence[Group] = ()
    marks: Sequence[Mark] = ()
    rules: Sequence[Rule] = ()  # A later one wins.
    settings: Mapping[str, Any] = field(default_factory=dict)
    origin_id: int = 0  # the edit that found the senses; 0 if they have just been found
    version: int = 0  # its last edit
    basis: int = 0  # its last edit that could change a tag; 0 unless it is as stored

    def changed(self, **changes: Any) -> "Entry":
        return replace(self, basis=0, **changes)

    @cached_property
    def senses(self) -> list[Sense]:
        return [sense for sense in self.every_sense if not sense.deleted]

    @cached_property
    def sense_by_id(self) -> dict[int, Sense]:
        return {sense.id: sense for sense in self.every_sense}

    @property
    def names(self) -> list[str]:
        return [sense.name for sense in self.senses]

    @property
    def live_groups(self) -> list[Group]:
        return [group for group in self.groups if not self.sense_by_id[group.sense].deleted]

    @property
    def labels(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.sense is not None]

    @property
    def anchors(self) -> list[str]:
        anchors = (group.anchor for group in self.groups if group.anchor != RESIDUE)
        return list(dict.fromkeys(filter(None, anchors)))

    @property
    def residue(self) -> int | None:
        """The sense that is nothing but the uses that fit no other, while it has that name."""
        return next((sense.id for sense in self.senses if sense.name == RESIDUE), None)

    def sense_of(self, anchor: str) -> Sense | None:
        owners = {group.sense for group in self.groups if group.anchor == anchor}
        return next((sense for sense in self.senses if sense.id in owners), None)

    def name_of(self, anchor: str) -> str:
        return sense.name if (sense := self.sense_of(anchor)) else anchor

    def find(self, name: str) -> Sense | None:
        """By its name, in any case, or by its number."""
        name = " ".join(str(name).split())
        for fold in str, str.casefold:
            alike = [sense for sense in self.senses if fold(sense.name) == fold(name)]
            if len(alike) == 1:
                return alike[0]
        if name.isdecimal() and 1 <= int(name) <= len(self.senses):
            return self.senses[int(name) - 1]
        return next((sense for sense in self.senses if sense.link == name), None)

    def sense_named(self, name: str) -> Sense:
        if sense := self.find(name):
            return sense
        listed = ", ".join(f"{number} {own}" for number, own in enumerate(self.names, 1))
        raise UserError(f"{self.headword.word} has no sense `{name}`. It has: {listed or 'none'}.")

    def within(self, sense: int) -> set[int]:
        """The sense and all beneath it."""
        found = {sense}
        for other in self.every_sense:
            if other.parent in found:
                found.add(other.id)
        return found

    def depth(self, sense: Sense) -> int:
        return 0 if sense.parent is None else 1 + self.depth(self.sense_by_id[sense.parent])

    def fresh_id(self) -> int:
        """It and every lower number are free, for senses and groups alike."""
        return min([0, *self.sense_by_id, *(group.id for group in self.groups)]) - 1

    def with_senses(self, senses: Iterable[Sense], **changes: Any) -> "Entry":
        return self.changed(every_sense=outlined(senses), **changes)

    def with_sense(self, new: Sense) -> "Entry":
        return self.with_senses((self.sense_by_id | {new.id: new}).values())

    def with_exemplars_of(self, groups: Mapping[int, Group]) -> "Entry":
        """Still the same entry: exemplars are no part of its history."""
        return replace(self, groups=[groups.get(group.id, group) for group in self.groups])

    def with_encoder(self, name: str) -> "Entry":
        return self.changed(settings={**self.settings, "encoder": name})

    def with_marks(self, marks: Iterable[Mark]) -> "Entry":
        return self.changed(marks=list({own.slot: own for own in (*self.marks, *marks)}.values()))

    def repointed(self, new_ids: Mapping[int, int]) -> "Entry":
        """With whatever referred to one sense referring to another."""

        def new(sense: Any) -> Any:
            return new_ids.get(sense, sense)

        return self.changed(
            every_sense=[own._replace(parent=new(own.parent)) for own in self.every_sense],
            groups=[replace(group, sense=new(group.sense)) for group in self.groups],
            marks=[mark._replace(sense=new(mark.sense)) for mark in self.marks],
            rules=[rule._replace(sense=new(rule.sense)) for rule in self.rules],
        )

    def renumbered(self, new_ids: Mapping[int, int]) -> "Entry":
        moved = self.repointed(new_ids)
        senses = [own._replace(id=new_ids.get(own.id, own.id)) for own in moved.every_sense]
        return moved.changed(every_sense=senses)


def outlined(senses: Iterable[Sense]) -> list[Sense]:
    """Each sense before its subsenses, and otherwise in order. Orphans move to the top level."""
    listed = list(senses)
    parents = {sense.id for sense in listed if not sense.deleted}
    children: dict[int | None, list[Sense]] = {}
    for sense in listed:
        parent = sense.parent if sense.parent in parents - {sense.id} else None
        children.setdefault(parent, []).append(sense._replace(parent=parent))

    def beneath(parent: int | None) -> list[Sense]:
        return [own for child in children.pop(parent, ()) for own in (child, *beneath(child.id))]

    found = beneath(None)
    return found + [own._replace(parent=None) for circle in children.values() for own in circle]


def no_senses(headword: Headword) -> UserError:
    name = headword.verb or headword
    anchors = ", or `wsddb cluster` with anchors" if headword.verb else ""
    return UserError(f"`{name}` has no senses yet. Run `wsddb induce {name}`{anchors}.")
