"""Turn functions of a database into pages and actions.

Each runs as a job. If it is not done in a moment, the browser is told so, and follows its progress.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import flask
from flask import Blueprint, Response, abort, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from wsddb.corpus.inspecting.confined import check_condition
from wsddb.errors import ReadOnlyError, UserError
from wsddb.reports.files import write_csv
from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.web.bench import bench
from wsddb.web.jobs import Cancelled, Job
from wsddb.web.wording import without_commands

View = Callable[..., Any]

PAGE = 50  # rows
_PATIENCE = 0.7  # seconds

routes = Blueprint("jobs", __name__)


class Outcome(NamedTuple):
    """What an action did, and where to go next; else the page stays."""

    message: str
    notes: Sequence[str] = ()
    go: str = ""
    tables: Mapping[str, Result] = {}


class ConflictError(UserError):
    """The page was made before some other change."""


def page(title: str) -> Callable[[View], View]:
    """For a function that reads, and returns a page or a file to download."""
    return answering(title, lambda job, work: bench().access.read(job, work))


def action(title: str, *, gives_way: bool = False) -> Callable[[View], View]:
    """For a function that writes, and returns an `Outcome`."""
    return answering(title, lambda job, work: bench().access.write(job, work), gives_way)


def answering(title: str, run: View, gives_way: bool = False) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def respond(**parts: Any) -> Response:
            request.form  # noqa: B018 - The job may outlast the connection.
            jobs, address = bench().jobs, "" if is_scripted() else request.full_path

            @flask.copy_current_request_context
            def work(job: Job) -> Response:
                try:
                    return _response(job, run(job, lambda given: view(given, **parts)))
                except (Exception, Cancelled) as error:
                    return failure(Cancelled() if job.is_cancelled else error)

            same = (own for own in jobs.running() if address and own.address == address)
            job = next(same, None) or jobs.start(
                title.format(**parts), work, address=address, gives_way=gives_way
            )
            if job.finished.wait(_PATIENCE):
                if not (job.outcome or job.is_owed):
                    jobs.forget(job)
                return _collected(job)
            job.is_owed = True
            waiting = render_template("waiting.html", job=job) if address else job.state()
            return flask.make_response(waiting, 202)

        return respond

    return decorate


def is_scripted() -> bool:
    """Whether a page's script is asking, rather than the browser for a new page."""
    return request.method == "POST" or "X-Workbench" in request.headers


def _response(job: Job, answer: Any) -> Response:
    if isinstance(answer, Path):
        name = answer.relative_to(bench().folder / "downloads").as_posix()
        job.outcome = Outcome(f"{answer.name} is ready.", go=url_for("jobs.download", name=name))
        return jsonify(download=job.outcome.go) if is_scripted() else _redirect(job.outcome.go)
    if not isinstance(answer, Outcome):
        return flask.make_response(answer)
    notes = [*filter(None, map(without_commands, answer.notes))]
    go = answer.go and f"{answer.go}{'&' if '?' in answer.go else '?'}done={job.id}"
    job.outcome = answer._replace(notes=notes, go=go)
    return jsonify(message=" ".join([answer.message, *notes]), go=go)


def _redirect(address: str) -> Response:
    return Response(status=303, headers={"Location": address})


def failure(error: BaseException) -> Response:
    if isinstance(error, Cancelled):
        message, status = "Cancelled.", 410
    elif isinstance(error, UserError):
        message = without_commands(str(error)) or str(error)
        status = 409 if isinstance(error, ConflictError) else 400
    elif isinstance(error, HTTPException):
        message, status = error.description or error.name, error.code or 400
    elif isinstance(error, MemoryError) or type(error).__name__ == "OutOfMemoryException":
        message, status = "There is not enough memory for this.", 507
    elif isinstance(error, OSError):
        message, status = f"{error.strerror or error}.", 507
    else:
        flask.current_app.logger.error("%s failed", request.path, exc_info=error)
        message, status = f"A fault in wsddb: {error!r}. The terminal has the details.", 500
    if is_scripted():
        return flask.make_response({"error": message}, status)
    return flask.make_response(render_template("error.html", error=message), status)


def _collected(job: Job) -> Response:
    job.is_owed = False
    return Response(job.answer.data, job.answer.status, job.answer.headers.copy())


@routes.get("/jobs")
def unseen() -> ResponseReturnValue:
    """Work that is going on, and actions that ended after their page was left."""
    listed = []
    for job in bench().jobs.all():
        is_action = job.answer is not None and job.answer.is_json
        if job.is_owed and not job.gives_way and (is_action or not job.finished.is_set()):
            listed.append(job.state())
    return listed


@routes.get("/jobs/<int:id>")
def follow(id: int) -> ResponseReturnValue:
    job = bench().jobs.get(id) or abort(404, "That work is no longer known. Load the page again.")
    return _collected(job) if job.finished.wait(0.4) else (job.state(), 202)


@routes.post("/jobs/<int:id>/cancel")
def cancel(id: int) -> ResponseReturnValue:
    if job := bench().jobs.get(id):
        job.cancel()
    return {}


@routes.get("/downloads/<path:name>")
def download(name: str) -> ResponseReturnValue:
    return flask.send_from_directory(bench().folder / "downloads", name, as_attachment=True)


def download_named(name: str) -> Path:
    return bench().new_folder("downloads") / re.sub(r"[^\w.]+", "-", name)[-80:].lstrip(".-")


def as_csv(result: Result, name: str) -> Path:
    write_csv(result, file := download_named(f"{name}.csv"))
    return file


def wants_csv() -> bool:
    return given("format") == "csv"


def given(name: str) -> str:
    return request.values.get(name, "").strip()


def number(name: str, default: int, least: int = 1, most: int = 1_000_000) -> int:
    text = given(name) or str(default)
    if not (re.fullmatch(r"\d{1,9}", text) and least <= int(text) <= most):
        raise UserError(f"`{name.replace('_', ' ')}` is a whole number from {least} to {most:,}.")
    return int(text)


def listed(name: str) -> list[str]:
    """From repeated fields, or separated by commas or spaces."""
    return " ".join(request.values.getlist(name)).replace(",", " ").split()


def condition(db: Database, name: str = "where") -> str | None:
    if text := given(name):
        check_condition(db, text)
    return text or None


def paging() -> dict[str, Any]:
    """A download has every row."""
    if wants_csv():
        return {"limit": None}
    return {"limit": PAGE, "offset": PAGE * (number("page", 1) - 1)}


def attempt(template: str, fill: Callable[[], Any], **values: Any) -> Any:
    """A page with what `fill` finds; or with the user's error, below the form that can mend it."""
    try:
        found = fill()
    except UserError as error:
        if isinstance(error, ReadOnlyError) or wants_csv():
            raise
        message = without_commands(str(error)) or str(error)
        return render_template(template, **values, error=message), 400
    return found if isinstance(found, Path) else render_template(template, **values | found)
