"""`similar`: how alike words are; for nouns, in a context if there is one."""

from collections.abc import Container, Iterable, Sequence

import numpy as np

from wsddb.arrays import Floats, Ints, unit
from wsddb.corpus.vocabulary import Lemma, find_lemma, lemmas_named, normalised
from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.store.queries import Queries
from wsddb.thesaurus import space
from wsddb.thesaurus.model import Thesaurus, slot_key
from wsddb.thesaurus.profiles import Profiles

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
    db: Database, nouns: Sequence[Lemma], given: Sequence[str], limit: int | None
) -> Result:
    """A noun's neighbours, or the similarity of two nouns."""
    thesaurus = Thesaurus(db)
    thesaurus.check_known(nouns)
    context = [context_word(db, word) for word in given]
    vectors = vectors_in_context(thesaurus, [noun.id for noun in nouns], [context] * len(nouns))
    suffix = f", given {', '.join(w.text for w in context)}" if context else ""
    if len(nouns) > 1:
        row = nouns[0].text, nouns[1].text, float(vectors[0] @ vectors[1])
        return Result(["word1", "word2", "similarity"], [row], f"Similarity{suffix}")
    cosines = (np.einsum("ij,j->i", thesaurus["vectors"], vectors[0]) * thesaurus["scales"]).clip(
        -1, 1
    )
    title = f"Nearest to {nouns[0].text} (NOUN){suffix}"
    return _nearest(db, thesaurus["nouns"], cosines, [*nouns, *context], limit).described(title)


def similar_words(db: Database, lemmas: Sequence[Lemma], limit: int | None) -> Result:
    """The same for one or two verbs, adjectives or adverbs."""
    first = lemmas[0]
    profiles = Profiles(db, first.word_class)
    vectors = profiles.of(lemmas)
    if len(lemmas) > 1:
        row = first.text, lemmas[1].text, float(np.clip(vectors[0] @ vectors[1], -1, 1))
        return Result(["word1", "word2", "similarity"], [row], f"Similarity ({first.word_class})")
    found = _nearest(db, profiles.words, (profiles.vectors @ vectors[0]).clip(-1, 1), lemmas, limit)
    return found.described(f"Nearest to {first.text} ({first.word_class})")


def _nearest(
    db: Database, ids: Ints, cosines: Floats, left_out: Sequence[Lemma], limit: int | None
) -> Result:
    ranked = np.argsort(-cosines, kind="stable")
    best = ranked[~np.isin(ids[ranked], [lemma.id for lemma in left_out])][: limit or None]
    names = dict(db.rows(SQL.lemma_names, ids=ids[best].tolist()))
    rows = [(names[ids[row]], float(cosines[row])) for row in best]
    return Result(["word", "similarity"], rows)


def context_word(db: Database, word: str) -> Lemma:
    """A noun, unless the word is far more often something else."""
    commonest = find_lemma(db, word, None)
    if commonest.word_class != "NOUN":
        nouns = lemmas_named(db, [commonest.text], "NOUN")
        if nouns and nouns[0].frequency * 3 > commonest.frequency:
            return nouns[0]
    return commonest


def known_words(
    db: Database, words: Iterable[str], word_class: str, held: Container[int]
) -> dict[str, int]:
    """The id of each of these words that a model holds, in any of its forms."""
    wanted = {word: normalised(word) for word in words}
    found = db.rows(SQL.lemmas_of_forms, words=list(wanted.values()), word_class=word_class)
    ids = {form: id for form, id in found if id in held}
    return {word: ids[form] for word, form in wanted.items() if form in ids}


def known_nouns(thesaurus: Thesaurus, words: Iterable[str]) -> dict[str, int]:
    return known_words(thesaurus.db, words, "NOUN", thesaurus.noun_number)
