"""`collocates`."""

from wsddb.corpus.scope import scope_of
from wsddb.corpus.vocabulary import CLASS_NAMES, word_class_of
from wsddb.results import Result, counted
from wsddb.search.counting.collocates import PAIRED, of_matches, of_verb, scored
from wsddb.search.naming import as_verb, readings_note, title_of, word_of
from wsddb.search.windows import window_of
from wsddb.store.database import Database

_COLUMNS = (
    "verb collocate collocate_pos frequency verb_frequency collocate_frequency "
    "mi log_dice t_score log_likelihood word pos word_frequency"
).split()


def collocates(
    db: Database,
    verb: str,
    *,
    pos: str | None = None,
    sense: str | None = None,
    collocate_pos: str | None = None,
    adverbs: bool = False,
    left: int | None = None,
    right: int | None = None,
    min_count: int = 1,
    min_mi: float | None = None,
    sort: str = "log_dice",
    limit: int | None = 20,
    where: str | None = None,
) -> Result:
    """The strongest collocates of any word or query; `limit` 0 or None gives them all.

    By default a verb has nouns in the corpus's window, and all else has content words on each side.
    """
    lemma, scope = word_of(db, verb, pos), scope_of(db, where)
    lemma = lemma and as_verb(db, lemma, verb, pos, always=adverbs)
    is_verb = bool(lemma and lemma.word_class == "VERB")
    kind = "ADV" if adverbs else "NOUN" if is_verb else "content"
    if named := (collocate_pos or "").lower():
        kind = named if named in ("any", "content") else word_class_of(named) or kind
    classes = {"any": None, "content": list(CLASS_NAMES)}.get(kind, [kind])
    window, chosen = window_of(db, is_verb, left, right), None
    if lemma and is_verb and kind in PAIRED and not sense and left is right is None:
        counts = of_verb(db, lemma, scope)
    else:
        from wsddb.search.finding import scope_of_query  # A verb's pairs need no NumPy.
        from wsddb.senses.browsing import hits

        scope = scope if lemma else scope_of_query(db, verb, scope)
        own = hits.of_either(db, verb, lemma, pos, scope, sense)
        counts, chosen = of_matches(db, own.matches, scope, window), own.chosen
    found = scored(db, counts, classes, min_count=min_count, min_mi=min_mi, sort=sort, limit=limit)
    name, total = lemma.text if lemma else verb.strip(), found[0]["total"] if found else 0
    same = {
        "verb": name if is_verb else None,
        "verb_frequency": counts.frequency if is_verb else None,
        "word": name,
        "pos": lemma and lemma.word_class,
        "word_frequency": counts.frequency,
    }
    rows = [tuple(map((row | same).get, _COLUMNS)) for row in found]
    what = {"any": "Words", "content": "Content words"} | {
        word_class: f"{own.capitalize()}s" for word_class, own in CLASS_NAMES.items()
    }
    return Result(_COLUMNS, rows, total=total).described(
        f"{what.get(kind, kind)} with {title_of(verb, lemma, chosen)}, within {window}",
        f"{len(rows):,} of {counted(total, 'collocate')}. "
        f"f({name}) = {counts.frequency:,}; N = {counts.words:,}."
        if rows
        else "None. Lower --min-count or --min-mi, or add more text.",
        readings_note(db, lemma),
    )
