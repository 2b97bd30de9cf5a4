"""The statistics pages."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from analyzer.game.names import WRECK_BAY, sector_slug
from analyzer.stats import topics
from analyzer.stats.drill_down import NAME_PARAMETERS, PER_PAGE
from analyzer.stats.questions.explore import DIMENSIONS, MEASURES
from analyzer.stats.questions.sectors import IN_ORDER, headline
from analyzer.stats.reports import plans
from analyzer.stats.reports import sector as words
from analyzer.stats.reports.parts import Link, effect_cells, few_games, games_link
from analyzer.stats.reports.sectors import end_cells, sector_link
from analyzer.stats.scope import ask
from dashboards.auth.access import reader
from dashboards.stats.answers import Pane, address, panes_of
from dashboards.stats.parameters import asked_games, asked_path, asked_question, asked_round
from dashboards.web.context import current_store, request_filters

blueprint = Blueprint("pages", __name__)


def _panes(question: Callable[..., topics.Answer], *args: object) -> list[Pane]:
    return panes_of(lambda filters: question(current_store(), filters, *args))


def _show(template: str, data: str, panes: list[Pane], **context: object) -> str:
    """`data` is the page's path under /api/stats."""
    rounds = [(number, number) for number in range(1, 13)]
    context |= {"main": panes[0], "data": f"/api/stats/{data}", "rounds": rounds, "link": Link}
    return render_template(f"stats/{template}.html", panes=panes, **context)


def _moved(path: str) -> Response:
    query = request.query_string.decode(errors="replace")
    return redirect(path + (f"?{query}" if query else ""))


@blueprint.get("/stats")
@reader
def first() -> Response:
    return _moved(url_for(".sector", name=sector_slug(WRECK_BAY)))


@blueprint.get("/stats/players")
@reader
def players_elsewhere() -> Response:
    return _moved(url_for(".players"))


@blueprint.get("/stats/sectors/<name>")
@reader
def sector(name: str) -> str:
    panes = _panes(topics.about_sector, name, asked_round())
    main, name = panes[0], panes[0].report["sector"]
    elsewhere = []
    for origin, games in main.scope["by_origin"].items():
        invented = origin == "example" and main.scope["stored"]["played"]
        if games and not invented and all(pane.filters.origin != origin for pane in panes):
            filters = replace(main.filters, origin=origin)
            report = ask(current_store(), filters, headline, name, on_map=name)
            elsewhere.append((report, words.answer(report), partial(address, filters)))
    return _show(
        "sector",
        f"sectors/{sector_slug(name)}",
        panes,
        sector=name,
        every_sector=[(one, sector_link(one)) for one in IN_ORDER],
        elsewhere=elsewhere,
        words=words,
        end_cells=end_cells,
        sector_link=sector_link,
        effect_cells=effect_cells,
        few_games=few_games,
        games_link=games_link,
    )


@blueprint.get("/stats/sectors")
@reader
def sectors() -> str:
    return _show("sectors", "sectors", _panes(topics.about_sectors, asked_round()))


@blueprint.get("/stats/cards")
@reader
def cards() -> str:
    return _show("page", "cards", _panes(topics.about_cards, asked_round()))


@blueprint.get("/stats/openings")
@reader
def openings() -> str:
    panes = _panes(topics.about_openings, asked_path())
    return _show("openings", "openings", panes, opening_link=plans.opening_link)


@blueprint.get("/stats/strategies")
@reader
def strategies() -> str:
    return _show("page", "strategies", _panes(topics.about_strategies), fixed_round=True)


@blueprint.get("/stats/seats")
@reader
def seats() -> str:
    return _show("page", "seats", _panes(topics.about_seats, asked_round()))


@blueprint.get("/players")
@reader
def players() -> str:
    if name := request.args.get("name"):
        return _show("players", "players", _panes(topics.about_player, name))
    return _show("players", "players", _panes(topics.about_players))


@blueprint.get("/players/<path:name>")
@reader
def player(name: str) -> str:
    return _show("players", f"players/{name}", _panes(topics.about_player, name))


@blueprint.get("/explore")
@reader
def explore() -> str:
    return _show(
        "explore",
        "explore",
        _panes(topics.about_anything, *asked_question()),
        measures=[(name, one.title) for name, one in MEASURES.items()],
        dimensions=[(name, one.title) for name, one in DIMENSIONS.items()],
    )


@blueprint.get("/stats/games")
@reader
def games() -> str:
    found = asked_games(request_filters("played"))
    kept = ("set", "n", *NAME_PARAMETERS)
    return render_template("stats/games.html", found=found, per_page=PER_PAGE, kept=kept)
