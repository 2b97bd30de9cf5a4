"""What every page leans on: the charts' library, and the names that the shared macros use."""

import gzip
from base64 import b64encode
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import quote, urlencode

from flask import Blueprint, Response, request, url_for
from flask.sansio.blueprints import BlueprintSetupState

from analyzer.game.names import SPECIAL_SECTORS, is_anonymous
from analyzer.problems import Refusal
from analyzer.store.query.filters import FILTERS, Filters
from analyzer.store.query.listing import game_title as game_name
from analyzer.words import say, term
from dashboards.auth.access import public
from dashboards.board import board_svg
from dashboards.web.guards import public_url

blueprint = Blueprint("vendor", __name__)

_ICON = Path(__file__).parents[1] / "static" / "icon.png"
_A_YEAR = 365 * 24 * 3600
_FILTERED = ("/stats/", "/players/", "/explore/", "/standings/", "/records/", "/nights/")
_ORIGINS = {
    "played": say("Played"),
    "example": say("Examples"),
    "simulated": say("Simulated"),
    "practice": say("Practice"),
    "all": say("All"),
}


@blueprint.record_once
def _share_with_templates(setup: BlueprintSetupState) -> None:
    setup.app.jinja_env.tests["anonymous"] = is_anonymous
    setup.app.jinja_env.globals.update(
        board_svg=board_svg,
        absolute=absolute,
        game_name=game_name,
        kept_filters=kept_filters,
        origins=[(name, _ORIGINS[name]) for name in FILTERS["origin"].choices],
        url_without_filters=url_without_filters,
        whole_day=whole_day,
        # Browsers ask for a linked icon again whenever a replay changes the address.
        icon_url=f"data:image/png;base64,{b64encode(_ICON.read_bytes()).decode()}",
        plotly_url=plotly_url,
        url_with=url_with,
        special_sectors=[(name, term(name)) for name in SPECIAL_SECTORS],
    )


def url_with(**changes: object) -> str:
    """This page's address with some parameters changed. None takes one away."""
    merged = request.args.to_dict() | changes
    query = urlencode({name: value for name, value in merged.items() if value not in (None, "")})
    return quote(request.script_root + request.path) + (f"?{query}" if query else "")


def kept_filters() -> str:
    """The query string that carries this page's filters to another page."""
    names = [*FILTERS, "round", "compare"]
    kept = {name: request.args[name] for name in names if request.args.get(name)}
    if request.path == "/games":
        # The list's form sends "all" unasked, and figures mix origins only when asked to.
        kept = {name: value for name, value in kept.items() if (name, value) != ("origin", "all")}
    elif not f"{request.path}/".startswith(_FILTERED):
        return ""
    return f"?{urlencode(kept)}" if kept else ""


def url_without_filters() -> str:
    """The same question, asked of every game."""
    return url_with(**dict.fromkeys([*FILTERS, "q", "page"]))


def absolute(path: str) -> str:
    """A path's address for use elsewhere, such as in a chat. It is right behind a proxy too."""
    return public_url() + path


def whole_day(name: str, text: str) -> str:
    """The day that the filter `since` or `until` stands for, if it is a sound one."""
    try:
        return Filters.parse({name: text}).to_query().get(name, "")
    except Refusal:
        return ""


def plotly_url() -> str:
    return url_for("vendor.plotly", v=_plotly_version())


@blueprint.get("/vendor/plotly.js")
@public
def plotly() -> Response:
    packed = request.accept_encodings["gzip"] > 0
    response = Response(_plotly_packed() if packed else _plotly(), mimetype="text/javascript")
    if packed:
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    # The version is in the address, so a copy never goes stale.
    response.headers["Cache-Control"] = f"public, max-age={_A_YEAR}, immutable"
    return response


@cache
def _plotly_version() -> str:
    return distribution("plotly").version


def _plotly() -> bytes:
    # Found through the wheel's record, because importing plotly would take longer than a page.
    script = distribution("plotly").locate_file("plotly/package_data/plotly.min.js")
    return Path(str(script)).read_bytes()


@cache
def _plotly_packed() -> bytes:
    return gzip.compress(_plotly(), 5)
