"""Who takes a seat that no person has."""

from functools import partial
from typing import Final

from analyzer.game.actions import Action
from analyzer.game.cards import CardGame
from analyzer.game.log import Header
from analyzer.sim.bots import BOTS, PLANNING
from analyzer.sim.bots.planner import Planner
from analyzer.sim.bots.styles import Style
from analyzer.sim.chance import Chance, Dice
from analyzer.sim.lineup import shuffled
from analyzer.sim.match import Bot, BotMaker, Match
from analyzer.sim.play import MAX_ACTIONS, MAX_ROUNDS
from analyzer.sim.sight import Sight

LEVELS: Final[dict[str, BotMaker]] = {
    # It plays sensibly, but hardly builds its deck and picks no fights.
    "easy": partial(Planner, Style(0.8, 1.0, 0.0, 0.1, 1.0)),
    "middling": BOTS["conqueror"],
    "strong": BOTS["searcher"],
}
OPPONENTS: Final = LEVELS | BOTS


class Absent:
    """For a player who has left the game: the last legal action ends a turn, or declines."""

    def choose(self, sight: Sight, actions: list[Action]) -> Action:
        return actions[-1]


def seated(game: CardGame, seat: int, name: str, seed: int) -> Bot:
    return Absent() if game.board.players[seat].left else OPPONENTS[name](Dice(seed, 20 + seat))


def win_shares(game: CardGame, seed: int) -> list[float]:
    """Lets planning bots finish the game. Each seat's share of the win is 0 if it is cut off."""
    players = len(game.crews)
    names = _planners(game.board.header, Dice(seed, 99))
    bots = [seated(game, seat, name, seed) for seat, name in enumerate(names)]
    match = Match(game, bots, Chance(seed, players), MAX_ACTIONS)
    last_turn = game.board.turn + MAX_ROUNDS * players
    while match.finish_turn() and not game.over and game.board.turn < last_turn:
        match.next_turn()
    winners = game.winners()
    return [(seat in winners) / max(1, len(winners)) for seat in range(players)]


def _planners(header: Header, dice: Dice) -> list[str]:
    """A planning bot that the log names keeps its seat."""
    named = {seat: name for seat, name in enumerate(header.bots) if name in PLANNING}
    drawn = shuffled(PLANNING * 2, dice)[: len(header.players)]
    return [named.get(seat, name) for seat, name in enumerate(drawn)]
