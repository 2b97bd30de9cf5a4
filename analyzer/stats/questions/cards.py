"""How often and how early each card is got, and how its owners do."""

from typing import Final

import numpy as np
import pyarrow.compute as pc
from msgspec import Struct

from analyzer.game.names import UNKNOWN_CARD
from analyzer.stats.estimators.effects import Effect
from analyzer.stats.estimators.estimates import Gap, Mean, Rate, rate
from analyzer.stats.samples import one_round
from analyzer.stats.scope import Result, Row, Scope
from analyzer.stats.sums import as_gap, as_mean, as_share, gap_sums, sums

# An alias can make two of a game's cards one, which must still count as one game.
_MERGED: Final = """(SELECT game_id, card_key, min(card) AS card, min(player_count) AS player_count,
    sum(copies) AS copies, min(first_round) AS first_round, sum(offered) AS offered,
    sum(taken) AS taken, avg(drawn_share) AS drawn_share, avg(undrawn_share) AS undrawn_share
    FROM card_totals GROUP BY game_id, card_key)"""


class CardStats(Struct):
    """The four last are owners against par. `early` is by the round that was asked for."""

    card: str
    bought: Rate | None
    copies: int
    first_round: Mean | None
    effect: Effect
    taken_when_offered: Rate | None
    drawn: Gap | None
    not_drawn: Gap | None
    drawn_early: Gap | None
    not_drawn_early: Gap | None


class Cards(Result):
    """`too_short` of the games were over by that round, and so are in no effect."""

    games: int
    round: int
    cards: list[CardStats]
    too_short: int


def cards(scope: Scope, number: int) -> Cards:
    logs, games = scope.census.logs, scope.census.with_turns
    after = one_round(scope, number)
    marks = scope.table(
        f"""SELECT hash(game_id) AS game, seat, card_key AS name,
            (first_drawn_round <= ?) IS TRUE AS drawn
        FROM cards WHERE {scope.within} AND first_round <= ? AND card_key <> ?""",
        number,
        number,
        UNKNOWN_CARD,
    )
    effects = after.sample.ranking(after.holders(marks))
    early: dict[str, dict[str, Gap | None]] = {"drawn": {}, "not_drawn": {}}
    if logs["full"]:
        if logs["table"]:
            full = scope.table("SELECT hash(game_id) AS game FROM chosen WHERE detail = 'full'")
            marks = marks.filter(pc.is_in(marks["game"], full["game"].combine_chunks()))
        drawn = pc.field("drawn")
        for side, rows in (("drawn", drawn), ("not_drawn", ~drawn)):
            holders = after.holders(marks.filter(rows))
            early[side] = {key: after.sample.outcomes.raw(bits) for key, bits in holders}
    unranked = after.sample.effect(np.zeros(len(after.games), np.int64))
    entries = [
        CardStats(
            card=row["card"],
            bought=rate(row["first"]["games"], games),
            copies=row["copies"],
            first_round=as_mean(row["first"], least=1),
            effect=effects.get(row["card_key"], unranked),
            taken_when_offered=as_share(row["picks"]),
            drawn=as_gap(row["drawn"]),
            not_drawn=as_gap(row["undrawn"]),
            drawn_early=early["drawn"].get(row["card_key"]),
            not_drawn_early=early["not_drawn"].get(row["card_key"]),
        )
        for row in _totals(scope)
    ]
    return Cards(scope.census, games, number, entries, games - int(after.logged.sum()))


def _totals(scope: Scope) -> list[Row]:
    return scope.rows(
        f"""SELECT card_key, min(card) AS card, sum(copies)::BIGINT AS copies,
            {sums("first_round")} AS first, {sums("taken / nullif(offered, 0)")} AS picks,
            {gap_sums("drawn_share")} AS drawn, {gap_sums("undrawn_share")} AS undrawn
        FROM {_MERGED if scope.merges_cards else "card_totals"} WHERE {scope.within}
        GROUP BY card_key HAVING card_key <> ? ORDER BY count(first_round) DESC, card_key""",
        UNKNOWN_CARD,
    )
