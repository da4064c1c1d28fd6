"""Dictionaries against the corpus, and words whose meaning has changed."""

from typing import Any

from flask import Blueprint, url_for

import wsddb
from wsddb.corpus.headwords import Headword
from wsddb.corpus.inspecting.catalogue import documents
from wsddb.errors import UserError
from wsddb.lexicon.entry import Entry
from wsddb.lexicon.loading import entries
from wsddb.results import counted
from wsddb.store.database import Database
from wsddb.web import answers
from wsddb.web.answers import Outcome, action, attempt, condition, given, listed, number, page
from wsddb.web.bench import known, texts_of
from wsddb.web.screens.editing import edit
from wsddb.web.uploads import only_item, uploaded

routes = Blueprint("dictionary", __name__)


@routes.get("/dictionary")
@page("Checking the dictionary")
def show(db: Database) -> Any:
    """With `word`, its check; with `top`, the worklist."""
    held = wsddb.dictionaries(db)
    name = given("dictionary") or (held[0]["dictionary"] if held else None)

    def found() -> Any:
        word, top, where = given("word"), number("top", 0, 0), condition(db)
        if not (word or top):
            return {}
        least = number("min_frequency", 50)
        options: dict[str, Any] = {"words": word} if word else {"all_words": True, "top": top}
        rows = wsddb.check_dictionary(
            db, dictionary=name, min_frequency=least, where=where, **options
        )
        if answers.wants_csv():
            return answers.as_csv(rows, f"{name}-{word or 'worklist'}")
        headwords = [Headword(row["word"], row["pos"]) for row in rows]
        versions = {str(own): entry.version for own, entry in entries(db, headwords).items()}
        if not word:
            return {"worklist": rows, "versions": versions}
        texts = texts_of(db, [line for row in rows for line in row["example_lines"][:3]])
        return {"checked": rows, "versions": versions, "texts": texts}

    return attempt("dictionary.html", found, held=held, name=name)


@routes.post("/dictionary/add")
@action("Adding the dictionary")
def add(db: Database) -> Outcome:
    with uploaded("files") as files:
        if not (files or given("wordnet")):
            raise UserError("Choose a file first.")
        source = only_item(files) if files else "wordnet"
        added = wsddb.add_dictionary(db, source, name=given("name") or None)
    name, size = added[0]["dictionary"], counted(added[0]["senses"], "sense")
    return Outcome(f"Added `{name}`, with {size}.", added.notes, url_for(".show", dictionary=name))


@routes.post("/dictionary/remove")
@action("Removing the dictionary")
def remove(db: Database) -> Outcome:
    wsddb.remove_dictionary(db, given("dictionary"))
    return Outcome(f"Removed `{given('dictionary')}`.", go=url_for(".show"))


@edit("Taking the dictionary's senses of {name}")
def use(db: Database, entry: Entry) -> Outcome:
    name = str(entry.headword)
    found = wsddb.use_dictionary(db, name, dictionary=given("dictionary"))
    message = f"{entry.headword.word} now has the senses of `{given('dictionary')}`."
    return Outcome(message, found.notes, url_for("word.lines", name=name))


@edit("Adopting the sense")
def adopt(db: Database, entry: Entry) -> Outcome:
    name = str(entry.headword)
    described = {part: given(part) or None for part in ("definition", "dictionary")}
    wsddb.adopt_sense(db, name, listed("lines"), given("name"), **described)
    return Outcome(f"Adopted `{given('name')}`.", go=url_for("word.lines", name=name))


@routes.get("/change")
@page("Looking for changes of meaning")
def change(db: Database) -> Any:
    def found() -> Any:
        before, after, words = condition(db, "before"), condition(db, "after"), listed("words")
        if not (before and after):
            return {}
        pos, least = given("pos") or None, number("min_frequency", 30)

        def compare() -> Any:
            return wsddb.change(db, words, before=before, after=after, pos=pos, min_frequency=least)

        if words:
            rows = compare()
        else:  # The ranking is slow, and is come back to after each word.
            sides = (
                documents(db, where=own, limit=None).column("document_id")
                for own in (before, after)
            )
            rows = known(db, "change", (*map(tuple, sides), pos, least), compare)
        if answers.wants_csv():
            return answers.as_csv(rows, "change")
        senses = [row for own in rows.details.values() for row in own]
        lines = [row[f"line_{side}"] for row in senses for side in ("before", "after")]
        return {"found": rows, "texts": texts_of(db, [*filter(None, lines)])}

    return attempt("change.html", found, is_empty=not db.corpus.words)
