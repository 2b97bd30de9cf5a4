"""Logs to the rows of `logs` and `actions`, and back, with nothing lost."""

from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate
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
        self._distinct: dict[Action, int] = {}
        self._actions: list[int] = []
        self._numbers: list[int] = []
        self._turns: list[int] = []
        self._seats: list[int | None] = []
        self._turn_sizes: list[int] = []

    def add(self, game_id: str, log: Log, pack_hash: str, source: str) -> None:
        distinct = self._distinct
        actions = [distinct.setdefault(a, len(distinct)) for t in log.turns for a in t.actions]
        self._actions += actions
        self._numbers += range(1, len(actions) + 1)
        self._turns += range(len(log.turns))
        self._seats += [_seat(turn.seat) for turn in log.turns]
        self._turn_sizes += [len(turn.actions) for turn in log.turns]
        row = {"game_id": game_id, "pack_hash": pack_hash, "action_count": len(actions)}
        self._logs.append(row | _log_row(log) | {"source": source})

    def tables(self) -> tuple[pa.Table, pa.Table]:
        """The rows of `logs` and of `actions`, both still without the store's stamp."""
        logs = pa.Table.from_pylist(self._logs, pa.schema(CONTENT | ADDED))
        distinct = _action_table(list(self._distinct))
        game = owners([row["action_count"] for row in self._logs])
        turn = owners(self._turn_sizes)
        columns: list[Any] = [
            logs["game_id"].take(game),
            pa.array(self._numbers, PLACE["number"]),
            pa.array(self._turns, PLACE["turn"]).take(turn),
            pa.array(self._seats, PLACE["seat"]).take(turn),
            *distinct.take(pa.array(self._actions, pa.int32())).columns,
        ]
        return logs, pa.Table.from_arrays(columns, schema=pa.schema(PLACE | ACTION))


def owners(sizes: Sequence[int]) -> "pa.Array[Any]":
    """Each position as many times as its size: 2, 0, 1 gives 0, 0, 2."""
    offsets = [0, *accumulate(sizes)]
    lists: Any = pa.ListArray.from_arrays(pa.array(offsets, pa.int32()), pa.nulls(offsets[-1]))
    positions: pa.Array[Any] = lists.value_parent_indices()
    return positions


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
        "turn_seats": [_seat(turn.seat) for turn in log.turns],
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
