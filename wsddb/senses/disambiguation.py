"""`disambiguate`: the senses of the verbs in new text, by any of the three methods."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wsddb.corpus import uses as occurrences
from wsddb.corpus.chosen import choose_counts
from wsddb.corpus.lines import Place
from wsddb.corpus.new_text import analyse
from wsddb.corpus.uses import GIVEN, feature_codes
from wsddb.corpus.windows import Decision, windows
from wsddb.encoders.corpus.model import load_features
from wsddb.errors import UserError
from wsddb.ingest.records import Records
from wsddb.lexicon import entry as inventory
from wsddb.lexicon.entry import RESIDUE, Inventory
from wsddb.methods import niwa
from wsddb.methods.context.classifier import Classifier, decisive_features
from wsddb.methods.context.overrides import Overrides
from wsddb.methods.pvn import method as pvn_method
from wsddb.methods.pvn.vectors import Settings
from wsddb.results import Result
from wsddb.senses.sentence_tables import Row, locate, read_rows
from wsddb.senses.tagging.freshness import ensure_tagged
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

METHODS = ("context", "pvn", "niwa")

Targets = dict[str, list[Place]]
Decisions = dict[str, list[Decision]]


@dataclass(frozen=True)
class _Options:
    closed: bool
    explain: bool
    backoff: str
    context_size: int
    reference_words: Sequence[str]


def disambiguate(
    db: Database,
    text: str | None = None,
    *,
    table: Records | None = None,
    method: str = "context",
    closed: bool = False,
    explain: bool = False,
    backoff: str = "deviation",
    examples: Records | None = None,
    context_size: int = 5,
    reference_words: Sequence[str] = (),
    encoding: str = "utf-8",
) -> Result:
    """A row for each verb in `text` that has senses, or for each row of `table`, in order."""
    if (text is None) == (table is None):
        raise UserError("Give a sentence, or a table with --input.")
    if method not in METHODS:
        raise UserError(f"--method is one of {', '.join(METHODS)}.")
    if examples is not None and method != "niwa":
        raise UserError("--examples is for --method niwa. `wsddb edit label` teaches `context`.")
    taught = [] if examples is None else read_rows(db, examples, "sense", encoding=encoding)
    rows = (
        _verbs_in(db, text) if text is not None else read_rows(db, table or (), encoding=encoding)
    )
    inventories = inventory.current(db, sorted({row.verb for row in rows}))
    if method == "niwa" and examples is None:
        taught = [
            Row(verb, label.sentence, label.start, label.sense)
            for verb, own in inventories.items()
            for label in own.labels
        ]
    taught = [row for row in taught if row.sense and not (closed and row.sense == RESIDUE)]
    able = {row.verb for row in taught} if method == "niwa" else set(inventories)
    able -= {verb for verb, own in inventories.items() if method == "pvn" and not own.anchors}
    if text is not None:
        rows = [row for row in rows if row.verb in able] or _nothing_to_do(rows, method)

    analysed, tokens = locate(db, rows + taught)
    places = [None if token is None else analysed.place(token) for token in tokens]
    targets: Targets = {}
    for row, place in zip(rows, places, strict=False):
        if place and row.verb in able:
            targets.setdefault(row.verb, []).append(place)
    options = _Options(closed, explain, backoff, context_size, reference_words)
    if method == "niwa":
        known = [
            (row, place) for row, place in zip(taught, places[len(rows) :], strict=True) if place
        ]
        decisions = _by_niwa(db, targets, known, options)
    else:
        decisions = (_by_pvn if method == "pvn" else _by_context)(db, targets, inventories, options)

    waiting = {verb: iter(own) for verb, own in decisions.items()}
    lacking = {"context": "senses", "pvn": "pvn table", "niwa": "labelled examples"}[method]
    answers = []
    for number, (row, token) in enumerate(zip(rows, tokens, strict=False)):
        problem = (
            f"the verb has no {lacking}" if token is not None else "the verb is not in the sentence"
        )
        decision = (
            next(waiting[row.verb])
            if token is not None and row.verb in waiting
            else Decision(None, reason=problem)
        )
        start = (
            row.start if token is None or row.start is not None else analysed.offset(number, token)
        )
        answers.append((row.verb, start, *decision, row.sentence))
    result = Result(["verb", "start", *Decision._fields, "sentence"], answers, "Senses")
    return result if method == "pvn" else result.without("step", "noun")


def _verbs_in(db: Database, text: str) -> list[Row]:
    analysed = analyse(db, [text])
    return [
        Row(word.lemma.lower(), text, start)
        for token, start in zip(analysed.span(0), analysed.offsets(0), strict=True)
        if (word := analysed.word(token)).pos == "VERB"
    ]


def _nothing_to_do(rows: list[Row], method: str) -> list[Row]:
    if not rows:
        raise UserError("No verb was found in that text.")
    verbs = list(dict.fromkeys(row.verb for row in rows))
    lack, cure = {
        "context": ("senses", f"Run `wsddb induce {verbs[0]}`"),
        "pvn": ("a pvn table", f"Run `wsddb cluster {verbs[0]} ANCHOR...`"),
        "niwa": ("labelled examples", "Give --examples FILE, or use `wsddb edit label`"),
    }[method]
    raise UserError(f"No verb here ({', '.join(verbs[:8])}) has {lack}. {cure}.")


def _by_pvn(
    db: Database, targets: Targets, inventories: dict[str, Inventory], options: _Options
) -> Decisions:
    decisions = {}
    for verb, places in targets.items():
        own = inventories[verb]
        table, settings = pvn_method.current_table(db, own), Settings(**own.settings)
        choose_counts(db, settings.where)
        around = windows(db, GIVEN, places, db.corpus.window_size)
        found = pvn_method.decide(db, table, settings, around, options.closed, options.backoff)
        decisions[verb] = [d._replace(sense=d.sense and own.sense_of(d.sense)) for d in found]
    return decisions


def _by_niwa(
    db: Database, targets: Targets, taught: list[tuple[Row, Place]], options: _Options
) -> Decisions:
    decisions = {}
    for verb, places in targets.items():
        if examples := [(row.sense, place) for row, place in taught if row.verb == verb]:
            around = windows(
                db, GIVEN, places + [place for _, place in examples], options.context_size
            )
            vectors = niwa.stored_vectors(db, around, options.reference_words)
            contexts = niwa.context_vectors(vectors, around, options.context_size)
            senses, known = [sense for sense, _ in examples], contexts[len(places) :]
            decisions[verb] = [niwa.decide(own, known, senses) for own in contexts[: len(places)]]
    return decisions


def _by_context(
    db: Database, targets: Targets, inventories: dict[str, Inventory], options: _Options
) -> Decisions:
    verbs = list(targets)
    ensure_tagged(db, verbs)
    stored = db.rows(SQL.classifiers, verbs=verbs)
    if not stored:
        return {}
    found = occurrences.in_given_text(db, [verb_id for _, verb_id, _ in stored])
    uses = {verb: found[found.rows_at(targets[verb])] for verb, _, _ in stored}
    codes = np.unique(feature_codes(found.features))
    vectors = load_features(db, codes)
    words = occurrences.describe(db, codes.tolist()) if options.explain else {}
    overrides = Overrides(db, GIVEN, [(inventories[verb], own) for verb, own in uses.items()])
    decisions: Decisions = {}
    for verb, _, pieces in stored:
        senses, features = inventories[verb].senses, uses[verb].features
        classifier = Classifier.unpacked(b"".join(pieces))
        chances = classifier.probabilities(vectors, features)
        labels = overrides.senses(inventories[verb], uses[verb])
        if options.closed and RESIDUE in senses and len(senses) > 1:
            chances[:, senses.index(RESIDUE)] = 0
            chances /= chances.sum(axis=1, keepdims=True).clip(1e-12)
            labels[labels == senses.index(RESIDUE)] = -1
        decisions[verb] = []
        for own, label, its_features in zip(chances, labels, features, strict=True):
            best, reason = int(own.argmax()), ""
            if options.explain and label < 0:
                its_codes = feature_codes(its_features)
                reason = ", ".join(
                    "{}={} ({:+.1f})".format(*words[its_codes[column]][:2], weight)
                    for column, weight in decisive_features(
                        classifier, vectors, its_features, best
                    )[:4]
                    if weight > 0.05
                )
            decisions[verb].append(
                Decision(senses[best], round(float(own[best]), 3), reason)
                if label < 0
                else Decision(senses[label], 1.0, "your label")
            )
    return decisions
