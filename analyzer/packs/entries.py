"""What an owner has entered from the box and not yet saved, and the pack that it makes.

Entries lie over whichever pack is in use, so a version that is saved meanwhile loses nothing.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from analyzer.game.cards.playable import card_faults
from analyzer.game.names import card_key
from analyzer.game.pack import Card, Pack, pack_from_data
from analyzer.packs.coverage import copies
from analyzer.packs.shipped import own_name, stand_in
from analyzer.packs.typed import typed_card, typed_or_refused
from analyzer.problems import Refusal
from analyzer.words import say, term

FORMAT = 1


class DeckProgress(NamedTuple):
    """Each copy counts. While one of our guesses is left, a deck is taken to be of our size."""

    deck: str
    from_box: int
    size: int


class Entries(msgspec.Struct):
    """Each part is as `Pack.to_data` has it. An ability or a map of None is taken out."""

    format: int = FORMAT
    figures: dict[str, dict[str, Any]] = {}
    cards: dict[str, dict[str, Any] | None] = {}  # by key; None for one that was removed
    whole_decks: list[str] = []  # those that need no invented card to fill them up
    abilities: dict[str, dict[str, Any] | None] = {}
    maps: dict[str, dict[str, Any] | None] = {}

    def over(self, base: Pack) -> Pack:
        return pack_from_data(self._data(base))

    def enter_card(self, base: Pack, typed: Mapping[str, str], was: str = "") -> Card:
        """`was` names the card that this one corrects. Raises `Refusal`, as do the others."""
        fields = typed_card({**typed, "source": "box"})
        (card,) = typed_or_refused({"name": "card", "cards": [fields]}).cards
        key, known = card_key(card.name), self.over(base).card(card.name)
        if known is not None and known != card and key != card_key(was):
            if known.source == "box":
                raise _refusal(
                    say(
                        "{card} is entered already. Change it in its deck's list, or count this "
                        "one among its copies.",
                        card=term(known.name),
                    )
                )
            if known.deck != card.deck and not is_invented(known):
                raise _refusal(say("{card} belongs to another deck.", card=term(known.name)))
        if wrong := card_faults(card):
            raise _refusal(say("Card {card}, {fault}", card=term(card.name), fault=wrong[0]))
        if was and card_key(was) != key:
            self.remove_card(base, was)
        self.cards[key] = card._asdict()
        typed_or_refused(self._data(base))
        return card

    def remove_card(self, base: Pack, name: str) -> None:
        """Taking back an entry uncovers what it replaced. Any other card leaves the pack."""
        key = card_key(name)
        if self.cards.get(key) is not None:
            del self.cards[key]
        elif base.card(name) is not None:
            self.cards[key] = None

    def enter(self, base: Pack, part: str, typed: Mapping[str, Any]) -> None:
        """Some `figures`, `abilities` or `maps`. None takes an entry back."""
        data = self._data(base)
        given = {key: one for key, one in typed.items() if one is not None}
        kept = {key: one for key, one in data[part].items() if key not in typed}
        if part == "figures":
            kept = base.to_data()[part] | kept
        tidy = typed_or_refused(data | {part: kept | given}).to_data().get(part, {})
        entered, before = getattr(self, part), base.to_data().get(part, {})
        for key in typed:
            if tidy.get(key) == before.get(key):
                entered.pop(key, None)
            else:
                entered[key] = tidy.get(key)

    def _data(self, base: Pack) -> dict[str, Any]:
        data = base.to_data() | {"name": own_name(base)}
        for part in ("figures", "abilities", "maps"):
            merged = data.get(part, {}) | getattr(self, part)
            data[part] = {key: one for key, one in merged.items() if one is not None}
        return data | {"cards": [card._asdict() for card in self._cards(base)]}

    def _cards(self, base: Pack) -> list[Card]:
        """Our invented cards give way to the printed ones, so that a deck keeps its size."""
        entered = {key: one and Card(**one) for key, one in self.cards.items()}
        merged = {card_key(card.name): card for card in base.cards} | entered
        cards = [card for card in merged.values() if card]
        for deck in {card.deck for card in entered.values() if card} | set(self.whole_decks):
            room = max(_size(base, deck), _size(stand_in(), deck)) * (deck not in self.whole_decks)
            room -= copies(card for card in cards if card.deck == deck and not is_invented(card))
            for at, card in enumerate(cards):
                if card.deck == deck and is_invented(card):
                    cards[at] = card._replace(copies=max(0, min(card.copies, room)))
                    room -= card.copies
        return [card for card in cards if card.copies]


def is_invented(card: Card) -> bool:
    """Whether even its name is ours."""
    ours = stand_in().card(card.name)
    return card.source == "assumed" and ours is not None and ours.name_source == "assumed"


def progress(pack: Pack, deck: str) -> DeckProgress:
    known = copies(card for card in pack.cards if card.deck == deck and card.source == "box")
    size = _size(pack, deck)
    return DeckProgress(
        deck, known, size if 0 < known == size else max(size, _size(stand_in(), deck))
    )


def _size(pack: Pack, deck: str) -> int:
    return copies(card for card in pack.cards if card.deck == deck)


def _refusal(message: str) -> Refusal:
    return Refusal("bad-pack", message)
