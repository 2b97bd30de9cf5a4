"""Where influence comes from, and how the play styles do."""

from collections import Counter, defaultdict
from itertools import permutations
from math import inf
from typing import Final

from msgspec import Struct

from analyzer.stats.estimators.effects import Effect
from analyzer.stats.estimators.estimates import Mean, Rate, rate, share_of_counts
from analyzer.stats.samples import one_round
from analyzer.stats.scope import Result, Scope
from analyzer.stats.sums import as_mean, sums
from analyzer.store.facts.habits import STYLE_ROUNDS, STYLES
from analyzer.store.facts.schema import SOURCES

_NET: Final = ("fights", "other")  # the sources that can also take influence away


class Source(Struct):
    source: str
    winners: Mean | None
    others: Mean | None


class Style(Struct):
    style: str
    rule: str
    played: Rate | None
    effect: Effect


class Matchup(Struct):
    style: str
    against: str
    ahead: Rate | None


class Strategies(Result):
    games: int
    round: int
    sources: list[Source]
    styles: list[Style]
    matchups: list[Matchup]


def strategies(scope: Scope) -> Strategies:
    after = one_round(scope, STYLE_ROUNDS)
    marks = scope.table(
        f"""SELECT hash(game_id) AS game, seat, style AS name FROM seats
        WHERE {scope.within} AND style IS NOT NULL"""
    )
    games = after.count(marks)
    effects = after.sample.ranking(after.holders(marks))
    styles = [
        Style(name, rule, rate(effects[name].games, games), effects[name])
        for name, rule in STYLES.items()
        if name in effects
    ]
    return Strategies(
        scope.census,
        scope.census.with_turns,
        STYLE_ROUNDS,
        _sources(scope),
        styles,
        _matchups(scope),
    )


def _sources(scope: Scope) -> list[Source]:
    sides = ("winners", "others")
    columns = [f"{side}_{source}" for side in sides for source in SOURCES]
    figures = ", ".join(f"{sums(column)} AS {column}" for column in columns)
    (row,) = scope.rows(f"SELECT {figures} FROM summaries WHERE {scope.within}")
    return [
        Source(
            source,
            *[as_mean(row[f"{side}_{source}"], -inf if source in _NET else 0) for side in sides],
        )
        for source in SOURCES
        if row[f"winners_{source}"]["games"]
    ]


def _matchups(scope: Scope) -> list[Matchup]:
    orders = scope.rows(
        f"""SELECT style_order, count(*) AS games FROM summaries
        WHERE {scope.within} AND style_order IS NOT NULL GROUP BY style_order"""
    )
    outcomes = defaultdict[tuple[str, str], Counter[float]](Counter)
    for row in orders:
        for pair, ahead in _ahead(row["style_order"]).items():
            outcomes[pair][sum(ahead) / len(ahead)] += row["games"]
    return [
        Matchup(one, other, share_of_counts(outcomes[one, other]))
        for one, other in sorted(outcomes)
    ]


def _ahead(order: str) -> dict[tuple[str, str], list[float]]:
    """For each two players of different styles: 1 for the one ahead, or a half if level."""
    ranks = enumerate(order.split(">"))
    players = [(rank, style) for rank, level in ranks for style in level.split("=")]
    pairs = defaultdict[tuple[str, str], list[float]](list)
    for (mine, one), (theirs, other) in permutations(players, 2):
        if one != other:
            pairs[one, other].append(0.5 if mine == theirs else float(mine < theirs))
    return pairs
