"""The bots by name, and users' own as `module:Class`.

Start at `planner.py`: it picks one of `goals.py` by a style of `styles.py`.
"""

from functools import partial
from typing import Final

from analyzer.problems import Refusal, with_suggestion
from analyzer.sim.bots.aimless import RandomBot
from analyzer.sim.bots.own import OwnBot, load_class
from analyzer.sim.bots.planner import builder, conqueror, fighter, hunter
from analyzer.sim.bots.searcher import Searcher
from analyzer.sim.match import BotMaker
from analyzer.words import joined, say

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
    wrong = with_suggestion(say('There is no bot "{bot}".', bot=name), name, BOTS)
    bots = ", ".join(BOTS)
    known = say("Name one of {bots}.", bots=bots)
    if own:
        known = say("Name one of {bots}, or `module:Class` for your own.", bots=bots)
    raise Refusal("unknown-bot", joined([wrong, known]))
