"""Show entries as they stand."""

from collections.abc import Sequence
from shlex import quote

from wsddb.corpus.headwords import Headword, other_readings, with_senses
from wsddb.corpus.scope import scope_of
from wsddb.lexicon.dictionaries.shelf import shelved
from wsddb.lexicon.entry import RESIDUE, no_senses
from wsddb.lexicon.loading import headword_named, headword_table
from wsddb.results import Result, counted
from wsddb.senses.tagging.freshness import ensure_tagged
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

_MOST_LOOKED_UP = 10  # words
TYPICAL_WORDS = "substitutes objects modifiers modifies subjects verbs prepositions".split()
NO_ENTRIES = "No word has senses yet. Run `wsddb induce WORD` or `wsddb cluster` first."


def senses_of(
    db: Database, verb: str | Sequence[str], *, pos: str | None = None, where: str | None = None
) -> Result:
    """A word's senses, each with its share, its typical words and examples."""
    return overview(db, entered(db, verb, pos), where)


def entered(db: Database, names: str | Sequence[str], pos: str | None = None) -> list[Headword]:
    """The headwords of these names, each of which must have an entry."""
    names = [names] if isinstance(names, str) else names
    headwords = list(dict.fromkeys(headword_named(db, name, pos) for name in names))
    for headword in headwords:
        if headword not in with_senses(db, headword.word):
            raise no_senses(headword)
    return headwords


def listing(db: Database, headwords: Sequence[Headword]) -> Result:
    """As stored: a sense that is not tagged yet has no frequency."""
    words, classes = [own.word for own in headwords], [own.pos for own in headwords]
    return db.result(SQL.listing, words=words, classes=classes).described("Senses")


def overview(db: Database, headwords: Sequence[Headword], where: str | None = None) -> Result:
    scope, wanted = scope_of(db, where), headword_table(db, headwords)
    ensure_tagged(db, headwords)
    found = listing(db, headwords)
    if where:
        shares = db.rows(SQL.shares, wanted=wanted, documents=scope.documents)
        counts, ids = {id: rest for id, *rest in shares}, found.column("sense_id")
        rows = zip(found.rows, (counts.get(id, (0, 0.0)) for id in ids), strict=True)
        found = Result(found.columns, [(*row[:2], *own, *row[4:]) for row, own in rows])
    notes = [
        f"{counted(lost, 'label')} of {word} on lines that the corpus lacks: kept, and in use."
        for word, lost in db.rows(SQL.absent_labels, wanted=wanted)
    ]
    if len(headwords) == 1:
        anchors = {
            row["substitutes"][0]: None
            for row in found
            if row["substitutes"] and not row["parent_id"] and " " not in row["substitutes"][0]
        }
        if len(anchors) > 1 and RESIDUE not in found.column("sense") and headwords[0].verb:
            words = " ".join(map(quote, [headwords[0].word, *list(anchors)[:5]]))
            notes.append(f"Anchors to try: wsddb cluster {words}")
        notes.append(other_readings(db, headwords[0]))
    return _with_definitions(db, found, headwords).described("Senses", *notes)


def _with_definitions(db: Database, senses: Result, headwords: Sequence[Headword]) -> Result:
    """With the newest dictionary's sense that fits each, if there is one."""
    held = shelved(db)
    if not held or len(headwords) > _MOST_LOOKED_UP:
        return senses
    from wsddb.encoders.choosing import has_neural_extra

    if db.corpus.language != "en" or not has_neural_extra():
        return senses
    from wsddb.methods.definitions.fitting import definitions_that_fit

    fitting = {
        id: (meaning.id, meaning.definition)
        for headword in headwords
        for id, meaning in definitions_that_fit(db, held[-1], headword).items()
    }
    added = (fitting.get(id, (None, None)) for id in senses.column("sense_id"))
    rows = [(*row, *own) for row, own in zip(senses.rows, added, strict=True)]
    return Result([*senses.columns, "dictionary_sense", "dictionary_definition"], rows)
