"""Divide one sense of an entry."""

from dataclasses import replace
from itertools import count

import numpy as np

from wsddb.corpus import uses
from wsddb.corpus.headwords import lemmas_of
from wsddb.corpus.matches import place_arrays
from wsddb.corpus.uses import Uses
from wsddb.errors import UserError
from wsddb.lexicon.entry import Entry, Group, Sense
from wsddb.methods.context.learning import Learnt, encoder_of
from wsddb.methods.context.method import Context
from wsddb.methods.interface import Case
from wsddb.results import counted
from wsddb.senses.finding.discovery import SAMPLE_SIZE, Wanted, drafts
from wsddb.store.database import Database

_LEAST_USES_OF_A_PIECE = 5


def divided(db: Database, entry: Entry, sense: Sense, into: int, seed: int) -> Entry:
    """The largest piece keeps the sense's id and name."""
    if into < 2:
        raise UserError("--into is at least 2.")
    headword, old = entry.headword, [own for own in entry.groups if own.sense == sense.id]
    lemmas = list(lemmas_of(db, [headword]).values())
    sample = uses.samples(db, lemmas, 10 * SAMPLE_SIZE, seed=seed).get(headword, Uses.none())
    too_few = UserError(
        f"`{sense.name}` has too few uses of its own to split. Label lines instead."
    )
    if not (old and len(sample)):
        raise too_few
    [learnt], [verdicts] = Context().judge(db, [Case(entry, sample)])
    sample = sample[verdicts.sense == sense.id][:SAMPLE_SIZE]
    if len(sample) < _LEAST_USES_OF_A_PIECE * into:
        raise too_few
    [draft] = drafts(db, {headword: sample}, Wanted(into, seed=seed, encoder=encoder_of(entry)))
    if len(draft.senses) < into:
        raise UserError(
            f"The uses of `{sense.name}` fall into only {counted(len(draft.senses), 'group')}."
        )

    draft = draft.renumbered({draft.senses[0].id: sense.id})
    pieces = [sense.edited("split")]
    for piece in draft.senses[1:]:
        name = piece.name
        while name in (*entry.names, *(own.name for own in pieces)):
            name += "'"
        pieces.append(piece.edited("split", name=name, parent=sense.parent))
    senses = [own for other in entry.every_sense for own in (pieces if other == sense else [other])]
    others = [group for group in entry.groups if group.sense != sense.id]
    return entry.with_senses(senses, groups=[*others, *_anchored(learnt, old, draft, sample)])


def _anchored(learnt: Learnt, old: list[Group], draft: Entry, sample: Uses) -> list[Group]:
    """A merged sense may span several anchors, and each keeps its own share of the uses."""
    anchors = {group.anchor for group in old}
    if anchors == {None}:
        return list(draft.groups)
    (encoder, patterns, fitted, _), anchor_of = learnt, {group.id: group.anchor for group in old}
    places = [own.place or (0, 0) for group in draft.groups for own in group.exemplars]
    sample = sample[sample.rows_at(*place_arrays(places))]
    chances = fitted.of_groups(encoder.encode(sample), patterns) + 1e-9
    owners = fitted.groups[(chances * np.isin(fitted.groups, list(anchor_of))).argmax(axis=1)]
    groups, ids = [], count(-1, -1)
    for group in draft.groups:
        rows = sample.rows_at(*place_arrays([own.place or (0, 0) for own in group.exemplars]))
        theirs = [anchor_of.get(owner) for owner in owners[rows].tolist()]
        for anchor in dict.fromkeys(theirs):
            own = [q for q, its in zip(group.exemplars, theirs, strict=True) if its == anchor]
            groups.append(replace(group, id=next(ids), anchor=anchor, exemplars=own))
    unused = anchors - {None, *(group.anchor for group in groups)}
    return [*groups, *(group for group in old if group.anchor in unused)]
