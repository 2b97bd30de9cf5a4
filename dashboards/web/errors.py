"""Every failure as a page that says how to go on, or under /api as the one JSON shape."""

import errno
import logging
import tempfile
from http import HTTPStatus

from flask import Flask, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from analyzer.limits import MB, Limits
from analyzer.problems import NotFound, Refusal
from analyzer.store.corrections import Conflict
from analyzer.words import joined, say
from dashboards.web.context import current_limits
from dashboards.web.refusals import Denied, TryLater

HEADINGS = {
    401: say("Sign in first"),
    403: say("Not allowed"),
    404: say("Not found"),
    413: say("Too large"),
    429: say("Try again shortly"),
    500: say("Something went wrong here"),
    503: say("The server cannot do this now"),
    507: say("The server's disk is full"),
}

_log = logging.getLogger(__name__)


def handle_errors(app: Flask) -> None:
    app.register_error_handler(Refusal, answer)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(OSError, _disk_error)


def error_json(code: str, message: str) -> dict[str, object]:
    return {"error": {"code": code, "message": message}}


def status_of(refusal: Refusal) -> int:
    if isinstance(refusal, Denied):
        return refusal.status
    if isinstance(refusal, Conflict):
        return 409
    if refusal.code.startswith("store-"):
        return 507 if refusal.code == "store-full" else 503
    return 404 if isinstance(refusal, NotFound) else 400


def too_large(limits: Limits) -> Denied:
    return Denied(
        413,
        "upload-too-large",
        say(
            "An upload may be {upload_mb} MB at most, and nothing of this one was stored. "
            "Split it, run `tortuga import` on the server, or raise {setting}.",
            upload_mb=limits.upload_mb,
            setting=Limits.setting("upload_mb"),
        ),
    )


def _too_many_files(limits: Limits) -> Denied:
    return Denied(
        413,
        "too-many-files",
        say(
            "An upload may have {archive_files:,} files at most, and nothing of this one "
            "was stored. Send fewer at a time, or raise {setting}.",
            archive_files=limits.archive_files,
            setting=Limits.setting("archive_files"),
        ),
    )


def answer(refusal: Refusal) -> Response:
    status = status_of(refusal)
    if _wants_json() or refusal.code == "unknown-host":
        response = jsonify(error_json(refusal.code, refusal.message))
    else:
        response = make_response(_page(refusal, status))
    response.status_code = status
    if status == 401:
        response.headers["WWW-Authenticate"] = 'Bearer realm="Tortuga Analyzer"'
    if isinstance(refusal, TryLater):
        response.headers["Retry-After"] = str(refusal.seconds)
    return response


def _page(refusal: Refusal, status: int) -> str:
    if status == 401:
        here = request.full_path.removesuffix("?") if request.method == "GET" else "/"
        stale = refusal.message if refusal.code == "wrong-token" else ""
        return render_template("auth/signin.html", next=here, problem=stale, needed=True)
    heading = HEADINGS.get(status, say("That did not work"))
    return render_template("error.html", status=status, heading=heading, refusal=refusal)


def _wants_json() -> bool:
    best = request.accept_mimetypes.best_match(["text/html", "application/json"])
    return request.path.startswith("/api/") or best == "application/json"


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    if status == 413:
        limits = current_limits()
        # Werkzeug raises the same error for too many parts in a body of any size.
        within = 0 < (request.content_length or 0) <= limits.upload_mb * MB
        return answer(_too_many_files(limits) if within else too_large(limits))
    code = HTTPStatus(status).phrase.lower().replace(" ", "-")
    message = error.description or HTTPStatus(status).description
    methods = (
        ", ".join(sorted(error.valid_methods or ())) if isinstance(error, MethodNotAllowed) else ""
    )
    if status == 404 and request.endpoint is None:
        listed = say("/api/openapi.json lists the routes.") if _wants_json() else ""
        message = joined([say("There is nothing at {path}.", path=request.path[:200]), listed])
    elif status == 404:
        message = say("There is nothing at {path}.", path=request.path[:200])
    elif methods:
        message = say(
            "{path} does not take {method}. It takes {methods}.",
            path=request.path[:200],
            method=request.method,
            methods=methods,
        )
    elif status == 500:
        message = say("The fault is the server's and not yours. Its log has the details.")
    response = answer(Denied(status, code, message))
    if methods:
        response.headers["Allow"] = methods
    return response


def disk_refusal(error: OSError) -> Denied:
    if error.errno in (errno.ENOSPC, errno.EDQUOT) or not _has_temporary_folder():
        message = say(
            "The server's disk is full, and nothing was changed. Keep what you sent, and try again "
            "once there is room."
        )
        return Denied(507, "disk-full", message)
    message = say(
        "The server could not use its files ({cause}). Its log has the details.",
        cause=error.strerror or type(error).__name__,
    )
    return Denied(500, "internal-server-error", message)


def _has_temporary_folder() -> bool:
    """Python finds none on a full disk, and reports that as a missing file."""
    try:
        return bool(tempfile.gettempdir())
    except FileNotFoundError:
        return False


def _disk_error(error: OSError) -> Response:
    _log.error("%s %r failed", request.method, request.path, exc_info=error)
    return answer(disk_refusal(error))
