"""Rules for the cards that a table log names and its pack lacks."""

from collections.abc import Iterable
from typing import Final

from analyzer.game.events import CardGained
from analyzer.game.names import (
    DRIFTING_MINES,
    PSYCHOKINETIC,
    SPECIAL_SECTORS,
    SYSTEM_FAILURE,
    SYSTEM_SHELL,
    TORTUGA,
    UNKNOWN_CARD,
    card_key,
)
from analyzer.game.pack import Card, Pack
from analyzer.game.replay import Replay
from analyzer.game.rules.deck import is_hunt_card

_ONE_OF_A_KIND: Final = (DRIFTING_MINES, PSYCHOKINETIC)


def deck_sold_in(sector: str) -> str:
    return sector if sector in SPECIAL_SECTORS else "T"


def with_stand_ins(game: Replay, names: Iterable[str]) -> tuple[Pack, dict[str, Card]]:
    """The game's pack with a card for each name that it lacks, and the model of each.

    Such a card keeps its name, and the influence that the log shows for it. It plays as a middling
    card of the deck that it came from.
    """
    pack = game.pack
    lacking = {
        card_key(name): name
        for name in names
        if name not in (UNKNOWN_CARD, SYSTEM_FAILURE) and pack.card(name) is None
    }
    if not lacking:
        return pack, {}
    sold_in = {
        card_key(event.card): event.sector
        for event in game.events
        if isinstance(event, CardGained) and event.how == "bought"
    }
    shown = _influence_shown(game)
    cards, models = [], {}
    for key, name in lacking.items():
        deck = "hunt" if is_hunt_card(game.board, name) else deck_sold_in(sold_in.get(key, ""))
        models[name] = model = _model(pack, deck, shown.get(key))
        # A card of the deck T would open a pile of its own.
        home = SYSTEM_SHELL if name in _ONE_OF_A_KIND else TORTUGA if deck == "T" else deck
        influence = shown.get(key, model.influence)
        cards.append(Card(name, home, 1, model.cost, model.effect, influence))
    return Pack(pack.name, pack.figures, [*pack.cards, *cards], pack.abilities, pack.maps), models


def _influence_shown(game: Replay) -> dict[str, int]:
    verb = "hunt" if game.board.great_hunt else "scrap"
    return {
        card_key(action.cards[0]): action.amount
        for action in game.log.actions()
        if action.verb == verb and action.cards and action.amount is not None
    }


def _model(pack: Pack, deck: str, influence: int | None) -> Card:
    usable = [card for card in pack.cards if card.name not in _ONE_OF_A_KIND]
    cards = [card for card in usable if card.deck == deck]
    cards = cards or [card for card in usable if card.deck == "start"]
    if influence is not None and deck == "hunt":
        return min(cards, key=lambda card: (abs(card.influence - influence), -card.copies))
    return sorted(cards, key=lambda card: (card.cost, card.influence))[(len(cards) - 1) // 2]
