"""Bots and chance taking a game forward."""

from collections.abc import Callable
from typing import Protocol

from analyzer.game.actions import NOBODY, Action
from analyzer.game.cards import CardGame
from analyzer.game.log import Turn
from analyzer.sim.chance import Chance, Dice
from analyzer.sim.sight import Sight


class Bot(Protocol):
    """A bot's class is called with its own `Dice`, once for each game."""

    def choose(self, sight: Sight, actions: list[Action]) -> Action:
        """One of `actions`, of which there are at least two."""
        ...


BotMaker = Callable[[Dice], Bot]


class Match:
    def __init__(self, game: CardGame, bots: list[Bot], chance: Chance, most_actions: int) -> None:
        self.game = game
        self.turns: list[Turn] = [Turn(game.board.seat, [])]
        self.ends: list[int] = []  # for each action, where its events end
        self._bots = bots
        self._chance = chance
        self._sights = [Sight(game, seat) for seat in range(len(bots))]
        self._most_actions = most_actions

    def finish_turn(self) -> bool:
        """Plays until nothing is due, and says whether the actions allowed were enough."""
        game, actions = self.game, self.turns[-1].actions
        while not game.between_turns:
            if len(self.ends) >= self._most_actions:
                return False
            seat = game.decider
            action = self._chance.outcome(game) if seat == NOBODY else self._choice(seat)
            game.apply(action)
            actions.append(action)
            self.ends.append(len(game.board.events))
        return True

    def next_turn(self) -> None:
        game = self.game
        game.end_turn()
        if self.ends:
            self.ends[-1] = len(game.board.events)
        seat = (game.board.seat + 1) % len(self._bots)
        game.begin_turn(seat)
        self.turns.append(Turn(seat, []))

    def _choice(self, seat: int) -> Action:
        legal = self.game.legal_actions()
        return legal[0] if len(legal) == 1 else self._bots[seat].choose(self._sights[seat], legal)
