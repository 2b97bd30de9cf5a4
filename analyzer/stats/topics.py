"""Each statistics page as one call, which the command line and the dashboard share."""

from collections.abc import Sequence
from typing import NamedTuple

from analyzer.problems import Refusal
from analyzer.stats.estimators.intervals import Json
from analyzer.stats.questions import cards, explore, openings, players, seats, sectors, strategies
from analyzer.stats.reports import people, plans
from analyzer.stats.reports.explore import explore_sheet
from analyzer.stats.reports.parts import StatsReport
from analyzer.stats.reports.seats import seats_sheet
from analyzer.stats.reports.sector import sector_sheet
from analyzer.stats.reports.sectors import sectors_sheet
from analyzer.stats.samples import DEFAULT_ROUND
from analyzer.stats.scope import ask
from analyzer.store import Filters, Store
from analyzer.store.facts.habits import OPENING_TURNS


class Answer(NamedTuple):
    """The figures, and the same in words and tables."""

    report: Json
    sheet: StatsReport

    def to_json(self) -> Json:
        return {"answer": self.sheet.answer, "remarks": list(self.sheet.remarks), **self.report}


def about_sector(store: Store, filters: Filters, name: str, after: int = DEFAULT_ROUND) -> Answer:
    name = sectors.find_sector(name)
    report = ask(store, filters, sectors.sector, name, after, on_map=name)
    return Answer(report, sector_sheet(report))


def about_sectors(store: Store, filters: Filters, after: int = DEFAULT_ROUND) -> Answer:
    report = ask(store, filters, sectors.sectors, after)
    return Answer(report, sectors_sheet(report))


def about_cards(store: Store, filters: Filters, after: int = DEFAULT_ROUND) -> Answer:
    report = ask(store, filters, cards.cards, after)
    return Answer(report, plans.cards_sheet(report))


def about_openings(store: Store, filters: Filters, path: Sequence[str] = ()) -> Answer:
    if len(path) >= OPENING_TURNS:
        raise Refusal(
            "opening-too-deep",
            f"The tree covers {OPENING_TURNS} turns, so give `after` at most {OPENING_TURNS - 1} "
            "times.",
        )
    report = ask(store, filters, openings.openings, tuple(path))
    return Answer(report, plans.openings_sheet(report))


def about_strategies(store: Store, filters: Filters) -> Answer:
    report = ask(store, filters, strategies.strategies)
    return Answer(report, plans.strategies_sheet(report))


def about_seats(store: Store, filters: Filters, after: int = DEFAULT_ROUND) -> Answer:
    report = ask(store, filters, seats.seats, after)
    return Answer(report, seats_sheet(report))


def about_players(store: Store, filters: Filters) -> Answer:
    report = ask(store, filters, players.players)
    return Answer(report, people.players_sheet(report))


def about_player(store: Store, filters: Filters, name: str) -> Answer:
    report = ask(store, filters, players.player, name)
    return Answer(report, people.player_sheet(report))


def about_anything(store: Store, filters: Filters, measure: str, dimension: str) -> Answer:
    report = ask(store, filters, explore.explore, measure, dimension)
    return Answer(report, explore_sheet(report))
