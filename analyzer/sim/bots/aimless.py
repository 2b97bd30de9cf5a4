"""The bot that any other should beat."""

from analyzer.game.actions import Action
from analyzer.sim.chance import Dice
from analyzer.sim.sight import Sight


class RandomBot:
    """Plays its hand in any order, and then takes any legal action but for paying to scrap.

    A bot that took those too would waste its hands and scrap its deck, and never end a game.
    """

    def __init__(self, dice: Dice) -> None:
        self._dice = dice

    def choose(self, sight: Sight, actions: list[Action]) -> Action:
        if actions[-1].verb != "done":
            return self._dice.pick(actions)
        if actions[0].verb == "play":
            return self._dice.pick([one for one in actions if one.verb in ("play", "reserve")])
        return self._dice.pick([one for one in actions if one.verb != "scrap"])
