"""What an action did, drawn over the map: routes, blasts, fights and changes of hands."""

import math
from collections.abc import Sequence

from markupsafe import Markup

from analyzer.game import events as ev
from analyzer.game.actions import NOBODY
from analyzer.game.map import Map
from analyzer.game.names import WRECK_BAY
from dashboards.board import glyphs
from dashboards.board.geometry import RADIUS, Point, berth, centre, outline

_RING = outline(RADIUS - 1)


def marks(layout: Map, events: Sequence[ev.Event]) -> Markup:
    # Only numbers and our own outlines go in, so nothing needs escaping.
    return Markup("".join([_mark(layout, event) for event in events]))


def _mark(layout: Map, event: ev.Event) -> str:
    match event:
        case ev.Entered(seat, origin, sector, inferred):
            style = f"route seat-{seat}{' inferred' if inferred else ''}"
            return _arrow(layout, origin, sector, style)
        case ev.Pushed(seat, origin, sector) if origin != sector:
            return _arrow(layout, origin, sector, f"pushed seat-{seat}")
        case ev.Herded(_, origin, sector) if origin != sector:
            return _arrow(layout, origin, sector, "herded")
        case ev.MineHit(_, _, sector):
            blast = f'<path class="blast" d="{glyphs.BLAST}"/>'
            return f'<g transform="translate({berth(layout, sector)}) scale(1 .75)">{blast}</g>'
        case ev.Fought(_, _, sector, _, monster):
            glyph = glyphs.CLAWS if monster else glyphs.SWORDS
            return _ring(layout, sector, "fight") + _badge(layout, sector, glyph, "fight")
        case ev.Sabotaged() if WRECK_BAY in layout.index:
            return _badge(layout, WRECK_BAY, glyphs.BOLT, "sabotage")
        case ev.ControlChanged(sector, _, seat):
            return _ring(layout, sector, "taken" if seat == NOBODY else f"taken seat-{seat}")
        case ev.Hunted(_, sector):
            return _badge(layout, sector, glyphs.CLAWS, "hunted")
        case ev.MineLaid() | ev.Scouted() | ev.Summoned() | ev.MineralTaken() | ev.Fortified():
            return _ring(layout, event.sector, "touched")
        case ev.CardGained(how="bought", inferred=False):
            return _ring(layout, event.sector, "touched")
    return ""


def _arrow(layout: Map, origin: str, sector: str, style: str) -> str:
    start, goal = berth(layout, origin), berth(layout, sector)
    tip = goal.towards(start, 18)
    angle = math.degrees(math.atan2(goal.y - start.y, goal.x - start.x))
    return (
        f'<g class="arrow {style}" data-to="{goal}">'
        f'<path class="shaft" d="M{start.towards(goal, 4)}L{tip.towards(start, 9)}"/>'
        f'<path class="tip" d="M0 0-11 6v-12z" transform="translate({tip}) rotate({angle:.0f})"/>'
        "</g>"
    )


def _ring(layout: Map, sector: str, style: str) -> str:
    at = centre(layout, sector)
    return f'<g transform="translate({at})"><path class="ring {style}" d="{_RING}"/></g>'


def _badge(layout: Map, sector: str, glyph: str, style: str) -> str:
    x, y = centre(layout, sector)
    return (
        f'<g class="badge {style}" transform="translate({Point(x + 38, y - 40)})">'
        f'<circle r="11.5"/><path d="{glyph}"/></g>'
    )
