"""What each planning bot cares for, and so what a card is worth to it."""

from typing import Final

from analyzer.game.cards.effects import Step
from analyzer.game.cards.rulebook import CardRule
from analyzer.game.names import DRIFTING_MINES


class Style:
    """How much more than its influence each road is worth, and a crypto beside a maneuver."""

    def __init__(
        self, conquest: float, hunting: float, fighting: float, building: float, crypto: float
    ) -> None:
        self.conquest = conquest
        self.hunting = hunting
        self.fighting = fighting
        self.building = building
        self.crypto = crypto


CONQUEROR: Final = Style(conquest=1.2, hunting=0.8, fighting=1.0, building=1.1, crypto=0.7)
HUNTER: Final = Style(conquest=0.8, hunting=1.4, fighting=0.8, building=1.0, crypto=0.7)
FIGHTER: Final = Style(conquest=0.7, hunting=0.7, fighting=2.5, building=1.1, crypto=0.7)
BUILDER: Final = Style(conquest=0.6, hunting=0.6, fighting=0.8, building=2.0, crypto=0.9)

# In maneuvers, for each of a step's amount.
STEP_WORTH: Final[dict[str, float]] = {
    "crypto": 1.0,  # times the style's
    "maneuvers": 1.0,
    "combat": 0.0,  # `card_worth` counts it, by the style's taste for fights
    "influence": 3.0,
    "lose": -3.0,
    "draw": 1.2,
    "discard": -0.8,
    "rivals discard": 0.6,
    "scrap": 0.6,
    "move": 0.5,
    "jump": 0.8,
    "inflict": 0.5,
    "lay mine": 0.0,  # `card_worth` counts it, for the card that brings the tokens
    "psychokinetic": 0.9,
    "nothing": 0.0,
}


def option_worth(option: tuple[Step, ...], style: Style) -> float:
    worth = 0.0
    for step in option:
        liking = style.crypto if step.kind == "crypto" else 1.0
        worth += step.amount * STEP_WORTH[step.kind] * liking
    return worth


def card_worth(rule: CardRule, style: Style) -> float:
    """What having the card in hand is worth, in maneuvers."""
    worth = rule.maneuvers + rule.crypto * style.crypto
    for clause in rule.clauses:
        best = max([option_worth(option, style) for option in clause.options])
        worth += best if clause.condition is None else best * 0.4
    if rule.name == DRIFTING_MINES:
        worth += 0.4
    combat = (rule.strength - rule.maneuvers) * max(0.0, style.fighting - 1.0) * 0.2
    return worth + combat + rule.influence * 0.2
