"""The list of entries, and a word's lines, map, sketch, trend and history."""

from typing import Any

from flask import Blueprint, redirect, render_template, url_for

import wsddb
from wsddb.corpus.headwords import LETTERS
from wsddb.corpus.inspecting.catalogue import commonest_headwords
from wsddb.errors import UserError
from wsddb.lexicon.contents import contents
from wsddb.lexicon.loading import entry_named, headword_named
from wsddb.methods.pvn.building import current_table
from wsddb.search.matching.documents import field_names
from wsddb.senses.comparing.trends import USUAL_FIELDS
from wsddb.senses.preview import preview
from wsddb.store.database import Database
from wsddb.web import answers
from wsddb.web.answers import condition, given, listed, page
from wsddb.web.bench import known
from wsddb.web.desk import Desk, kept_map, kept_pool

routes = Blueprint("word", __name__)

_QUEUE = 7


@routes.get("/words")
@page("Listing the entries")
def index(db: Database) -> Any:
    error = ""
    if given("word"):
        try:
            headword = headword_named(db, given("word"))
            if headword.pos in LETTERS:
                return redirect(url_for(".lines", name=str(headword)))
            error = f"{headword.title} is not a verb, noun, adjective or adverb."
        except UserError as refusal:
            error = str(refusal)
    common = known(db, "common", None, lambda: commonest_headwords(db))
    values = {"entries": contents(db), "common": common, "error": error}
    return render_template("words.html", **values), 400 if error else 200


@routes.get("/word/<path:name>/lines")
@page("Reading the lines of {name}")
def lines(db: Database, name: str) -> Any:
    """`lines` names the lines to show. So does `keep`, with which a page holds its own in place."""
    desk = Desk(db, name)
    named = (listed("keep") or listed("lines")) if desk.entry else []

    def found() -> Any:
        if named or not desk.frequency:
            total = {"total": answers.number("total", 0, 0, 10**9)} if given("total") else {}
            return {"named": named, **total}
        rows = wsddb.kwic(
            db,
            desk.headword.word,
            pos=desk.headword.pos,
            sense=desk.sense,
            collocate=given("collocate") or None,
            relation=given("relation") or None,
            where=condition(db),
            sort=given("sort") or "random",
            **answers.paging(),
        )
        return (
            answers.as_csv(rows, desk.name)
            if answers.wants_csv()
            else {"rows": rows, "total": rows.total}
        )

    return desk.show("lines", found)


@routes.get("/word/<path:name>/review")
@page("Finding the least certain lines of {name}")
def review(db: Database, name: str) -> Any:
    skipped = listed("skip")
    return Desk(db, name).show("review", lambda: {"skipped": skipped}, _QUEUE + len(skipped))


@routes.get("/word/<path:name>/map")
@page("Drawing the map of {name}")
def map_(db: Database, name: str) -> Any:
    entry = entry_named(db, name)
    points = kept_map(db, entry, draw=True)
    tags = preview(db, entry, [own["line"].line for own in points], pooling=kept_pool).tags
    kept_pool(db, entry.headword)  # now, so that the first label need not wait for it
    dots = {line: tag.sense for line, tag in tags.items()}
    return render_template("word/map.html", points=points, dots=dots)


@routes.get("/word/<path:name>/sketch")
@page("Sketching {name}")
def sketch(db: Database, name: str) -> Any:
    desk = Desk(db, name)

    def found() -> Any:
        word, pos = desk.headword
        rows = wsddb.sketch(db, word, pos=pos, sense=desk.sense, where=condition(db), limit=12)
        return (
            answers.as_csv(rows, f"{desk.name}-sketch") if answers.wants_csv() else {"found": rows}
        )

    return desk.show("sketch", found)


@routes.get("/word/<path:name>/trend")
@page("Comparing the senses of {name}")
def trend(db: Database, name: str) -> Any:
    desk = Desk(db, name)
    fields = field_names(db)
    by = given("by") or next(own for own in USUAL_FIELDS if own in fields)

    def found() -> Any:
        if not desk.entry:
            return {}
        periods = [own.strip() for own in given("periods").split(",") if own.strip()]
        rows = wsddb.trends(db, desk.name, by, periods=periods, where=condition(db))
        return answers.as_csv(rows, f"{desk.name}-{by}") if answers.wants_csv() else {"found": rows}

    return desk.show("trend", found, fields=fields, by=by)


@routes.get("/word/<path:name>/anchors")
@page("Reading the pvn table of {name}")
def anchors(db: Database, name: str) -> Any:
    desk = Desk(db, name)
    entry = desk.entry
    return desk.show(
        "anchors", lambda: {"pvn": current_table(db, entry) if entry and entry.anchors else []}
    )


@routes.get("/word/<path:name>/history")
@page("Reading the history of {name}")
def history(db: Database, name: str) -> Any:
    desk = Desk(db, name)
    return desk.show("history", lambda: {"found": wsddb.history(db, desk.name)})
