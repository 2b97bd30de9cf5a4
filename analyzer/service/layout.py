"""The map for bots' games, written as on a log's `sectors` and `ring` lines."""

from collections.abc import Sequence
from typing import TypedDict

from analyzer.formats.notation.header_syntax import read_ring, read_sectors
from analyzer.game.log import Placement, RingSector


class Layout(TypedDict):
    """The fields of a `Lineup` or a `Design` that say where the sectors lie."""

    sectors: tuple[str, ...]
    places: tuple[Placement, ...]
    ring: tuple[RingSector, ...]


def read_layout(sectors: Sequence[str], ring: Sequence[str]) -> Layout:
    """Each item is one sector, such as `Wreck Bay at T1-T2` or `T3 trade`.

    Bare names are left for the line-up to check. Only a place has a digit after a name.
    """
    t_sectors = read_ring(", ".join(ring)) if ring else ()
    if not any(letter.isdigit() for item in sectors for letter in item[2:]):
        return {"sectors": tuple(sectors), "places": (), "ring": t_sectors}
    read = read_sectors(", ".join(sectors))
    places = tuple(one for one in read if one.place)
    return {"sectors": tuple(one.sector for one in read), "places": places, "ring": t_sectors}


def layout_items(sectors: Sequence[str], places: Sequence[Placement]) -> list[str]:
    """The sectors as `read_layout` takes them."""
    at = dict(places)
    return [f"{name} at {at[name]}" if name in at else name for name in sectors]
