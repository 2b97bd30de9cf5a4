"""The bots by name, and users' own as `module:Class`."""

from importlib import import_module
from typing import Final, cast

from analyzer.game.problems import Refusal, did_you_mean
from analyzer.sim.bots.aimless import RandomBot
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
        return _import_bot(name)
    how = ", or `module:Class` for your own" if own else ""
    raise Refusal(
        "unknown-bot",
        f'There is no bot "{name}".{did_you_mean(name, BOTS)} Name one of {", ".join(BOTS)}{how}.',
    )


def _import_bot(name: str) -> BotMaker:
    module, _, class_name = name.partition(":")
    try:
        found = getattr(import_module(module), class_name)
    except Exception as error:  # a user's module may raise anything
        raise Refusal(
            "unknown-bot",
            f'The bot "{name}" cannot be loaded: {error}. Write `module:Class`, with the module '
            "in a folder that PYTHONPATH names.",
        ) from error
    if not (isinstance(found, type) and callable(getattr(found, "choose", None))):
        raise Refusal(
            "unknown-bot", f'"{name}" is not a class with a method `choose(sight, actions)`.'
        )
    return cast(BotMaker, found)
