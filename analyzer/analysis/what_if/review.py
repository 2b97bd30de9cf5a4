"""Each player's costliest decisions in a full log.

There are too many moves to play each out often, so all get a few deals and the more promising
ones more. The best of those few flatters itself, so the verdict comes from new deals alone.
"""

from collections import defaultdict
from typing import Final

import msgspec
import numpy as np

from analyzer.analysis.experiments.differences import Difference, difference
from analyzer.analysis.what_if.moves import (
    Choice,
    Decision,
    Move,
    Playouts,
    check_playouts,
    decisions,
    described,
    note,
)
from analyzer.formats import action_text
from analyzer.game.replay import Replay
from analyzer.sim.batches import Watcher, Workers, started

LISTED: Final = 3  # for each player
# The deals of each sifting, and how many of a player's untaken moves go on from it.
_SIFTINGS: Final = ((3, 40), (10, 12), (30, LISTED))


class CostlyChoice(Choice, frozen=True):
    """`cost` is how much more often `instead` won. It is a `mistake` if that is beyond doubt."""

    instead: str
    instead_words: str
    made_wins: float
    instead_wins: float
    cost: Difference
    mistake: bool


class PlayerReview(msgspec.Struct, frozen=True):
    seat: int
    player: str
    costliest: list[CostlyChoice]


class Review(msgspec.Struct, frozen=True):
    playouts: int
    decisions: int
    players: list[PlayerReview]
    note: str


def review(game: Replay, playouts: int, workers: Workers, watcher: Watcher) -> Review:
    check_playouts(playouts)
    # Which card is played first seldom matters, and such choices are half of all.
    found = {one.number: one for one in decisions(game) if one.moves[one.made].verb != "play"}
    open_moves = [
        (one.number, at) for one in found.values() for at in range(len(one.moves)) if at != one.made
    ]
    players = game.log.header.players
    with started(workers, watcher) as runner:
        total = _expected(len(open_moves) + len(found), len(players), playouts)
        table, gains, first = Playouts(game, runner, total), defaultdict[Move, float](float), 0
        for deals, kept in _SIFTINGS:
            won = table.play(_with_made(open_moves, found), range(first, first + deals))
            for move in open_moves:
                gains[move] += float(np.sum(won[move] - won[_made(move, found)]))
            open_moves, first = _promising(open_moves, gains, found, kept), first + deals
        won = table.play(_with_made(open_moves, found), range(first, first + playouts))
    listed: dict[int, list[CostlyChoice]] = {seat: [] for seat in range(len(players))}
    for move in open_moves:
        decision = found[move[0]]
        cost = difference(won[move], won[_made(move, found)], len(open_moves))
        if cost.estimate > 0:
            better = action_text(decision.moves[move[1]], game.log.header)
            where = msgspec.structs.asdict(described(game, decision))
            entry = CostlyChoice(
                **where,
                instead=better,
                instead_words=decision.words[move[1]],
                made_wins=float(won[_made(move, found)].mean()),
                instead_wins=float(won[move].mean()),
                cost=cost,
                mistake=cost.clear,
            )
            listed[decision.seat].append(entry)
    reviews = [
        PlayerReview(seat, players[seat], sorted(entries, key=lambda one: -one.cost.estimate))
        for seat, entries in listed.items()
    ]
    return Review(playouts, len(found), reviews, note(game))


def _made(move: Move, found: dict[int, Decision]) -> Move:
    return move[0], found[move[0]].made


def _with_made(moves: list[Move], found: dict[int, Decision]) -> list[Move]:
    return moves + [_made(move, found) for move in moves]


def _promising(
    moves: list[Move], gains: dict[Move, float], found: dict[int, Decision], kept: int
) -> list[Move]:
    """Each player's best. The last few are all of different turns, or one slip would fill them."""
    chosen: dict[int, dict[object, Move]] = defaultdict(dict)
    # Of equals the later, where a move's worth is least drowned by what follows.
    for move in sorted(moves, key=lambda move: (-gains[move], -move[0], move[1])):
        decision = found[move[0]]
        if len(own := chosen[decision.seat]) < kept:
            own.setdefault(decision.turn if kept == LISTED else move, move)
    return [move for own in chosen.values() for move in own.values()]


def _expected(moves: int, players: int, playouts: int) -> int:
    """At most so many games are played."""
    total = 0
    for deals, kept in _SIFTINGS:
        total += moves * deals
        moves = min(moves, 2 * kept * players)
    return total + moves * playouts
