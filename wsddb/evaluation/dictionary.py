"""`evaluate dictionary`: how well a dictionary's senses are chosen, and how well it is checked."""

import re
from collections.abc import Sequence

import numpy as np

from wsddb.arrays import Bools, Floats, Ints
from wsddb.errors import UserError
from wsddb.evaluation.metrics import SURE, interval
from wsddb.ingest.records import Records
from wsddb.lexicon.dictionaries.meanings import Meaning
from wsddb.methods.definitions.choosing import Chooser, chooser_for
from wsddb.methods.definitions.judging import CheckSettings, check, uncovered
from wsddb.results import Result, counted
from wsddb.senses.dictionaries.all_words import choices_for, dictionary_rows, spans_of
from wsddb.senses.sentence_tables import Row, by_headword, labelled
from wsddb.store.database import Database

_LINES_OF_A_REAL_SENSE = 5


def evaluate_dictionary(
    db: Database,
    gold: Records,
    *,
    dictionary: str | None = None,
    checking: bool = False,
    encoder: str | None = None,
    encoding: str = "utf-8",
) -> Result:
    """Score `disambiguate` with a dictionary, or with `checking` the verdicts of its check.

    The gold's `sense` is the dictionary's id, or several that are all right, joined by `|`.
    """
    chooser = chooser_for(db, dictionary, encoder)
    rows = labelled(dictionary_rows(chooser, gold, "sense", encoding=encoding))
    return _of_checking(chooser, rows) if checking else _of_choosing(chooser, rows)


def _is_right(meaning: Meaning, row: Row) -> bool:
    return meaning.id == row.sense or meaning.id in re.split(r"\s*\|\s*", row.sense)


def _of_choosing(chooser: Chooser, rows: Sequence[Row]) -> Result:
    answers, entries = choices_for(chooser, rows), chooser.entries(row.headword for row in rows)
    senses = [entries.get(row.headword, []) for row in rows]
    marks = [[_is_right(each, row) for each in own] for own, row in zip(senses, rows, strict=True)]
    chosen = [None if isinstance(own, str) else own[1] for own in answers]
    right = np.array(
        [bool(own and _is_right(own.meaning, row)) for own, row in zip(chosen, rows, strict=True)]
    )
    credits = {
        "random": np.array([np.mean(own or [False]) for own in marks]),
        "first sense": np.array([any(own[:1]) for own in marks], float),
        "wsddb": right * 1.0,
    }
    words = np.unique([str(row.headword) for row in rows], return_inverse=True)[1]
    classes = np.array([row.headword.pos for row in rows])
    listed = [
        (pos, method, int(own.sum()), float(credit[own].mean()), *_interval(words, credit, own))
        for pos in (*np.unique(classes).tolist(), "(all)")
        for own in [(classes == pos) | (pos == "(all)")]
        for method, credit in credits.items()
    ]
    sure = np.array([bool(own and own.confidence >= SURE) for own in chosen])
    unanswered = chosen.count(None)
    return Result(["pos", "method", "lines", "accuracy", "low", "high"], listed).described(
        f"Senses from {chooser.dictionary.name}",
        "Intervals are 95%, over words. With every line answered, accuracy is F1.",
        f"{right[sure].mean():.1%} of the {sure.sum():,} lines with a confidence of {SURE} "
        "are right."
        if sure.any()
        else "",
        f"{counted(unanswered, 'line')} had no answer, and count as wrong." if unanswered else "",
    )


def _interval(words: Ints, credit: Floats, chosen: Bools) -> tuple[float, float]:
    sizes = np.bincount(words[chosen])
    return interval(
        np.bincount(words[chosen], credit[chosen])[sizes > 0] * 1.0, sizes[sizes > 0] * 1.0
    )


def _of_checking(chooser: Chooser, rows: Sequence[Row]) -> Result:
    """The gold's own sentences stand for the corpus."""
    settings, entries = CheckSettings(), chooser.entries(row.headword for row in rows)
    spans = dict(zip(rows, spans_of(chooser, rows), strict=True))
    every = by_headword(row for row in rows if spans[row] and row.headword in entries)
    words = {
        word: own[: settings.sample]
        for word, own in every.items()
        if len(own) >= settings.least_uses
    }
    if len(words) < 2:
        raise UserError(f"This needs two words of the dictionary with {settings.least_uses} lines.")
    random, lent = np.random.default_rng(0), {}
    for word in words:
        ids = {meaning.id for meaning in entries[word]}
        others = [m for w in words if w != word for m in entries[w] if m.id not in ids]
        others = [meaning for meaning in others if meaning.pos == word.pos] or others
        borrowed = (others[i] for i in random.permutation(len(others))[:2])
        lent[word] = [own._replace(word=word.word, synonyms=(), examples=()) for own in borrowed]
    glosses = chooser.glosses({word: [*entries[word], *lent[word]] for word in words})
    tests: dict[str, list[bool]] = {}
    for word, own in words.items():
        size, found = len(entries[word]), glosses[word]
        places = [spans[row] or (0, 0) for row in own]
        points = chooser.encoder.encode([row.quote.sentence for row in own], places)
        is_of = np.array([[_is_right(meaning, row) for row in own] for meaning in entries[word]])
        real = np.flatnonzero(is_of.sum(axis=1) >= _LINES_OF_A_REAL_SENSE).tolist()
        whole = check(points, *found.of(slice(size)), settings).verdicts
        with_extra = (found.of([*range(size), extra]) for extra in range(size, len(found.prior)))
        withheld = {i: np.delete(found.vectors[:size], i, axis=0) for i in real if size > 1}
        for name, outcomes in {
            "a borrowed definition is not attested": [
                check(points, *each, settings).verdicts[size] != "attested" for each in with_extra
            ],
            "a sense with five lines is attested": [whole[i] == "attested" for i in real],
            "a withheld sense's lines are found as new": [
                any(is_of[i, group].mean() > 0.5 for group in uncovered(points, rest, settings))
                for i, rest in withheld.items()
            ],
            "a whole entry gets a false new": ["new" in whole],
        }.items():
            tests.setdefault(name, []).extend(outcomes)
    listed = [(name, len(own), float(np.mean(own)) if own else None) for name, own in tests.items()]
    return Result(["test", "cases", "share"], listed).described(
        f"Checking {chooser.dictionary.name}",
        "A withheld sense is found if most of some new group's lines are its own.",
    )
