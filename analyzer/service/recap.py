"""A night's recap, with the turning point of each game that has its turns."""

from datetime import date

from msgspec.structs import replace

from analyzer.analysis.win_chance.chances import analysis
from analyzer.analysis.win_chance.learning import model_for
from analyzer.stats.league import reports, topics
from analyzer.stats.league.night import Night, NightGame, NightMoment
from analyzer.stats.topics import Answer
from analyzer.store import Filters, Store
from analyzer.words import say

_MOST_REPLAYED = 6


def night_in_full(store: Store, filters: Filters, day: date) -> Answer[Night]:
    night = topics.about_night(store, filters, day).result
    logged = [game for game in night.games if game.turns and game.counted][:_MOST_REPLAYED]
    turning = [moment for game in logged for moment in _turning_point(store, game)]
    night = replace(night, moments=[*night.moments, *turning])
    return Answer(night, reports.night_report(night))


def _turning_point(store: Store, game: NightGame) -> list[NightMoment]:
    stored = store.game(game.id)
    found = analysis(stored.replay(), model_for(store, stored.log.header.origin, stored.pack))
    return [
        NightMoment(
            "turning-point",
            game.id,
            say(
                "A big swing came in round {round}, by our estimate. {story}",
                round=point.round,
                story=point.text,
            ),
            point.turn,
        )
        for point in found.turning_points[:1]
    ]
