"""What each planning bot cares for, and so what a card is worth to it."""

from typing import Final

from analyzer.game.cards.effects import Clause, Step, steps_of
from analyzer.game.cards.qualifiers import ATTACKED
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
    "minerals": 0.7,
    "fortress tokens": 0.4,
    "discount": 0.5,
    "next buy on top": 0.5,
    "draw": 1.2,
    "discard": -0.8,
    "rivals discard": 0.6,
    "scrap": 0.6,
    "scrap from discard": 0.7,
    "copy": 2.0,
    "move": 0.5,
    "jump": 0.8,
    "scout": 0.5,
    "raise defence": 0.1,
    "lower defence": 0.4,
    "inflict": 0.5,
    "inflict all": 1.0,
    "lay mine": 0.0,  # `card_worth` counts it, for the card that brings the tokens
    "psychokinetic": 0.9,
    "nothing": 0.0,
}
# What each count is taken to be, over a game.
USUAL_COUNT: Final[dict[str, float]] = {
    "": 1.0,
    "sector": 2.0,
    "mineral": 0.7,
    "card played": 4.0,
    "other card played": 3.0,
}


def option_worth(option: tuple[Step, ...], style: Style) -> float:
    worth = 0.0
    for step in option:
        liking = style.crypto if step.kind == "crypto" else 1.0
        worth += step.amount * STEP_WORTH[step.kind] * liking * USUAL_COUNT[step.per]
    return worth


def clauses_worth(clauses: list[Clause], style: Style, worth: float = 0.0) -> float:
    """`worth`, with what these add to it."""
    for clause in clauses:
        best = max([option_worth(option, style) for option in clause.options])
        worth += best if clause.condition is None else best * 0.4
    return worth


def play_worth(rule: CardRule, style: Style) -> float:
    return clauses_worth(rule.clauses, style, rule.maneuvers + rule.crypto * style.crypto)


def trigger_worth(rule: CardRule, trigger: str, style: Style) -> float:
    """What a card gives at that moment. When attacked, combat is as good as maneuvers."""
    clauses = rule.triggers.get(trigger, [])
    steps = steps_of(tuple(clauses)) if trigger == ATTACKED else []
    combat = sum([step.amount for step in steps if step.kind == "combat"])
    return clauses_worth(clauses, style, float(combat))


def card_worth(rule: CardRule, style: Style) -> float:
    """What having the card in hand is worth, in maneuvers."""
    worth = play_worth(rule, style)
    if rule.triggers:
        worth += trigger_worth(rule, ATTACKED, style) * 0.2
    if rule.name == DRIFTING_MINES:
        worth += 0.4
    combat = (rule.strength - rule.maneuvers) * max(0.0, style.fighting - 1.0) * 0.2
    return worth + combat + rule.influence * 0.2
