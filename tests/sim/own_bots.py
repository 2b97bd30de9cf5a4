"""Bots with a planted fault, loaded as a user's own would be."""

from analyzer.game.actions import Action
from analyzer.sim.bots import BOTS

DONE = Action("done")


def can_win_by_conquest(sight, actions):
    after = sight.me.influence + sight.sectors[sight.me.ship].influence
    return Action("conquer") in actions and after >= sight.book.winning_influence


class Dreamer:
    """A conqueror that ends its turn whenever a conquest would win the game."""

    def __init__(self, dice):
        self._plan = BOTS["conqueror"](dice)

    def choose(self, sight, actions):
        if can_win_by_conquest(sight, actions):
            return DONE
        return self._plan.choose(sight, actions)


class Idler:
    """Ends every turn at once."""

    def __init__(self, dice):
        pass

    def choose(self, sight, actions):
        return DONE if DONE in actions else actions[0]
