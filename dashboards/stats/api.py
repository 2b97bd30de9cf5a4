"""Every statistics page as JSON or, with `format=csv`, as a download."""

from collections.abc import Callable
from typing import Any, Final, Literal

from flask import Blueprint, Response, jsonify, request
from msgspec import Struct

from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import sector_slug
from analyzer.service.report_csv import figures_csv
from analyzer.service.sector_stats import about_sector
from analyzer.stats import topics
from analyzer.stats.drill_down import GameList
from analyzer.stats.estimators.estimates import Gap, Mean, Rate
from analyzer.stats.league import topics as league
from analyzer.stats.league.records import Records
from analyzer.stats.league.standings import COLUMNS, Standings
from analyzer.stats.questions.cards import Cards
from analyzer.stats.questions.explore import DIMENSIONS, MEASURES, Exploration
from analyzer.stats.questions.openings import Openings
from analyzer.stats.questions.players import Player, Players
from analyzer.stats.questions.seats import Seats
from analyzer.stats.questions.sector_results import Sector, Sectors
from analyzer.stats.questions.strategies import Strategies
from analyzer.stats.samples import LAST_ROUND
from analyzer.store.query.filters import choice
from dashboards.api.openapi import File, api
from dashboards.api.shapes import Schema, either, merged, number
from dashboards.auth.access import reader
from dashboards.stats.parameters import asked_games, asked_path, asked_question, asked_round
from dashboards.web.context import current_store, request_filters
from dashboards.web.language import current_language

blueprint = Blueprint("api", __name__, url_prefix="/api/stats")

_ROUND: Final = {"round": (number(1, LAST_ROUND), "The round after which effects are measured.")}


def _described(summary: str, *results: type[Struct], **query: Any) -> Callable[[Any], Any]:
    form = {"format": (Literal["json", "csv"], "With csv, the answer is a file of the figures.")}
    shapes = [merged(topics.InWords, result) for result in results]
    shape = either(*shapes) if shapes[1:] else shapes[0]
    return api(summary, shape, query=query | form, filters=True, or_file=File("text/csv"))


def _send(name: str, question: Callable[..., topics.AnyAnswer], *args: object) -> Response:
    form = choice("format", request.args.get("format") or "json", ("json", "csv"))
    filters = request_filters("played")
    answer = question(current_store(), filters, *args)
    if form == "json":
        return jsonify(answer.to_json(current_language().render))
    if isinstance(answer.result, Sector):
        name = sector_slug(answer.result.sector)
    file = f"tortuga-{name}-{filters.origin}.csv"
    headers = {"Content-Disposition": f'attachment; filename="{file}"'}
    return Response(figures_csv(answer), mimetype="text/csv", headers=headers)


@blueprint.get("/sectors/<name>")
@reader
@_described("How often a sector decides the game", Sector, **_ROUND)
def sector(name: str) -> Response:
    """Rates are fractions. A figure that cannot be computed is null, with a `reason` beside it."""
    return _send("sector", about_sector, name, asked_round())


@blueprint.get("/sectors")
@reader
@_described("All sectors side by side", Sectors, **_ROUND)
def sectors() -> Response:
    return _send("sectors", topics.about_sectors, asked_round())


@blueprint.get("/cards")
@reader
@_described(
    "Cards and their effects",
    Cards,
    **_ROUND,
)
def cards() -> Response:
    return _send("cards", topics.about_cards, asked_round())


@blueprint.get("/openings")
@reader
@_described(
    "One level of the tree of openings",
    Openings,
    after=(str, "A first turn, as this route names it."),
    then=(str, "The second turn after it."),
)
def openings() -> Response:
    return _send("openings", topics.about_openings, asked_path())


@blueprint.get("/strategies")
@reader
@_described("Sources of influence, play styles and match-ups", Strategies)
def strategies() -> Response:
    return _send("strategies", topics.about_strategies)


@blueprint.get("/seats")
@reader
@_described(
    "Seats, length, endings, comebacks and variants",
    Seats,
    **_ROUND,
)
def seats() -> Response:
    """Seats count from 0."""
    return _send("seats", topics.about_seats, asked_round())


@blueprint.get("/players")
@reader
@_described(
    "Players and their ratings",
    Players,
    Player,
    name=(str, "A player, for that record in place of the table."),
)
def players() -> Response:
    if name := request.args.get("name"):
        return _send("player", topics.about_player, name)
    return _send("players", topics.about_players)


@blueprint.get("/players/<path:name>")
@reader
@_described("One player's record", Player)
def player(name: str) -> Response:
    return _send("player", topics.about_player, name)


@blueprint.get("/standings")
@reader
@_described(
    "The standings, and who finished ahead of whom",
    Standings,
    sort=(str, f"One of {', '.join(COLUMNS)}. With `-` before it, the best come last."),
)
def standings() -> Response:
    return _send("standings", league.about_standings, request.args.get("sort") or "place")


@blueprint.get("/records")
@reader
@_described("The records, with every tie", Records)
def records() -> Response:
    return _send("records", league.about_records)


@blueprint.get("/explore")
@reader
@_described(
    "Any measure by any dimension",
    Exploration[Gap],
    Exploration[Rate],
    Exploration[Mean],
    measure=(Schema({"enum": list(MEASURES)}), "What to measure."),
    dimension=(Schema({"enum": list(DIMENSIONS)}), "What to group by."),
)
def explore() -> Response:
    return _send("explore", topics.about_anything, *asked_question())


@blueprint.get("/games")
@reader
@api(
    "The games behind a figure",
    GameList,
    query={
        "set": (str, "Which games, as a figure's link on a page names them: `decided`."),
        "of": (str, "The sector, card or player that the set is about."),
        "of2": (str, "A second name, if the set takes one."),
        "of3": (str, "A third."),
        "n": (number(0, 10**9), "The set's round or count."),
        "map": (str, "Only those with this sector on the map."),
        "size": (number(0, MAX_PLAYERS), "Only those of this many players."),
        "modelled": (
            number(0, 1),
            "With 1, only those that the adjusted effect after round `n` uses.",
        ),
        "page": (number(1, 10**9), "The page, of 50 games."),
    },
    filters=True,
)
def games() -> Response:
    return jsonify(asked_games(request_filters("played")))
