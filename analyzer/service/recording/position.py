"""Where a draft stands, by the engine's count."""

from dataclasses import dataclass

from analyzer.game.board import Board, Player, set_up
from analyzer.game.engine import Engine
from analyzer.game.log import Log, Turn
from analyzer.game.pack import Pack
from analyzer.game.replay import Replay, Step, replay
from analyzer.problems import NotFound, Refusal
from analyzer.words import say


@dataclass(frozen=True)
class DraftPosition:
    """The whole game so far, and the board after the turn that is being recorded or edited."""

    game: Replay
    turn: int
    board: Board

    @property
    def editing(self) -> bool:
        return self.turn < self.game.log.turn_count

    @property
    def player(self) -> Player:
        return self.board.players[self.board.seat]

    def steps(self, turn: int) -> list[Step]:
        return [step for step in self.game.steps() if step.turn == turn]


def as_played(log: Log, pack: Pack) -> Log:
    """The log with `!` on each action that the engine refuses: the table did it all the same.

    The marks are worked out afresh each time, so one goes away when the conquest or the move
    that was missing is added to an earlier turn. What even `!` cannot save raises `Refusal`.
    """
    engine = Engine(set_up(log.header, pack))
    turns = []
    for number, turn in enumerate(log.turns):
        if number:
            engine.end_turn()
            engine.begin_turn(turn.seat)
        actions = []
        for action in turn.actions:
            try:
                engine.apply(action)
            except Refusal:
                action = action._replace(irregular=True)
                engine.apply(action)
            actions.append(action)
        turns.append(Turn(turn.seat, actions, turn.comments))
    return Log(log.header, turns)


def position_of(log: Log, pack: Pack, turn: int | None = None) -> DraftPosition:
    """By default at the turn in play."""
    log = as_played(log, pack)
    game = replay(log, pack, partial=True)
    if turn is None or turn == log.turn_count:
        return DraftPosition(game, log.turn_count, game.board)
    require_turn(log, turn)
    earlier = replay(Log(log.header, log.turns[: turn + 1]), pack, partial=True)
    return DraftPosition(game, turn, earlier.board)


def require_turn(log: Log, turn: int) -> None:
    if not 1 <= turn <= log.turn_count:
        raise NotFound(
            "no-such-turn",
            say(
                "There is no turn {turn}: this game is in turn {last}.",
                turn=turn,
                last=log.turn_count,
            ),
        )
