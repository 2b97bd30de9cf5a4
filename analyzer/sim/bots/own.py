"""A user's own bot, named `module:Class`. Its faults come out as refusals that name the line."""

import traceback
from importlib import import_module
from typing import Any

from analyzer.game.actions import Action
from analyzer.problems import Refusal
from analyzer.sim.chance import Dice
from analyzer.sim.sight import Sight


def load_class(name: str) -> Any:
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
    return found


class OwnBot:
    def __init__(self, name: str, dice: Dice) -> None:
        self._name = name
        bot_class = load_class(name)
        try:
            self._bot: Any = bot_class(dice)
        except Exception as error:
            raise self._failure("when its class was called with `dice`", error) from error

    def choose(self, sight: Sight, actions: list[Action]) -> Action:
        try:
            choice = self._bot.choose(sight, actions.copy())
        except Exception as error:
            raise self._failure(f"in turn {sight.turn}", error) from error
        if choice not in actions:
            raise Refusal(
                "bot-failed",
                f'The bot "{self._name}" chose {choice!r} in turn {sight.turn}. Its `choose` must '
                "return one of the actions that it is given.",
            )
        return actions[actions.index(choice)]

    def _failure(self, when: str, error: Exception) -> Refusal:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        where = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
        return Refusal("bot-failed", f'The bot "{self._name}" failed {when}: {error!r}{where}.')
