"""The application, and the server that runs it on this computer alone."""

import logging
import secrets
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import waitress
from flask import Flask, Response, request
from jinja2 import ChoiceLoader, PackageLoader

from wsddb.corpus.vocabulary import CLASS_NAMES
from wsddb.errors import UserError
from wsddb.store.opening import BusyError, connect
from wsddb.web import answers, guard, uploads, wording
from wsddb.web.bench import Bench
from wsddb.web.screens import corpus, dictionary, editing, query, search, thesaurus, word

_LARGEST_UPLOAD = 64 << 30  # bytes in one request


def application(bench: Bench, token: str) -> Flask:
    app = Flask(__name__)
    app.extensions["wsddb"] = bench
    app.config.update(MAX_FORM_MEMORY_SIZE=8 << 20, SEND_FILE_MAX_AGE_DEFAULT=86400)
    app.jinja_loader = ChoiceLoader([PackageLoader(f"wsddb.{own}") for own in ("web", "reports")])
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update({own.__name__: own for own in wording.FILTERS})
    app.jinja_env.globals.update({own.__name__: own for own in wording.GLOBALS})
    app.jinja_env.globals.update(
        CLASS_NAMES=CLASS_NAMES, PAGE=answers.PAGE, database=bench.access.path.name, request=request
    )
    for module in answers, uploads, corpus, search, word, editing, dictionary, thesaurus, query:
        app.register_blueprint(module.routes)
    app.register_error_handler(Exception, answers.failure)

    @app.context_processor
    def last_outcome() -> dict[str, Any]:
        job = bench.jobs.get(request.args.get("done", type=int))
        return {"outcome": job and job.outcome}

    @app.after_request
    def with_headers(response: Response) -> Response:
        response.headers.update(guard.HEADERS)
        if request.endpoint != "static":
            response.cache_control.clear()
            response.cache_control.no_store = True
        return response

    app.wsgi_app = guard.guarded(app.wsgi_app, token)  # type: ignore[method-assign, assignment]
    return app


def serve(path: Path, port: int, announce: Callable[[str], None], **options: Any) -> None:
    """Run until interrupted. Port 0 takes any free one. `announce` is given the address."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise UserError(f"Port {port} is taken or not allowed. Leave out --port.") from error
    with listener, closing(Bench(path.absolute(), **options)) as bench:
        with suppress(BusyError):  # The pages will wait for it.
            connect(path, read_only=path.exists(), **options).close()
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        token = secrets.token_urlsafe(18)
        server = waitress.create_server(
            application(bench, token),
            sockets=[listener],
            threads=8,
            max_request_body_size=_LARGEST_UPLOAD,
        )
        announce(f"http://127.0.0.1:{listener.getsockname()[1]}/{token}/")
        server.run()
