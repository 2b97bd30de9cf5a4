import itertools
import math
from xml.etree import ElementTree

import pytest

from analyzer.game.log import Placement, RingSector
from analyzer.game.map import PLACES, map_of
from dashboards.board import SectorFigure, board_svg
from dashboards.board.geometry import RADIUS, bounds, centre
from tests.support import play

HEAD = "players: Ola, Marek\nsectors: Wreck Bay, Laboratory, System Shell, Mines\n"
MINED = HEAD + "Ola: move System Shell; buy Drifting Mines; move T4; lay mine\n"


def classes(svg):
    return [element.get("class") for element in ElementTree.fromstring(svg).iter()]


@pytest.mark.parametrize("ring", [(), ("T1", "T2", "T4", "T5"), ("T3",)])
def test_hexes_touch_on_the_drawing_exactly_where_they_touch_in_the_rules(ring):
    for one, other in itertools.combinations(PLACES, 2):
        sectors = (Placement("Wreck Bay", one), Placement("Mines", other))
        layout = map_of(sectors, tuple(map(RingSector, ring)))
        corner, size = bounds(layout)
        centres = [centre(layout, name) for name in layout.names]
        for number, at in enumerate(centres):
            near = [n for n, it in enumerate(centres) if 0 < math.dist(at, it) < 1.8 * RADIUS]
            assert near == layout.neighbours[number]
            assert corner.x + RADIUS < at.x < corner.x + size.x - RADIUS
            assert corner.y + 0.87 * RADIUS < at.y < corner.y + size.y - 0.87 * RADIUS


@pytest.mark.parametrize(
    ("log", "marks"),
    [
        (HEAD + "Ola: move T1", ["arrow route seat-0"]),
        (HEAD + "Ola: move Wreck Bay", ["arrow route seat-0 inferred"] * 2),
        (MINED + "Marek: move T4", ["arrow route seat-1", "blast"]),
        (HEAD + "Ola: attack Marek won", ["ring fight", "badge fight"]),
        (HEAD + "Ola: move T1; conquer", ["ring taken seat-0"]),
    ],
)
def test_the_step_stands_out(log, marks):
    game = play(log)
    drawn = classes(board_svg(game.board.map, game.state(), list(game.steps())[-1].events))
    kinds = ("arrow", "blast", "ring", "badge")
    assert [name for name in drawn if name and name.startswith(kinds)] == marks


def test_names_and_figures_stay_text():
    game = play('players: "<b>\'&", Marek\nsectors: Wreck Bay\n"<b>\'&": conquer T1')
    tappable = ElementTree.fromstring(board_svg(game.board.map, game.state(), tappable=True))
    assert "held by <b>'&;" in tappable.find(".//*[@data-sector='T1']").get("aria-label")
    figures = {"T1": SectorFigure("<i>", "&")}
    plain = ElementTree.fromstring(board_svg(game.board.map, figures=figures, links={"T1": '"'}))
    assert {"<i>", "&"} <= set(plain.itertext())
