"""The games that the replay's tests look at."""

from functools import cache

from analyzer.packs import stand_in
from analyzer.sim.lineup import Lineup
from analyzer.sim.play import play_game
from analyzer.store import prepare
from tests.support import FRIDAY

MARKUP = "<img src=x onerror=alert(1)>%{x}"
RIGHT_TO_LEFT = "عبد الرحمن بن محمد"
LONG = "🏴‍☠️" + "W" * 90

AWKWARD = (
    FRIDAY.replace("Ola", f'"{MARKUP}"')
    .replace("Marek", RIGHT_TO_LEFT)
    .replace("Zosia", LONG)
    .replace("Friday night", "</title><img src=x>/../" + "Long" * 18)
    .replace("Freighter", "<img src=y>")
    .replace("straight into a mine", "</a><img src=z>")
)

RESULT = """
players: Ola, Marek, Zosia
sectors: Wreck Bay, Laboratory, System Shell, Mines
after round 4
holds: Ola Wreck Bay; nobody Laboratory
score: Ola 3, Marek 3
end: Ola 15, Marek 9, Zosia 13.5
holds: Ola Wreck Bay
"""


@cache
def simulated(players, seed=1, bots=()):
    header = Lineup(players=players, bots=bots).header(seed, 0)
    return play_game(header, stand_in(), header.bots, header.seed).replay


def keep(store, game):
    batch = prepare([(game, "")])
    store.add(batch)
    return batch.ids[0]
