"""The whole map: its tiles and names, and the layers that change with the position."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from markupsafe import Markup

from analyzer.game.actions import NOBODY
from analyzer.game.events import Event
from analyzer.game.map import Map
from analyzer.game.state import State
from analyzer.game.story.position import describe_sector
from dashboards.board import glyphs
from dashboards.board.geometry import RADIUS, bounds, centre, empty_places, outline
from dashboards.board.marks import marks
from dashboards.board.pieces import holder_pieces, sector_pieces, ships

_TILE: Final = outline(RADIUS - 2.5)


class SectorFigure(NamedTuple):
    """A statistic to write in a sector. `shade`, from 0 to 1, tints the hex."""

    value: str
    note: str = ""
    shade: float = 0.0
    holder: int = NOBODY  # a seat, whose colour and shape then mark the sector


def changing_parts(
    layout: Map, state: State, scouted: Mapping[str, Sequence[int]] | None = None
) -> dict[str, Markup]:
    """The content of each `data-part` of the drawing that depends on the position."""
    seats = {player.name: seat for seat, player in enumerate(state.players)}
    parts = {
        f"sector-{number}": sector_pieces(sector, seats, (scouted or {}).get(sector.name, ()))
        for number, sector in enumerate(state.sectors)
    }
    return parts | {f"ship-{seat}": ship for seat, ship in enumerate(ships(layout, state))}


def board_svg(
    layout: Map,
    state: State | None = None,
    events: Sequence[Event] = (),
    *,
    earlier: Sequence[Event] = (),
    scouted: Mapping[str, Sequence[int]] | None = None,
    tappable: bool = False,
    links: Mapping[str, str] | None = None,
    figures: Mapping[str, SectorFigure] | None = None,
    label: str = "The map",
) -> Markup:
    """The map, with a position on it if `state` is given, and `figures` in the sectors otherwise.

    `events` stand out, and the `earlier` ones of the same turn are drawn faintly. Each sector is a
    `g[data-sector]`, which `tappable` makes a button and `links` a link.
    """
    parts = changing_parts(layout, state, scouted) if state else {}
    links, figures = links or {}, figures or {}
    corner, size = bounds(layout)
    drawn = [
        Markup(f'<path class="no-sector" transform="translate({at})" d="{_TILE}"/>')
        for at in empty_places(layout)
    ]
    for number, name in enumerate(layout.names):
        figure = figures.get(name)
        content = _figure(figure) if figure else _emblem(layout, number)
        if state:
            content += _part(f"sector-{number}", parts[f"sector-{number}"])
        words = describe_sector(state, state.sectors[number]) if state else _words(name, figure)
        drawn.append(_sector(layout, number, content, words, tappable, links.get(name)))
    overlay = [
        Markup('<g class="trail">{}</g>').format(marks(layout, earlier)),
        Markup('<g class="marks">{}</g>').format(marks(layout, events)),
        # Names lie above the routes, so that a route never strikes one through.
        *[_name(layout, number) for number in range(len(layout.names))],
        *[_part(slot, ship) for slot, ship in parts.items() if slot.startswith("ship")],
    ]
    return Markup(
        '<svg class="board" xmlns="http://www.w3.org/2000/svg" viewBox="{} {}" role="{}" '
        'aria-label="{}">{}<g class="overlay" aria-hidden="true">{}</g></svg>'
    ).format(
        str(corner),
        str(size),
        "group" if tappable or links else "img",
        label,
        Markup().join(drawn),
        Markup().join(overlay),
    )


def _sector(
    layout: Map, number: int, content: Markup, words: str, tappable: bool, link: str | None
) -> Markup:
    name = layout.names[number]
    button = Markup(' role="button" tabindex="0" aria-label="{}"').format(words)
    tile = Markup(
        '<g class="sector {}" data-sector="{}" transform="translate({})"{}>'
        '<path class="hex" d="{}"/>{}</g>'
    ).format(
        layout.kinds[number],
        name,
        str(centre(layout, name)),
        button if tappable else "",
        _TILE,
        content,
    )
    return Markup('<a href="{}" aria-label="{}">{}</a>').format(link, words, tile) if link else tile


def _part(slot: str, content: Markup) -> Markup:
    return Markup('<g data-part="{}">{}</g>').format(slot, content)


def _emblem(layout: Map, number: int) -> Markup:
    emblem = glyphs.EMBLEMS.get(layout.names[number]) or glyphs.EMBLEMS[layout.kinds[number]]
    return Markup(f'<path class="emblem" transform="translate(0 6)" d="{emblem}"/>')


def _name(layout: Map, number: int) -> Markup:
    name, kind = layout.names[number], layout.kinds[number]
    aside = f' <tspan class="kind">{kind}</tspan>' if kind in ("trade", "turret") else ""
    at = centre(layout, name)
    return Markup(f'<text class="name" transform="translate({at})" y="-15">{name}{aside}</text>')


def _figure(figure: SectorFigure) -> Markup:
    return holder_pieces(figure.holder) + Markup(
        '<path class="shade" d="{}" fill-opacity="{:.2f}"/>'
        '<text class="figure" y="13">{}</text><text class="figure-note" y="30">{}</text>'
    ).format(_TILE, 0.45 * min(1.0, max(0.0, figure.shade)), figure.value, figure.note)


def _words(name: str, figure: SectorFigure | None) -> str:
    return f"{name}: {figure.value} {figure.note}".strip() if figure else name
