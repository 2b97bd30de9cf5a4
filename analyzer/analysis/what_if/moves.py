"""What the other legal moves would have brought, found by letting bots play on many times."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Final, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.experiments.differences import Difference, difference
from analyzer.analysis.win_chance.chances import require_turns
from analyzer.formats import action_text
from analyzer.game.actions import Action
from analyzer.game.cards import CardGame
from analyzer.game.log import Log, round_of
from analyzer.game.pack import Pack
from analyzer.game.replay import Replay, replay
from analyzer.game.story.moves import move_words
from analyzer.problems import NotFound, Refusal
from analyzer.sim.batches import Watcher, Workers, started
from analyzer.sim.bots import PLANNING
from analyzer.sim.chance import Dice
from analyzer.sim.lineup import seed_for, shuffled
from analyzer.sim.play import play_on
from analyzer.sim.runner import Runner
from analyzer.stats.estimators.estimates import Rate, share
from analyzer.words import say

PLAYOUTS: Final = 200
FEWEST_PLAYOUTS: Final = 30
MOST_PLAYOUTS: Final = 2000
_BATCH: Final = 100

Verdict = Literal["made", "better", "worse", "within the noise"]


class Choice(msgspec.Struct, frozen=True):
    """Where in the log a player chose, and the move that they made, in notation and in words."""

    action: int
    action_in_turn: int
    turn: int
    round: int
    seat: int
    player: str
    made: str
    made_words: str


class TriedMove(msgspec.Struct, frozen=True):
    move: str
    words: str
    made: bool
    wins: Rate
    against_made: Difference | None
    verdict: Verdict


class WhatIf(Choice, frozen=True):
    """Every legal move at a choice, the best first, each against the one that was made."""

    playouts: int
    moves: list[TriedMove]
    note: str


@dataclass(frozen=True)
class Decision:
    """A choice that a player had. `number` is that of the log's action that made it."""

    number: int
    turn: int
    seat: int
    made: int  # which of `moves`
    moves: tuple[Action, ...]
    words: tuple[str, ...]  # for each of them


# A decision's number, and which of its moves.
Move = tuple[int, int]


def decisions(game: Replay) -> list[Decision]:
    """Every point of a full log at which a player had more than one legal move."""
    require_turns(game)
    if not isinstance(game.engine, CardGame):
        raise Refusal(
            "not-a-full-log",
            say(
                "Bots can compare moves only in a full log that today's rules accept, because they "
                "need every hand and deck. For this game, see the debrief, or the chances had a "
                "sector been in other hands."
            ),
        )
    actions, found = list(game.log.actions()), []
    for number, position in _positions(game):
        made = position.choice_of(actions[number - 1])
        if made is not None and len(moves := position.legal_actions()) > 1:
            turn, seat = position.board.turn, position.decider
            words = tuple(move_words(position, move) for move in moves)
            found.append(Decision(number, turn, seat, moves.index(made), tuple(moves), words))
    return found


def decision_at(game: Replay, number: int) -> Decision:
    """The choice that made that action; for what chance or a rule did, the last one before it."""
    found = decisions(game)
    if not 0 <= number <= game.log.action_count or not found:
        raise NotFound(
            "no-such-action",
            say(
                "There is no choice at action {number}: the game has {actions} actions.",
                number=number,
                actions=game.log.action_count,
            ),
        )
    return next((one for one in reversed(found) if one.number <= number), found[0])


def check_playouts(playouts: int) -> None:
    if not FEWEST_PLAYOUTS <= playouts <= MOST_PLAYOUTS:
        raise Refusal(
            "too-few-games" if playouts < FEWEST_PLAYOUTS else "too-many-games",
            say(
                "Each move is played out {fewest} to {most:,} times, not {playouts:,}. Fewer "
                "cannot tell moves apart.",
                fewest=FEWEST_PLAYOUTS,
                most=MOST_PLAYOUTS,
                playouts=playouts,
            ),
        )


def what_if(game: Replay, number: int, playouts: int, workers: Workers, watcher: Watcher) -> WhatIf:
    check_playouts(playouts)
    decision = decision_at(game, number)
    moves = [(decision.number, at) for at in range(len(decision.moves))]
    with started(workers, watcher) as runner:
        won = Playouts(game, runner, len(moves) * playouts).play(moves, range(playouts))
    made = won[decision.number, decision.made]
    rows: list[TriedMove] = []
    for at, action in enumerate(decision.moves):
        shares = won[decision.number, at]
        gap = None if at == decision.made else difference(shares, made, len(moves) - 1)
        wins = share(float(shares.sum()), float((shares**2).sum()), playouts)
        assert wins is not None
        text = action_text(action, game.log.header)
        rows.append(TriedMove(text, decision.words[at], gap is None, wins, gap, _verdict(gap)))
    rows.sort(key=lambda row: (-row.wins.rate, not row.made))
    where = msgspec.structs.asdict(described(game, decision))
    return WhatIf(**where, playouts=playouts, moves=rows, note=note(game))


def described(game: Replay, decision: Decision) -> Choice:
    header = game.log.header
    earlier = sum(len(turn.actions) for turn in game.log.turns[: decision.turn])
    return Choice(
        action=decision.number,
        action_in_turn=decision.number - earlier,
        turn=decision.turn,
        round=round_of(decision.turn, len(header.players)),
        seat=decision.seat,
        player=header.players[decision.seat],
        made=action_text(decision.moves[decision.made], header),
        made_words=decision.words[decision.made],
    )


def note(game: Replay) -> str:
    return say(
        "Bots played on under the pack {pack}, each time with all that the player could not see "
        "dealt afresh. People may fare otherwise.",
        pack=game.pack.name,
    )


class Playouts:
    """Plays moves out, and counts towards `total` for the progress bar."""

    def __init__(self, game: Replay, runner: Runner, total: int) -> None:
        self._game = game
        self._runner = runner
        self._total = total
        self._done = 0

    def play(self, moves: Sequence[Move], deals: range) -> dict[Move, NDArray[np.float64]]:
        """The chooser's share of the win on each deal. All moves get the same deals."""
        moves = sorted(set(moves))
        work = partial(_play, self._game.log, self._game.pack, moves, deals)
        shares: list[float] = []
        for part in self._runner.run(work, len(moves) * len(deals), _BATCH):
            shares += part
            self._done += len(part)
            self._runner.watcher.progress(self._done, max(self._done, self._total))
        if len(shares) < len(moves) * len(deals):
            raise Refusal("stopped", say("Stopped before every move was played out."))
        return dict(zip(moves, np.reshape(shares, (len(moves), len(deals))), strict=True))


def _positions(game: Replay) -> Iterator[tuple[int, CardGame]]:
    """Each action's number, and the game just before it: with its turn begun, if it is first."""
    seats = [turn.seat for turn in game.log.turns for _ in turn.actions]
    turns = [at for at, turn in enumerate(game.log.turns) for _ in turn.actions]
    for applied, engine in game.walk():
        if applied == len(seats):
            return
        assert isinstance(engine, CardGame)
        if turns[applied] != engine.board.turn:
            engine = engine.copy()
            engine.end_turn()
            engine.begin_turn(seats[applied])
        yield applied + 1, engine


def _play(
    log: Log, pack: Pack, moves: list[Move], deals: range, numbers: Iterable[int]
) -> list[float]:
    positions, shares = _positions(replay(log, pack)), []
    for number, batch in groupby(numbers, lambda at: moves[at // len(deals)][0]):
        position = next(game for at, game in positions if at == number)
        legal, seat = position.legal_actions(), position.decider
        for at in batch:
            move, deal = divmod(at, len(deals))
            seed = seed_for("what if", number, deals[deal])
            winners = play_on(position, _bots(log, seed), seed, seat, legal[moves[move][1]])
            shares.append((seat in winners) / max(1, len(winners)))
    return shares


def _bots(log: Log, seed: int) -> list[str]:
    """A planning bot keeps its seat. Any other name in a log is only text, and is never loaded."""
    dice, named = Dice(seed, 99), dict(enumerate(log.header.bots))
    drawn = shuffled(PLANNING * 2, dice)[: len(log.header.players)]
    return [named[seat] if named.get(seat) in PLANNING else bot for seat, bot in enumerate(drawn)]


def _verdict(gap: Difference | None) -> Verdict:
    if gap is None:
        return "made"
    return "within the noise" if not gap.clear else "better" if gap.estimate > 0 else "worse"
