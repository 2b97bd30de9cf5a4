"""What chance does when bots play. The engine has no randomness, and takes this as actions."""

from random import Random
from typing import TypeVar

from analyzer.game.actions import Action
from analyzer.game.cards import CardGame
from analyzer.game.cards.fights import verdicts
from analyzer.game.cards.hunting import find_action, findings, hunt_action, supply
from analyzer.game.cards.pending import DRAW, FIND, PREY, REVEAL, VERDICT
from analyzer.game.cards.pieces import Pile, take_out

_Item = TypeVar("_Item")


class Dice:
    """One stream of random numbers. It uses only `random()`, which no Python version changes."""

    def __init__(self, seed: int, stream: int = 0) -> None:
        # Random takes a seed's absolute value, so the sign goes into a bit of its own.
        self._random = Random((abs(seed) * 2 + (seed < 0)) * 256 + stream).random

    def fraction(self) -> float:
        """From 0 up to 1."""
        return self._random()

    def below(self, count: int) -> int:
        return int(self.fraction() * count)

    def pick(self, items: list[_Item]) -> _Item:
        return items[self.below(len(items))]

    def take(self, items: list[_Item]) -> _Item:
        return items.pop(self.below(len(items)))


class Chance:
    """Each deck has its own dice, so two games on one seed stay alike after a different move."""

    def __init__(self, seed: int, players: int) -> None:
        self._decks = [Dice(seed, 10 + seat) for seat in range(players)]
        self._markets = Dice(seed, 1)
        self._others = Dice(seed, 2)

    def outcome(self, game: CardGame) -> Action:
        """The next action, where no player has the choice."""
        due = game.pending
        if due.kind == DRAW:
            cards = _off_the_top(game.crews[due.seat].pile, due.amount, self._decks[due.seat])
            return Action("draw", game.named(due.seat), (), cards)
        if due.kind == REVEAL:
            cards = _off_the_top(game.markets[due.sector].pile, due.amount, self._markets)
            return Action("reveal", sectors=(game.board.sectors[due.sector].name,), cards=cards)
        if due.kind == FIND:
            return find_action(game, due, self._others.pick(findings(game, due)))
        if due.kind == PREY:
            return hunt_action(game, self._others.pick(game.hunt_deck))
        return self._others.pick(
            verdicts(game, due) if due.kind == VERDICT else game.legal_actions()
        )


def _off_the_top(pile: Pile, count: int, dice: Dice) -> tuple[str, ...]:
    deck = pile.deck.copy()
    cards = list(pile.top[:count])
    for card in cards:
        take_out(deck, card)
    for _ in range(min(count, pile.size()) - len(cards)):
        if not deck:
            deck = pile.discard.copy()
        cards.append(dice.take(deck))
    return tuple(cards)


def imagine(game: CardGame, viewer: int, dice: Dice) -> CardGame:
    """A copy of the game in which all that the viewer cannot see is dealt afresh.

    What is hidden is pooled and sorted first, so the copy tells nothing of how it really lay.
    """
    world = game.copy()
    for seat, crew in enumerate(world.crews):
        if seat == viewer:
            crew.pile.deck.sort()
            continue
        pool = sorted(crew.pile.deck + crew.hand + crew.reserve + crew.committed)
        for card in crew.pile.top:  # everyone saw these being put there
            take_out(pool, card)
        crew.hand = [dice.take(pool) for _ in crew.hand]
        crew.reserve = [dice.take(pool) for _ in crew.reserve]
        crew.committed = [dice.take(pool) for _ in crew.committed]
        crew.pile.deck = [*pool, *crew.pile.top]
    secrets = [
        token
        for tokens in world.tokens
        for token in tokens
        if token.difficulty and not token.seen_by(viewer)
    ]
    for token in secrets:
        supply(world, token).append(token.difficulty)
    world.unseen_tokens.sort()
    world.removed_tokens.sort()
    for token in secrets:
        token.difficulty = dice.take(supply(world, token))
    return world
