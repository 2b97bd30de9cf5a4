"""The field for a card's name, which reads names as the notation does."""

from typing import Final

from analyzer.formats import action_text, parse_actions
from analyzer.formats.notation.quoting import protect, quote, restore, tidy
from analyzer.game.actions import Action
from analyzer.game.log import Header
from analyzer.problems import Refusal
from analyzer.words import say

_CARDS_ALONE: Final = ("buy", "scrap", "hunt")


def with_cards(action: Action, typed: str, header: Header) -> list[Action]:
    """`action` with the cards that were typed. To scrap several takes an action for each."""
    listed = ", ".join(_as_name(item.strip()) for item in protect(tidy(typed)).split(","))
    if action.verb in _CARDS_ALONE:
        return parse_actions(f"{action.verb} {listed}", header)
    cards = parse_actions(f"buy {listed}", header)[0].cards
    if len(cards) > 1:
        raise Refusal(
            "one-card",
            say(
                "`{verb}` takes one card, and a name with a comma goes in double quotes.",
                verb=action.verb,
            ),
        )
    return [action._replace(cards=cards)]


def as_typed(card: str, header: Header) -> str:
    """What to put in the field for it to read this one card."""
    return action_text(Action("buy", cards=(card,)), header).removeprefix("buy ")


def _as_name(item: str) -> str:
    """The field holds only names, so what would end or mark an action is part of one."""
    marked = ";" in item or "#" in item or item.endswith(("!", "."))
    return quote(restore(item)) if marked else restore(item)
