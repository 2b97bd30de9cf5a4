"""`tortuga serve`: the dashboard on a production server."""

import logging
import os
import re
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack
from ipaddress import ip_address
from pathlib import Path
from typing import Any, TypeVar

import click

from analyzer.cli.options import echo, limits, store_option
from analyzer.words import say
from dashboards import create_app
from dashboards.web.settings import Settings

Command = TypeVar("Command", bound=Callable[..., object])

_URL = re.compile(r"https?://([a-z0-9._-]+|\[[0-9a-f:]+\])(:\d{1,5})?")


def _setting(flag: str, about: str, **how: Any) -> Callable[[Command], Command]:
    """An option that the environment can give too: `--work-rate` as TORTUGA_WORK_RATE."""
    name = flag.removeprefix("--").replace("-", "_")
    if default := getattr(Settings(), name, None):
        how |= {"default": default, "show_default": True}
    return click.option(flag, envvar=f"TORTUGA_{name.upper()}", show_envvar=True, help=about, **how)


def site_address(_context: click.Context, _option: click.Parameter, text: str | None) -> str:
    url = (text or "").strip().lower().removesuffix("/")
    if url and not _URL.fullmatch(url):
        raise click.BadParameter(
            say(
                '"{text}" is not a site\'s address. Write it like https://tortuga.example.org, '
                "with no path.",
                text=text or "",
            )
        )
    return url


def _names(_context: click.Context, _option: click.Parameter, given: list[str]) -> tuple[str, ...]:
    names = tuple(name for text in given for name in text.replace(",", " ").split())
    for name in names:
        if "/" in name or "*" in name:
            raise click.BadParameter(
                say('"{name}" is not a name. Write it like tortuga.example.org.', name=name)
            )
    return names


def _proxy(_context: click.Context, _option: click.Parameter, text: str | None) -> str:
    try:
        return str(ip_address(text.strip())) if text and text != "*" else text or ""
    except ValueError:
        message = say('"{text}" is not an IP address, such as 127.0.0.1.', text=text or "")
        raise click.BadParameter(message) from None


_COUNT = {"type": click.IntRange(min=1), "metavar": "N"}


@click.command()
@_setting("--host", "The address to listen on. Any but loopback turns on --auth.", metavar="H")
@_setting("--port", "The port; 0 finds a free one.", type=click.IntRange(0, 65535), metavar="N")
@_setting("--demo", "Fill an empty store with example and simulated games.", is_flag=True)
@_setting("--auth", "Writing and SQL need a token.", is_flag=True)
@_setting("--private", "Reading needs a token too.", is_flag=True)
@_setting("--url", "The address that users type.", callback=site_address, metavar="URL")
@_setting("--allow-host", "One more name of this server.", multiple=True, callback=_names)
@_setting("--proxy", "The proxy whose X-Forwarded headers count.", callback=_proxy, metavar="IP")
@_setting("--threads", "Requests in hand at once.", **_COUNT)
@_setting("--workers", "Costly requests, and background jobs, that run at once.", **_COUNT)
@_setting("--queue", "Background jobs that may wait or run.", **_COUNT)
@_setting("--work-rate", "Uploads, queries and jobs a minute, for each user.", **_COUNT)
@_setting("--signin-rate", "Wrong tokens a minute, for each address.", **_COUNT)
@_setting("--quiet", "Log problems only, and no requests.", is_flag=True)
@store_option
def serve(store_dir: Path, demo: bool, quiet: bool, **chosen: Any) -> None:
    """Serve the dashboard."""
    from analyzer.cli.announcement import announcement
    from dashboards.web.context import site_of
    from dashboards.web.server import Server

    settings = Settings(**chosen, limits=limits())
    _start_logging(quiet)
    app = create_app(store_dir, settings)
    site = site_of(app)
    # A store that cannot be read is refused now, in the terminal, and not on every page.
    is_new = site.store.is_empty
    server = Server(app)
    _stop_on_signals(server.stop)
    with ExitStack() as running:
        running.callback(site.store.wait)
        if demo:
            from analyzer.service.demo import start_demo

            running.callback(start_demo(site.store).stop)
        echo(announcement(site, server.url, server.port, is_new))
        server.run()
    echo(say("Stopped."), err=True)
    if threading.active_count() > 1:
        # Work that outlasted the grace may be inside DuckDB, which aborts if Python ends under it.
        os._exit(0)


def _stop_on_signals(stop: Callable[[], None]) -> None:
    def handle(number: int, _frame: object) -> None:
        # A second one ends the process at once, which the store is built to survive.
        signal.signal(number, signal.SIG_DFL)
        stop()

    signal.signal(signal.SIGTERM, handle)
    signal.signal(signal.SIGINT, handle)


def _start_logging(quiet: bool) -> None:
    from dashboards.web.request_log import SecretHider

    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(SecretHider("%(asctime)s %(message)s", "%Y-%m-%dT%H:%M:%S%z"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("dashboards").setLevel(logging.WARNING if quiet else logging.INFO)
