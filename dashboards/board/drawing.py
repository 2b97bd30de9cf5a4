"""The whole map: its tiles and names, and the layers that change with the position."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from markupsafe import Markup

from analyzer.game.actions import NOBODY
from analyzer.game.events import Event
from analyzer.game.map import Map
from analyzer.game.state import State
from analyzer.game.story.position import describe_sector
from analyzer.game.story.words import map_name
from analyzer.words import joined, say, say_as, term
from dashboards.board import glyphs
from dashboards.board.geometry import RADIUS, bounds, centre, empty_places, outline
from dashboards.board.marks import marks
from dashboards.board.pieces import ground, influence_mark, sector_pieces, ships
from dashboards.web.language import current_language

_TILE: Final = outline(RADIUS - 2.5)
_KINDS: Final = {"trade": say_as("on the map", "trade"), "turret": say_as("on the map", "turret")}
_THE_MAP: Final = say("The map")


class SectorFigure(NamedTuple):
    """A statistic to write in a sector. `shade`, from 0 to 1, tints the hex."""

    value: str
    note: str = ""
    shade: float = 0.0
    holder: int = NOBODY  # a seat, whose colour and shape then mark the sector


def changing_parts(
    layout: Map, state: State, scouted: Mapping[str, Sequence[int]] | None = None
) -> dict[str, Markup]:
    """The content of each `data-slot` of the drawing that depends on the position."""
    seats = {player.name: seat for seat, player in enumerate(state.players)}
    occupied = {player.ship for player in state.players}
    parts = {}
    for number, sector in enumerate(state.sectors):
        holder = NOBODY if sector.controller is None else seats[sector.controller]
        emblem = "" if sector.name in occupied else _emblem(layout, number)
        known = (scouted or {}).get(sector.name, ())
        parts[f"ground-{number}"] = ground(holder, emblem)
        parts[f"pieces-{number}"] = sector_pieces(sector, seats, known)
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
    label: str = _THE_MAP,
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
    # Words and pieces lie above the routes, so that a route never strikes one through.
    overlay = [
        Markup('<g class="trail">{}</g>').format(marks(layout, earlier)),
        Markup('<g class="marks">{}</g>').format(marks(layout, events)),
    ]
    for number, name in enumerate(layout.names):
        figure, above = figures.get(name), _name(layout, number)
        if state:
            content = _part(f"ground-{number}", parts)
            above += _part(f"pieces-{number}", parts)
            words = describe_sector(state, state.sectors[number])
        else:
            content = _figure(figure) if figure else ground(NOBODY, _emblem(layout, number))
            words = joined(
                [term(name), joined([figure.value, figure.note]) if figure else ""], ": "
            )
        drawn.append(_sector(layout, number, content, words, tappable, links.get(name)))
        placed = Markup('<g data-above="{}" transform="translate({})">{}</g>')
        overlay.append(placed.format(name, str(centre(layout, name)), above))
    overlay += [_part(slot, parts) for slot in parts if slot.startswith("ship")]
    return Markup(
        '<svg class="board" xmlns="http://www.w3.org/2000/svg" viewBox="{} {}" role="{}" '
        'aria-label="{}">{}<g class="overlay" aria-hidden="true">{}</g></svg>'
    ).format(
        str(corner),
        str(size),
        "group" if tappable or links else "img",
        current_language().render(label),
        Markup().join(drawn),
        Markup().join(overlay),
    )


def _sector(
    layout: Map, number: int, content: Markup, words: str, tappable: bool, link: str | None
) -> Markup:
    name, words = layout.names[number], current_language().render(words)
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


def _part(slot: str, parts: Mapping[str, Markup]) -> Markup:
    return Markup('<g data-slot="{}">{}</g>').format(slot, parts[slot])


def _emblem(layout: Map, number: int) -> str:
    return glyphs.EMBLEMS.get(layout.names[number]) or glyphs.EMBLEMS[layout.kinds[number]]


def _name(layout: Map, number: int) -> Markup:
    render, kind = current_language().render, _KINDS.get(layout.kinds[number])
    aside = Markup(' <tspan class="kind">{}</tspan>').format(render(kind)) if kind else ""
    name = render(map_name(layout.names[number]))
    return Markup('<text class="name" y="-14">{}{}</text>').format(name, aside)


def _figure(figure: SectorFigure) -> Markup:
    if figure.holder != NOBODY:
        shape = f'<g transform="translate(0 10) scale(2)">{influence_mark(figure.holder)}</g>'
        return ground(figure.holder, "") + Markup(shape)
    words = map(current_language().render, (figure.value, figure.note))
    return Markup(
        '<path class="shade" d="{}" fill-opacity="{:.2f}"/>'
        '<text class="figure" y="13">{}</text><text class="figure-note" y="30">{}</text>'
    ).format(_TILE, 0.45 * min(1.0, max(0.0, figure.shade)), *words)
