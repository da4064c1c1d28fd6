"""Carry the user's work over to a word's new entry.

A sense that was only named or labelled passes to the new sense most like it. One that was merged,
split or deleted, or has no match, keeps its own uses, and the new senses do without them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from wsddb.arrays import Bools, Ints
from wsddb.corpus import uses
from wsddb.corpus.headwords import Headword, lemmas_of
from wsddb.corpus.uses import Uses
from wsddb.lexicon.edits import edited_senses
from wsddb.lexicon.entry import RESIDUE, Entry, Group, Sense
from wsddb.lexicon.exemplars import LEAST, PER_GROUP
from wsddb.lexicon.loading import entries
from wsddb.methods.interface import Case
from wsddb.store.database import Database

_SHAPING = {"merge", "split", "delete", "adopt"}
_SAMPLE_SIZE = 3000
_ALIKE, _WITHIN, _INSIDE = 0.5, 0.7, 0.6  # Dice, and shares of a new sense, that make a match


def carried_over(
    db: Database, found: Sequence[Entry], samples: Mapping[Headword, Uses] | None = None
) -> tuple[list[Entry], list[str]]:
    """The new entries with the user's work in them, and notes on what had no counterpart."""
    earlier, carried, notes = entries(db, [new.headword for new in found]), [], []
    for new in found:
        if old := earlier.get(new.headword):
            new, kept = _carried(db, old, new, (samples or {}).get(new.headword))
            if edited_senses(old) or old.marks:
                notes.append(f"Your edits of {new.headword.word} were carried over.")
            if kept:
                notes.append(f"No new sense matches {', '.join(kept)}; kept, with any labels.")
        carried.append(new)
    return carried, notes


def _carried(db: Database, old: Entry, new: Entry, sample: Uses | None) -> tuple[Entry, list[str]]:
    edited = {sense.id: sense for sense in edited_senses(old)}
    shared = {*new.anchors, RESIDUE} if old.anchors and new.anchors else set()
    held = [own for own in old.groups if own.sense in edited and own.anchor in shared]
    heirs = {  # the edited sense that each new one becomes
        group.sense: own.sense for own in held for group in new.groups if own.anchor == group.anchor
    }
    groups = [*held, *(group for group in new.groups if group.sense not in heirs)]
    loose = [own for own in old.groups if own.sense in edited and own not in held]
    kept: list[str] = []
    if loose or (edited and not shared):
        overlap = _Overlap(db, old, new, sample)
        groups, kept = overlap.settle(edited, loose, groups, heirs)
    used = {group.sense for group in groups}
    senses: dict[int, Sense] = {}
    for sense in new.every_sense:
        if sense.id in heirs:
            for own in edited.values():
                if own.id == heirs[sense.id] or _shares_an_anchor(held, own.id, heirs[sense.id]):
                    is_placed = "move" in own.edits or own.parent in edited
                    senses.setdefault(
                        own.id, own if is_placed else own._replace(parent=sense.parent)
                    )
        elif used & new.within(sense.id):
            taken = any(own.name == sense.name and not own.deleted for own in edited.values())
            senses[sense.id] = sense._replace(name=f"{sense.name} (new)") if taken else sense
    placed = {id: own for id, own in edited.items() if "move" in own.edits}
    ordered = placed | senses | {id: own for id, own in edited.items() if id not in senses}
    same_name = {own.name: own.id for own in old.senses if own.id not in edited}
    entry = new.changed(every_sense=list(ordered.values()), groups=groups).repointed(heirs)
    entry = entry.renumbered(
        {id: same_name[own.name] for id, own in senses.items() if id < 0 and own.name in same_name}
    )
    return entry.with_senses(_distinct(entry.every_sense), marks=old.marks, rules=old.rules), kept


def _shares_an_anchor(held: Sequence[Group], first: int, second: int) -> bool:
    anchors = [{own.anchor for own in held if own.sense == sense} for sense in (first, second)]
    return bool(anchors[0] & anchors[1])


def _distinct(senses: Sequence[Sense]) -> list[Sense]:
    """The user's senses keep their names."""
    taken, found = {sense.name for sense in senses if sense.edits and not sense.deleted}, []
    for sense in senses:
        while not sense.edits and sense.name in taken:
            sense = sense._replace(name=f"{sense.name}'")
        taken.add(sense.name)
        found.append(sense)
    return found


class _Overlap:
    """What the old entry and the new make of the same uses."""

    def __init__(self, db: Database, old: Entry, new: Entry, sample: Uses | None) -> None:
        from wsddb.methods.context.method import Context

        if sample is None:
            lemmas = list(lemmas_of(db, [new.headword]).values())
            sample = uses.samples(db, lemmas, _SAMPLE_SIZE)[new.headword]
        revived = old
        if len(old.senses) < len(old.every_sense):
            revived = old.with_senses(own._replace(deleted=False) for own in old.every_sense)
        # An anchor that the corpus has lost can say nothing of its uses.
        known = lemmas_of(db, [Headword(anchor, old.headword.pos) for anchor in old.anchors])
        if lost := set(old.anchors) - {own.word for own in known}:
            revived = revived.changed(groups=[g for g in old.groups if g.anchor not in lost])
        cases = [Case(revived, sample), Case(new, sample, pool=sample)]
        self.was, self.now = (own.sense for own in Context().judge(db, cases)[1])
        self.db, self.new, self.sample = db, new, sample
        self.ids = count(new.fresh_id(), -1)

    def settle(
        self,
        edited: Mapping[int, Sense],
        loose: Sequence[Group],
        groups: Sequence[Group],
        heirs: dict[int, int],
    ) -> tuple[list[Group], list[str]]:
        """The groups of the new entry, and the senses with no match. It adds to `heirs`."""
        waiting = {id for id in edited if id not in heirs.values()} | {own.sense for own in loose}
        waiting -= {own.sense for own in groups} - {own.sense for own in loose}
        shaped = {id for id in waiting if edited[id].edits & _SHAPING or id in heirs.values()}
        shaped |= {own.sense for own in loose if own.gloss}
        self._match([edited[id] for id in edited if id in waiting], shaped, heirs)
        unmatched = waiting - set(heirs.values())
        # The residue is a mixture, and only worth keeping if the user made something of it.
        keeping = [
            own
            for own in loose
            if own.sense in shaped | unmatched
            and (own.anchor != RESIDUE or edited[own.sense].edits)
        ]
        keepers = {own.sense for own in keeping}
        is_kept = np.isin(self.was, list(keepers))
        settled = [
            own
            for group in groups
            if group.anchor or heirs.get(group.sense) not in keepers
            for own in self._without(group, is_kept)
        ]
        for sense in sorted(keepers):
            own = [group for group in keeping if group.sense == sense]
            cells = []
            if any(group.anchor for group in own):
                cells = self._cells(Group(0, sense), self.was == sense, self.now)
            described = [g for g in own if g.exemplars or g.cues or g.gloss]
            settled += cells or [replace(group, anchor=None) for group in described]
        kept = [own.name for id, own in edited.items() if id in unmatched and not own.deleted]
        return settled, kept

    def _match(self, waiting: Sequence[Sense], shaped: set[int], heirs: dict[int, int]) -> None:
        pairs = []
        for old in waiting:
            for new in self.new.senses:
                was, now = self.was == old.id, self.now == new.id
                dice = 2 * (was & now).sum() / max(was.sum() + now.sum(), 1)
                within = (was & now).sum() / max(now.sum(), 1)
                if new.name == old.name and new.name in (*self.new.anchors, RESIDUE):
                    dice = within = 2  # The user gave the anchor this name.
                elif new.name == RESIDUE:
                    continue  # It is a mixture, and must not take a sense's name.
                pairs.append((-dice, within, old.id, new.id))
        for dice, within, old_id, new_id in sorted(pairs):
            is_best = old_id not in heirs.values() and (-dice >= _ALIKE or within > _WITHIN)
            if within > _INSIDE if old_id in shaped else is_best:
                heirs.setdefault(new_id, old_id)

    def _without(self, group: Group, is_kept: Bools) -> list[Group]:
        """A new group, as it is without the uses that stay with the user's senses."""
        if group.id > 0 or not is_kept.any():
            return [group]
        if group.anchor:
            return self._cells(group, (self.now == group.sense) & ~is_kept, self.was) or [group]
        lost = set(self.sample[is_kept].places)
        left = [quote for quote in group.exemplars if quote.place not in lost]
        is_enough = len(left) >= max(min(LEAST, len(group.exemplars)), len(group.exemplars) / 3)
        return [replace(group, exemplars=left)] if is_enough else []

    def _cells(self, like: Group, chosen: Bools, by: Ints) -> list[Group]:
        """Groups for the chosen uses, divided as the other entry divides them."""
        from wsddb.senses.finding.discovery import quotes_in

        cells = [np.flatnonzero(chosen & (by == sense)) for sense in np.unique(by[chosen])]
        least = max(LEAST, 0.05 * chosen.sum())
        sets = [self.sample[rows[:PER_GROUP]] for rows in cells if len(rows) >= least]
        return [replace(like, id=next(self.ids), exemplars=own) for own in quotes_in(self.db, sets)]
