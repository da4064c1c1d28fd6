"""`similar`: how alike nouns are, in a context if there is one."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from wsddb.arrays import Floats, unit
from wsddb.corpus.vocabulary import Lemma, UnknownWordError, find_lemma, lemmas_named, normalised
from wsddb.ingest.records import Records, records_of
from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.store.queries import Queries
from wsddb.thesaurus import space
from wsddb.thesaurus.model import Thesaurus, slot_key

SQL = Queries(__name__)


def evidence_lifts(thesaurus: Thesaurus, words: Sequence[Lemma]) -> Floats:
    """(words, classes). A noun speaks through its kin, a verb or an adjective through its slot."""
    runs, size = thesaurus.runs, thesaurus.slot_classes
    memberships = thesaurus.memberships([word.id for word in words])
    lifts = memberships / runs.prior
    for number, span in enumerate(runs.spans[:-1]):
        lifts[:, span] = memberships[:, span] @ thesaurus[f"kinship {number}"]
    if others := [i for i, word in enumerate(words) if word.word_class != "NOUN"]:
        keys = [
            slot_key(words[i].id, "object" if words[i].word_class == "VERB" else "adjective")
            for i in others
        ]
        lifts[others, :size] = thesaurus.selections(keys) / runs.prior[:size]
    for span in runs.spans:  # What a run does not know is no evidence.
        lifts[~lifts[:, span].any(axis=1), span] = 1
    return lifts


def vectors_in_context(
    thesaurus: Thesaurus, nouns: Sequence[int], contexts: Sequence[Sequence[Lemma]]
) -> Floats:
    """A unit vector for each noun, given its own context."""
    memberships = thesaurus.memberships(nouns)
    if words := list(dict.fromkeys(word for context in contexts for word in context)):
        lifts, row_of = evidence_lifts(thesaurus, words), {word: i for i, word in enumerate(words)}
        for i, context in enumerate(contexts):
            memberships[i] = space.given(
                thesaurus.runs, memberships[i], lifts[[row_of[w] for w in context]]
            )
    return unit(
        space.features(thesaurus.runs, memberships, thesaurus["mean"]) @ thesaurus["projection"]
    )


def similar_nouns(
    db: Database, word: str, other: str | None, given: Sequence[str], limit: int | None
) -> Result:
    """A noun's neighbours, or the similarity of two nouns."""
    thesaurus = Thesaurus(db)
    nouns, context = (
        thesaurus.nouns([w for w in (word, other) if w]),
        [context_word(db, w) for w in given],
    )
    vectors = vectors_in_context(thesaurus, [noun.id for noun in nouns], [context] * len(nouns))
    suffix = f", given {', '.join(w.text for w in context)}" if context else ""
    if other:
        row = nouns[0].text, nouns[1].text, float(vectors[0] @ vectors[1])
        return Result(["word1", "word2", "similarity"], [row], f"Similarity{suffix}")
    cosines = (np.einsum("ij,j->i", thesaurus["vectors"], vectors[0]) * thesaurus["scales"]).clip(
        -1, 1
    )
    named = {lemma.id for lemma in (*nouns, *context)}
    ranked = np.argsort(-cosines, kind="stable")[: limit + len(named) if limit else None]
    best = [
        (id, cosine)
        for id, cosine in zip(
            thesaurus["nouns"][ranked].tolist(), cosines[ranked].tolist(), strict=True
        )
        if id not in named
    ]
    names = dict(db.rows(SQL.lemma_names, ids=[id for id, _ in best]))
    rows = [(names[id], cosine) for id, cosine in best[: limit or None]]
    return Result(["word", "similarity"], rows, f"Nearest to {nouns[0].text}{suffix}")


def context_word(db: Database, word: str) -> Lemma:
    """A noun, unless the word is far more often something else."""
    commonest = find_lemma(db, word, None)
    if commonest.word_class != "NOUN":
        nouns = lemmas_named(db, [commonest.text], "NOUN")
        if nouns and nouns[0].frequency * 3 > commonest.frequency:
            return nouns[0]
    return commonest


def known_nouns(thesaurus: Thesaurus, words: Iterable[str]) -> dict[str, int]:
    """The id of each of these words that the thesaurus has, in any of its forms."""
    wanted = {word: normalised(word) for word in words}
    found = thesaurus.db.rows(SQL.nouns_of_forms, words=list(wanted.values()))
    ids = {form: id for form, id in found if id in thesaurus.noun_number}
    return {word: ids[form] for word, form in wanted.items() if form in ids}


def similar_pairs(db: Database, table: Records, given: Sequence[str], encoding: str) -> Result:
    thesaurus = Thesaurus(db)
    rows = [dict(row) for row in records_of(table, ["word1", "word2"], encoding)]
    ids = known_nouns(thesaurus, (row[column] for row in rows for column in ("word1", "word2")))

    @cache
    def evidence(word: str) -> list[Lemma]:
        try:
            return [context_word(thesaurus.db, word)]
        except UnknownWordError:
            return []

    contexts = [
        [
            lemma
            for word in (*given, *str(row.get("given") or "").replace(",", " ").split())
            for lemma in evidence(word)
        ]
        for row in rows
    ]
    first, second = (
        vectors_in_context(thesaurus, [ids.get(row[column], 0) for row in rows], contexts)
        for column in ("word1", "word2")
    )
    for row, cosine in zip(rows, (first * second).sum(axis=1).tolist(), strict=True):
        if "similarity" in row:  # The user's own ratings stay.
            row["input_similarity"] = row.pop("similarity")
        row["similarity"] = cosine if row["word1"] in ids and row["word2"] in ids else None
    columns = list(dict.fromkeys(name for row in rows for name in row)) or [
        "word1",
        "word2",
        "similarity",
    ]
    return Result(columns, [[row.get(name) for name in columns] for row in rows], "Similarities")
