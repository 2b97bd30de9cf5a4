"""The bots by name, and users' own as `module:Class`.

Start at `planner.py`: it picks one of `goals.py` by a style of `styles.py`.
"""

from functools import partial
from typing import Final

from analyzer.problems import Refusal, did_you_mean
from analyzer.sim.bots.aimless import RandomBot
from analyzer.sim.bots.own import OwnBot, load_class
from analyzer.sim.bots.planner import builder, conqueror, fighter, hunter
from analyzer.sim.bots.searcher import Searcher
from analyzer.sim.match import BotMaker

PLANNING: Final = ("conqueror", "hunter", "fighter", "builder")
BOTS: Final[dict[str, BotMaker]] = {
    "random": RandomBot,
    "conqueror": conqueror,
    "hunter": hunter,
    "fighter": fighter,
    "builder": builder,
    "searcher": Searcher,
}


def find_bot(name: str, own: bool = False) -> BotMaker:
    """`own` lets a name import a user's code, so it is never for a name that came over the web."""
    if name in BOTS:
        return BOTS[name]
    if own and ":" in name:
        load_class(name)
        return partial(OwnBot, name)
    how = ", or `module:Class` for your own" if own else ""
    raise Refusal(
        "unknown-bot",
        f'There is no bot "{name}".{did_you_mean(name, BOTS)} Name one of {", ".join(BOTS)}{how}.',
    )
