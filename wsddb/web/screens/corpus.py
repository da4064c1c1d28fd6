"""The documents: adding, listing and removing them."""

import glob
from dataclasses import replace
from typing import Any

from flask import Blueprint, url_for

import wsddb
from wsddb.corpus.inspecting.catalogue import documents, field_values
from wsddb.corpus.inspecting.info import summary
from wsddb.errors import UserError
from wsddb.results import counted
from wsddb.store.database import Database
from wsddb.web import answers
from wsddb.web.answers import Outcome, action, condition, given, listed, number, page
from wsddb.web.uploads import only_item, uploaded

routes = Blueprint("corpus", __name__)


@routes.get("/")
@page("Listing the documents")
def show(db: Database) -> Any:
    def listing() -> Any:
        found = documents(db, where=condition(db), **answers.paging())
        return answers.as_csv(found, "documents") if answers.wants_csv() else {"found": found}

    size = summary(db)[0]
    return answers.attempt("corpus.html", listing, size=size, revision=db.corpus.revision)


@routes.get("/fields")
@page("Listing the fields")
def fields(db: Database) -> Any:
    return list(field_values(db))


@routes.post("/corpus/add")
@action("Adding files")
def add(db: Database) -> Outcome:
    with uploaded("files") as files, uploaded("metadata") as table:
        if not (files or table):
            raise UserError("Choose some files first.")
        # As a pattern's matches, files that are not text are skipped rather than refused.
        added = wsddb.ingest(
            db,
            [f"{glob.escape(str(files))}/*"] if files else [],
            metadata=table and only_item(table),
            skip_unreadable=True,
            lines=bool(given("lines")),
            restore=bool(given("restore")),
            language=given("language") or None,
            encoding=given("encoding") or None,
            text_column=given("text_column") or None,
        )
    size = added[0]
    texts = f"{counted(size['documents'], 'document')}, with {counted(size['words'], 'word')}"
    return Outcome(
        f"Added {texts}." if files else "Added the metadata.",
        [note for note in added.notes if " skipped: " not in note],
        url_for(".show"),
        {
            name: replace(own, title=own.title or name.title())
            for name, own in added.details.items()
        },
    )


@routes.post("/corpus/remove")
@action("Removing documents")
def remove(db: Database) -> Outcome:
    if number("revision", 0, 0) != db.corpus.revision:
        raise answers.ConflictError(
            "The corpus has changed since this page was made, so nothing was removed. "
            "Check the list, and try again."
        )
    ids = ", ".join(filter(str.isdecimal, listed("documents")))
    where = f"document_id IN ({ids})" if given("documents") else condition(db)
    if not where:
        raise UserError("Select the documents to remove, or filter the list.")
    removed = wsddb.remove(db, where=where, labels=given("labels") or "keep")
    message = f"Removed {counted(removed[0]['documents'], 'document')}."
    return Outcome(message, removed.notes, url_for(".show"))
