"""Logs to the rows of `logs` and `actions`, and back, with nothing lost."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate, chain, count
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from analyzer.game.actions import NOBODY, Action, ScoreSheet
from analyzer.game.log import Comment, Header, Log, PackRef, Placement, RingSector, Turn
from analyzer.store.segments.schema import ACTION, ADDED, CONTENT, PLACE


class RowBuilder:
    def __init__(self) -> None:
        self._logs: list[dict[str, Any]] = []
        # Few actions are distinct, so each is converted once and Arrow repeats it.
        self._distinct: dict[Action, int] = defaultdict(count().__next__)
        self._actions: list[int] = []
        self._turn_sizes: list[int] = []

    def add(self, game_id: str, log: Log, pack_hash: str, source: str) -> None:
        turns = [turn.actions for turn in log.turns]
        sizes = list(map(len, turns))
        self._actions += map(self._distinct.__getitem__, chain.from_iterable(turns))
        self._turn_sizes += sizes
        row = {"game_id": game_id, "pack_hash": pack_hash, "action_count": sum(sizes)}
        self._logs.append(row | _log_row(log) | {"source": source})

    def tables(self) -> tuple[pa.Table, pa.Table]:
        """The rows of `logs` and of `actions`, both still without the store's stamp."""
        logs = pa.Table.from_pylist(self._logs, pa.schema(CONTENT | ADDED))
        distinct = _action_table(list(self._distinct))
        sizes = [row["action_count"] for row in self._logs]
        turn_counts = [len(row["turn_seats"]) for row in self._logs]
        turn = owners(self._turn_sizes)
        columns: list[Any] = [
            logs["game_id"].take(owners(sizes)),
            _counting(sizes, 1, PLACE["number"]),
            _counting(turn_counts, 0, PLACE["turn"]).take(turn),
            pc.list_flatten(logs["turn_seats"]).take(turn),
            *distinct.take(pa.array(self._actions, pa.int32())).columns,
        ]
        return logs, pa.Table.from_arrays(columns, schema=pa.schema(PLACE | ACTION))


def owners(sizes: Sequence[int]) -> "pa.Array[Any]":
    """Each position as many times as its size: 2, 0, 1 gives 0, 0, 2."""
    offsets = [0, *accumulate(sizes)]
    lists: Any = pa.ListArray.from_arrays(pa.array(offsets, pa.int32()), pa.nulls(offsets[-1]))
    positions: pa.Array[Any] = lists.value_parent_indices()
    return positions


def _counting(sizes: Sequence[int], first: int, kind: pa.DataType) -> "pa.Array[Any]":
    """So many numbers for each size: 2, 0, 3 from 1 gives 1, 2, 1, 2, 3."""
    numbers = pa.array(range(first, first + max(sizes, default=0)), kind)
    return pa.concat_arrays([numbers[:size] for size in (0, *sizes)])


def values(table: pa.Table, column: str) -> list[Any]:
    return table[column].to_pylist()


def among(table: pa.Table, ids: Collection[str]) -> Any:
    """For each row, whether it belongs to one of these games."""
    return pc.is_in(table["game_id"], value_set=pa.array(list(ids), pa.string()))


def without_games(table: pa.Table, ids: Collection[str]) -> pa.Table:
    return table.filter(pc.invert(among(table, ids))) if ids else table


def log_of(row: Mapping[str, Any], actions: pa.Table) -> Log:
    """The log of one row of `logs` and its rows of `actions`."""
    turns = [Turn(_or_nobody(seat), []) for seat in row["turn_seats"]]
    for comment in row["comments"]:
        turns[comment["turn"]].comments.append(Comment(comment["after"], comment["text"]))
    column = {name: values(actions, name) for name in ("turn", *ACTION)}
    sheets = zip(column["scores"], column["holds"], strict=True)
    fields = zip(
        column["verb"],
        [NOBODY if seat is None else seat for seat in column["target_seat"]],
        [tuple(names) if names else () for names in column["sectors"]],
        [tuple(names) if names else () for names in column["cards"]],
        column["amount"],
        [outcome or "" for outcome in column["outcome"]],
        column["irregular"],
        [None if scores is None else _sheet(scores, holds) for scores, holds in sheets],
        strict=True,
    )
    for turn, action in zip(column["turn"], map(Action._make, fields), strict=True):
        turns[turn].actions.append(action)
    return Log(_header(row), turns)


def _seat(seat: int) -> int | None:
    return None if seat == NOBODY else seat


def _or_nobody(seat: int | None) -> int:
    return NOBODY if seat is None else seat


def _action_table(actions: Sequence[Action]) -> pa.Table:
    sheets = [action.sheet for action in actions]
    columns: dict[str, list[Any]] = {
        "verb": [action.verb for action in actions],
        "target_seat": [None if action.player == NOBODY else action.player for action in actions],
        "sectors": [action.sectors or None for action in actions],
        "cards": [action.cards or None for action in actions],
        "amount": [action.amount for action in actions],
        "outcome": [action.outcome or None for action in actions],
        "irregular": [action.irregular for action in actions],
        "scores": [one and [(seat, float(score)) for seat, score in one.scores] for one in sheets],
        "holds": [one and [(name, _seat(seat)) for name, seat in one.holds] for one in sheets],
    }
    return pa.table({name: pa.array(columns[name], kind) for name, kind in ACTION.items()})


def _sheet(scores: list[dict[str, Any]], holds: list[dict[str, Any]]) -> ScoreSheet:
    return ScoreSheet(
        tuple((score["seat"], score["influence"]) for score in scores),
        tuple((held["sector"], _or_nobody(held["seat"])) for held in holds),
    )


_SCALARS = ("variant", "order_known", "date", "ended", "origin", "detail", "ref", "title", "place")
_LISTS = ("players", "ships", "tags", "notes", "bots")


def _log_row(log: Log) -> dict[str, Any]:
    header = log.header
    return {name: getattr(header, name) for name in (*_SCALARS, *_LISTS)} | {
        "sectors": header.sectors,
        "ring": header.ring,
        "winner_seats": header.winners,
        "ranks": header.ranks or None,
        "minutes": header.minutes,
        "time": header.time,
        "named_pack": header.pack and header.pack._asdict(),
        "seed": None if header.seed is None else str(header.seed),
        "turn_seats": [None if turn.seat == NOBODY else turn.seat for turn in log.turns],
        "comments": [(at, *one) for at, turn in enumerate(log.turns) for one in turn.comments],
    }


def _header(row: Mapping[str, Any]) -> Header:
    plain: dict[str, Any] = {name: row[name] for name in _SCALARS}
    plain |= {name: tuple(row[name]) for name in _LISTS}
    return Header(
        sectors=tuple(Placement(**one) for one in row["sectors"]),
        ring=tuple(RingSector(**one) for one in row["ring"]),
        winners=tuple(row["winner_seats"]),
        pack=row["named_pack"] and PackRef(**row["named_pack"]),
        seed=None if row["seed"] is None else int(row["seed"]),
        ranks=tuple(row["ranks"] or ()),
        minutes=row["minutes"],
        time=row["time"],
        **plain,
    )
