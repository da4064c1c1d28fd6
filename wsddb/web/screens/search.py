"""One query, seen as lines, frequencies, collocates, a sketch or keywords."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, render_template

import wsddb
from wsddb.corpus.headwords import find_word
from wsddb.errors import UserError
from wsddb.results import Result
from wsddb.search.cql.patterns import ATTRIBUTES
from wsddb.search.cql.phrases import is_one_word
from wsddb.search.matching.documents import field_names
from wsddb.store.database import Database
from wsddb.web import answers
from wsddb.web.answers import View, condition, given, listed, number, page

routes = Blueprint("search", __name__)

_ROWS = 100
Question = Callable[[Database], Result | None]


def search(title: str) -> Callable[[Question], View]:
    def decorate(question: Question) -> View:
        view = question.__name__

        @routes.get(f"/search/{view}", endpoint=view)
        @page(title)
        def show(db: Database) -> Any:
            def fill() -> Any:
                found = question(db) if db.corpus.words else None
                if found is not None and answers.wants_csv():
                    return answers.as_csv(found, f"{given('q')}-{view}")
                return {"found": found, "lemma": _word(db)}

            fields = field_names(db)
            values = {"fields": fields, "attributes": ATTRIBUTES, "is_empty": not db.corpus.words}
            return answers.attempt(f"search/{view}.html", fill, view=view, **values)

        return show

    return decorate


def _word(db: Database) -> Any:
    """The word that the query is, if it is one."""
    try:
        return find_word(db, given("q")) if is_one_word(given("q")) else None
    except UserError:
        return None


def _optional(*names: str) -> dict[str, Any]:
    return {name: given(name) for name in names if given(name)}


def _window() -> dict[str, Any]:
    return {side: number(side, 0, 0, 100) for side in ("left", "right") if given(side)}


def _limit() -> int:
    return 0 if answers.wants_csv() else number("limit", _ROWS, 1, 10_000)


@search("Searching")
def lines(db: Database) -> Result | None:
    if not given("q"):
        return None
    options = _optional("sort", "sense", "collocate", "relation", "having") | _window()
    return wsddb.kwic(
        db, given("q"), where=condition(db), show=listed("show"), **options, **answers.paging()
    )


@search("Counting")
def frequency(db: Database) -> Result:
    by, ngrams = given("by") or ("form" if given("q") else "lemma"), number("ngrams", 1, 1, 8)
    return wsddb.frequency(
        db, given("q") or None, by=by, ngrams=ngrams, where=condition(db), limit=_limit()
    )


@search("Finding collocates")
def collocates(db: Database) -> Result | None:
    if not given("q"):
        return None
    options = _optional("sort", "collocate_pos") | _window()
    least = number("min_count", 3)
    return wsddb.collocates(
        db, given("q"), where=condition(db), min_count=least, limit=_limit(), **options
    )


@search("Sketching")
def sketch(db: Database) -> Result | None:
    if not given("q"):
        return None
    return wsddb.sketch(db, given("q"), where=condition(db), limit=12, **_optional("vs"))


@search("Finding keywords")
def keywords(db: Database) -> Result | None:
    if not given("where"):
        return None
    return wsddb.keywords(
        db,
        given("q") or None,
        where=condition(db),
        against=condition(db, "against"),
        ngrams=number("ngrams", 1, 1, 8),
        limit=_limit(),
        **_optional("by"),
    )


@routes.get("/line/<line>")
@page("Reading round the line")
def context(db: Database, line: str) -> Any:
    reach = number("reach", 2, 1, 200)
    found = wsddb.context(db, line, before=reach, after=reach)
    return render_template("search/context.html", found=found, reach=reach, line=line)
