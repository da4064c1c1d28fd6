"""A word's neighbours, and the classes of the nouns."""

from typing import Any

from flask import Blueprint

import wsddb
from wsddb.errors import ReadOnlyError
from wsddb.store.database import Database
from wsddb.thesaurus.browsing import class_outline
from wsddb.web.answers import attempt, given, listed, page

routes = Blueprint("thesaurus", __name__)


@routes.get("/thesaurus")
@page("Reading the thesaurus")
def show(db: Database) -> Any:
    def found() -> dict[str, Any]:
        if not (word := given("word")):
            return {"outline": class_outline(db)} if db.corpus.words else {}
        near = wsddb.similar(db, word, given=listed("given"), limit=30)
        try:
            return {"near": near, "classes": wsddb.thesaurus_classes(db, word)}
        except wsddb.UserError as error:
            if isinstance(error, ReadOnlyError):
                raise
            return {"near": near}  # Only nouns have classes.

    return attempt("thesaurus.html", found)
