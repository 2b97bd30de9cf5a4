"""The statistics pages."""

from collections.abc import Callable

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from analyzer.game.names import WRECK_BAY, sector_slug
from analyzer.service.sector_stats import about_sector
from analyzer.stats import topics
from analyzer.stats.drill_down import PER_PAGE
from analyzer.stats.labels import ORIGIN_NAMES, opening_words
from analyzer.stats.questions.explore import DIMENSIONS, MEASURES
from analyzer.stats.questions.sectors import IN_ORDER, headline
from analyzer.stats.reports.links import OpeningLink, SectorLink
from analyzer.stats.reports.sector_answer import in_brief, influence_words
from analyzer.stats.scope import ask, without_waiting
from dashboards.auth.access import reader
from dashboards.stats.addresses import NAME_PARAMETERS, address
from dashboards.stats.answers import ShownAnswer, answers_to, of_origin
from dashboards.stats.parameters import asked_games, asked_path, asked_question, asked_round
from dashboards.web.context import current_store, request_filters

blueprint = Blueprint("pages", __name__)


def _answers(question: Callable[..., topics.AnyAnswer], *args: object) -> list[ShownAnswer]:
    return answers_to(lambda filters: question(current_store(), filters, *args))


def _show(template: str, data: str, answers: list[ShownAnswer], **context: object) -> str:
    """`data` is the page's path under /api/stats."""
    rounds = [(number, number) for number in range(1, 13)]
    context |= {"main": answers[0], "data": f"/api/stats/{data}", "rounds": rounds}
    context["origins"] = ORIGIN_NAMES
    # A filter that is in use is never hidden.
    context["filtered"] = "round" in request.args or len(answers[0].filters.to_query()) > 1
    return render_template(f"stats/{template}.html", answers=answers, **context)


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
@without_waiting()
def sector(name: str) -> str:
    answers = _answers(about_sector, name, asked_round())
    main, name = answers[0], answers[0].result.sector
    elsewhere = []
    for origin, games in main.scope.by_origin.items():
        invented = origin == "example" and main.scope.stored["played"]
        if games and not invented and all(shown.filters.origin != origin for shown in answers):
            filters = of_origin(main.filters, origin)
            result = ask(current_store(), filters, headline, name, on_map=name)
            elsewhere.append((result.scope, in_brief(result), address(filters, SectorLink(name))))
    return _show(
        "sector",
        f"sectors/{sector_slug(name)}",
        answers,
        sector=name,
        every_sector=[(one, SectorLink(one)) for one in IN_ORDER],
        elsewhere=elsewhere,
        influence_words=influence_words,
    )


@blueprint.get("/stats/sectors")
@reader
@without_waiting()
def sectors() -> str:
    return _show(
        "sectors", "sectors", _answers(topics.about_sectors, asked_round()), has_round=True
    )


@blueprint.get("/stats/cards")
@reader
@without_waiting()
def cards() -> str:
    return _show("page", "cards", _answers(topics.about_cards, asked_round()), has_round=True)


@blueprint.get("/stats/openings")
@reader
@without_waiting()
def openings() -> str:
    answers = _answers(topics.about_openings, asked_path())
    return _show(
        "openings", "openings", answers, opening_link=OpeningLink, opening_words=opening_words
    )


@blueprint.get("/stats/strategies")
@reader
@without_waiting()
def strategies() -> str:
    return _show("page", "strategies", _answers(topics.about_strategies))


@blueprint.get("/stats/seats")
@reader
@without_waiting()
def seats() -> str:
    return _show("page", "seats", _answers(topics.about_seats, asked_round()), has_round=True)


@blueprint.get("/players")
@reader
@without_waiting()
def players() -> str:
    if name := request.args.get("name"):
        return _show("players", "players", _answers(topics.about_player, name))
    return _show("players", "players", _answers(topics.about_players))


@blueprint.get("/players/<path:name>")
@reader
@without_waiting()
def player(name: str) -> str:
    return _show("players", f"players/{name}", _answers(topics.about_player, name))


@blueprint.get("/explore")
@reader
@without_waiting()
def explore() -> str:
    return _show(
        "explore",
        "explore",
        _answers(topics.about_anything, *asked_question()),
        measures=[(name, one.title) for name, one in MEASURES.items()],
        dimensions=[(name, one.title) for name, one in DIMENSIONS.items()],
    )


@blueprint.get("/stats/games")
@reader
def games() -> str:
    found = asked_games(request_filters("played"))
    kept = ("set", "n", "map", "size", "modelled", *NAME_PARAMETERS)
    return render_template("stats/games.html", found=found, per_page=PER_PAGE, kept=kept)
