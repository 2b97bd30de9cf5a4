"""The fact tables as the store keeps them."""

import zlib
from functools import cache

import pyarrow as pa

from analyzer.store import facts
from analyzer.store.segments.schema import STAMP

_OWN = ("added", "added_by")


def fact_schemas() -> dict[str, pa.Schema]:
    games = facts.SCHEMAS["games"]
    for name in _OWN:
        games = games.append(pa.field(name, STAMP[name]))
    return {**facts.SCHEMAS, "games": games}


def facts_kind() -> str:
    """Facts of any other kind are derived afresh before they are queried."""
    return f"{facts.VERSION}-{_shape():08x}"


@cache
def _shape() -> int:
    shape = [(name, [(f.name, str(f.type)) for f in one]) for name, one in fact_schemas().items()]
    return zlib.crc32(repr(shape).encode())


def with_arrival(tables: dict[str, pa.Table], logs: pa.Table) -> dict[str, pa.Table]:
    """Adds to `games` when and by whom each was added. `logs` holds the same games in order."""
    games = tables["games"]
    for name in _OWN:
        games = games.append_column(name, logs[name])
    return {**tables, "games": games}
