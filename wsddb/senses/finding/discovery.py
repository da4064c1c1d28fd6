"""From a sample of a word's uses to a draft entry: groups, senses, names and exemplars."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np

from wsddb import parallel
from wsddb.arrays import Ints
from wsddb.corpus.features import describe
from wsddb.corpus.headwords import Headword
from wsddb.corpus.places import Quote
from wsddb.corpus.text.quotes import quotes_at
from wsddb.corpus.uses import Uses
from wsddb.encoders.choosing import CORPUS_ENCODER, load_encoder
from wsddb.encoders.corpus.model import ContextModel
from wsddb.encoders.interface import Encoder
from wsddb.encoders.neural.caching import CachedEncoder
from wsddb.errors import UserError
from wsddb.lexicon.entry import Entry, Group, Sense
from wsddb.lexicon.exemplars import PER_GROUP
from wsddb.methods.context.corpus import grouping as by_corpus
from wsddb.methods.context.corpus.idioms import find_idioms, idiom_of
from wsddb.methods.context.corpus.paraphrase import Substitutes
from wsddb.methods.context.neural import grouping as by_neural
from wsddb.methods.context.neural import phrases
from wsddb.methods.context.partitions import representatives
from wsddb.methods.context.tuning import tuning_for
from wsddb.senses.finding.names import name_senses
from wsddb.senses.tagging import evidence
from wsddb.senses.tagging.evidence import Evidence
from wsddb.store.database import Database

SAMPLE_SIZE, MOST_SENSES = 3000, 50


def least_uses(encoder: str) -> int:
    return 30 if encoder == CORPUS_ENCODER else 10


@dataclass(frozen=True)
class Wanted:
    senses: int | None = None
    granularity: str = "medium"
    seed: int = 0
    encoder: str = CORPUS_ENCODER

    def __post_init__(self) -> None:
        if self.granularity not in by_corpus.GRANULARITIES:
            raise UserError(f"--granularity is one of {', '.join(by_corpus.GRANULARITIES)}.")
        if self.senses is not None and not 1 <= self.senses <= MOST_SENSES:
            raise UserError(f"--senses is from 1 to {MOST_SENSES}.")


class _Group(NamedTuple):
    sense: int  # its place in the outline
    rows: Ints  # of the sample
    phrase: str | int | None = None  # a pattern, or the code of its one feature


class _Outline(NamedTuple):
    parents: list[int | None]
    groups: list[_Group]
    phrases: dict[int, str]  # the names of the senses that are phrases


class _Plan(NamedTuple):
    """A neural encoder reads the start of the sample, and a few later uses of each phrase."""

    size: int
    maybe: list[phrases.Phrase]
    tried: list[Ints]  # the rows of each phrase
    read: Ints


def _by_corpus(model: ContextModel, headword: Headword, sample: Uses, wanted: Wanted) -> _Outline:
    features, word = sample.features, headword.word
    idioms, substitutes = (
        find_idioms(model, word, features),
        Substitutes(model.words, word, features),
    )
    grouping = by_corpus.group_uses(
        substitutes.without_own(model.features.of_uses(features)),
        idiom_of(features, np.array(idioms, int)),
        substitutes.chances,
        by_corpus.GRANULARITIES[wanted.granularity],
        wanted.senses,
        wanted.seed,
    )
    of_groups = zip(grouping.sense_of_group.tolist(), grouping.idiom_of_group, strict=True)
    groups = [
        _Group(sense, np.flatnonzero(grouping.group_of_use == group), [*idioms, None][idiom])
        for group, (sense, idiom) in enumerate(of_groups)
    ]
    return _Outline([None] * (int(grouping.sense_of_group.max()) + 1), groups, {})


def _plan(encoder: CachedEncoder, headword: Headword, sample: Uses, wanted: Wanted) -> _Plan:
    size = min(tuning_for(encoder).sample_size, len(sample))
    maybe = (
        [] if wanted.senses else phrases.candidates(encoder.db, headword, sample, encoder.meanings)
    )
    tried = [own.rows[: max(phrases.SETTINGS.uses_read, (own.rows < size).sum())] for own in maybe]
    return _Plan(size, maybe, tried, np.unique(np.concatenate([np.arange(size), *tried])))


def _by_neural(
    encoder: CachedEncoder, headword: Headword, sample: Uses, wanted: Wanted, plan: _Plan
) -> _Outline:
    table, (size, maybe, tried, read) = encoder.meanings, plan
    points = encoder.encode(sample[read]).points
    found = []
    for phrase, places in zip(maybe, (np.searchsorted(read, rows) for rows in tried), strict=True):
        if len(true := places[phrases.true_uses(headword, phrase, points[places], table)]):
            found.append((phrase, true))
    found = found[: phrases.SETTINGS.most]
    meanings = table.of_word(*headword) if table else points[:0]
    settings = by_neural.WITH_MEANINGS if len(meanings) else by_neural.WITHOUT_MEANINGS
    settings = settings if table else by_neural.PRETRAINED
    if wanted.senses:
        nodes = by_neural.exactly(points, meanings, wanted.senses, settings)
    else:
        fixed = [places for _, places in found]
        free = np.setdiff1d(np.arange(size), np.concatenate([np.zeros(0, int), *fixed]))
        nodes = by_neural.group_uses(points, free, fixed, meanings, wanted.granularity, settings)
    for node in [] if headword.verb else nodes:
        subsenses = sum(child.phrase is None for child in node.children)
        del node.children[subsenses + phrases.SETTINGS.most_compounds :]
    outline = _Outline([], [], {})

    def add(node: by_neural.Node, parent: int | None) -> None:
        place, phrase = len(outline.parents), None if node.phrase is None else found[node.phrase][0]
        outline.parents.append(parent)
        outline.groups.extend(
            _Group(place, read[own], phrase and phrase.pattern) for own in node.groups
        )
        if phrase:
            outline.phrases[place] = phrase.text
        for child in node.children:
            add(child, place)

    for node in nodes:
        add(node, None)
    return outline


def _find(
    encoder: Encoder, headword: Headword, sample: Uses, wanted: Wanted, plan: _Plan | None
) -> tuple[_Outline, list[Evidence]]:
    """Each group's rows are its exemplars."""
    if plan and isinstance(encoder, CachedEncoder):
        outline = _by_neural(encoder, headword, sample, wanted, plan)
    else:
        assert isinstance(encoder, ContextModel)
        outline = _by_corpus(encoder, headword, sample, wanted)
    senses = np.full(len(sample), -1)
    for place, (sense, rows, phrase) in enumerate(outline.groups):
        senses[rows] = sense
        exemplars = rows[representatives(encoder.encode(sample[rows]).points, PER_GROUP)]
        outline.groups[place] = _Group(sense, exemplars, phrase)
    is_read = senses >= 0
    size = len(outline.parents)
    return outline, evidence.gather(encoder, headword, sample[is_read], senses[is_read], size)


def drafts(db: Database, samples: Mapping[Headword, Uses], wanted: Wanted) -> list[Entry]:
    """An entry for each headword, from its sample, which is in random order. None is stored."""
    samples = {headword: own.unrepeated() for headword, own in samples.items()}
    encoders: dict[str, Encoder] = {}
    plans: dict[Headword, _Plan] = {}
    for pos in {headword.pos for headword in samples}:
        of_class = {headword: uses for headword, uses in samples.items() if headword.pos == pos}
        encoders[pos] = encoder = load_encoder(
            db,
            wanted.encoder,
            pos,
            list(of_class.values()),
            [headword.word for headword in of_class],
        )
        if isinstance(encoder, CachedEncoder):
            plans |= {word: _plan(encoder, word, uses, wanted) for word, uses in of_class.items()}
            encoder.prepare([uses[plans[word].read] for word, uses in of_class.items()])
    found = parallel.each(
        lambda word: _find(encoders[word.pos], word, samples[word], wanted, plans.get(word)),
        samples,
        db.threads,
    )
    codes = [code for _, senses in found for sense in senses for code in sense.codes]
    codes += [own.phrase for o, _ in found for own in o.groups if isinstance(own.phrase, int)]
    words, language = describe(db, codes), db.corpus.language
    outlined = zip(samples.values(), found, strict=True)
    quotes = iter(quotes_in(db, [uses[own.rows] for uses, (o, _) in outlined for own in o.groups]))

    def pattern(phrase: str | int | None) -> str | None:
        return f"{words[phrase].kind}={words[phrase].value}" if isinstance(phrase, int) else phrase

    entries = []
    for headword, (outline, typical) in zip(samples, found, strict=True):
        names = name_senses(headword, typical, outline.phrases, words, language)
        senses = [
            Sense(id, name, None if parent is None else -1 - parent)
            for id, name, parent in zip(count(-1, -1), names, outline.parents)
        ]
        groups = [
            Group(id, -1 - own.sense, phrase=pattern(own.phrase), exemplars=next(quotes))
            for id, own in zip(count(-1, -1), outline.groups)
        ]
        entries.append(
            Entry(headword, "induce", senses, groups, settings={"encoder": wanted.encoder})
        )
    return entries


def quotes_in(db: Database, sets: Sequence[Uses]) -> list[list[Quote]]:
    """The lines of each set of uses, in one query. The sets share an origin."""
    places = [place for uses in sets for place in uses.places]
    quotes = filter(None, quotes_at(db, sets[0].origin, places) if sets else ())
    return [[next(quotes) for _ in range(len(uses))] for uses in sets]
