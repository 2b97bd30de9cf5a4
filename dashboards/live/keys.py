"""On a private server, a live link's key opens the replay of its game, and nothing else."""

from typing import Final

from flask import redirect, request, url_for
from werkzeug import Response

from analyzer.service.recording import live_links
from dashboards.web.context import current_settings, current_store
from dashboards.web.guards import is_https

_COOKIE: Final = "tortuga_live"
# The replay's page, and what it loads.
_OPENED: Final = ("replay.game", "replay.frames", "replay.log", "win_chances.other_hands_part")


def to_the_replay(game_id: str, key: str) -> Response:
    address = url_for("replay.game", game_id=game_id)
    response = redirect(address, 303)
    if current_settings().private:
        response.set_cookie(
            _COOKIE, key, path=address, secure=is_https(), httponly=True, samesite="Lax"
        )
    return response


def key_opens_request() -> bool:
    if request.endpoint not in _OPENED:
        return False
    link = live_links.of_key(current_store(), request.cookies.get(_COOKIE, ""))
    game = live_links.game_of(current_store(), link) if link else None
    return game is not None and game.id == (request.view_args or {}).get("game_id")
