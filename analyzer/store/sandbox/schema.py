"""Every view that a query sees, with what its columns mean."""

from typing import Final

import pyarrow as pa

from analyzer.store.facts.schema import TABLES, Column, Table
from analyzer.store.query.views import view_schemas
from analyzer.words import say

_ACTIONS: Final = {
    "game_id": say("The game's id."),
    "number": say("The action's place in its game's log."),
    "turn": say("The turn, from 1. The set-up is 0."),
    "seat": say("Whose turn it was, from 0."),
    "verb": say("What was done, such as `move`, `buy` or `conquer`."),
    "target_seat": say("The other player whom the action names, if any."),
    "sectors": say("The sectors that it names. For a move, the route."),
    "cards": say("The cards that it names."),
    "amount": say("The number that it names, if any."),
    "outcome": say("How a fight ended."),
    "irregular": say("True if the log marks it with `!`."),
    "scores": say("The influence that a score line gives each seat."),
    "holds": say("The sectors that a `holds` line gives to each seat."),
}
_ALIASES: Final = {
    "kind": say("`player` or `card`."),
    "name": say("The name that is replaced."),
    "key": say("Its key."),
    "target": say("The name that the views show instead."),
    "target_key": say("Its key."),
}
_TYPE_NAMES: Final = {
    "string": "text",
    "bool": "boolean",
    "date32[day]": "date",
    "timestamp[us]": "timestamp",
}
# The store adds these to the facts of `games`.
_ADDED: Final = {
    "added": say("When the game was stored, in UTC."),
    "added_by": say("The member who added it."),
}


def _views() -> dict[str, Table]:
    about = {name: table.description for name, table in TABLES.items()} | {
        "actions": say("One row for each action of each log."),
        "aliases": say("The names of players and cards that stand for another."),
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
    """As SQL writes it, and so the same in every language."""
    if isinstance(kind, pa.ListType):
        return f"{type_name(kind.value_type)}[]"
    if isinstance(kind, pa.StructType):
        return f"struct({', '.join(field.name for field in kind)})"
    return "integer" if pa.types.is_integer(kind) else _TYPE_NAMES.get(str(kind), str(kind))
