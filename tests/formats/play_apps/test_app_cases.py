"""Exports with the apps' finer fields. All of these plays are invented."""

import pytest

from tests.formats.score_tables.tables import readings, told
from tests.support import CASES

NAMESAKES = "Kuba (kuba_north) 15*, Kuba (kuba_south)"
RIGHT = {
    "bgstats-start-player.json": (["Radek 15* > Iga 9"], []),
    "bgstats-ranks.json": (["Iga*, Radek, Tola"], []),
    "bgg-same-first-name.xml": ([f"{NAMESAKES} 6", f"{NAMESAKES} 5"], []),
    "bgg-one-account-two-names.xml": (["Iga 15*, Radek 6", "Iga 15*, Radek 9"], ["one-account"]),
    "bgg-text-scores.xml": (
        ["Iga 15*, Radek, Tola 4", "Iga 15*, Radek", "Iga 15*, Radek", "Iga 15*, Radek -2"],
        ["score-not-read"] * 3,
    ),
    "bgg-page1-quantity.xml": (["Borys 9 > Ada 15*"], ["play-quantity", "more-pages"]),
}


@pytest.mark.parametrize("name", RIGHT)
def test_each_case_gives_its_games_and_warnings(name):
    found = readings((CASES / "apps" / name).read_bytes())
    games = [told(one.log).partition(" ")[2] for one in found]
    assert (games, [problem.code for one in found for problem in one.problems]) == RIGHT[name]


def test_ranks_are_places():
    (reading,) = readings((CASES / "apps" / "bgstats-ranks.json").read_bytes())
    header = reading.log.header
    assert (header.players, header.ranks) == (("Iga", "Radek", "Tola"), (1, 2, 3))
