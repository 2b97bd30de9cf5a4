"""The two tables that hold the truth. Stores of this format must open for ever: only add to it."""

from typing import Final

import pyarrow as pa

FORMAT: Final = 1
# Row group n of `logs` and of `actions` hold the same games, so one index serves both.
GROUP_GAMES: Final = 100


def _struct(**fields: pa.DataType) -> pa.DataType:
    return pa.struct(list(fields.items()))


_TEXT = pa.string()
_TEXTS = pa.list_(_TEXT)
_SEAT = pa.int8()
TIME: Final = pa.timestamp("us")  # UTC

# What the store notes about one revision of a game.
STAMP: Final[dict[str, pa.DataType]] = {
    "revision": pa.int32(),
    "current": pa.bool_(),
    "standing": _TEXT,
    "change": _TEXT,
    "changed": TIME,
    "changed_by": _TEXT,
    "added": TIME,
    "added_by": _TEXT,
    "replaces": _TEXT,
    "replaced_by": _TEXT,
}

# What was recorded, but for the actions.
CONTENT: Final[dict[str, pa.DataType]] = {
    "game_id": _TEXT,
    "pack_hash": _TEXT,
    "players": _TEXTS,
    "sectors": pa.list_(_struct(sector=_TEXT, place=_TEXT)),
    "ring": pa.list_(_struct(sector=_TEXT, kind=_TEXT)),
    "variant": _TEXT,
    "order_known": pa.bool_(),
    "date": pa.date32(),
    "winner_seats": pa.list_(_SEAT),
    "ended": _TEXT,
    "origin": _TEXT,
    "detail": _TEXT,
    "named_pack": _struct(name=_TEXT, hash=_TEXT),
    "ref": _TEXT,
    "title": _TEXT,
    "place": _TEXT,
    "ships": _TEXTS,
    "tags": _TEXTS,
    "notes": _TEXTS,
    "bots": _TEXTS,
    "seed": _TEXT,  # in digits, as a seed may be of any size
    "turn_seats": pa.list_(_SEAT),
    "comments": pa.list_(_struct(turn=pa.int32(), after=pa.int32(), text=_TEXT)),
    "action_count": pa.int32(),
    "source": _TEXT,
}

# More of what was recorded. The first release's files lack these columns: see `widened`.
ADDED: Final[dict[str, pa.DataType]] = {
    "ranks": pa.list_(_SEAT),
    "minutes": pa.int32(),
    "time": pa.time32("ms"),
}

# The fields of an `Action`. What an action leaves out is null.
ACTION: Final[dict[str, pa.DataType]] = {
    "verb": _TEXT,
    "target_seat": _SEAT,
    "sectors": _TEXTS,
    "cards": _TEXTS,
    "amount": pa.int64(),
    "outcome": _TEXT,
    "irregular": pa.bool_(),
    "scores": pa.list_(_struct(seat=_SEAT, influence=pa.float64())),
    "holds": pa.list_(_struct(sector=_TEXT, seat=_SEAT)),
}

PLACE: Final[dict[str, pa.DataType]] = {
    "game_id": _TEXT,
    "number": pa.int32(),
    "turn": pa.int32(),
    "seat": _SEAT,
}

LOGS: Final = pa.schema(CONTENT | ADDED | STAMP)
ACTIONS: Final = pa.schema(PLACE | ACTION | {key: STAMP[key] for key in ("revision", "current")})


def widened(logs: pa.Table) -> pa.Table:
    """Rows of `logs` with today's columns, whichever version wrote them."""
    if logs.schema.names == [*CONTENT, *STAMP]:
        for at, (name, kind) in enumerate(ADDED.items(), len(CONTENT)):
            logs = logs.add_column(at, name, pa.array([None] * len(logs), kind))
    return logs
