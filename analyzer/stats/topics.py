"""Each statistics page as one call, which the command line and the dashboard share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from analyzer.problems import Refusal
from analyzer.stats.estimators.tried import Tried
from analyzer.stats.questions import cards, explore, openings, players, seats, sectors, strategies
from analyzer.stats.questions.cards import Cards
from analyzer.stats.questions.explore import Exploration, Figure
from analyzer.stats.questions.openings import Openings
from analyzer.stats.questions.players import Player, Players
from analyzer.stats.questions.seats import Seats
from analyzer.stats.questions.sector_results import Sector, Sectors
from analyzer.stats.questions.strategies import Strategies
from analyzer.stats.reports.cards import cards_report
from analyzer.stats.reports.explore import explore_report
from analyzer.stats.reports.openings import openings_report
from analyzer.stats.reports.parts import Report
from analyzer.stats.reports.player import player_report
from analyzer.stats.reports.players import players_report
from analyzer.stats.reports.seats import seats_report
from analyzer.stats.reports.sector import sector_report
from analyzer.stats.reports.sector_answer import in_brief
from analyzer.stats.reports.sectors import sectors_report
from analyzer.stats.reports.strategies import strategies_report
from analyzer.stats.samples import DEFAULT_ROUND
from analyzer.stats.scope import Counted, ask
from analyzer.store import Filters, Store
from analyzer.store.facts.habits import OPENING_TURNS
from analyzer.words import joined, say

_Found = TypeVar("_Found", bound=Counted, covariant=True)


class Asked(Struct):
    question: str
    answer: str


class InWords(Struct):
    """What an answer's JSON has besides its result. `remarks` has all that follows `answer`."""

    answer: str
    certainty: str
    findings: list[Asked]
    remarks: list[str]


@dataclass(frozen=True)
class Answer(Generic[_Found]):
    """The figures, and the same in words and tables."""

    result: _Found
    report: Report

    def to_json(self, render: Callable[[str], str] = str) -> dict[str, Any]:
        """`render` puts a message into the reader's language."""
        report = self.report
        findings = [Asked(one.question, one.answer) for one in report.findings]
        rest = [
            *[joined([one.question, one.answer]) for one in findings],
            *report.remarks,
            report.certainty,
        ]
        words = InWords(report.answer, report.certainty, findings, [one for one in rest if one])
        return {**to_builtins(words, enc_hook=render), **to_builtins(self.result, enc_hook=render)}


AnyAnswer = Answer[Counted]


def about_sector(
    store: Store,
    filters: Filters,
    name: str,
    after: int = DEFAULT_ROUND,
    tried: Tried | None = None,
) -> Answer[Sector]:
    name = sectors.find_sector(name)
    result = replace(
        ask(store, filters, sectors.sector, name, after, on_map=name), experiment=tried
    )
    return Answer(result, sector_report(result))


def sector_in_brief(store: Store, filters: Filters, name: str) -> str:
    """How often a sector was the margin, and whether that may be luck. It fits no model."""
    return in_brief(ask(store, filters, sectors.headline, name, on_map=name))


def about_sectors(store: Store, filters: Filters, after: int = DEFAULT_ROUND) -> Answer[Sectors]:
    result = ask(store, filters, sectors.sectors, after)
    return Answer(result, sectors_report(result))


def about_cards(store: Store, filters: Filters, after: int = DEFAULT_ROUND) -> Answer[Cards]:
    result = ask(store, filters, cards.cards, after)
    return Answer(result, cards_report(result))


def about_openings(store: Store, filters: Filters, path: Sequence[str] = ()) -> Answer[Openings]:
    if len(path) >= OPENING_TURNS:
        raise Refusal(
            "opening-too-deep",
            say(
                "The tree covers {turns} turns, so give `after` at most {most} times.",
                turns=OPENING_TURNS,
                most=OPENING_TURNS - 1,
            ),
        )
    result = ask(store, filters, openings.openings, tuple(path))
    return Answer(result, openings_report(result))


def about_strategies(store: Store, filters: Filters) -> Answer[Strategies]:
    result = ask(store, filters, strategies.strategies)
    return Answer(result, strategies_report(result))


def about_seats(store: Store, filters: Filters, after: int = DEFAULT_ROUND) -> Answer[Seats]:
    result = ask(store, filters, seats.seats, after)
    return Answer(result, seats_report(result))


def about_players(store: Store, filters: Filters) -> Answer[Players]:
    result = ask(store, filters, players.players)
    return Answer(result, players_report(result))


def about_player(store: Store, filters: Filters, name: str) -> Answer[Player]:
    result = ask(store, filters, players.player, name)
    return Answer(result, player_report(result))


def about_anything(
    store: Store, filters: Filters, measure: str, dimension: str
) -> Answer[Exploration[Figure]]:
    result = ask(store, filters, explore.explore, measure, dimension)
    return Answer(result, explore_report(result))
