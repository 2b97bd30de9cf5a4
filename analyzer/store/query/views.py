"""The views that queries see: live games only, with aliases applied.

With no correction and no alias, a view is a bare scan of its files.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final

import pyarrow as pa

from analyzer.store.aliases import Alias, AliasKind
from analyzer.store.segments.derived import fact_schemas
from analyzer.store.segments.manifest import Segment
from analyzer.store.segments.schema import ACTION, ACTIONS, PLACE

ALIASES: Final = pa.schema(
    dict.fromkeys(("kind", "name", "key", "target", "target_key"), pa.string())
)
# Each column of names, with the column of their keys.
_NAMES: Final[dict[str, tuple[str, AliasKind]]] = {
    "player": ("player_key", "player"),
    "players": ("player_keys", "player"),
    "winners": ("winner_keys", "player"),
    "card": ("card_key", "card"),
}
# Actions hold cards as they were typed and have no keys, so this stands in for `fold`.
_CARD_KEY: Final = "translate(strip_accents(lower(x)), 'łøđħı’', 'lodhi''')"

# Gives the SQL that reads some of a table's segments.
Scan = Callable[[str, Sequence[Segment]], str]


@dataclass(frozen=True)
class Source:
    schema: pa.Schema
    files: tuple[str, ...]  # may be none


@dataclass(frozen=True)
class Description:
    """For another process: register each source under its name, then create each view."""

    sources: dict[str, Source]
    views: dict[str, str]  # each name's SELECT


def file_schemas() -> dict[str, pa.Schema]:
    return fact_schemas() | {"actions": ACTIONS}


def view_schemas() -> dict[str, pa.Schema]:
    return fact_schemas() | {"actions": pa.schema(PLACE | ACTION), "aliases": ALIASES}


def literal(text: str) -> str:
    return "'" + text.replace("'", "''").replace("\0", "' || chr(0) || '") + "'"


def view_sql(name: str, segments: Sequence[Segment], aliases: Sequence[Alias], scan: Scan) -> str:
    if name == "aliases":
        return _aliases_sql(aliases)
    holding = [one for one in segments if f"{name}.parquet" in one.files]
    # Facts are written for current rows only, while `actions` keeps every revision.
    mixed = [one for one in holding if one.hidden or (one.past and name == "actions")]
    clean = [one for one in holding if one not in mixed]
    star = "* EXCLUDE (revision, current)" if name == "actions" else "*"
    parts = [f"SELECT {star} FROM {scan(name, clean)}"] if clean or not mixed else []
    for segment in mixed:
        tests = ["current"] if name == "actions" else []
        if segment.hidden:
            tests.append(f"game_id NOT IN ({', '.join(map(literal, segment.hidden))})")
        parts.append(f"SELECT {star} FROM {scan(name, [segment])} WHERE {' AND '.join(tests)}")
    sql = " UNION ALL ".join(parts)
    renamed = _renamed(name, aliases) if aliases else []
    return f"SELECT * REPLACE ({', '.join(renamed)}) FROM ({sql})" if renamed else sql


def _aliases_sql(aliases: Sequence[Alias]) -> str:
    rows = [[literal(getattr(one, name)) for name in ALIASES.names] for one in aliases]
    listed = ", ".join(f"({', '.join(row)})" for row in rows or [["''"] * len(ALIASES)])
    return f"SELECT * FROM (VALUES {listed}) AS a({', '.join(ALIASES.names)}) WHERE key <> ''"


def _renamed(view: str, aliases: Sequence[Alias]) -> list[str]:
    schema = view_schemas()[view]
    columns = []
    if view == "actions" and (cards := [one for one in aliases if one.kind == "card"]):
        renamed = _case(cards, _CARD_KEY, "target", "x")
        columns.append(f"list_transform(cards, lambda x: {renamed}) AS cards")
    for name, (key, kind) in _NAMES.items():
        mine = [one for one in aliases if one.kind == kind]
        if not (mine and key in schema.names):
            continue
        if pa.types.is_list(schema.field(key).type):
            names = _case(mine, f"{key}[i]", "target", "x")
            columns.append(f"list_transform({name}, lambda x, i: {names}) AS {name}")
            keys = _case(mine, "x", "target_key", "x")
            columns.append(f"list_transform({key}, lambda x: {keys}) AS {key}")
        else:
            columns.append(f"{_case(mine, key, 'target', name)} AS {name}")
            columns.append(f"{_case(mine, key, 'target_key', key)} AS {key}")
    return columns


def _case(aliases: Sequence[Alias], key: str, part: str, otherwise: str) -> str:
    whens = [f"WHEN {literal(one.key)} THEN {literal(getattr(one, part))}" for one in aliases]
    return f"CASE {key} {' '.join(whens)} ELSE {otherwise} END"
