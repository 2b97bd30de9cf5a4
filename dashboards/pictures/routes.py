"""The pictures that a chat app shows for a link."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from analyzer.stats.league.topics import day_named
from analyzer.store import Store
from dashboards.auth.access import costly_work, reader
from dashboards.league.routes import league_filters
from dashboards.pictures import posters
from dashboards.pictures.drawing import Poster, png
from dashboards.replay.routes import request_optional
from dashboards.web.context import current_store, same_page_of
from dashboards.web.language import current_language

blueprint = Blueprint("pictures", __name__)


@blueprint.get("/games/<game_id>/picture.png")
@reader
def game(game_id: str) -> ResponseReturnValue:
    stored = current_store().game(game_id)
    if stored.replaced_by:
        return same_page_of(stored.replaced_by)
    return _send(posters.of_game, stored.id, request_optional("turn"))


@blueprint.get("/nights/<day>/picture.png")
@reader
def night(day: str) -> ResponseReturnValue:
    return _send(posters.of_night, league_filters(), day_named(day))


@blueprint.get("/standings/picture.png")
@reader
def standings() -> ResponseReturnValue:
    return _send(posters.of_standings, league_filters())


def _send(poster: Callable[..., Poster], *args: Hashable) -> ResponseReturnValue:
    store = current_store()
    picture = _picture(store, store.version, current_language().code, poster, *args)
    response = Response(picture, mimetype="image/png")
    response.add_etag()
    return response.make_conditional(request)


@lru_cache(maxsize=64)
def _picture(
    store: Store, _version: str, _language: str, poster: Callable[..., Poster], *args: Hashable
) -> bytes:
    """Everyone in a chat asks for the same one, and only the first has to wait for a turn."""
    with costly_work():
        return png(poster(store, *args))
