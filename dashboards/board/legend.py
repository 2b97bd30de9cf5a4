"""A sample of each thing on the map, with what it means."""

from typing import Final

from markupsafe import Markup

from analyzer.words import say
from dashboards.board import glyphs
from dashboards.board.geometry import Point
from dashboards.board.pieces import FACE_DOWN, MINERAL, SHIELD, influence_mark, mine, ship


def _sample(style: str, drawing: str) -> Markup:
    return Markup(
        '<svg class="board" viewBox="-14 -14 28 28" aria-hidden="true">'
        f'<g class="{style}">{drawing}</g></svg>'
    )


def _badge(style: str, glyph: str) -> Markup:
    return _sample(f"badge {style}", f'<circle r="11.5"/><path d="{glyph}"/>')


_SHAFT: Final = '<path class="shaft" d="M-10 0h20"/>'

LEGEND: Final = (
    (_sample("", ship(0, Point(0, 0))), say("A ship, in its player's colour and shape")),
    (_sample("", influence_mark(0)), say("Who holds a sector, and its influence")),
    (_sample("", influence_mark(-1)), say("A sector that nobody holds")),
    (_sample("defence", SHIELD), say("Defence if known; +2 is what was added")),
    (_sample("mineral", MINERAL), say("A mineral")),
    (_sample("hunt-token", FACE_DOWN), say("A Hunt token; a number is its difficulty")),
    (_sample("mine seat-1", mine(1)), say("A mine, with its owner's shape")),
    (
        _sample("", f'<path class="blast" d="{glyphs.BLAST}" transform="scale(.45)"/>'),
        say("A mine goes off"),
    ),
    (_sample("arrow seat-0", _SHAFT), say("A route that was noted")),
    (_sample("arrow seat-0 inferred", _SHAFT), say("A route that we inferred")),
    (_sample("arrow pushed seat-0", _SHAFT), say("A ship pushed, or a token herded")),
    (_badge("fight", glyphs.SWORDS), say("A fight")),
    (_badge("hunted", glyphs.CLAWS), say("A hunt; in red, a monster's attack")),
    (_badge("sabotage", glyphs.BOLT), say("Sabotage from Wreck Bay")),
)
