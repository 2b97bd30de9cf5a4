"""What a view may ask about the server and the request in hand."""

from dataclasses import dataclass
from typing import Any

from flask import Flask, current_app, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from analyzer.limits import Limits
from analyzer.problems import Refusal
from analyzer.store import Filters, Store
from analyzer.words import say
from dashboards.auth.tokens import Tokens
from dashboards.auth.users import NOBODY, User
from dashboards.jobs.queue import JobQueue
from dashboards.web.rates import Rate, Turns
from dashboards.web.settings import Settings


@dataclass(frozen=True)
class Site:
    """All that one application's requests share."""

    store: Store
    settings: Settings
    tokens: Tokens
    jobs: JobQueue
    turns: Turns
    work_rate: Rate
    signin_rate: Rate

    @classmethod
    def open(cls, store: Store, settings: Settings) -> "Site":
        return cls(
            store,
            settings,
            Tokens(store),
            JobQueue(settings.workers, settings.queue, shared=settings.needs_token),
            Turns(settings.workers, room=max(1, settings.threads * 3 // 4)),
            Rate(settings.work_rate),
            Rate(settings.signin_rate),
        )


def site_of(app: Flask) -> Site:
    site: Site = app.extensions["tortuga"]
    return site


def current_site() -> Site:
    return site_of(current_app)


def current_store() -> Store:
    return current_site().store


def current_settings() -> Settings:
    return current_site().settings


def current_limits() -> Limits:
    return current_site().settings.limits


def current_user() -> User:
    user: User = g.get("user", NOBODY)
    return user


def request_filters(default_origin: str) -> Filters:
    """The shared filters of the query string."""
    return Filters.parse(request.args, default_origin)


def request_int(name: str, default: int, low: int = 0, high: int = 10**9) -> int:
    """A whole number from the query string, or a refusal that says what would do."""
    text = request.args.get(name, "").strip()
    if not text:
        return default
    if text.isascii() and text.isdigit() and len(text) < 20 and low <= int(text) <= high:
        return int(text)
    raise Refusal(
        "bad-number",
        say(
            '"{name}" must be a whole number from {low} to {high}, not "{text}".',
            name=name,
            low=low,
            high=high,
            text=text[:40],
        ),
    )


def request_json() -> dict[str, Any]:
    """The body as a JSON object, whatever its content type, within the limit on nesting."""
    body = request.get_json()
    if not isinstance(body, dict):
        raise Refusal(
            "bad-json", say('The body must be a JSON object, such as {{"key": "value"}}.')
        )
    return body


def same_page_of(game_id: str) -> ResponseReturnValue:
    """Leads from a replaced game's address to its replacement's, with the same parameters."""
    query = request.query_string.decode(errors="replace")
    return redirect(url_for(str(request.endpoint), game_id=game_id) + (query and f"?{query}"))
