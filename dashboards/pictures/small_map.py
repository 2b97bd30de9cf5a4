"""The map at a chat's size, where no word or token could be read: only holders and ships."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from analyzer.game.map import Map
from analyzer.game.state import State
from dashboards.board.geometry import RADIUS, Point, bounds, centre, outline
from dashboards.board.glyphs import EMBLEMS

TILE: Final = outline(RADIUS - 4)


class Tile(NamedTuple):
    """`holder` and `ships` are seats. Only Tortuga and the special sectors have an `emblem`."""

    at: Point
    emblem: str
    holder: int | None
    ships: list[int]


class SmallMap(NamedTuple):
    view_box: str
    tiles: dict[str, Tile]


def of_holders(layout: Map, holders: Mapping[str, int], ships: Mapping[int, str]) -> SmallMap:
    tiles = {
        name: Tile(
            centre(layout, name),
            EMBLEMS.get(name) or (EMBLEMS[kind] if kind == "tortuga" else ""),
            seat if (seat := holders.get(name, -1)) >= 0 else None,
            [seat for seat, sector in ships.items() if sector == name],
        )
        for name, kind in zip(layout.names, layout.kinds, strict=True)
    }
    return SmallMap(" ".join(map(str, bounds(layout))), tiles)


def of_state(layout: Map, state: State) -> SmallMap:
    seats = {player.name: seat for seat, player in enumerate(state.players)}
    holders = {one.name: seats[one.controller] for one in state.sectors if one.controller}
    ships = {seat: player.ship for seat, player in enumerate(state.players) if not player.left}
    return of_holders(layout, holders, ships)
