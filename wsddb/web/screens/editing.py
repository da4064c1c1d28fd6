"""Changes to an entry. Each names the version that its page showed, and senses by their ids."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import Blueprint, request, url_for

import wsddb
from wsddb.errors import UserError
from wsddb.lexicon.entry import Entry
from wsddb.lexicon.loading import entries, headword_named
from wsddb.results import Result
from wsddb.senses.editing.labelling import blank_entry
from wsddb.store.database import Database
from wsddb.web.answers import (
    ConflictError,
    Outcome,
    View,
    action,
    condition,
    download_named,
    given,
    listed,
    number,
    page,
)

routes = Blueprint("editing", __name__)

Edit = Callable[[Database, Entry], Outcome]


def edit(title: str) -> Callable[[Edit], View]:
    def decorate(change: Edit) -> View:
        @routes.post(f"/word/<path:name>/{change.__name__}")
        @action(title)
        @wraps(change)
        def checked(db: Database, name: str) -> Outcome:
            return change(db, as_shown(db, name))

        return checked

    return decorate


def as_shown(db: Database, name: str) -> Entry:
    """The entry, unless it has changed since the page was made. A word without has an empty one."""
    headword = headword_named(db, name)
    entry = entries(db, [headword]).get(headword) or blank_entry(db, headword)
    if given("version") != str(entry.version):
        standing = [row["action"] for row in wsddb.history(db, name) if not row["undone"]]
        last = f" (its last change is now: {standing[-1]})" if standing else ""
        raise ConflictError(
            f"Not saved: {headword.word} was changed elsewhere{last}. "
            "Look at the entry as it is now, and do this again if you still want it."
        )
    return entry


def _sense(entry: Entry, id: str) -> str:
    for sense in entry.senses:
        if str(sense.id) == id:
            return sense.name
    raise UserError("Choose one of the entry's senses.")


def _done(result: Result) -> Outcome:
    first, *notes = result.notes
    return Outcome(first.replace("Done:", "Saved:", 1), notes)


def _decimal(name: str, default: float) -> float:
    try:
        return float(given(name) or default)
    except ValueError:
        raise UserError(f"`{name.replace('_', ' ')}` is a number, such as {default}.") from None


@edit("Finding the senses of {name}")
def induce(db: Database, entry: Entry) -> Outcome:
    name = str(entry.headword)
    found = wsddb.induce(
        db,
        [name],
        senses=number("senses", 0, 0, 100) or None,
        granularity=given("granularity") or "medium",
        where=condition(db),
    )
    notes = [note for note in found.notes if not note.startswith("This is ")]
    return Outcome(
        f"Found the senses of {entry.headword.word}.", notes, url_for("word.lines", name=name)
    )


@edit("Clustering {name}")
def cluster(db: Database, entry: Entry) -> Outcome:
    name = str(entry.headword)
    found = wsddb.cluster(
        db, name, listed("anchors"), min_count=number("min_count", 5), min_mi=_decimal("min_mi", 3)
    )
    message = f"Clustered {entry.headword.word} with its anchors."
    return Outcome(message, found.notes, url_for("word.anchors", name=name), found.details)


@edit("Saving the sense")
def describe(db: Database, entry: Entry) -> Outcome:
    word, name = str(entry.headword), _sense(entry, given("sense"))
    sense, new_name = entry.sense_named(name), " ".join(given("name").split())
    parts: dict[str, Any] = {
        part: given(part)
        for part in ("definition", "grammar", "register")
        if part in request.form and given(part) != (getattr(sense, part) or "")
    }
    outcome = Outcome("Nothing was changed.")
    with db.transaction():
        if parts:
            text = parts.pop("definition", None)
            outcome = _done(wsddb.define_sense(db, word, name, text, **parts))
        if "name" in request.form and new_name != name:
            outcome = _done(wsddb.rename_sense(db, word, name, new_name))
    return outcome


@edit("Merging senses")
def merge(db: Database, entry: Entry) -> Outcome:
    senses = [_sense(entry, given("other")), _sense(entry, given("sense"))]
    return _done(wsddb.merge_senses(db, str(entry.headword), senses))


@edit("Splitting the sense")
def split(db: Database, entry: Entry) -> Outcome:
    sense, into = _sense(entry, given("sense")), number("into", 2, 2, 20)
    return _done(wsddb.split_sense(db, str(entry.headword), sense, into=into))


@edit("Moving the sense")
def move(db: Database, entry: Entry) -> Outcome:
    top = given("under") == "top"
    under = _sense(entry, given("under")) if given("under") and not top else None
    sense, to = _sense(entry, given("sense")), number("to", 0, 0) or None
    return _done(wsddb.move_sense(db, str(entry.headword), sense, to=to, under=under, top=top))


@edit("Deleting the sense")
def delete(db: Database, entry: Entry) -> Outcome:
    return _done(wsddb.delete_sense(db, str(entry.headword), _sense(entry, given("sense"))))


@edit("Labelling")
def label(db: Database, entry: Entry) -> Outcome:
    if given("new").isdecimal():
        raise UserError("Give the sense a name, not a number.")
    if not (listed("lines") or given("pattern")):
        raise UserError("Select some lines first.")
    sense, word = given("new") or _sense(entry, given("sense")), str(entry.headword)
    pattern = given("pattern") or None
    return _done(wsddb.label(db, word, sense, listed("lines"), pattern=pattern, retag=False))


@edit("Choosing examples")
def example(db: Database, entry: Entry) -> Outcome:
    sense, word, reject = _sense(entry, given("sense")), str(entry.headword), bool(given("reject"))
    return _done(
        wsddb.choose_examples(db, word, sense, listed("lines"), reject=reject, retag=False)
    )


@edit("Excluding lines")
def exclude(db: Database, entry: Entry) -> Outcome:
    return _done(wsddb.exclude_lines(db, str(entry.headword), listed("lines"), retag=False))


@edit("Undoing")
def undo(db: Database, entry: Entry) -> Outcome:
    return Outcome(f"Undone: {wsddb.undo(db, str(entry.headword))[0]['action']}.")


@routes.post("/word/<path:name>/tag")
@action("Tagging {name}", gives_way=True)
def tag(db: Database, name: str) -> Outcome:
    wsddb.tag(db, [name])
    return Outcome("")


@routes.post("/export")
@page("Exporting")
def export(db: Database) -> Any:
    word, (kind, _, suffix) = given("word"), given("kind").partition(".")
    file = download_named(f"{word or db.path.stem}-{kind}.{suffix}")
    if kind == "report":
        wsddb.report(db, word, file)
    else:
        wsddb.export(db, file, verbs=[word] if word else [], entries=kind == "entries")
    return file
