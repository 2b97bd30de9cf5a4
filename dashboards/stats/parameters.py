"""What a page and its JSON both read from the address."""

from flask import request

from analyzer.game.log import MAX_PLAYERS
from analyzer.problems import Refusal
from analyzer.stats import drill_down
from analyzer.stats.samples import DEFAULT_ROUND, LAST_ROUND
from analyzer.stats.scope import ask
from analyzer.store import Filters
from analyzer.words import say
from dashboards.stats.addresses import NAME_PARAMETERS, PATH_PARAMETERS
from dashboards.web.context import current_store, request_int


def asked_round() -> int:
    return request_int("round", DEFAULT_ROUND, 1, LAST_ROUND)


def asked_path() -> tuple[str, ...]:
    return _given(PATH_PARAMETERS)


def asked_question() -> tuple[str, str]:
    """The measure and the dimension of /explore."""
    return request.args.get("measure") or "win-share", request.args.get("dimension") or "player"


def asked_games(filters: Filters) -> drill_down.GameList:
    kind = request.args.get("set") or "all"
    games = drill_down.GameSet(
        kind,
        _given(NAME_PARAMETERS),
        request_int("n", 0),
        request.args.get("map", ""),
        request_int("size", 0, 0, MAX_PLAYERS),
        request_int("modelled", 0, 0, 1) == 1,
    )
    return ask(current_store(), filters, drill_down.games_of, games, request_int("page", 1, 1))


def _given(names: tuple[str, ...]) -> tuple[str, ...]:
    given = tuple(request.args[name] for name in names if request.args.get(name))
    if missing := [name for name in names[: len(given)] if not request.args.get(name)]:
        raise Refusal(
            "bad-address",
            say('The address lacks "{name}". Follow the link again.', name=missing[0]),
        )
    return given
