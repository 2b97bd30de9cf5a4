"""Where things lie on the drawn map. Hexes have flat tops, so that T1 is straight up."""

import math
from typing import Final, NamedTuple

from analyzer.game.map import PLACES, Hex, Map

RADIUS: Final = 60
_HALF_HEIGHT: Final = RADIUS * math.sqrt(3) / 2
_MARGIN: Final = 4
_SHIP_ROW: Final = 7
ROOMY: Final = 3  # so many ships fit in a sector at full size


class Point(NamedTuple):
    x: float
    y: float

    def __str__(self) -> str:
        return f"{self.x:.1f} {self.y:.1f}".replace(".0", "")

    def towards(self, goal: "Point", distance: float) -> "Point":
        share = distance / (math.dist(self, goal) or 1)
        return Point(self.x + (goal.x - self.x) * share, self.y + (goal.y - self.y) * share)


def hex_centre(at: Hex) -> Point:
    q, r = at
    return Point(1.5 * RADIUS * q, _HALF_HEIGHT * (2 * r + q))


def centre(layout: Map, sector: str) -> Point:
    return hex_centre(layout.hexes[layout.index[sector]])


def berth(layout: Map, sector: str, place: int = 0, ships: int = 1) -> Point:
    """Where one of the ships in a sector stands. They share a row, in seat order."""
    x, y = centre(layout, sector)
    pitch = 29 if ships <= ROOMY else 20
    return Point(x + (place - (ships - 1) / 2) * pitch, y + _SHIP_ROW)


def outline(radius: float) -> str:
    """The path of a hex around the origin."""
    angles = [corner * math.pi / 3 for corner in range(6)]
    corners = [Point(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]
    return f"M{'L'.join(map(str, corners))}z"


def bounds(layout: Map) -> tuple[Point, Point]:
    """The top left corner of the drawing, and its size."""
    xs, ys = zip(*map(hex_centre, layout.hexes), strict=True)
    corner = Point(min(xs) - RADIUS - _MARGIN, min(ys) - _HALF_HEIGHT - _MARGIN)
    far = Point(max(xs) + RADIUS + _MARGIN, max(ys) + _HALF_HEIGHT + _MARGIN)
    return corner, Point(far.x - corner.x, far.y - corner.y)


def empty_places(layout: Map) -> list[Point]:
    """The places without a sector that lie inside the drawing."""
    xs, ys = zip(*map(hex_centre, layout.hexes), strict=True)
    free = [hex_centre(at) for at in PLACES.values() if at not in layout.hexes]
    return [at for at in free if min(xs) <= at.x <= max(xs) and min(ys) <= at.y <= max(ys)]
