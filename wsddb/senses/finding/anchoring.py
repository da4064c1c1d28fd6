"""`cluster`: the paper's method, from counts to a stored pvn table."""

from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np

from wsddb.arrays import Floats, Ints
from wsddb.corpus.counts import Counts
from wsddb.corpus.headwords import Headword, split_name
from wsddb.corpus.vocabulary import Lemma, find_lemmas
from wsddb.encoders.choosing import encoder_name, lacking_extra
from wsddb.errors import UserError
from wsddb.lexicon.entry import RESIDUE, Entry, Group, Sense
from wsddb.lexicon.saving import save
from wsddb.methods.pvn.building import store_table, table_of
from wsddb.methods.pvn.clustering import Step, overlapping_clusters
from wsddb.methods.pvn.deviation import Scale, fit_scale
from wsddb.methods.pvn.table import PvnRow
from wsddb.methods.pvn.vectors import Settings, distances, matrix, strong_pairs
from wsddb.results import Result
from wsddb.senses.finding.carrying import carried_over
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

_PEERS = 50


def anchored_entry(
    headword: Headword, anchors: Sequence[str], settings: Settings, encoder: str
) -> Entry:
    senses = [Sense(-number, name) for number, name in enumerate((*anchors, RESIDUE), 1)]
    groups = [Group(sense.id, sense.id, sense.name) for sense in senses]
    return Entry(
        headword, "cluster", senses, groups, settings=asdict(settings) | {"encoder": encoder}
    )


def cluster(
    db: Database,
    verb: str,
    anchors: Sequence[str],
    *,
    min_count: int = Settings.min_count,
    min_mi: float = Settings.min_mi,
    beta: float = Settings.beta,
    gamma: float = Settings.gamma,
    adverbs: bool = False,
    refit: bool = False,
    where: str | None = None,
    encoder: str | None = None,
) -> Result:
    """Cluster a verb with its anchors, and store one sense for each anchor and a residue.

    The rows are the pvn table; `details` has the `steps` of the clustering and the `anchors`.
    `encoder` is the one that will tag the senses.
    """
    settings = Settings(min_count, min_mi, beta, gamma, adverbs, where)
    given = [verb, *([anchors] if isinstance(anchors, str) else anchors)]
    lemmas = find_lemmas(db, [split_name(name, "VERB")[0] for name in given], "VERB")
    names = [lemma.text for lemma in lemmas]
    if len(set(names)) < max(len(names), 2) or RESIDUE in names:
        raise UserError("Give the verb and one or more other verbs as anchors, each only once.")
    counts = settings.counts(db)
    frequencies = db.arrays(SQL.verb_frequencies, lemmas=counts.lemmas)
    if refit:
        scale = _refitted(db, counts, settings)
        settings = replace(settings, beta=scale.beta, gamma=scale.gamma)
    peers = [_peers(frequencies, anchor, lemmas) for anchor in lemmas[1:]]
    ids = [*(lemma.id for lemma in lemmas), *sorted({peer for own in peers for peer in own})]
    pairs = strong_pairs(db, counts, settings, ids)
    vectors = dict(zip(ids, matrix(pairs, ids, "verb_id", "collocate"), strict=True))
    if not vectors[ids[0]].any():
        raise UserError(
            f"Too little data: nothing occurs with `{names[0]}` {min_count} times at MI "
            f"{min_mi:g} or more. Lower --min-count or --min-mi, or add more text."
        )
    steps = overlapping_clusters(
        {lemma.text: vectors[lemma.id] for lemma in lemmas}, settings.scale
    )
    rows = table_of(pairs, lemmas[0], lemmas[1:])
    headword = Headword.of(lemmas[0])
    with db.transaction():
        [new], notes = carried_over(
            db, [anchored_entry(headword, names[1:], settings, encoder_name(db, encoder))]
        )
        [new] = save(db, [new], f"cluster with {' '.join(names[1:])}")
        store_table(db, new, rows)

    overlaps = [
        _overlap(anchor, own, vectors, ids[0], settings.scale)
        for anchor, own in zip(lemmas[1:], peers, strict=True)
    ]
    columns = ["anchor", "frequency", "nouns", "shared", "deviation", "rank", "out_of"]
    listed = [(names[0], new.name_of(row.sense), *row[1:]) for row in rows]
    return Result(["verb", *PvnRow._fields], listed).described(
        f"The pvn table of {names[0]}",
        f"Refitted: beta = {settings.beta:.3f}, gamma = {settings.gamma:.3f}." if refit else "",
        *_findings(names[0], steps, Result(columns, overlaps), settings),
        *notes,
        lacking_extra(db, encoder),
        steps=_trace(steps),
        anchors=Result(
            columns, overlaps, f"Overlap with {names[0]}, ranked among verbs of like frequency"
        ),
    )


def _refitted(db: Database, counts: Counts, settings: Settings) -> Scale:
    pairs = strong_pairs(db, counts, settings)
    verbs = sorted(set(pairs.column("verb_id")))
    if len(verbs) < 10:
        raise UserError("Refitting needs ten verbs that pass the thresholds. Lower --min-count.")
    some = np.random.default_rng(0).permutation(verbs)[:1000].tolist()
    return fit_scale(matrix(pairs, some, "verb_id", "collocate"))


def _peers(frequencies: dict[str, Ints], anchor: Lemma, group: Sequence[Lemma]) -> list[int]:
    """The other verbs nearest to the anchor in frequency."""
    ids, totals = frequencies["lemma_id"], frequencies["total"]
    gaps = np.abs(np.log(totals / max(totals[ids == anchor.id].sum(), 1)))
    nearest = ids[np.argsort(gaps, kind="stable")]
    return nearest[~np.isin(nearest, [lemma.id for lemma in group])][:_PEERS].tolist()  # type: ignore[no-any-return]


def _overlap(
    anchor: Lemma, peers: list[int], vectors: dict[int, Floats], verb: int, scale: Scale
) -> tuple[str, int, int, int, float, int, int]:
    others = np.array([vectors[id] for id in (anchor.id, *peers)])
    deviations = distances(vectors[verb][None], others, scale)[0].round(9)
    nouns, shared = np.count_nonzero(others[0]), np.count_nonzero(others[0] * vectors[verb])
    rank = int(np.count_nonzero(deviations <= deviations[0]))
    return (
        anchor.text,
        anchor.frequency,
        int(nouns),
        int(shared),
        float(deviations[0]),
        rank,
        len(others),
    )


def _trace(steps: Sequence[Step]) -> Result:
    rows = [
        (
            number,
            f"{step.action} {step.verb or ''}".strip(),
            " ".join("{" + ", ".join(members) + "}" for members in step.clusters),
            step.apart and list(step.apart),
            step.together,
        )
        for number, step in enumerate(steps, 1)
    ]
    columns = ["step", "action", "clusters", "deviations_apart", "deviation_together"]
    return Result(columns, rows, "Splits and lumps")


def _findings(verb: str, steps: Sequence[Step], anchors: Result, settings: Settings) -> list[str]:
    notes = []
    if not any(step.action == "split" and step.verb == verb for step in steps):
        notes.append(f"No split of {verb} occurred: by the paper's test it is not polysemous here.")
    option = "--min-count" if settings.min_count > 2 else "--min-mi"
    for row in anchors:
        name = row["anchor"]
        if not row["nouns"]:
            notes.append(f"Sense {name} is empty: {name} has too little data. Lower {option}.")
        elif not row["shared"]:
            notes.append(f"Sense {name} is empty: it shares no word with {verb}. Lower {option}.")
        elif row["rank"] > row["out_of"] / 2 > 5:
            notes.append(
                f"{name} overlaps with {verb} less than most verbs do; it may be a poor anchor."
            )
    return notes
