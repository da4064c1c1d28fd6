"""`remove`: take documents out of the corpus, and their text out of the entries."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from wsddb.corpus.matches import place_arrays
from wsddb.corpus.places import Place, Quote
from wsddb.corpus.scope import CORPUS, Scope
from wsddb.corpus.text.quotes import places_of
from wsddb.corpus.uses import at_places
from wsddb.errors import UserError
from wsddb.ingest.removing import remove_scope, scope_named
from wsddb.lexicon import exemplars
from wsddb.lexicon.cues import cues_of
from wsddb.lexicon.entry import Group
from wsddb.results import Result, counted
from wsddb.senses.tagging.renewal import renew_exemplars
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def remove(
    db: Database, names: Sequence[str] = (), *, where: str | None = None, labels: str | None = None
) -> Result:
    """Take out documents, by name (of a document, file or folder, or a glob) or by metadata.

    If your labels hold some of their sentences, `labels` must say to `keep` or `drop` those.
    """
    if labels not in (None, "keep", "drop"):
        raise UserError("--labels is keep or drop.")
    with db.bounded_memory(), db.transaction():
        scope = scope_named(db, names, where)
        held = _held_lines(db, scope)
        found = db.rows(SQL.marks_on, lines=held)
        in_force = [
            f"{word}: {sentence[:70]}" for word, sentence, is_current in found if is_current
        ]
        if in_force and labels is None:
            listed = "".join(f"\n  {line}" for line in in_force[:5])
            raise UserError(
                f"You labelled {counted(len(in_force), 'line')} of those documents:{listed}\n"
                "Add --labels keep to keep those sentences, or --labels drop to lose the labels."
            )
        cues = _cues_of_losers(db, scope)
        removed = remove_scope(db, scope)
        if labels != "keep":
            db.run(SQL.drop_marks, lines=held)
        renew_exemplars(db, None)
        bare = {group for (group,) in db.rows(SQL.forget, least=exemplars.LEAST)}
        exemplars.add(db, [group for group in cues if group.id in bare])
    fate = "kept, with their sentences" if labels == "keep" else "dropped"
    note = f"{counted(len(in_force), 'label')} on those lines: {fate}." if in_force else ""
    return replace(removed, notes=[*removed.notes, *filter(None, [note])])


def _held_lines(db: Database, scope: Scope) -> Table:
    """The marked lines, now or in history, that lie in these documents and in no other."""
    quotes = [Quote(*row) for row in db.rows(SQL.marked_lines)]
    places = places_of(db, CORPUS, [quote.key for quote in quotes]) if quotes else {}
    sentences = db.staged({"sentence_id": place_arrays([p for o in places.values() for p in o])[0]})
    going = {id for (id,) in db.rows(SQL.going, sentences=sentences, documents=scope.documents)}
    held = [
        quote.sentence
        for quote in quotes
        if quote.key in places and going.issuperset(place[0] for place in places[quote.key])
    ]
    return db.staged({"sentence": held or [""]})


def _cues_of_losers(db: Database, scope: Scope) -> list[Group]:
    """The groups that would be left with too few exemplars, each as its typical features."""
    losers: dict[int, list[Place]] = dict(
        db.rows(SQL.losers, documents=scope.documents, least=exemplars.LEAST)
    )
    uses = at_places(db, CORPUS, *place_arrays([p for own in losers.values() for p in own]))
    bounds = pairwise(accumulate(map(len, losers.values()), initial=0))
    cues = cues_of(db, [uses[first:end] for first, end in bounds])
    return [Group(id, 0, cues=own) for id, own in zip(losers, cues, strict=True)]
