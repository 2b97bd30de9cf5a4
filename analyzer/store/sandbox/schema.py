"""Every view that a query sees, with what its columns mean."""

from typing import Final

import pyarrow as pa

from analyzer.store.facts.schema import TABLES, Column, Table
from analyzer.store.query.views import view_schemas

_ACTIONS: Final = {
    "game_id": "The game's id.",
    "number": "The action's place in its game's log.",
    "turn": "The turn, from 1. The set-up is 0.",
    "seat": "Whose turn it was, from 0.",
    "verb": "What was done, such as move, buy or conquer.",
    "target_seat": "The other player whom the action names, if any.",
    "sectors": "The sectors that it names. For a move, the route.",
    "cards": "The cards that it names.",
    "amount": "The number that it names, if any.",
    "outcome": "How a fight ended.",
    "irregular": "True if the log marks it with `!`.",
    "scores": "The influence that a score line gives each seat.",
    "holds": "The sectors that a `holds` line gives to each seat.",
}
_ALIASES: Final = {
    "kind": "player or card.",
    "name": "The name that is replaced.",
    "key": "Its key.",
    "target": "The name that the views show instead.",
    "target_key": "Its key.",
}
_TYPE_NAMES: Final = {
    "string": "text",
    "bool": "boolean",
    "double": "number",
    "date32[day]": "date",
    "timestamp[us]": "timestamp",
}
# The store adds these to the facts of `games`.
_ADDED: Final = {
    "added": "When the game was stored, in UTC.",
    "added_by": "The member who added it.",
}


def _views() -> dict[str, Table]:
    about = {name: table.description for name, table in TABLES.items()} | {
        "actions": "One row for each action of each log.",
        "aliases": "The names of players and cards that stand for another.",
    }
    meanings = {
        name: {column.name: column.description for column in table.columns} | _ADDED
        for name, table in TABLES.items()
    } | {"actions": _ACTIONS, "aliases": _ALIASES}
    return {
        name: Table(
            about[name],
            tuple(Column(one.name, one.type, meanings[name].get(one.name, "")) for one in schema),
        )
        for name, schema in view_schemas().items()
    }


VIEWS: Final = _views()


def type_name(kind: pa.DataType) -> str:
    if isinstance(kind, pa.ListType):
        return f"list of {type_name(kind.value_type)}"
    if isinstance(kind, pa.StructType):
        return f"({', '.join(field.name for field in kind)})"
    return "integer" if pa.types.is_integer(kind) else _TYPE_NAMES.get(str(kind), str(kind))
