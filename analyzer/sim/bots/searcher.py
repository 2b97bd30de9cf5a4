"""The bot that tries its goals out before it picks one."""

from typing import Final

from analyzer.game.cards import CardGame
from analyzer.sim.bots.goals import WIN, Goal
from analyzer.sim.bots.planner import Planner
from analyzer.sim.bots.styles import Style
from analyzer.sim.chance import Chance, Dice
from analyzer.sim.match import Bot, Match
from analyzer.sim.sight import Sight

# How it ranks the goals to try, and how it takes every player to go on.
_STYLE: Final = Style(conquest=1.1, hunting=0.6, fighting=1.2, building=1.4, crypto=0.7)
# Together these bound the work for one goal.
_CANDIDATES: Final = 5
_DEALS: Final = 8
_ROUNDS: Final = 2
_MOST_ACTIONS: Final = 600
_TRIFLE: Final = 0.4  # a best goal worth less is not worth a search


class Searcher(Planner):
    """Plays each of its best goals a few rounds on, over several deals of what it cannot see."""

    def __init__(self, dice: Dice) -> None:
        super().__init__(_STYLE, dice)
        self._seeds = dice

    def pick_goal(self, sight: Sight) -> Goal:
        goals = sorted(self.goals(sight), key=lambda goal: -goal.value)[:_CANDIDATES]
        if len(goals) == 1 or not _TRIFLE <= goals[0].value <= WIN / 2:
            return goals[0]
        # So few deals are noisy, so a goal's own value still counts for a little.
        totals = [goal.value * _DEALS * 0.3 for goal in goals]
        for _ in range(_DEALS):
            # Every goal meets the same deal and the same dice, so luck cancels out.
            seed = self._seeds.below(1 << 40)
            world = sight.imagine(Dice(seed))
            for index, goal in enumerate(goals):
                totals[index] += _try(world.copy(), sight, goal, seed)
        return goals[totals.index(max(totals))]


def _try(world: CardGame, sight: Sight, goal: Goal, seed: int) -> float:
    players, dice = len(sight.players), Dice(seed, 3)
    planners = [Planner(_STYLE, dice) for _ in range(players)]
    planners[sight.seat].follow(sight, goal)
    bots: list[Bot] = [*planners]
    match = Match(world, bots, Chance(seed, players), _MOST_ACTIONS)
    last_turn = sight.turn + _ROUNDS * players - 1
    while match.finish_turn() and not world.over and world.board.turn < last_turn:
        match.next_turn()
    standings = [_standing(world, seat) for seat in range(players)]
    return standings.pop(sight.seat) - max(standings)


def _standing(world: CardGame, seat: int) -> float:
    """Influence, with what the player's cards may still bring."""
    player = world.board.players[seat]
    if world.over:
        return player.influence + (8.0 if seat in world.winners() else 0.0)
    cards = [world.book.cards[card] for card in world.crews[seat].cards()]
    hunted = world.board.great_hunt
    stored = sum([1 if hunted and rule.deck == "hunt" else rule.influence for rule in cards])
    hand = sum([rule.strength + rule.crypto * 0.4 for rule in cards]) / max(1, len(cards))
    return player.influence + stored * 0.7 + hand * world.book.hand_size * 1.2
