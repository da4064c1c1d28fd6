"""Carry the user's names, merges and labels over to a verb's new inventory."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from wsddb.arrays import Ints
from wsddb.lexicon.entry import RESIDUE, Inventory, Part

Assign = Callable[[Inventory], Ints]
"""The sense that an inventory gives to each of a fixed sample of the verb's uses."""


def edited_senses(inventory: Inventory) -> list[str]:
    edited = {
        *(part.sense for part in inventory.parts if part.sense != part.automatic_name),
        *(part.sense for part in inventory.parts if part.is_only_a_name),
        *(label.sense for label in inventory.labels),
        *(rule.sense for rule in inventory.rules),
    }
    return [sense for sense in inventory.senses if sense in edited]


def carried_over(
    old: Inventory | None, new: Inventory, assign: Assign
) -> tuple[Inventory, list[str]]:
    """The new inventory with the user's work in it, and notes on what had no counterpart."""
    edited = edited_senses(old) if old else []
    if not old or not edited:
        return new, []
    if old.anchors and new.anchors:
        parts = _by_anchor(old, new)
    else:
        names = _by_overlap(old, new, edited, assign)
        clashes = {name: f"{name} (new)" for name in names.values() if name not in names}
        parts = list(new.renamed(clashes | names).parts)
    unmatched = [sense for sense in edited if sense not in {part.sense for part in parts}]
    for sense in unmatched:
        groups = [p for p in old.parts if p.sense == sense and p.features and not new.anchors]
        parts += [group._replace(anchor=None) for group in groups] or [Part(sense, sense)]
    notes = [f"Your names and labels for {new.verb} were carried over."]
    if unmatched:
        notes.append(f"No new sense matches {', '.join(unmatched)}; kept, with any labels.")
    return replace(new, parts=parts, labels=old.labels, rules=old.rules), notes


def _by_anchor(old: Inventory, new: Inventory) -> list[Part]:
    return [
        kept
        for part in new.parts
        for kept in [earlier for earlier in old.parts if earlier.anchor == part.anchor] or [part]
    ]


def _by_overlap(
    old: Inventory, new: Inventory, edited: list[str], assign: Assign
) -> dict[str, str]:
    """Each edited sense names the new sense most like it; a merged one, all that lie within it."""
    shared = np.zeros((len(old.senses), len(new.senses)))
    np.add.at(shared, (assign(old), assign(new)), 1)
    within = shared / shared.sum(axis=0).clip(1)
    dice = 2 * shared / (shared.sum(axis=0) + shared.sum(axis=1, keepdims=True)).clip(1)
    names: dict[str, str] = {}
    for place in np.argsort(-dice, axis=None, kind="stable"):
        row, column = divmod(int(place), len(new.senses))
        sense = old.senses[row]
        is_merged = len({part.automatic_name for part in old.parts if part.sense == sense}) > 1
        is_best = sense not in names.values() and (
            dice[row, column] >= 0.5 or within[row, column] > 0.7
        )
        if new.senses[column] == RESIDUE and old.senses[row] != RESIDUE:
            continue  # The residue is a mixture, and must not take a sense's name.
        if sense in edited and (is_best or (is_merged and within[row, column] > 0.6)):
            names.setdefault(new.senses[column], sense)
    return names
