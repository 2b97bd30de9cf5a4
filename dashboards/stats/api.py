"""Every statistics page as JSON or, with `format=csv`, as a download."""

from collections.abc import Callable
from typing import Any, Final, Literal

from flask import Blueprint, Response, jsonify, request

from analyzer.game.names import SECTORS, sector_slug
from analyzer.service.report_csv import figures_csv
from analyzer.stats import topics
from analyzer.stats.questions.explore import DIMENSIONS, MEASURES
from analyzer.stats.samples import LAST_ROUND
from analyzer.store.query.filters import choice
from dashboards.api.openapi import File, api
from dashboards.api.shapes import Schema, nullable, number
from dashboards.auth.access import reader
from dashboards.stats.parameters import asked_games, asked_path, asked_question, asked_round
from dashboards.web.context import current_store, request_filters

blueprint = Blueprint("api", __name__, url_prefix="/api/stats")

_RATE: Final = nullable({"count": float, "games": int, "rate": float, "low": float, "high": float})
_GAP: Final = nullable({"estimate": float, "low": float, "high": float, "games": int})
_MEAN: Final = nullable({"mean": float, "low": float | None, "high": float | None, "games": int})
_EFFECT: Final = {
    "round": int,
    "games": int,
    "raw": _GAP,
    "adjusted": _GAP,
    "verdict": Literal["too few", "unclear", "strong", "weak"],
    "reason?": str,
}
_SECTOR: Final = {
    "sector": str,
    "decided": _RATE,
    "winner_held": _RATE,
    "effect": _EFFECT,
    "reason?": str,
}
_PLAYER: Final = {"player": str, "games": int, "wins": float, "against_par": _GAP, "rating": _MEAN}
_SCOPE: Final = {"origin": str, "label": str, "games": int, "unfinished_left_out": int}
_COMMON: Final = {"answer": str, "games": int, "scope": _SCOPE}

_ROUND: Final = {"round": (number(1, LAST_ROUND), "The round after which effects are measured.")}


def _described(summary: str, shape: dict[str, Any], **query: Any) -> Callable[[Any], Any]:
    form = {"format": (Literal["json", "csv"], "With csv, the answer is a file of the figures.")}
    return api(summary, _COMMON | shape, query=query | form, filters=True, or_file=File("text/csv"))


def _send(name: str, question: Callable[..., topics.Answer], *args: object) -> Response:
    form = choice("format", request.args.get("format") or "json", ("json", "csv"))
    filters = request_filters("played")
    answer = question(current_store(), filters, *args)
    if form == "json":
        return jsonify(answer.to_json())
    sector = answer.report.get("sector")
    file = f"tortuga-{sector_slug(sector) if sector in SECTORS else name}-{filters.origin}.csv"
    headers = {"Content-Disposition": f'attachment; filename="{file}"'}
    return Response(figures_csv(answer), mimetype="text/csv", headers=headers)


@blueprint.get("/sectors/<name>")
@reader
@_described("How often a sector decides the game", _SECTOR | {"effects": [_EFFECT]}, **_ROUND)
def sector(name: str) -> Response:
    """Rates are fractions. A figure that cannot be computed is null, with a `reason` beside it."""
    return _send("sector", topics.about_sector, name, asked_round())


@blueprint.get("/sectors")
@reader
@_described("All sectors side by side", {"sectors": [_SECTOR]}, **_ROUND)
def sectors() -> Response:
    return _send("sectors", topics.about_sectors, asked_round())


@blueprint.get("/cards")
@reader
@_described(
    "Cards and their effects",
    {
        "cards": [
            {
                "card": str,
                "bought": _RATE,
                "first_round": _MEAN,
                "effect": _EFFECT,
                "taken_when_offered": _RATE,
                "drawn": _GAP,
                "not_drawn": _GAP,
            }
        ]
    },
    **_ROUND,
)
def cards() -> Response:
    return _send("cards", topics.about_cards, asked_round())


@blueprint.get("/openings")
@reader
@_described(
    "One level of the tree of openings",
    {"path": [str], "openings": [{"opening": str, "played": _RATE, "effect": _EFFECT}]},
    after=(str, "A first turn, as this route names it."),
    then=(str, "The second turn after it."),
)
def openings() -> Response:
    return _send("openings", topics.about_openings, asked_path())


@blueprint.get("/strategies")
@reader
@_described(
    "Sources of influence, play styles and match-ups",
    {
        "sources": [{"source": str, "winners": _MEAN, "others": _MEAN}],
        "styles": [{"style": str, "rule": str, "played": _RATE, "effect": _EFFECT}],
        "matchups": [{"style": str, "against": str, "ahead": _RATE}],
    },
)
def strategies() -> Response:
    return _send("strategies", topics.about_strategies)


@blueprint.get("/seats")
@reader
@_described(
    "Seats, length, endings, comebacks and variants",
    {
        "seats": [{"players": int, "seat": int, "par": float, "win_share": _RATE}],
        "length": _MEAN,
        "endings": {"influence": _RATE, "tortuga": _RATE, "early": _RATE},
        "comebacks": _RATE,
        "variants": [{"variant": str, "games": int, "length": _MEAN}],
    },
    **_ROUND,
)
def seats() -> Response:
    """Seats count from 0."""
    return _send("seats", topics.about_seats, asked_round())


@blueprint.get("/players")
@reader
@_described(
    "Players and their ratings",
    {"players?": [_PLAYER]},
    name=(str, "A player, for that record in place of the table."),
)
def players() -> Response:
    if name := request.args.get("name"):
        return _send("player", topics.about_player, name)
    return _send("players", topics.about_players)


@blueprint.get("/players/<path:name>")
@reader
@_described("One player's record", _PLAYER | {"head_to_head": [{"player": str, "ahead": _RATE}]})
def player(name: str) -> Response:
    return _send("player", topics.about_player, name)


@blueprint.get("/explore")
@reader
@_described(
    "Any measure by any dimension",
    {"groups": [{"label": str, "games": int, "figure": object}], "sql": str},
    measure=(Schema({"enum": list(MEASURES)}), "What to measure."),
    dimension=(Schema({"enum": list(DIMENSIONS)}), "What to group by."),
)
def explore() -> Response:
    return _send("explore", topics.about_anything, *asked_question())


@blueprint.get("/games")
@reader
@api(
    "The games behind a figure",
    {"title": str, "total": int, "games": [{"id": str}], "scope": _SCOPE},
    query={
        "set": (str, "Which games, as a figure's link on a page names them: `decided`."),
        "of": (str, "The sector, card or player that the set is about."),
        "of2": (str, "A second name, if the set takes one."),
        "of3": (str, "A third."),
        "n": (number(0, 10**9), "The set's round or count."),
        "page": (number(1, 10**9), "The page, of 50 games."),
    },
    filters=True,
)
def games() -> Response:
    return jsonify(asked_games(request_filters("played")))
