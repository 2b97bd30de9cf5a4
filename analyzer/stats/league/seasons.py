"""The seasons that a group has: each year with a game, and each tag."""

from collections import Counter
from dataclasses import replace

from msgspec import Struct

from analyzer.game.names import fold
from analyzer.stats.scope import Scope, counted


class Seasons(Struct):
    """The latest year and the commonest tag come first.

    `nearest` is the year to offer when the season that was asked for has no game.
    """

    years: list[int]
    tags: list[str]
    nearest: int | None


def seasons(scope: Scope) -> Seasons:
    filters = scope.filters
    where = counted(replace(filters, since=None, until=None, tag=None))
    groups = scope.rows(
        f"SELECT year(date) AS year, tags, count(*) AS games FROM games WHERE {where} GROUP BY ALL"
    )
    years = sorted({group["year"] for group in groups} - {None}, reverse=True)
    games, spelt = Counter[str](), dict[str, str]()
    for tag, count in sorted((tag, group["games"]) for group in groups for tag in group["tags"]):
        games[spelt.setdefault(fold(tag), tag)] += count
    nearest = None
    if years and not scope.census.games:
        asked = [day.year for day in (filters.since, filters.until) if day] or years[:1]
        nearest = min(years, key=lambda year: min(abs(year - one) for one in asked))
    return Seasons(years, [tag for tag, _ in games.most_common()], nearest)
