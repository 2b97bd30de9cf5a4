"""What lies on the map: each sector's control, defence and tokens, and the ships."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from markupsafe import Markup

from analyzer.game.actions import NOBODY
from analyzer.game.map import Map
from analyzer.game.state import SectorState, State
from dashboards.board import glyphs
from dashboards.board.geometry import RADIUS, ROOMY, Point, berth, outline

MINERAL: Final = f'<path d="{glyphs.MINERAL}"/>'
SHIELD: Final = f'<path d="{glyphs.SHIELD}"/>'
FACE_DOWN: Final = f'<path d="{glyphs.HUNT_TOKEN}"/><circle r="2.2"/>'

_CONTROL: Final = outline(RADIUS - 3.5)
_TOKEN_ROW: Final = 34
_TOKEN_ROW_WIDTH: Final = 70


def sector_pieces(sector: SectorState, seats: dict[str, int], scouted: Sequence[int]) -> Markup:
    """Drawn around the sector's centre. `scouted` are the known difficulties of its Hunt tokens."""
    defence = f"+{sector.fortified}" if sector.fortified else ""
    return _sector_pieces(
        NOBODY if sector.controller is None else seats[sector.controller],
        sector.influence,
        defence if sector.defence is None else str(sector.defence),
        sector.minerals,
        sector.hunt_tokens - len(scouted),
        tuple(scouted),
        tuple([seats[owner] for owner in sector.mines]),
    )


@lru_cache(maxsize=256)
def ground(holder: int, emblem: str) -> Markup:
    """What lies under the routes: the holder's colour, and the sector's emblem."""
    drawn = "" if holder == NOBODY else f'<path class="control seat-{holder}" d="{_CONTROL}"/>'
    if emblem:
        drawn += f'<path class="emblem" transform="translate(0 6)" d="{emblem}"/>'
    return Markup(drawn)


def ships(layout: Map, state: State) -> list[Markup]:
    """Each player's ship, by seat. Four or five in one sector are drawn smaller."""
    where = [player.ship for player in state.players]
    drawn = []
    for seat, player in enumerate(state.players):
        crowd = where.count(player.ship)
        at = berth(layout, player.ship, where[:seat].count(player.ship), crowd)
        drawn.append(ship(seat, at, 1.25 if crowd <= ROOMY else 0.95, player.left))
    return drawn


@lru_cache(maxsize=4096)
def ship(seat: int, at: Point, size: float = 1, left: bool = False) -> Markup:
    return Markup(
        f'<g class="ship seat-{seat}{" left" if left else ""}" '
        f'transform="translate({at}) scale({size})">'
        f'<path class="hull" d="{glyphs.SHAPES[seat]}"/><path d="{glyphs.SHIP}"/></g>'
    )


@lru_cache(maxsize=4096)
def _sector_pieces(
    holder: int,
    influence: int,
    defence: str,
    minerals: int,
    face_down: int,
    scouted: tuple[int, ...],
    mines: tuple[int, ...],
) -> Markup:
    heading = [_counted("influence", influence_mark(holder), str(influence))]
    if defence:
        heading.append(_counted("defence", SHIELD, defence))
    tokens = []
    if minerals:
        tokens.append(_token("mineral", MINERAL, minerals))
    if face_down > 0:
        tokens.append(_token("hunt-token", FACE_DOWN, face_down))
    for difficulty in scouted:
        face = f'<circle r="8"/><text y="4">{difficulty}</text>'
        tokens.append(_token("hunt-token scouted", face, 1))
    for owner in dict.fromkeys(mines):
        tokens.append(_token(f"mine seat-{owner}", mine(owner), mines.count(owner)))
    return Markup(_row(heading, -37.5, 58) + _row(tokens, _TOKEN_ROW, _TOKEN_ROW_WIDTH))


def influence_mark(holder: int) -> str:
    if holder == NOBODY:
        return '<path class="vacant" d="M-4 6V-6h9L2-2.5 5 1h-9"/>'
    return f'<path class="holder seat-{holder}" d="{glyphs.SHAPES[holder]}" transform="scale(.6)"/>'


def mine(owner: int) -> str:
    return (
        f'<path class="spikes" d="{glyphs.MINE_SPIKES}"/><circle r="7"/>'
        f'<path class="owner" d="{glyphs.SHAPES[owner]}" transform="scale(.52)"/>'
    )


def _token(style: str, glyph: str, count: int) -> tuple[str, float]:
    return _counted(style, glyph, str(count) if count > 1 else "", 10)


def _counted(style: str, glyph: str, count: str, reach: float = 8) -> tuple[str, float]:
    """A glyph with a figure after it, starting at x = 0, and its width."""
    figure = f'<text class="count" x="{reach}" y="4.4">{count}</text>' if count else ""
    drawn = f'<g class="{style}" transform="translate({reach})">{glyph}{figure}</g>'
    return drawn, 2 * reach + 8 * len(count)


def _row(items: list[tuple[str, float]], y: float, room: float) -> str:
    """Items side by side and centred, made smaller if they would not fit in the hex."""
    if not items:
        return ""
    width = sum(wide for _, wide in items)
    x, placed = -width / 2, []
    for drawn, wide in items:
        placed.append(f'<g transform="translate({x:g})">{drawn}</g>')
        x += wide
    return (
        f'<g transform="translate(0 {y}) scale({min(1, room / width):.2g})">{"".join(placed)}</g>'
    )
