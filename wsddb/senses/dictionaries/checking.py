"""`dictionary check`: which of a dictionary's senses the corpus has, and which it lacks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from wsddb.corpus import uses
from wsddb.corpus.headwords import Headword
from wsddb.corpus.scope import Scope, scope_of
from wsddb.corpus.text.lines import example_scores, lines_at
from wsddb.corpus.uses import Uses
from wsddb.corpus.vocabulary import Lemma
from wsddb.errors import UserError
from wsddb.lexicon.dictionaries.meanings import Meaning
from wsddb.lexicon.exemplars import PER_GROUP
from wsddb.methods.definitions.choosing import Chooser, chooser_for
from wsddb.methods.definitions.judging import CheckSettings, Findings, check
from wsddb.results import Result, counted
from wsddb.senses.comparing.shares import wilson
from wsddb.senses.dictionaries.words import entries_named, frequent_entries, frequent_words
from wsddb.store.database import Database

_COLUMNS = "word pos sense share low high verdict definition examples example_lines".split()
_EXAMPLES, _SAMPLE_OF_A_WORKLIST, _MOST_MISSING = 3, 80, 100
_WEIGHT_OF_A_DEAD_SENSE = 0.2  # in `need`, beside that of uses with no sense


def check_dictionary(
    db: Database,
    words: str | Sequence[str] = (),
    *,
    dictionary: str | None = None,
    pos: str | None = None,
    all_words: bool = False,
    top: int = 100,
    min_frequency: int = 50,
    where: str | None = None,
    encoder: str | None = None,
) -> Result:
    """A row for each sense, with its share of a sample and a verdict, and for each `new` group.

    With `all_words`, a row for each of the `top` commonest entries, the neediest first; `details`
    then has the frequent words that are `missing`.
    """
    if bool(words) == all_words:
        raise UserError("Name the words, or give --all.")
    chooser, scope = chooser_for(db, dictionary, encoder), scope_of(db, where)
    if all_words:
        return _worklist(chooser, scope, pos, top, min_frequency)
    entries, rows, sizes = entries_named(chooser, words, pos), [], {}
    for headword, meanings, sample, found in _checked(chooser, entries, scope, CheckSettings()):
        rows += _rows(db, headword, meanings, sample, found)
        sizes[headword] = f"{len(sample)} of {headword}"
    if few := {Headword.of(lemma) for lemma in entries} - sizes.keys():
        least = CheckSettings().least_uses
        raise UserError(f"Checking takes {least} uses, and {min(few).title} has fewer here.")
    return Result(_COLUMNS, rows).described(
        f"{chooser.dictionary.name} against the corpus",
        f"From random uses: {', '.join(sizes.values())}.",
        "A sense under 2% can be missed. Intervals are 95%.",
    )


def _checked(
    chooser: Chooser,
    entries: Mapping[Lemma, Sequence[Meaning]],
    scope: Scope,
    settings: CheckSettings,
) -> Iterator[tuple[Headword, list[Meaning], Uses, Findings]]:
    samples = uses.samples(chooser.db, list(entries), settings.sample, scope)
    enough = [
        w for w in map(Headword.of, entries) if len(samples.get(w, ())) >= settings.least_uses
    ]
    described = chooser.entries(enough)
    for headword, glosses in chooser.glosses(described).items():
        points = chooser.points(samples[headword])
        yield headword, described[headword], samples[headword], check(points, *glosses, settings)


def _rows(
    db: Database, headword: Headword, meanings: Sequence[Meaning], sample: Uses, found: Findings
) -> list[tuple[object, ...]]:
    counts = np.bincount(found.sense, minlength=len(found.verdicts)).astype(float)
    reading = example_scores(db, sample.sentence.tolist())
    merit = found.typicality + 0.01 * np.array([reading[id] for id in sample.sentence.tolist()])
    lines, best = lines_at(db, sample.places), np.argsort(-merit, kind="stable")
    rows: list[tuple[object, ...]] = []
    for number, (verdict, count, *bounds) in enumerate(
        zip(found.verdicts, counts, *wilson(counts, np.full(len(counts), len(sample))), strict=True)
    ):
        own = meanings[number] if verdict != "new" else None
        # A new group lists enough lines to be adopted by.
        shown = [
            lines[i] for i in best[found.sense[best] == number][: _EXAMPLES if own else PER_GROUP]
        ]
        rows.append(
            (
                *headword,
                own.id if own else f"new {number - len(meanings) + 1}",
                float(count / len(sample)),
                *map(float, bounds),
                verdict,
                own and (own.definition or own.name),
                [line.sentence for line in shown],
                [line.line for line in shown],
            )
        )
    return rows


def _worklist(chooser: Chooser, scope: Scope, pos: str | None, top: int, least: int) -> Result:
    db, every = chooser.db, frequent_entries(chooser, pos, least)
    entries = dict(list(every.items())[: top or None])
    frequencies = {Headword.of(lemma): lemma.frequency for lemma in entries}
    settings, rows = replace(CheckSettings(), sample=_SAMPLE_OF_A_WORKLIST), []
    with db.progress("Checking entries", len(entries)) as advance:
        for headword, meanings, _, found in _checked(chooser, entries, scope, settings):
            verdicts, lacking = (
                Counter(found.verdicts),
                float(np.mean(found.sense >= len(meanings))),
            )
            need = lacking + _WEIGHT_OF_A_DEAD_SENSE * verdicts["not found"] / len(meanings)
            counts = verdicts["attested"], verdicts["not found"], verdicts["new"]
            rows.append((*headword, frequencies[headword], len(meanings), *counts, lacking, need))
            advance(1)
    columns = "word pos frequency senses attested not_found new uncovered need".split()
    missing = [
        (*Headword.of(lemma), lemma.frequency)
        for lemma in frequent_words(db, pos, least)
        if lemma not in every
    ]
    return Result(columns, sorted(rows, key=lambda row: -row[-1])).described(
        f"Entries of {chooser.dictionary.name} most in need of revision",
        f"The commonest {len(entries):,} of {counted(len(every), 'word')}; raise --top for more.",
        missing=Result(
            ["word", "pos", "frequency"], missing[:_MOST_MISSING], "Frequent words with no entry"
        ),
    )
