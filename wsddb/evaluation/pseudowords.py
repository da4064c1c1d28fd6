"""`evaluate pseudowords`: merge two verbs, and see whether the methods tell them apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from wsddb.arrays import Ints
from wsddb.corpus.counts import Counts, counts_in
from wsddb.corpus.features import HOLDS_A_LEMMA
from wsddb.corpus.headwords import Headword
from wsddb.corpus.scope import WHOLE
from wsddb.corpus.text.quotes import Located, quotes_of
from wsddb.corpus.uses import Uses, of_lemmas
from wsddb.corpus.vocabulary import Lemma, find_verb, lemmas_named
from wsddb.encoders.choosing import CORPUS_ENCODER
from wsddb.encoders.corpus import training
from wsddb.encoders.corpus.loading import model_for
from wsddb.encoders.corpus.model import ContextModel
from wsddb.errors import UserError
from wsddb.evaluation import scoring, trials
from wsddb.evaluation.trials import Trial
from wsddb.lexicon.entry import Entry
from wsddb.methods import niwa
from wsddb.methods.context.method import Context
from wsddb.methods.interface import Method
from wsddb.methods.pvn.building import table_of
from wsddb.methods.pvn.method import Pvn
from wsddb.methods.pvn.table import PvnRow
from wsddb.methods.pvn.vectors import Settings, strong_pairs
from wsddb.results import Result
from wsddb.senses.finding.anchoring import anchored_entry
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

# The first two anchors of each of the paper's 14 groups, each with a near-synonym to stand for it.
PAPER_PAIRS = (
    "open:reopen+end:conclude spend:devote+buy:purchase win:secure+miss:skip "
    "receive:obtain+gain:acquire provide:supply+impose:enforce earn:garner+build:construct "
    "take:grab+cause:induce go:travel+receive:obtain operate:function+move:shift "
    "fix:repair+put:place look:glance+know:understand go:travel+become:turn "
    "receive:obtain+see:observe retire:resign+remain:stay"
).split()
_LEAST_USES = 30


@dataclass(frozen=True)
class Pseudoword:
    sources: list[Lemma]
    anchors: list[Lemma]

    @property
    def name(self) -> str:
        return "+".join(
            f"{s.text}:{a.text}" for s, a in zip(self.sources, self.anchors, strict=True)
        )


def evaluate_pseudowords(
    db: Database,
    pairs: Sequence[str] = (),
    *,
    methods: Sequence[str] = (),
    size: int = 200,
    nearest: bool = False,
    errors: bool = False,
    min_count: int = Settings.min_count,
    min_mi: float = Settings.min_mi,
    seed: int = 0,
    encoder: str = CORPUS_ENCODER,
) -> Result:
    """Each pair is `buy+eat`, or with its anchors `buy:purchase+eat:consume`.

    With no anchor given, or with `nearest`, the corpus's most similar verb stands in.
    """
    if encoder != CORPUS_ENCODER:
        raise UserError(
            "A pretrained encoder would read the real verb, so pseudo-words cannot test it. "
            "Use `evaluate senses` with labelled sentences."
        )
    methods, settings = trials.check_methods(methods), Settings(min_count, min_mi)
    words, notes = _pseudowords(db, pairs, nearest)
    hidden = sorted({source.id for word in words for source in word.sources})
    with db.bounded_memory():
        merged = [_merged_uses(db, word, hidden, seed) for word in words]
    chosen: dict[str, Method] = {}
    if "context" in methods:
        chosen["context"] = Context(encoder=_blind_model(db, words, merged, hidden))
    if "pvn" in methods:
        chosen["pvn"] = _MergedPvn(words=words)
    if "niwa" in methods:
        chosen["niwa"] = niwa.Niwa(vectors=niwa.train(db, hidden=hidden))
    tried = []
    for word, uses in zip(words, merged, strict=True):
        entry = anchored_entry(
            Headword(word.name, "VERB"), [a.text for a in word.anchors], settings, CORPUS_ENCODER
        )
        sense_of = {
            source.id: own.id for source, own in zip(word.sources, entry.senses, strict=False)
        }
        quotes = quotes_of(db, tested := uses[:size])
        located = Located(np.arange(len(tested)), [quote.start for quote in quotes], [tested])
        gold = np.array([sense_of[verb] for verb in tested.lemma.tolist()])
        tried.append(Trial(entry, gold, quotes, located, pool=uses))
    answers = trials.run(db, chosen, tried, closed=True)
    if errors:
        return scoring.errors(tried, answers)
    return scoring.report(
        tried,
        answers,
        (),
        "Pseudo-words",
        *notes,
        "`context` has the `corpus` encoder, trained afresh.",
    )


@dataclass(frozen=True)
class _MergedPvn(Pvn):
    """With the counts as they would be if a pseudo-word's verbs were one."""

    words: Sequence[Pseudoword] = ()

    def knowledge(self, db: Database, entry: Entry) -> tuple[Counts, list[PvnRow]]:
        [word] = [word for word in self.words if word.name == entry.headword.word]
        sources, first = [source.id for source in word.sources], word.sources[0]
        counts = counts_in(db, WHOLE)._replace(
            lemmas=db.table(SQL.merged_lemmas, sources=sources),
            pairs=db.table(SQL.merged_pairs, sources=sources),
            has_each_pair_once=False,
        )
        verbs = [lemma.id for lemma in (first, *word.anchors)]
        pairs = strong_pairs(db, counts, Settings.stored(entry.settings), verbs)
        return counts, table_of(pairs, first, word.anchors)


def _pseudowords(
    db: Database, pairs: Sequence[str], nearest: bool
) -> tuple[list[Pseudoword], list[str]]:
    wanted = []
    for text in pairs or PAPER_PAIRS:
        if not re.fullmatch(r"[^+:]+(:[^+:]+)?(\+[^+:]+(:[^+:]+)?)+", text):
            raise UserError(f"A pair is like buy+eat or buy:purchase+eat:consume, not `{text}`.")
        named = [member.split(":") for member in text.split("+")]
        wanted.append(
            [[find_verb(db, w).text for w in member] for member in named] if pairs else named
        )
    listed = lemmas_named(db, [w for pair in wanted for member in pair for w in member], "VERB")
    known = {lemma.text: lemma for lemma in listed if lemma.frequency >= _LEAST_USES}
    sources = {member[0] for pair in wanted for member in pair}
    words, rare = [], []
    for pair in wanted:
        if scarce := [w for member in pair for w in member[: 2 if pairs else 1] if w not in known]:
            rare += scarce
            continue
        anchors: list[Lemma] = []
        for source, *given in pair:
            taken = sources | {anchor.text for anchor in anchors}
            if pairs and set(given) & taken:
                raise UserError(
                    f"`{given[0]}` cannot be an anchor: it is merged, or an anchor already."
                )
            is_usable = given and given[0] in known and given[0] not in taken and not nearest
            anchors.append(known[given[0]] if is_usable else _nearest(db, source, taken))
        if len({member[0] for member in pair}) < len(pair):
            raise UserError("The verbs of a pair must differ.")
        words.append(Pseudoword([known[member[0]] for member in pair], anchors))
    note = f"Left out for having under {_LEAST_USES} uses: {', '.join(dict.fromkeys(rare))}."
    if not words:
        raise UserError(f"{note} Name other pairs, or add more text.")
    return list({word.name: word for word in words}.values()), [note] if rare else []


def _nearest(db: Database, verb: str, taken: set[str]) -> Lemma:
    verbs = model_for(db, [], "VERB").words
    for number in np.argsort(
        -verbs.directions @ verbs.directions[verbs.number[verb]], kind="stable"
    ):
        if verbs.names[number] not in taken and verbs.counts[number] >= _LEAST_USES:
            return Lemma(
                int(verbs.ids[number]), verbs.names[number], "VERB", int(verbs.counts[number])
            )
    raise UserError(f"No verb is frequent enough to stand for `{verb}`. Add more text.")


def masked(features: Ints, hidden: Sequence[int]) -> Ints:
    """A merged verb must not give itself away as a neighbour, as in `buy, buy, buy`."""
    return np.where(np.isin(features, hidden, kind="table") & HOLDS_A_LEMMA, 0, features)


def _merged_uses(db: Database, word: Pseudoword, hidden: Sequence[int], seed: int) -> Uses:
    """The sources' uses in their natural proportions, in random order."""
    share = training.MOST_USES_OF_A_WORD / sum(source.frequency for source in word.sources)
    uses = of_lemmas(db, {source.id: share for source in word.sources}, seed=seed)
    return replace(uses, features=masked(uses.features, hidden)).sample(len(uses))


def _blind_model(
    db: Database, words: Sequence[Pseudoword], merged: Sequence[Uses], hidden: Sequence[int]
) -> ContextModel:
    """Trained afresh, knowing the pseudo-words and not the verbs inside them."""
    with db.bounded_memory():
        uses, verbs = training.training_uses(db)
    uses = uses[~np.isin(uses.lemma, hidden)]
    ids = -1 - np.arange(len(words))
    for id, word in zip(ids.tolist(), words, strict=True):
        verbs[id] = word.name, sum(source.frequency for source in word.sources)
    targets = np.concatenate([uses.lemma, np.repeat(ids, [len(own) for own in merged])])
    features = np.concatenate([masked(uses.features, hidden), *(own.features for own in merged)])
    del uses
    with db.progress("Learning a model without the merged verbs", 1) as advance:
        return training.train(targets, features, verbs, db.threads, advance)
