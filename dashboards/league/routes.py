"""Standings, records and game nights."""

from dataclasses import replace
from datetime import date
from typing import Any, Final

from flask import Blueprint, Response, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from analyzer.service.recap import night_in_full
from analyzer.stats.league import reports, topics
from analyzer.stats.league.night import Night
from analyzer.stats.league.standings import Standings
from analyzer.stats.reports.links import PlayerLink
from analyzer.stats.scope import ORIGINS, Result, Scope, ask, without_waiting
from analyzer.stats.topics import AnyAnswer, InWords
from analyzer.store import Filters
from analyzer.words.language import ENGLISH
from dashboards.api.openapi import api
from dashboards.api.shapes import merged
from dashboards.auth.access import reader
from dashboards.stats.addresses import address
from dashboards.web.context import current_store, request_filters
from dashboards.web.language import current_language
from dashboards.web.template_globals import absolute, kept_filters

blueprint = Blueprint("league", __name__)

_MOST_IN_GRID: Final = 24


def league_filters() -> Filters:
    """Played games. While there is none and no origin is named, others stand in, labelled."""
    filters = request_filters("played")
    if request.args.get("origin"):
        return filters
    stored = ask(current_store(), Filters(), _census).scope.stored
    return replace(filters, origin=next((one for one in ORIGINS if stored[one]), "played"))


def _census(scope: Scope) -> Result:
    return Result(scope.census)


@blueprint.get("/standings")
@reader
@without_waiting()
def standings() -> str:
    filters, sort = league_filters(), request.args.get("sort") or "place"
    answer = topics.about_standings(current_store(), filters, sort, current_language())
    return _show("standings", filters, answer, sort=sort, **_grid(answer.result))


@blueprint.get("/records")
@reader
@without_waiting()
def records() -> str:
    filters = league_filters()
    return _show("records", filters, topics.about_records(current_store(), filters))


@blueprint.get("/nights")
@reader
def latest() -> ResponseReturnValue:
    days = topics.nights(current_store(), league_filters()) or [date.today()]
    return redirect(url_for(".night", day=days[0]) + kept_filters())


@blueprint.get("/nights/<day>")
@reader
def night(day: str) -> str:
    store, filters = current_store(), league_filters()
    answer = night_in_full(store, filters, topics.day_named(day))
    days = topics.nights(store, filters)
    # A chat app asks for the preview in no language, so a translated recap's link names its own.
    spoken, kept = current_language(), kept_filters()
    if spoken is not ENGLISH:
        kept += f"{'&' if kept else '?'}lang={spoken.code}"
    link = absolute(url_for(".night", day=answer.result.date)) + kept
    return _show("night", filters, answer, days=days, recap=reports.recap(answer.result), link=link)


@blueprint.get("/api/nights/<day>")
@reader
@api("A game night's recap", merged(InWords, Night, {"text": str}), filters=True)
def night_json(day: str) -> Response:
    """`text` is the recap for a chat. A day with no game has `total` 0, and names the nearest."""
    answer = night_in_full(current_store(), request_filters("played"), topics.day_named(day))
    text = reports.recap(answer.result)
    return jsonify(answer.to_json(current_language().render) | {"text": text})


@blueprint.app_template_filter()
def as_day(text: str) -> date:
    return date.fromisoformat(text)


@blueprint.app_template_global()
def player_address(filters: Filters, name: str) -> str:
    return address(filters, PlayerLink(name))


def _show(page: str, filters: Filters, answer: AnyAnswer, **context: Any) -> str:
    return render_template(
        f"league/{page}.html",
        filters=filters,
        found=answer.result,
        report=answer.report,
        words=reports,
        # A chat app keeps a picture by its address.
        version=current_store().version,
        **context,
    )


def _grid(table: Standings) -> dict[str, Any]:
    """Those with the most games, in the table's order."""
    regulars = sorted(table.standings, key=lambda line: -line.games)[:_MOST_IN_GRID]
    return {
        "rivals": [line.player for line in table.standings if line in regulars],
        "met": {(one.player, one.rival): one for one in table.head_to_head},
    }
