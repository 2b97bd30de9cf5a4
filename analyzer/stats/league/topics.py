"""Each page of the league as one call, which the command line and the dashboard share."""

from datetime import date

from analyzer.problems import Refusal
from analyzer.stats.league import night, records, reports, standings
from analyzer.stats.scope import ask
from analyzer.stats.topics import Answer
from analyzer.store import Filters, Store
from analyzer.words import say
from analyzer.words.language import ENGLISH, Language


def about_standings(
    store: Store, filters: Filters, sort: str = "place", spoken: Language = ENGLISH
) -> Answer[standings.Standings]:
    table = standings.sorted_by(ask(store, filters, standings.standings), sort, spoken.sort_key)
    return Answer(table, reports.standings_report(table))


def about_records(store: Store, filters: Filters) -> Answer[records.Records]:
    found = ask(store, filters, records.records)
    return Answer(found, reports.records_report(found))


def about_night(store: Store, filters: Filters, day: date) -> Answer[night.Night]:
    found = ask(store, filters, night.night, day)
    return Answer(found, reports.night_report(found))


def nights(store: Store, filters: Filters) -> list[date]:
    """The days with a game, the latest first."""
    return ask(store, filters, night.calendar).days


def day_named(text: str) -> date:
    """One day, written in any way that the filters take."""
    try:
        days = Filters.parse({"since": text, "until": text})
    except Refusal:
        days = Filters()
    if days.since is None or days.since != days.until:
        message = say('"{text}" is not a day. Write one as 2026-11-06.', text=text[:40])
        raise Refusal("bad-date", message)
    return days.since
