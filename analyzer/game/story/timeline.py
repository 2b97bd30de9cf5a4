"""Places in a replay. A step is a count of actions applied; people name a turn and an action."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from analyzer.game.cards import CardGame
from analyzer.game.cards.view import view_of
from analyzer.game.engine import Engine
from analyzer.game.log import round_of
from analyzer.game.replay import Replay
from analyzer.game.state import State, state_of
from analyzer.problems import NotFound
from analyzer.words import say


class ShownPosition(NamedTuple):
    """`cards` is what the viewer knows of hands, piles and markets. Only a full log has it."""

    step: int
    state: State
    cards: dict[str, Any] | None

    def to_json(self) -> dict[str, Any]:
        extra = {} if self.cards is None else {"cards": self.cards}
        return self.state.to_json() | {"step": self.step, **extra}


class Timeline:
    def __init__(self, game: Replay) -> None:
        if game.log.header.detail == "result":
            game.state()  # refuses, and says why
        self.game = game
        # The step at which the set-up and each turn end.
        self.ends = list(accumulate(len(turn.actions) for turn in game.log.turns))
        self.first, self.last = self.ends[0], self.ends[-1]
        self.turns = len(self.ends) - 1

    def step_of(self, turn: int | None = None, action: int | None = None) -> int:
        """The step after a turn, or after so many of its actions. The default is the end."""
        turn = self.turns if turn is None else turn
        if not 0 <= turn <= self.turns:
            raise NotFound(
                "no-such-turn",
                say(
                    "There is no turn {turn}: this game has turns 0 to {last}.",
                    turn=turn,
                    last=self.turns,
                ),
            )
        if action is None or not turn:
            return self.ends[turn]
        count = self.ends[turn] - self.ends[turn - 1]
        if not 1 <= action <= count:
            raise NotFound(
                "no-such-action",
                say(
                    "There is no action {action} in turn {turn}: it has actions 1 to {last}.",
                    action=action,
                    turn=turn,
                    last=count,
                ),
            )
        return self.ends[turn - 1] + action

    def turn_of(self, step: int) -> int:
        return bisect_left(self.ends, step)

    def place_of(self, step: int) -> tuple[int, int | None]:
        """The reverse of `step_of`."""
        turn = self.turn_of(step)
        return turn, None if step == self.ends[turn] or not turn else step - self.ends[turn - 1]

    def round_of(self, turn: int) -> int:
        return round_of(turn, len(self.game.log.header.players))

    def round_ends(self) -> list[int]:
        return sorted({*self.ends[:: len(self.game.log.header.players)], self.last})

    def positions(self, viewer: int) -> Iterator[ShownPosition]:
        """From the end of the set-up to the end of the game."""
        for step, engine in self.game.walk():
            if step >= self.first:
                yield self._position(step, engine, viewer)

    def position(self, step: int, viewer: int) -> ShownPosition:
        engine = next(engine for at, engine in self.game.walk() if at == step)
        return self._position(step, engine, viewer)

    def _position(self, step: int, engine: Engine, viewer: int) -> ShownPosition:
        result = self.game.result
        state = state_of(engine.board, result.winners if result and step == self.last else ())
        cards = view_of(engine, viewer) if isinstance(engine, CardGame) else None
        return ShownPosition(step, state, cards)
