"""`dedupe`: find repeated sentences and near-duplicate documents, and set them aside."""

from dataclasses import replace

from wsddb.corpus.matches import Matches
from wsddb.corpus.text.lines import lines_at
from wsddb.errors import UserError
from wsddb.ingest.storing import changes
from wsddb.results import Result, counted
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)

MIN_WORDS = 6  # People say shorter things again and again, and mean them.
_WORTH_A_MENTION, _LEAST_MENTIONED = 0.02, 20  # a share of the sentences, and a number
_MEGABYTES_PER_THREAD = 500


def mention(db: Database, after: int) -> str:
    """A note, if the documents with ids above this one repeat themselves much."""
    [(sentences, repeats)] = db.rows(SQL.estimate, after=after, least=MIN_WORDS)
    if repeats < max(_WORTH_A_MENTION * sentences, _LEAST_MENTIONED):
        return ""
    return f"About {repeats:,} sentences repeat others, which bends counts. See `wsddb dedupe`."


def dedupe(
    db: Database,
    *,
    remove: bool = False,
    restore: bool = False,
    min_words: int = MIN_WORDS,
    overlap: float = 0.8,
    limit: int | None = 20,
) -> Result:
    """List the repeats, by the words that they add. `remove` sets aside all but each first copy.

    `restore` puts back all that is set aside, with the same line ids.
    """
    if remove and restore:
        raise UserError("Give --remove or --restore, not both.")
    if not 0 < overlap <= 1:
        raise UserError("--overlap is above 0, and at most 1.")
    if restore:
        return _restore(db)
    if remove:
        db.check_writable()
    with db.bounded_memory(_MEGABYTES_PER_THREAD), db.progress("Finding repeats", None):
        documents = db.table(SQL.documents, overlap=overlap, nothing=Matches.joined([]).table(db))
        repeats = db.table(SQL.sentences, documents=documents, least=min_words)
    found = _report(db, documents, repeats, limit)
    [(copies, sentences, words, aside)] = db.rows(SQL.totals, documents=documents, repeats=repeats)
    what = (
        f"{counted(copies, 'near-duplicate document')} and "
        f"{counted(sentences, 'repeated sentence')}, with {counted(words, 'word')} "
        f"({words / max(db.corpus.words, 1):.1%} of the corpus)"
    )
    if not remove or not (copies or sentences):
        return found.described(
            "Repeats",
            f"There are {what}. Take them out with --remove." if found.total else "There are none.",
            f"{counted(aside, 'sentence')} set aside already; --restore undoes that." * (aside > 0),
        )
    with changes.changing(db):
        taken = db.table(SQL.taken, repeats=repeats)
        changes.count_sentences(db, taken, -1)
        db.run(SQL.set_aside, taken=taken)
    return found.described("Repeats", f"Took out {what}. To undo: wsddb dedupe --restore")


def _report(db: Database, documents: Table, repeats: Table, limit: int | None) -> Result:
    found = db.rows(SQL.report, documents=documents, repeats=repeats, limit=limit or None)
    firsts = [sentence for sentence, *_ in found if sentence]
    lines = dict(zip(firsts, lines_at(db, [(own, 1) for own in firsts]), strict=True))
    rows = [
        ("sentence", lines[own].sentence, *figures, lines[own].line)
        if own
        else ("document", name, *figures, original)
        for own, name, original, _, *figures in found
    ]
    table = Result(["kind", "text", "repeats", "words", "overlap", "original"], rows)
    return replace(table, total=found[0][3] if found else 0)


def _restore(db: Database) -> Result:
    with changes.changing(db):
        aside, words = db.table(SQL.aside), db.corpus.words
        if sentences := db.value(SQL.count, sentences=aside):
            changes.count_sentences(db, aside, +1)
            db.run(SQL.restore, later=db.table(SQL.later))
    return Result(["sentences", "words"], [(sentences, db.corpus.words - words)], "Restored")
