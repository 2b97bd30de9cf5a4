"""The rows of the fact tables. Each is made by column name, and must name every column once."""

import sys
from collections.abc import Callable, Iterable
from typing import Final, TypeAlias

import pyarrow as pa
from msgspec import Struct, defstruct
from msgspec.structs import astuple

from analyzer.game.log import MAX_PLAYERS
from analyzer.game.names import SECTORS
from analyzer.store.facts.schema import SCHEMAS, holder_column

Row: TypeAlias = Struct
Cells = dict[str, object]  # some of a row's columns, by name


def _names(names: Iterable[str]) -> list[str]:
    # A Struct finds an interned name by its address, and any other only by comparing it.
    return [sys.intern(name) for name in names]


def _row(table: str) -> Callable[..., Row]:
    return defstruct(table, _names(SCHEMAS[table].names), kw_only=True, gc=False)


game_row: Final = _row("games")
seat_row: Final = _row("seats")
turn_row: Final = _row("turns")
round_row: Final = _row("rounds")
sector_row: Final = _row("sectors")
control_row: Final = _row("control")
card_row: Final = _row("cards")
deck_change_row: Final = _row("deck_changes")
card_total_row: Final = _row("card_totals")
battle_row: Final = _row("battles")
incident_row: Final = _row("incidents")
summary_row: Final = _row("summaries")

INFLUENCE_COLUMNS: Final = _names(f"influence_{seat}" for seat in range(MAX_PLAYERS))
HOLDER_COLUMNS: Final = dict(zip(SECTORS, _names(map(holder_column, SECTORS)), strict=True))


def cells_of(rows: list[Row]) -> list[object]:
    """Row after row, so that a column is a slice."""
    cells: list[object] = []
    for row in rows:
        cells += astuple(row)
    return cells


def table_of(cells: list[object], schema: pa.Schema) -> pa.Table:
    width = len(schema)
    columns = [pa.array(cells[at::width], kind) for at, kind in enumerate(schema.types)]
    return pa.Table.from_arrays(columns, schema=schema)
