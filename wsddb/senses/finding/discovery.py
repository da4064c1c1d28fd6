"""From a sample of a word's uses to a draft entry: groups, senses, names and exemplars."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wsddb import parallel
from wsddb.arrays import Floats, Ints
from wsddb.corpus.features import describe
from wsddb.corpus.headwords import Headword
from wsddb.corpus.quotes import Quote, quotes_at
from wsddb.corpus.uses import Uses
from wsddb.encoders.corpus.model import ContextModel
from wsddb.errors import UserError
from wsddb.lexicon.entry import Entry, Group, Sense
from wsddb.lexicon.exemplars import PER_GROUP
from wsddb.methods.context.grouping import GRANULARITIES, Grouping, group_uses
from wsddb.methods.context.idioms import find_idioms, idiom_of
from wsddb.methods.context.paraphrase import Substitutes
from wsddb.senses.tagging import evidence
from wsddb.senses.tagging.evidence import Evidence
from wsddb.store.database import Database

LEAST_USES, SAMPLE_SIZE, MOST_SENSES = 30, 3000, 50


@dataclass(frozen=True)
class Wanted:
    senses: int | None = None
    granularity: str = "medium"
    seed: int = 0

    def __post_init__(self) -> None:
        if self.granularity not in GRANULARITIES:
            raise UserError(f"--granularity is one of {', '.join(GRANULARITIES)}.")
        if self.senses is not None and not 1 <= self.senses <= MOST_SENSES:
            raise UserError(f"--senses is from 1 to {MOST_SENSES}.")


@dataclass(frozen=True)
class _Found:
    idioms: list[int]
    grouping: Grouping
    evidence: list[Evidence]
    exemplars: list[Ints]  # rows of the sample, for each group


def representatives(points: Floats) -> Ints:
    """A few rows whose mean is nearest to the mean of all (Welling's herding)."""
    mean = points.mean(axis=0)
    wanted, likeness = points @ mean, np.zeros(len(points), np.float32)
    chosen: list[int] = []
    for step in range(1, min(PER_GROUP, len(points)) + 1):
        merit = step * wanted - likeness
        merit[chosen] = -np.inf
        chosen.append(int(merit.argmax()))
        likeness += points @ points[chosen[-1]]
    return np.array(chosen)


def _find(model: ContextModel, word: str, sample: Uses, wanted: Wanted) -> _Found:
    features = sample.features
    idioms = find_idioms(model, word, features)
    vectors, substitutes = (
        model.features.of_uses(features),
        Substitutes(model.verbs, word, features),
    )
    grouping = group_uses(
        substitutes.without_own(vectors),
        idiom_of(features, np.array(idioms, int)),
        substitutes.chances,
        GRANULARITIES[wanted.granularity],
        wanted.senses,
        wanted.seed,
    )
    of_use, points = grouping.sense_of_group[grouping.group_of_use], model.points(sample)
    groups = range(len(grouping.sense_of_group))
    members = [np.flatnonzero(grouping.group_of_use == group) for group in groups]
    return _Found(
        idioms,
        grouping,
        evidence.gather(model, word, features, of_use, of_use.max() + 1),
        [rows[representatives(points[rows])] for rows in members],
    )


def drafts(
    db: Database, model: ContextModel, samples: dict[Headword, Uses], wanted: Wanted
) -> list[Entry]:
    """An entry for each headword, from its sample. Nothing is stored."""
    found = parallel.each(
        lambda own: _find(model, own[0].word, own[1], wanted), samples.items(), db.threads
    )
    codes = [code for own in found for sense in own.evidence for code in sense.codes]
    words = describe(db, [*codes, *(code for own in found for code in own.idioms)])
    chosen = [
        uses[rows]
        for uses, own in zip(samples.values(), found, strict=True)
        for rows in own.exemplars
    ]
    quotes, language, entries = iter(quotes_in(db, chosen)), db.corpus.language, []
    for headword, own in zip(samples, found, strict=True):
        names = evidence.name_senses(headword.word, own.evidence, words, language)
        phrases = [*(f"{words[code].kind}={words[code].value}" for code in own.idioms), None]
        of_groups = zip(own.grouping.sense_of_group, own.grouping.idiom_of_group, strict=True)
        groups = [
            Group(-number, -1 - int(sense), phrase=phrases[idiom], exemplars=next(quotes))
            for number, (sense, idiom) in enumerate(of_groups, 1)
        ]
        senses = [Sense(-number, name) for number, name in enumerate(names, 1)]
        entries.append(Entry(headword, "induce", senses, groups))
    return entries


def quotes_in(db: Database, sets: Sequence[Uses]) -> list[list[Quote]]:
    """The lines of each set of uses, in one query. The sets share an origin."""
    places = [place for uses in sets for place in uses.places]
    quotes = filter(None, quotes_at(db, sets[0].origin, places) if sets else ())
    return [[next(quotes) for _ in range(len(uses))] for uses in sets]
