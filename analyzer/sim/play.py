"""One game by bots, from its set-up or from any position. A seed settles all of it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from analyzer.game.actions import Action, ScoreSheet
from analyzer.game.cards import CardGame, new_game
from analyzer.game.log import Header, Log
from analyzer.game.pack import Pack
from analyzer.game.replay import Replay, replay_of_played
from analyzer.problems import Refusal
from analyzer.sim.bots import find_bot
from analyzer.sim.chance import Chance, Dice, imagine
from analyzer.sim.match import Match
from analyzer.words import say

MAX_ROUNDS: Final = 100
# Well under the most that an import takes, so that an exported game always reads back.
MAX_ACTIONS: Final = 15_000

Tamper = Callable[[CardGame], None]


class Played(NamedTuple):
    """A game that was cut off has no `winners`, and its log says `ended: early`.

    One that was tampered with has no `replay`: its log does not tell the whole story.
    """

    log: Log
    replay: Replay | None
    cut_off: bool
    winners: tuple[int, ...]
    game: CardGame


def play_game(
    header: Header,
    pack: Pack,
    bots: Sequence[str],
    seed: int,
    tamper: Tamper | None = None,
    max_rounds: int = MAX_ROUNDS,
) -> Played:
    """`bots` are names by seat. `tamper` may change the game after the set-up and each turn."""
    header = replace(
        header,
        detail="full",
        origin="simulated",
        pack=pack.ref,
        bots=tuple(bots),
        seed=seed,
        ref=header.ref or f"seed {seed}",
    )
    game = new_game(header, pack)
    match = _match(game, bots, seed)
    _run(match, max_rounds, tamper)
    if not game.over:
        header = game.board.header = replace(header, ended="early")
    scores = tuple([(one.seat, float(one.influence)) for one in game.board.players])
    end = Action("end", sheet=ScoreSheet(scores))
    game.apply(end)
    game.end_turn()
    match.turns[-1].actions.append(end)
    match.ends.append(len(game.board.events))
    log = Log(header, match.turns)
    replay = replay_of_played(log, game, match.ends) if tamper is None else None
    return Played(log, replay, not game.over, game.winners(), game)


def play_on(
    game: CardGame, bots: Sequence[str], seed: int, viewer: int, first: Action | None = None
) -> tuple[int, ...]:
    """Who wins a copy of the game, with all that `viewer` cannot see dealt afresh.

    Nobody does if it is cut off. One seed gives one deal, whatever the `first` action is.
    """
    world = imagine(game, viewer, Dice(seed))
    if first is not None:
        world.apply(first)
    _run(_match(world, bots, seed), MAX_ROUNDS, None)
    return world.winners()


def _match(game: CardGame, bots: Sequence[str], seed: int) -> Match:
    players = len(game.crews)
    if len(bots) != players:
        message = say(
            "{players} players need {players} bots, not {bots}.", players=players, bots=len(bots)
        )
        raise Refusal("bot-count", message)
    seated = [find_bot(name, own=True)(Dice(seed, 20 + seat)) for seat, name in enumerate(bots)]
    return Match(game, seated, Chance(seed, players), MAX_ACTIONS)


def _run(match: Match, rounds: int, tamper: Tamper | None) -> None:
    game = match.game
    last_turn = game.board.turn + rounds * len(game.crews)
    while match.finish_turn() and not game.over and game.board.turn < last_turn:
        if tamper is not None:
            tamper(game)
            game.over = game.board.is_decided()
        if not game.over:
            match.next_turn()
