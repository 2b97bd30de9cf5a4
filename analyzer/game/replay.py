"""Plays a log through the engine, and gives the state after any turn or action."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from analyzer.game.actions import SHEET_VERBS, Action
from analyzer.game.board import Board, set_up
from analyzer.game.cards import CardGame, new_game
from analyzer.game.engine import Engine
from analyzer.game.events import Event
from analyzer.game.log import Header, Log
from analyzer.game.names import SPECIAL_SECTORS
from analyzer.game.pack import Pack
from analyzer.game.result import Result, result_of_board, result_of_sheet
from analyzer.game.state import PlayerState, SectorState, State, state_of
from analyzer.problems import NotFound, Problem, Refusal, has_error
from analyzer.words import listed, say


class Step(NamedTuple):
    """An action and what it did. `number` counts the log's actions from 1, set-up included."""

    number: int
    turn: int
    seat: int
    action: Action
    events: list[Event]


class Replay:
    """A replayed log. After an error it holds the valid part, and `result` is None.

    A result log has a `result` and no turns: asking it for a state raises `NotFound`.
    """

    def __init__(self, log: Log, engine: Engine, lenient: bool = False) -> None:
        self.log = log
        self.pack: Pack = engine.board.pack
        self.problems: list[Problem] = _check_header(log)
        self.result: Result | None = None
        self.engine = engine
        self._lenient = lenient
        self._ends: list[int] = []  # for each action applied, where its events end

    @property
    def ok(self) -> bool:
        return not has_error(self.problems)

    @property
    def board(self) -> Board:
        return self.engine.board

    @property
    def events(self) -> list[Event]:
        return self.board.events

    def steps(self) -> Iterator[Step]:
        """Each action that was applied, in order."""
        number = start = 0
        for at, turn in enumerate(self.log.turns):
            for action in turn.actions:
                if number == len(self._ends):
                    return
                end = self._ends[number]
                number += 1
                yield Step(number, at, turn.seat, action, self.events[start:end])
                start = end

    def walk(self) -> Iterator[tuple[int, Engine]]:
        """Plays the log afresh: yields 0 and the engine, then each action's number and the engine.

        It is the same engine each time, so take from it what you need before going on.
        """
        engine = self._new_engine()
        number = 0
        yield number, engine
        for at, turn in enumerate(self.log.turns):
            for index, action in enumerate(turn.actions):
                if number == len(self._ends):
                    return
                if at and not index:
                    engine.end_turn()
                    engine.begin_turn(turn.seat)
                self._apply(engine, action)
                number += 1
                yield number, engine

    def states(self) -> Iterator[State]:
        """The state after the set-up, and after each turn."""
        ends = self._turn_ends()
        for number, engine in self.walk():
            if number in ends:
                yield self._state(number, engine)

    def state(self, turn: int | None = None) -> State:
        """The state after a turn. 0 is the set-up, and the default is the end."""
        ends = self._turn_ends()
        if turn is None:
            return self._state(len(self._ends), self.engine)
        if not 0 <= turn < len(ends):
            raise NotFound(
                "no-such-turn",
                say(
                    "There is no turn {turn}: this game has turns 0 to {last}.",
                    turn=turn,
                    last=len(ends) - 1,
                ),
            )
        return self.state_after_action(ends[turn])

    def state_after_action(self, number: int) -> State:
        """The state after that many of the log's actions."""
        last = self._turn_ends()[-1]
        for at, engine in self.walk():
            if at == number:
                return self._state(at, engine)
        raise NotFound(
            "no-such-action",
            say(
                "There is no action {number}: this game has actions 0 to {last}.",
                number=number,
                last=last,
            ),
        )

    def player(self, name: str) -> PlayerState:
        return self.state().player(name)

    def sector(self, name: str) -> SectorState:
        return self.state().sector(name)

    def _state(self, number: int, engine: Engine) -> State:
        last = number == len(self._ends)
        return state_of(engine.board, self.result.winners if last and self.result else ())

    def _turn_ends(self) -> list[int]:
        if self.log.header.detail == "result":
            raise NotFound(
                "no-replay",
                say("Only this game's result was recorded, so it has no turns to replay."),
            )
        ends = [min(len(self.log.turns[0].actions), len(self._ends))]
        for turn in self.log.turns[1:]:
            if ends[-1] < len(self._ends):
                ends.append(min(ends[-1] + len(turn.actions), len(self._ends)))
        return ends

    def _new_engine(self) -> Engine:
        start = new_game if isinstance(self.engine, CardGame) else _board_layer
        return start(self.log.header, self.pack)

    def _check(self, partial: bool) -> "Replay":
        try:
            if self.log.header.detail == "result":
                self._settle(result_of_sheet(self.log, self.pack))
            elif self._play(partial) and not partial:
                self._settle(result_of_board(self.log, self.board))
        except Refusal as refusal:
            self.problems.append(refusal.at(self.log.lines.get("last")))
        return self

    def _apply(self, engine: Engine, action: Action) -> None:
        if not self._lenient:
            engine.apply(action)
            return
        try:
            engine.apply(action)
        except Refusal as refusal:
            engine.board.warn(
                refusal.code, say("Accepted when stored, but not now: {why}", why=refusal.message)
            )
            try:
                engine.apply(action._replace(irregular=True))
            except Refusal:
                engine.board.warn("action-skipped", say("This action was left out of the replay."))

    def _play(self, partial: bool) -> bool:
        """Applies every action, and says whether all of them could be."""
        engine, board, turns = self.engine, self.board, self.log.turns
        events, ends = board.events, self._ends
        past_the_end, told = False, 0
        for at, turn in enumerate(turns):
            index = 0
            try:
                if at:
                    engine.begin_turn(turn.seat)
                    if not past_the_end and board.is_decided():
                        past_the_end = _warn_past_the_end(board, turn.actions)
                for action in turn.actions:
                    self._apply(engine, action)
                    while told < len(board.warned):
                        one, line = board.warned[told], turn.line(index)
                        self.problems.append(Problem("warning", line, one.code, one.message))
                        told += 1
                    ends.append(len(events))
                    index += 1
                index = max(0, index - 1)
                if not partial or at < len(turns) - 1:
                    engine.end_turn()
            except Refusal as refusal:
                self.problems.append(refusal.at(turn.line(index) or self.log.lines.get("players")))
                return False
            if ends:
                ends[-1] = len(events)
        return True

    def _settle(self, result: Result) -> None:
        self.result = result
        if None in result.scores:
            return
        top = result.top_scorers()
        behind = [self.log.header.players[seat] for seat in result.winners if seat not in top]
        if behind:
            message = say(
                "{players} did not have the most influence. `winner` stands.",
                players=listed(behind),
            )
            line = self.log.lines.get("winner")
            self.problems.append(Problem("warning", line, "winner-behind", message))


def replay(log: Log, pack: Pack, *, partial: bool = False) -> Replay:
    """Checks and replays a log. `partial` takes a game still in play, which has no result yet."""
    if log.header.detail != "full":
        return Replay(log, _board_layer(log.header, pack))._check(partial)
    try:
        engine = new_game(log.header, pack)
    except Refusal as refusal:
        game = Replay(log, _board_layer(log.header, pack))
        game.problems.append(refusal.at(log.lines.get("pack") or log.lines.get("players")))
        return game
    return Replay(log, engine)._check(partial)


def replay_of_played(log: Log, engine: Engine, ends: list[int]) -> Replay:
    """The replay of a log that `engine` has just checked, as it was played, action by action."""
    game = Replay(log, engine)
    game._ends = ends
    game._settle(result_of_board(log, engine.board))
    return game


def replay_stored(log: Log, pack: Pack) -> Replay:
    """Replays a game that was once accepted. What today's rules would refuse is only a warning."""
    game = replay(log, pack)
    if game.ok:
        return game
    refused = game.problems[-1]
    game = Replay(log, _board_layer(log.header, pack), lenient=True)._check(False)
    if game.result is None and log.header.detail != "result":
        game.problems.pop()
        game.result = result_of_board(log, game.board, unfinished=True)
    message = say(
        "Today's rules would refuse this game. It is shown as stored. {why}", why=refused.message
    )
    game.problems.insert(0, Problem("warning", refused.line, "no-longer-valid", message))
    return game


def _board_layer(header: Header, pack: Pack) -> Engine:
    if header.detail == "full":
        header = replace(header, detail="table")
    return Engine(set_up(header, pack))


def _warn_past_the_end(board: Board, actions: list[Action]) -> bool:
    if all(one.verb in ("pass", "unnoted") or one.verb in SHEET_VERBS for one in actions):
        return False
    board.warn(
        "past-the-end", say("By our count the game had ended before this turn. Play goes on.")
    )
    return True


def _check_header(log: Log) -> list[Problem]:
    header, line = log.header, log.lines.get("sectors")
    count = len(header.sectors)
    if header.detail == "result" and not count:
        return []
    if len(header.players) == 5 and count != len(SPECIAL_SECTORS):
        message = say(
            "Five players use all six special sectors, and this game lists {count}.", count=count
        )
    elif count not in (4, 6):
        message = say(
            "A game has four or six special sectors, and this one lists {count}.", count=count
        )
    else:
        return []
    return [Problem("warning", line, "sector-count", message)]
