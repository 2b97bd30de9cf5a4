"""One log line for each request, with no secret and nothing that a terminal would obey."""

import logging
import re
import time
from urllib.parse import quote

from flask import Response, g, request

from dashboards.auth.tokens import PREFIX
from dashboards.web.context import current_user

_log = logging.getLogger("dashboards.requests")
_SECRET = re.compile(PREFIX + "[0-9a-f]{8,}")
_LIVE_KEY = re.compile("(?<=/live/)[0-9a-f]{17,}")
_ROUTINE = ("static", "health.healthz", "live.scene")


class SecretHider(logging.Formatter):
    """A token pasted where it does not belong could otherwise surface in a traceback."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub(PREFIX + "...", super().format(record))


def start() -> None:
    g.started = time.perf_counter()


def finish(response: Response) -> Response:
    """The query string is left out: it holds searches, and whatever people paste by mistake."""
    is_routine = request.endpoint in _ROUTINE and response.status_code < 400
    _log.log(
        logging.DEBUG if is_routine else logging.INFO,
        '%s %s "%s %s" %d %dms',
        quote(request.remote_addr or "-", safe=":"),
        current_user().name or "-",
        quote(request.method),
        quote(_LIVE_KEY.sub("...", request.path)[:300]),
        response.status_code,
        (time.perf_counter() - g.get("started", time.perf_counter())) * 1000,
    )
    return response
