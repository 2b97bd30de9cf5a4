"""Fetches what the table saw when a round ended, in the form that the estimators take."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import SECTORS, SYSTEM_FAILURE, UNKNOWN_CARD, card_key
from analyzer.stats.estimators.effects import UNKNOWN, Outcomes, Sample
from analyzer.stats.estimators.logit import Flags
from analyzer.stats.estimators.positions import Ints, Kind, Marks, Names, Positions, commonest
from analyzer.stats.scope import Scope
from analyzer.store.facts.schema import holder_column

DEFAULT_ROUND: Final = 4
LAST_ROUND: Final = 99
# A ranking works out an effect for each entry, so it stops at the commonest.
MOST_RANKED: Final = 200
# Beyond about this many games, more would narrow the interval by less than the model may be wrong.
MOST_MODELLED: Final = 8000
FAILURE: Final = card_key(SYSTEM_FAILURE)

INFLUENCE: Final = [f"influence_{seat}" for seat in range(MAX_PLAYERS)]
SCORED: Final = f"list_count([{', '.join(INFLUENCE)}]) = player_count"
_NOT_NOTED: Final = -2


def sampled(scope: Scope) -> str:
    """The condition for the games that the model may see. An id is a hash, so this draws lots."""
    if scope.size <= MOST_MODELLED:
        return "true"
    return f"game_id < '{16**16 * MOST_MODELLED // scope.size:016x}'"


def whole(table: pa.Table, column: str, null: int = UNKNOWN) -> Ints:
    return np.asarray(table[column].cast(pa.int64()).fill_null(pa.scalar(null)).to_numpy())


def influence_of(table: pa.Table) -> NDArray[np.float64]:
    """By game and seat. NaN where a score was not noted."""
    return np.stack([table[name].to_numpy() for name in INFLUENCE], axis=1)


def names_of(table: pa.Table, column: str) -> Names:
    names = table[column].combine_chunks().dictionary_encode()
    codes = names.indices.to_numpy().astype(np.int64)
    return Names(codes, [str(label) for label in names.dictionary.to_pylist()])


class Round:
    """The games that went on past a round, one by one, so that other tables can mark holders."""

    def __init__(self, number: int, table: pa.Table, seen: "_Seen") -> None:
        self.number = number
        self._table = table = table.filter(pc.field("round") == number).sort_by("game")
        self.games: NDArray[Any] = table["game"].to_numpy()
        self.failure_bits = whole(table, "failure_bits")
        self.logged: Flags = self.failure_bits != UNKNOWN
        games, positions = seen.after(number)
        modelled = np.zeros(len(table), bool)
        modelled[np.searchsorted(self.games, games)] = True
        outcomes = Outcomes(whole(table, "player_count"), whole(table, "winner_bits"))
        self.sample = Sample(number, outcomes, self.logged, modelled, positions)

    def seats_holding(self, sector: str) -> Ints:
        """-1 is nobody, and less than that is off the map or not noted."""
        return whole(self._table, holder_column(sector), null=_NOT_NOTED)

    def holding(self, sector: str) -> Ints:
        """A sector's holders. A log with turns names no holder only if it is off the map."""
        seats = self.seats_holding(sector)
        return np.where(
            (seats == _NOT_NOTED) & ~self.logged, UNKNOWN, (1 << (seats + 1).clip(0)) >> 1
        )

    def count(self, marks: pa.Table) -> int:
        """How many of the games have a mark."""
        at, here = _find(self.games, marks["game"].to_numpy())
        return int(np.count_nonzero(np.bincount(at[here])))

    def holders(self, marks: pa.Table) -> Iterator[tuple[str, Ints]]:
        """Each name's holders, commonest first. `marks` has `game` (hashed), `seat` and `name`."""
        at, here = _find(self.games, marks["game"].to_numpy())
        codes, labels = names_of(marks, "name")
        codes, at, seats = codes[here], at[here], whole(marks, "seat")[here]
        for code in commonest(Names(codes, labels))[:MOST_RANKED]:
            bits, own = np.where(self.logged, 0, UNKNOWN), np.flatnonzero(codes == code)
            np.bitwise_or.at(bits, at[own], 1 << seats[own])
            yield labels[code], bits


def rounds(scope: Scope, numbers: Sequence[int], sectors: Sequence[str] = ()) -> Iterator[Round]:
    """Several rounds for the price of one. Each can tell who held these `sectors`."""
    asked = f"{scope.within} AND round IN ({', '.join(map(str, numbers))})"
    columns = ["round", "player_count", "winner_bits", "failure_bits", *map(holder_column, sectors)]
    table = scope.table(
        f"SELECT hash(game_id) AS game, {', '.join(columns)} FROM rounds WHERE {asked}"
    )
    seen = _Seen(scope, asked, max(numbers))
    return (Round(number, table, seen) for number in numbers)


def one_round(scope: Scope, number: int, sectors: Sequence[str] = ()) -> Round:
    return next(rounds(scope, [number], sectors))


class _Seen:
    """Everything about the games that the model sees, up to the last round that is asked for."""

    def __init__(self, scope: Scope, asked: str, last: int) -> None:
        drawn = sampled(scope)
        columns = ["round", "player_count", "winner_bits", "order_known", *INFLUENCE]
        self._rounds = scope.table(
            f"""SELECT hash(game_id) AS game, {", ".join([*columns, *map(holder_column, SECTORS)])}
            FROM rounds WHERE {asked} AND {drawn} AND {SCORED}"""
        )
        people = scope.table(
            f"""SELECT hash(game_id) AS game, seat, player_key FROM people
            WHERE {scope.within} AND {drawn} AND player_key IS NOT NULL"""
        )
        self._people = people, names_of(people, "player_key")
        changes = scope.table(
            f"""SELECT hash(game_id) AS game, seat, round, card_key, change,
                if(how = 'bought', sector, how) AS source, how = 'bought' AS bought
            FROM deck_changes WHERE {scope.within} AND {drawn} AND round <= ?""",
            last,
        )
        self._changes = changes, names_of(changes, "card_key"), names_of(changes, "source")

    def after(self, number: int) -> tuple[NDArray[Any], Positions]:
        table = self._rounds.filter(pc.field("round") == number).sort_by("game")
        games = table["game"].to_numpy()
        return games, Positions(
            whole(table, "player_count"),
            influence_of(table),
            whole(table, "winner_bits"),
            whole(table, "order_known") == 1,
            [_sectors(table), self._players(games), *self._cards(games, number)],
        )

    def _players(self, games: NDArray[Any]) -> Marks:
        table, (codes, labels) = self._people
        at, here = _find(games, table["game"].to_numpy())
        seats = whole(table, "seat")[here]
        return Marks("player", at[here], seats, np.ones(len(seats)), Names(codes[here], labels))

    def _cards(self, games: NDArray[Any], number: int) -> list[Marks]:
        table, cards, sources = self._changes
        at, seen = _find(games, table["game"].to_numpy())
        seen &= whole(table, "round") <= number
        seats, change = whole(table, "seat"), whole(table, "change") * 1.0
        failure, unnamed = (
            np.array([label == key for label in cards.labels], bool)[cards.codes]
            for key in (FAILURE, UNKNOWN_CARD)
        )

        def marks(kind: Kind, rows: Flags, names: Names) -> Marks:
            own = np.flatnonzero(rows & seen)
            name, card = (Names(codes[own], labels) for codes, labels in (names, cards))
            return Marks(kind, at[own], seats[own], change[own], name, card)

        alike = Names(np.zeros(len(table), np.int64), [""])
        return [
            marks("cards", whole(table, "bought") == 1, alike),
            marks("source", ~failure, sources),
            marks("card", ~failure & ~unnamed, cards),
            marks("failures", failure, alike),
        ]


def _sectors(table: pa.Table) -> Marks:
    holders = np.stack([whole(table, holder_column(name)) for name in SECTORS], axis=1)
    game, sector = np.nonzero(holders >= 0)
    names = Names(sector, SECTORS)
    return Marks("sector", game, holders[game, sector], np.ones(len(game)), names, names)


def _find(games: NDArray[Any], wanted: NDArray[Any]) -> tuple[Ints, Flags]:
    """Where each of `wanted` is among `games`, and whether it is there at all."""
    found = pc.index_in(pa.array(wanted), pa.array(games)).fill_null(pa.scalar(-1, pa.int32()))
    at = found.to_numpy().astype(np.int64)
    return at, at >= 0
