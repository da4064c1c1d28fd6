"""The SQL box."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint

import wsddb
from wsddb.corpus.inspecting.confined import confined_sql
from wsddb.web import answers
from wsddb.web.bench import bench
from wsddb.web.jobs import Job

routes = Blueprint("query", __name__)

_SHOWN, _DOWNLOADED = 500, 1_000_000


def _with_job(job: Job, view: Callable[[Job], Any]) -> Any:
    return view(job)


@routes.get("/sql")
@answers.answering("Running the query", _with_job)
def show(job: Job) -> Any:
    access, query = bench().access, answers.given("q")

    def rows() -> Any:
        if not query:
            return {}
        # Held to read, so that the query's own process can open it too.
        with access.holding(job, read_only=True), job.progress("Running"):
            most = _DOWNLOADED if answers.wants_csv() else _SHOWN
            found = confined_sql(access.path, query, most, job.check)
        return answers.as_csv(found, "query") if answers.wants_csv() else {"found": found}

    return answers.attempt("sql.html", rows, views=access.read(job, wsddb.info))
