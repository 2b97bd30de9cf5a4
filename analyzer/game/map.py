"""Where the sectors lie, which of them touch, and the shortest routes between them."""

from functools import lru_cache
from typing import Final

from analyzer.game.log import Placement, RingSector
from analyzer.game.names import T_SECTORS, TORTUGA

Hex = tuple[int, int]

# Axial coordinates of T1 to T6, clockwise from the top. They are also the six directions.
_RING: Final[tuple[Hex, ...]] = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


def _outer_places() -> dict[str, Hex]:
    places = {name: (2 * q, 2 * r) for name, (q, r) in zip(T_SECTORS, _RING, strict=True)}
    for one in range(6):
        other = (one + 1) % 6
        between = (_RING[one][0] + _RING[other][0], _RING[one][1] + _RING[other][1])
        places[f"{T_SECTORS[one]}-{T_SECTORS[other]}"] = between
    return places


PLACES: Final = _outer_places()
_PLACES_OF_FOUR: Final = ("T1", "T2", "T4", "T5")


def placed(sectors: tuple[Placement, ...]) -> tuple[Placement, ...]:
    """Every sector with its place: the one noted, else its usual one, else the first free one."""
    usual = _PLACES_OF_FOUR if len(sectors) == 4 else T_SECTORS
    noted = {place for _, place in sectors}
    places = [
        place or (usual[index] if usual[index] not in noted else "")
        for index, (_, place) in enumerate(sectors)
    ]
    for index, place in enumerate(places):
        places[index] = place or next(free for free in (*usual, *PLACES) if free not in places)
    return tuple(Placement(one.sector, place) for one, place in zip(sectors, places, strict=True))


def full_ring(ring: tuple[RingSector, ...]) -> tuple[RingSector, ...]:
    """The T sectors in play, in order, each with its kind. Odd ones are assumed to trade."""
    kinds = {one.sector: one.kind for one in ring}
    return tuple(
        RingSector(name, kinds.get(name) or ("turret" if index % 2 else "trade"))
        for index, name in enumerate(T_SECTORS)
        if not ring or name in kinds
    )


class _Grid:
    """Which hexes touch, and the routes between them. Maps that differ only in names share one."""

    def __init__(self, hexes: tuple[Hex, ...]) -> None:
        self.neighbours: list[list[int]] = [
            [index for index, (q, r) in enumerate(hexes) if (q - at_q, r - at_r) in _RING]
            for at_q, at_r in hexes
        ]
        self.routes = [self._routes_from(start) for start in range(len(hexes))]

    def _routes_from(self, start: int) -> list[list[list[int]]]:
        found: list[list[list[int]]] = [[] for _ in self.neighbours]
        found[start] = [[]]
        frontier: list[list[int]] = [[]]
        while frontier:
            frontier = [
                [*route, step]
                for route in frontier
                for step in self.neighbours[route[-1] if route else start]
                if not found[step]
            ]
            for route in frontier:
                found[route[-1]].append(route)
        return found


@lru_cache(maxsize=256)
def _grid_of(hexes: tuple[Hex, ...]) -> _Grid:
    return _Grid(hexes)


class Map:
    """Sectors are numbered in sector order: Tortuga, T1 to T6, the special sectors as listed."""

    def __init__(self, sectors: tuple[Placement, ...], ring: tuple[RingSector, ...]) -> None:
        inner, outer = full_ring(ring), placed(sectors)
        self.names: list[str] = [TORTUGA]
        self.kinds: list[str] = ["tortuga"]  # or "trade", "turret", "special"
        self.hexes: list[Hex] = [(0, 0)]
        for name, kind in inner:
            self._add(name, kind, _RING[T_SECTORS.index(name)])
        for name, place in outer:
            self._add(name, "special", PLACES[place])
        self.index: dict[str, int] = {name: index for index, name in enumerate(self.names)}
        self._grid = _grid_of(tuple(self.hexes))
        self.neighbours: list[list[int]] = self._grid.neighbours

    def _add(self, name: str, kind: str, at: Hex) -> None:
        self.names.append(name)
        self.kinds.append(kind)
        self.hexes.append(at)

    def routes(self, start: int, goal: int) -> list[list[int]]:
        """Every shortest route, as the sectors entered, in sector order. None may exist."""
        return self._grid.routes[start][goal]

    def distance(self, start: int, goal: int) -> int:
        """Steps between two sectors, or -1 where no route joins them."""
        routes = self.routes(start, goal)
        return len(routes[0]) if routes else -1


@lru_cache(maxsize=1024)
def map_of(sectors: tuple[Placement, ...], ring: tuple[RingSector, ...]) -> Map:
    """The map of a header's `sectors` and `ring`. Games share it, so leave it unchanged."""
    return Map(sectors, ring)
