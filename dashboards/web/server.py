"""Runs the application on waitress, and stops it without dropping a request."""

import errno
import json
import logging
import socket
import time
from typing import Any, cast

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask

from analyzer.limits import MB
from analyzer.problems import Refusal
from analyzer.words import say
from dashboards.web import receiving
from dashboards.web.context import Site, site_of
from dashboards.web.errors import error_json, too_large
from dashboards.web.guards import HEADERS
from dashboards.web.settings import Settings, host_name

# Docker kills a container ten seconds after asking it to stop.
GRACE_SECONDS = 8.0


class Server:
    """Listens from the moment that it is made; `run` answers until `stop` is called."""

    def __init__(self, app: Flask) -> None:
        self._site = site_of(app)
        settings = self._site.settings
        listener = _listen(settings)
        self.port: int = listener.getsockname()[1]
        self._stopping = False
        self._sockets: dict[int, Any] = {}
        waitress = create_server(
            app, map=self._sockets, sockets=[listener], **_adjustments(settings)
        )
        self._waitress = cast(Any, waitress)
        self._waitress.channel_class = _channel_class(self._site)
        # It warns of each request that waits for a thread, which is no fault.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)

    @property
    def url(self) -> str:
        """Where this machine itself reaches the server."""
        settings = self._site.settings
        name = host_name(settings.host)
        if settings.on_every_address:
            name = "::1" if ":" in name else "127.0.0.1"
        return f"http://[{name}]:{self.port}" if ":" in name else f"http://{name}:{self.port}"

    def stop(self) -> None:
        """Safe in a signal handler or from another thread."""
        self._stopping = True

    def run(self) -> None:
        while not self._stopping:
            self._step()
        deadline = time.monotonic() + GRACE_SECONDS
        # Closes the port alone: waitress's own `close` would cut off the answers under way.
        wasyncore.dispatcher.close(self._waitress)
        self._site.jobs.close(0)
        while self._is_answering() and time.monotonic() < deadline:
            self._step()
        self._site.jobs.close(deadline - time.monotonic())
        self._waitress.task_dispatcher.shutdown(timeout=1)
        wasyncore.close_all(self._sockets)

    def _step(self) -> None:
        wasyncore.loop(timeout=0.2, map=self._sockets, use_poll=True, count=1)

    def _is_answering(self) -> bool:
        return any(
            channel.request or channel.requests or channel.total_outbufs_len
            for channel in list(self._waitress.active_channels.values())
        )


def _listen(settings: Settings) -> socket.socket:
    name = host_name(settings.host)
    family = socket.AF_INET6 if ":" in name else socket.AF_INET
    try:
        return socket.create_server((name, settings.port), family=family)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            cause = say("it is in use. Stop what runs there, or give another --port (0 finds one).")
        elif getattr(error, "errno", None) == errno.EACCES:
            cause = say("that is not permitted. Give a --port above 1023.")
        else:
            cause = say("that is not an address of this machine. Give another --host.")
        message = say(
            "Cannot listen on {host}, port {port}: {cause}",
            host=settings.host,
            port=settings.port,
            cause=cause,
        )
        raise Refusal("cannot-listen", message) from error


def _adjustments(settings: Settings) -> dict[str, Any]:
    adjustments: dict[str, Any] = {
        "ident": "tortuga",
        "threads": settings.threads,
        # Each phone's browser keeps about six connections open.
        "connection_limit": 500,
        "channel_timeout": 60,
        # A body somewhat over the limit is read and dropped, so that its sender hears why.
        "max_request_body_size": (settings.limits.upload_mb * 2 + 16) * MB,
    }
    if settings.proxy:
        adjustments["trusted_proxy"] = settings.proxy
        adjustments["trusted_proxy_headers"] = {"x-forwarded-for", "x-forwarded-proto"}
    return adjustments


def _channel_class(site: Site) -> type[HTTPChannel]:
    """Gives what waitress refuses by itself the one error shape."""

    class Refused(ErrorTask):
        def execute(self) -> None:
            error = cast(Any, self.request).error
            shown = error_json(error.reason.lower().replace(" ", "-"), error.body)
            if error.code == 413:
                refusal = too_large(site.settings.limits)
                shown = error_json(refusal.code, refusal.message)
            body = json.dumps(shown).encode()
            self.status = f"{error.code} {error.reason}"
            self.response_headers = [("Content-Type", "application/json"), *HEADERS.items()]
            self.content_length = len(body)
            self.set_close_on_finish()
            self.write(body)

    class Channel(HTTPChannel):
        error_task_class = Refused
        parser_class = receiving.parser_class(site)

    return Channel
