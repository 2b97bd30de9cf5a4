"""How often and how early each card is got, and how its owners do."""

from typing import Final

import pyarrow.compute as pc

from analyzer.game.names import UNKNOWN_CARD
from analyzer.stats.intervals import Json, against_par, mean, rate, share
from analyzer.stats.samples import Round
from analyzer.stats.scope import Scope

# An alias can make two of a game's cards one, which must still count as one game.
_MERGED: Final = """(SELECT game_id, card_key, min(card) AS card, min(player_count) AS player_count,
    sum(copies) AS copies, min(first_round) AS first_round, sum(offered) AS offered,
    sum(taken) AS taken, avg(drawn_share) AS drawn_share, avg(undrawn_share) AS undrawn_share
    FROM card_totals GROUP BY game_id, card_key)"""


def cards(scope: Scope, number: int) -> Json:
    logs = scope.census["logs"]
    games = logs["table"] + logs["full"]
    after = Round(scope, number)
    marks = scope.table(
        f"""SELECT hash(game_id) AS game, seat, card_key AS name,
            (first_drawn_round <= ?) IS TRUE AS drawn
        FROM cards WHERE {scope.within} AND first_round <= ? AND card_key <> ?""",
        number,
        number,
        UNKNOWN_CARD,
    )
    effects = after.sample.ranking(after.holders(marks))
    early: dict[str, dict[str, Json | None]] = {"drawn": {}, "not_drawn": {}}
    if logs["full"]:
        if logs["table"]:
            full = scope.table("SELECT hash(game_id) AS game FROM chosen WHERE detail = 'full'")
            marks = marks.filter(pc.is_in(marks["game"], full["game"].combine_chunks()))
        drawn = pc.field("drawn")
        for side, rows in (("drawn", drawn), ("not_drawn", ~drawn)):
            holders = after.holders(marks.filter(rows))
            early[side] = {key: after.sample.effect(bits).raw() for key, bits in holders}
    unranked = after.effect(marks.slice(0, 0)).to_json()
    entries = []
    for row in _totals(scope):
        key = row["card_key"]
        entries.append(
            {
                "card": row["card"],
                "bought": rate(row["games"], games),
                "copies": row["copies"],
                "first_round": mean(row["first"], row["first_spread"], row["games"], least=1),
                "effect": {"round": number, **effects.get(key, unranked)},
                "taken_when_offered": share(row["taken"], row["taken_sq"], row["offers"]),
                "drawn": _result(row["drawn"]),
                "not_drawn": _result(row["undrawn"]),
                "drawn_early": early["drawn"].get(key),
                "not_drawn_early": early["not_drawn"].get(key),
            }
        )
    return {"games": games, "round": number, "cards": entries}


def _totals(scope: Scope) -> list[Json]:
    merged = any(alias.kind == "card" for alias in scope.store.aliases())
    results = ", ".join(
        f"""{{games: count({side}_share), won: sum({side}_share),
        above: sum({side}_share - par), squares: sum(({side}_share - par) * ({side}_share - par))}}
        AS {side}"""
        for side in ("drawn", "undrawn")
    )
    return scope.rows(
        f"""SELECT card_key, min(card) AS card, count(first_round) AS games,
            sum(copies)::BIGINT AS copies, avg(first_round) AS first,
            stddev(first_round) AS first_spread, count(pick) AS offers, sum(pick) AS taken,
            sum(pick * pick) AS taken_sq, {results}
        FROM (SELECT *, taken / nullif(offered, 0) AS pick, 1 / player_count AS par
            FROM {_MERGED if merged else "card_totals"} WHERE {scope.within})
        GROUP BY card_key HAVING card_key <> ? ORDER BY games DESC, card_key""",
        UNKNOWN_CARD,
    )


def _result(sums: Json) -> Json | None:
    if not sums["games"]:
        return None
    squares = sums["squares"] - sums["above"] ** 2 / sums["games"]
    return against_par(sums["won"], sums["won"] - sums["above"], sums["games"], squares)
