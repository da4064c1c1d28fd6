"""`similar`, by whichever method suits the word."""

from collections import Counter
from collections.abc import Sequence

from wsddb.corpus.headwords import Headword, find_word, other_readings, split_name
from wsddb.corpus.vocabulary import CLASS_NAMES, lemmas_named
from wsddb.errors import UserError
from wsddb.ingest.records import Records
from wsddb.methods.pvn.vectors import Settings, similar_by_deviation
from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.thesaurus.pairs import similar_pairs
from wsddb.thesaurus.similarity import similar_nouns, similar_words


def similar(
    db: Database,
    word: str | None = None,
    other: str | None = None,
    *,
    pos: str | None = None,
    given: Sequence[str] = (),
    table: Records | None = None,
    method: str = "thesaurus",
    limit: int | None = 10,
    min_count: int = Settings.min_count,
    min_mi: float = Settings.min_mi,
    adverbs: bool = False,
    encoding: str = "utf-8",
) -> Result:
    """A word's neighbours, the similarity of two words, or that of each pair in a table."""
    given = [given] if isinstance(given, str) else given
    if (word is None) == (table is None):
        raise UserError("Give a word, or a table with --input.")
    if method == "deviation" and word and not (other or given):
        name, word_class = split_name(word, pos)
        if word_class not in (None, "NOUN", "ADV"):
            raise UserError("--method deviation compares nouns or adverbs.")
        settings = Settings(min_count, min_mi, adverbs=adverbs or word_class == "ADV")
        return similar_by_deviation(db, name, settings, limit)
    if method != "thesaurus":
        raise UserError(
            "--method is `thesaurus`, or `deviation` for the neighbours of one noun or adverb."
        )
    words = [own for own in (word, other) if own]
    word_class = _class_of(db, words, pos or ("ADV" if adverbs else None), bool(given))
    if word_class not in CLASS_NAMES or (given and word_class != "NOUN"):
        raise UserError("`similar` takes nouns, verbs, adjectives and adverbs; --given only nouns.")
    if table is not None:
        return similar_pairs(db, table, word_class, given, encoding)
    lemmas = [find_word(db, own, word_class) for own in words]
    if word_class == "NOUN":
        found = similar_nouns(db, lemmas, given, limit)
    else:
        found = similar_words(db, lemmas, limit)
    return found.described(found.title, "" if other else other_readings(db, Headword.of(lemmas[0])))


def _class_of(db: Database, words: Sequence[str], pos: str | None, has_context: bool) -> str:
    """The one that is named, else the one that the words share, else noun."""
    if named := [own for word in words or [""] if (own := split_name(word, pos)[1])]:
        return named[0]
    classes = {find_word(db, word).word_class for word in words}
    if len(classes) > 1 and not has_context:
        texts = {find_word(db, word).text for word in words}
        readings = Counter(lemma.word_class for lemma in lemmas_named(db, list(texts)))
        shared = [own for own in CLASS_NAMES if readings[own] == len(texts)]
        classes = set() if "NOUN" in shared else set(shared[:1])
    return classes.pop() if classes & CLASS_NAMES.keys() and not has_context else "NOUN"
