"""Players' ratings, from the order in which they finished. Results count like any other log."""

from itertools import groupby
from operator import itemgetter
from typing import Final

from openskill.models import PlackettLuce, PlackettLuceRating

from analyzer.stats.estimators.estimates import Mean
from analyzer.stats.estimators.intervals import Z
from analyzer.stats.scope import Scope

# Rating goes game by game, and long before this many it has settled.
RATED_GAMES: Final = 3000
# A game with no date is taken as played on the day that it was added.
NEWEST_FIRST: Final = "coalesce(date, added::DATE) DESC, added DESC, game_id"


class Rating(Mean, frozen=True):
    low: float
    high: float
    sigma: float


History = list[tuple[str, float, float]]  # the game, and the mean and sigma after it


def histories(scope: Scope) -> dict[str, History]:
    """Each person's rating after each of their games, oldest first, by their key."""
    seats = scope.rows(
        f"""SELECT game_id, player_key, rank FROM seats
        JOIN (SELECT game_id, row_number() OVER (ORDER BY {NEWEST_FIRST}) AS age
            FROM (FROM chosen ORDER BY {NEWEST_FIRST} LIMIT {RATED_GAMES})) USING (game_id)
        ORDER BY age DESC, seat"""
    )
    model = PlackettLuce()
    ratings: dict[str, PlackettLuceRating] = {}
    history: dict[str, History] = {}
    for game, group in groupby(seats, itemgetter("game_id")):
        table = list(group)
        # A person unknown has no key, and so starts afresh in every game.
        teams = [[ratings.get(seat["player_key"]) or model.rating()] for seat in table]
        rated = model.rate(teams, ranks=[seat["rank"] for seat in table])
        for seat, (rating,) in zip(table, rated, strict=True):
            if key := seat["player_key"]:
                ratings[key] = rating
                history.setdefault(key, []).append((game, rating.mu, rating.sigma))
    return history


def rating_of(mu: float, sigma: float, games: int) -> Rating:
    return Rating(mu, mu - Z * sigma, mu + Z * sigma, games, sigma)
