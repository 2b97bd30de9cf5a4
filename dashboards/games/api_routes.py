"""The games as JSON: the list, one game, its story, and the state after a turn."""

from typing import Any, TypedDict

from flask import Blueprint, request

from analyzer.game.state import State
from analyzer.game.story import tell
from analyzer.game.story.history import LedgerLine, Moment, key_moments, ledger
from analyzer.game.story.lines import Line
from analyzer.game.story.summary import margin_sectors, summarise
from analyzer.game.story.timeline import Timeline
from analyzer.store.query.listing import SORTS, GameFacts, ListedGame
from analyzer.words import joined
from dashboards.api.openapi import PAGING, Schema, api
from dashboards.api.shapes import keys_of, merged
from dashboards.auth.access import member, reader
from dashboards.replay.routes import request_optional, request_viewer
from dashboards.web.context import current_store, request_filters, request_int

blueprint = Blueprint("games_api", __name__, url_prefix="/api/games")

_PAGE, _LARGEST_PAGE = 50, 1000
_VIEW = (str, "Whose knowledge of a full log: `all` (the default), `table`, or a player's name.")
_ORDERS = Schema({"enum": [f"{way}{sort}" for sort in SORTS for way in ("", "-")]})


class GamesPage(TypedDict):
    total: int
    limit: int
    offset: int
    games: list[ListedGame]


class GameWarning(TypedDict):
    code: str
    message: str


class GameDescription(GameFacts):
    ranks: list[int]
    time: str | None
    minutes: int | None
    sectors: list[str]
    notes: list[str]
    summary: str
    margin_sectors: list[str] | None
    warnings: list[GameWarning]
    retracted: bool
    replaced_by: str | None


@blueprint.get("")
@reader
@api(
    "List the games",
    GamesPage,
    query={
        "q": (str, "Words that must all be in the title, players, place, sectors, tags or notes."),
        "sort": (_ORDERS, "Greatest first, or with `-` least first. The default is `date`."),
        **PAGING,
    },
    filters=True,
)
def games() -> GamesPage:
    """Games of every origin, newest first: 50 by default, and at most 1,000 at a time."""
    limit = min(request_int("limit", _PAGE), _LARGEST_PAGE)
    offset = request_int("offset", 0)
    search, sort = request.args.get("q", ""), request.args.get("sort") or "date"
    total, rows = current_store().games(request_filters("all"), search, sort, limit, offset)
    return {"total": total, "limit": limit, "offset": offset, "games": rows}


@blueprint.get("/retracted")
@member
@api("List the retracted games", GamesPage, query=PAGING)
def retracted() -> GamesPage:
    limit = min(request_int("limit", _PAGE), _LARGEST_PAGE)
    offset = request_int("offset", 0)
    total, rows = current_store().retracted_games(limit, offset)
    return {"total": total, "limit": limit, "offset": offset, "games": rows}


@blueprint.get("/<game_id>")
@reader
@api("Describe a game", GameDescription)
def game(game_id: str) -> GameDescription:
    """The start of an id will do. A retracted or replaced game answers too, and says that it is."""
    stored = current_store().game(game_id)
    played, header = stored.replay(), stored.log.header
    result = played.result
    return {
        "id": stored.id,
        "title": header.title,
        "date": header.date.isoformat() if header.date else None,
        "origin": header.origin,
        "detail": header.detail,
        "players": list(header.players),
        "winners": [header.players[seat] for seat in result.winners] if result else [],
        "turns": stored.log.turn_count,
        "ended_by": result.ended_by if result else None,
        "scores": list(result.scores) if result else [],
        "ranks": list(result.ranks) if result else [],
        "time": header.time.isoformat("minutes") if header.time else None,
        "minutes": header.minutes,
        "sectors": [placement.sector for placement in header.sectors],
        "variant": header.variant,
        "place": header.place,
        "tags": list(header.tags),
        "notes": list(header.notes),
        "bots": list(header.bots),
        "pack": stored.pack.name,
        "pack_hash": stored.pack.hash,
        "added": stored.added.isoformat(timespec="seconds"),
        "summary": joined(summarise(played)),
        "margin_sectors": margin_sectors(played),
        "warnings": [{"code": one.code, "message": one.message} for one in played.problems],
        "retracted": stored.retracted,
        "replaced_by": stored.replaced_by,
    }


@blueprint.get("/<game_id>/turns/<int:turn>")
@reader
@api(
    "Give the state after a turn",
    merged(State, {"step": int, "cards?": dict[str, Any]}),
    query={"action": (int, "Stop after this many of the turn's actions."), "view": _VIEW},
)
def state(game_id: str, turn: int) -> dict[str, Any]:
    """Turn 0 is the set-up. A full log adds `cards`, in which a hidden card is `?`."""
    stored = current_store().game(game_id)
    timeline = Timeline(stored.replay())
    step = timeline.step_of(turn, request_optional("action"))
    return timeline.position(step, request_viewer(stored)).to_json()


@blueprint.get("/<game_id>/story")
@reader
@api(
    "Tell a game's story",
    {
        "lines": [keys_of(Line, "step", "turn", "kind", "text")],
        "ledger": [keys_of(LedgerLine)],
        "moments": [keys_of(Moment)],
    },
    query={"view": _VIEW},
)
def story(game_id: str) -> dict[str, Any]:
    """Each action in words, every change of influence, and the key moments."""
    stored = current_store().game(game_id)
    played = Timeline(stored.replay()).game
    return {
        "lines": [line.to_json() for line in tell(played, request_viewer(stored))],
        "ledger": [entry._asdict() for entry in ledger(played)],
        "moments": [moment._asdict() for moment in key_moments(played)],
    }
