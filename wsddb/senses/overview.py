"""Show the current inventories, and tag the corpus with them."""

from collections.abc import Sequence
from shlex import quote

from wsddb.corpus.chosen import choose_documents
from wsddb.errors import UserError
from wsddb.lexicon.entry import RESIDUE, inventoried_verb, no_senses
from wsddb.results import Result, counted
from wsddb.senses.tagging.freshness import ensure_tagged
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def senses_of(db: Database, verb: str | Sequence[str], *, where: str | None = None) -> Result:
    """A verb's senses, each with its share, its typical words and examples."""
    verbs = _with_senses(db, [verb] if isinstance(verb, str) else verb)
    return overview(db, verbs, where)


def overview(db: Database, verbs: Sequence[str], where: str | None = None) -> Result:
    ensure_tagged(db, verbs)
    found = db.result(SQL.overview, verbs=verbs)
    if where:
        choose_documents(db, where)
        counts = {
            (verb, sense): rest for verb, sense, *rest in db.rows(SQL.chosen_shares, verbs=verbs)
        }
        rows = [(*row[:2], *counts.get((row[0], row[1]), (0, 0.0)), *row[4:]) for row in found.rows]
        found = Result(found.columns, rows)
    notes = [
        f"{counted(lost, 'label')} of {verb} on lines that the corpus lacks: kept, and in use."
        for verb, lost in db.rows(SQL.absent_labels, verbs=verbs)
    ]
    if len(verbs) == 1:
        anchors = {row["substitutes"][0]: None for row in found if row["substitutes"]}
        if len(anchors) > 1 and RESIDUE not in found.column("sense"):
            words = " ".join(map(quote, [verbs[0], *list(anchors)[:5]]))
            notes.append(f"Anchors to try: wsddb cluster {words}")
    return found.described("Senses", *notes)


def _with_senses(db: Database, words: Sequence[str]) -> list[str]:
    verbs = list(dict.fromkeys(inventoried_verb(db, word) for word in words))
    for verb in verbs:
        if not db.value(SQL.has_inventory, verb=verb):
            raise no_senses(verb)
    return verbs


def tag(db: Database, verbs: Sequence[str] = ()) -> Result:
    """Write a sense for every occurrence of the verbs (or of all with senses) into `sense_tags`."""
    chosen = _with_senses(db, [verbs] if isinstance(verbs, str) else verbs) or None
    ensure_tagged(db, chosen)
    found = db.result(SQL.tag_summary, verbs=chosen)
    if not found:
        raise UserError("No verb has senses yet. Run `wsddb induce VERB` or `wsddb cluster` first.")
    total = counted(sum(found.column("occurrences")), "occurrence")
    return found.described("Tagged", f"{total} of {counted(len(found), 'verb')} are in sense_tags.")
