"""`evaluate similarity`: the thesaurus against people's ratings, with and without context."""

from collections.abc import Sequence

from wsddb import algebra
from wsddb.arrays import unit
from wsddb.corpus.text.new_text import analyse
from wsddb.corpus.vocabulary import Lemma
from wsddb.evaluation.thesaurus.baselines import counts_of_thesaurus, ppmi_svd
from wsddb.evaluation.thesaurus.ratings import agreement, check_enough, read_ratings
from wsddb.ingest.sources import PathLike
from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.store.queries import Queries
from wsddb.thesaurus.learning.em import unit_rows
from wsddb.thesaurus.model import Thesaurus
from wsddb.thesaurus.similarity import known_nouns, vectors_in_context

SQL = Queries(__name__)

_REACH = 10  # content words on each side


def evaluate_similarity(db: Database, ratings: PathLike, *, encoding: str = "utf-8") -> Result:
    """Columns `context1` and `context2`, if present, hold a passage with each word in `<b>`."""
    rows, rated = read_ratings(ratings, ["word1", "word2", "similarity"], encoding)
    thesaurus = Thesaurus(db)
    ids = known_nouns(thesaurus, (row[column] for row in rows for column in ("word1", "word2")))
    known = [i for i, row in enumerate(rows) if row["word1"] in ids and row["word2"] in ids]
    check_enough(known)
    first, second = ([ids[rows[i][column]] for i in known] for column in ("word1", "word2"))
    plain = [vectors_in_context(thesaurus, nouns, []) for nouns in (first, second)]
    scores = {"thesaurus": (plain[0] * plain[1]).sum(axis=1)}
    if {"context1", "context2"} <= rows[0].keys():
        moved = [
            vectors_in_context(
                thesaurus, nouns, _contexts(db, [rows[i][column] for i in known], nouns)
            )
            for nouns, column in ((first, "context1"), (second, "context2"))
        ]
        scores["thesaurus, in context"] = (moved[0] * moved[1]).sum(axis=1)
    cells = counts_of_thesaurus(db).cells
    a, b = ([thesaurus.noun_number[id] for id in nouns] for nouns in (first, second))
    ppmi, (left, values, _) = unit_rows(algebra.ppmi(cells)), ppmi_svd(cells)
    reduced = unit(left * values**0.5)
    scores["cosine of PPMI rows"] = ppmi[a].multiply(ppmi[b]).sum(axis=1)
    scores["PPMI + SVD"] = (reduced[a] * reduced[b]).sum(axis=1)
    return agreement("Similarity of nouns", rated[known], scores, len(rows))


def _contexts(db: Database, passages: Sequence[str], nouns: Sequence[int]) -> list[list[Lemma]]:
    """The content words nearest to the marked one."""
    sides = [
        side for text in passages for side in (text.partition("<b>")[0], text.partition("</b>")[2])
    ]
    analysed = analyse(db, sides)
    types = analysed.origin(db).types
    lemmas = {type_: Lemma(*rest, 0) for type_, *rest in db.rows(SQL.given_lemmas, types=types)}  # type: ignore[call-arg]
    ids = analysed.tokens.ids.tolist()
    words = [
        [lemmas[ids[t]] for t in analysed.span(side) if ids[t] in lemmas]
        for side in range(len(sides))
    ]
    return [
        [word for word in (*before[-_REACH:], *after[:_REACH]) if word.id != noun]
        for before, after, noun in zip(words[::2], words[1::2], nouns, strict=True)
    ]
