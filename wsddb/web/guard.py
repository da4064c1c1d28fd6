"""Serve only the person who was given the address, on this computer.

The token is the first part of every path. A cookie would be sent to every other local port too.
"""

import hmac
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src-attr 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def guarded(application: WSGIApplication, token: str) -> WSGIApplication:
    def respond(request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        given, slash, rest = request.get("PATH_INFO", "").removeprefix("/").partition("/")
        host = request.get("HTTP_HOST", "")
        if host not in (f"{name}:{request['SERVER_PORT']}" for name in ("127.0.0.1", "localhost")):
            refusal = "The workbench answers only at 127.0.0.1."
        elif request.get("HTTP_ORIGIN") not in (None, f"http://{host}"):
            refusal = "The workbench takes no requests from other sites."
        elif not hmac.compare_digest(given.encode(), token.encode()):
            refusal = "Open the whole address that `wsddb serve` printed when it last started."
        else:
            request.update(SCRIPT_NAME=f"/{token}", PATH_INFO=slash + rest)
            return application(request, start)
        return Response(refusal, 403, HEADERS, "text/plain")(request, start)

    return respond
