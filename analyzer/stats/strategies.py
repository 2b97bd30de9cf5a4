"""Where influence comes from, and how the play styles do."""

from typing import Final

from analyzer.stats.intervals import Json, mean, rate, share
from analyzer.stats.samples import Round
from analyzer.stats.scope import Scope
from analyzer.store.facts.habits import STYLE_ROUNDS, STYLES

SOURCES: Final = ("sectors", "fights", "hunts", "cards", "other")
AHEAD: Final = "(sign(b.rank - a.rank) + 1) / 2"  # a level finish counts half


def strategies(scope: Scope) -> Json:
    after = Round(scope, STYLE_ROUNDS)
    marks = scope.table(
        f"""SELECT hash(game_id) AS game, seat, style AS name FROM seats
        WHERE {scope.within} AND style IS NOT NULL"""
    )
    games = after.count(marks)
    effects = after.sample.ranking(after.holders(marks))
    styles = [
        {
            "style": name,
            "rule": rule,
            "played": rate(effects[name]["games"], games),
            "effect": {"round": STYLE_ROUNDS, **effects[name]},
        }
        for name, rule in STYLES.items()
        if name in effects
    ]
    logs = scope.census["logs"]
    return {
        "games": logs["table"] + logs["full"],
        "round": STYLE_ROUNDS,
        "sources": _sources(scope),
        "styles": styles,
        "matchups": _matchups(scope),
    }


def _sources(scope: Scope) -> list[Json]:
    inner = ", ".join(f"avg(from_{one}) AS {one}_" for one in SOURCES)
    outer = ", ".join(f"avg({one}_) AS {one}, stddev({one}_) AS {one}_spread" for one in SOURCES)
    rows = scope.rows(
        f"""SELECT won, count(*) AS games, {outer}
        FROM (SELECT game_id, win_share > 0 AS won, {inner} FROM seats
            WHERE {scope.within} AND from_sectors IS NOT NULL GROUP BY ALL) GROUP BY won"""
    )
    sides = {row["won"]: row for row in rows}

    def average(won: bool, source: str) -> Json | None:
        row = sides.get(won)
        return mean(row[source], row[f"{source}_spread"], row["games"]) if row else None

    return [
        {"source": source, "winners": average(True, source), "others": average(False, source)}
        for source in SOURCES
        if sides
    ]


def _matchups(scope: Scope) -> list[Json]:
    rows = scope.rows(
        f"""SELECT style, against, count(*) AS games, sum(ahead) AS ahead,
            sum(ahead * ahead) AS squares
        FROM (SELECT game_id, a.style, b.style AS against, avg({AHEAD}) AS ahead
            FROM (FROM seats WHERE {scope.within}) AS a
            JOIN seats AS b USING (game_id) WHERE a.style < b.style GROUP BY ALL)
        GROUP BY ALL ORDER BY ALL"""
    )
    matchups = []
    for row in rows:
        games, ahead, squares = row["games"], row["ahead"], row["squares"]
        one, other = row["style"], row["against"]
        matchups += [
            {"style": one, "against": other, "ahead": share(ahead, squares, games)},
            {
                "style": other,
                "against": one,
                "ahead": share(games - ahead, games - 2 * ahead + squares, games),
            },
        ]
    return matchups
