"""A user's own bot, named `module:Class`. Its faults come out as refusals that name the line."""

import traceback
from importlib import import_module
from typing import Any

from analyzer.game.actions import Action
from analyzer.problems import Refusal
from analyzer.sim.chance import Dice
from analyzer.sim.sight import Sight
from analyzer.words import say


def load_class(name: str) -> Any:
    module, _, class_name = name.partition(":")
    try:
        found = getattr(import_module(module), class_name)
    except Exception as error:  # a user's module may raise anything
        raise Refusal(
            "unknown-bot",
            say(
                'The bot "{bot}" cannot be loaded: {cause}. Write `module:Class`, with the module '
                "in a folder that PYTHONPATH names.",
                bot=name,
                cause=str(error),
            ),
        ) from error
    if not (isinstance(found, type) and callable(getattr(found, "choose", None))):
        raise Refusal(
            "unknown-bot",
            say('"{bot}" is not a class with a method `choose(sight, actions)`.', bot=name),
        )
    return found


class OwnBot:
    def __init__(self, name: str, dice: Dice) -> None:
        self._name = name
        bot_class = load_class(name)
        try:
            self._bot: Any = bot_class(dice)
        except Exception as error:
            message = say(
                'The bot "{bot}" failed when its class was called with `dice`: {cause}.',
                bot=name,
                cause=_cause(error),
            )
            raise Refusal("bot-failed", message) from error

    def choose(self, sight: Sight, actions: list[Action]) -> Action:
        try:
            choice = self._bot.choose(sight, actions.copy())
        except Exception as error:
            message = say(
                'The bot "{bot}" failed in turn {turn}: {cause}.',
                bot=self._name,
                turn=sight.turn,
                cause=_cause(error),
            )
            raise Refusal("bot-failed", message) from error
        if choice not in actions:
            raise Refusal(
                "bot-failed",
                say(
                    'The bot "{bot}" chose {choice} in turn {turn}. Its `choose` must '
                    "return one of the actions that it is given.",
                    bot=self._name,
                    choice=repr(choice),
                    turn=sight.turn,
                ),
            )
        return actions[actions.index(choice)]


def _cause(error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)[1:]
    if not frames:
        return repr(error)
    last = frames[-1]
    return say(
        "{error} ({file}, line {line})",
        error=repr(error),
        file=last.filename,
        line=last.lineno or 0,
    )
