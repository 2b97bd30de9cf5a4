"""Names and cards as they stand in a sentence."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Final

from analyzer.game.names import SYSTEM_SHELL, UNKNOWN_CARD, WRECK_BAY
from analyzer.words import listed, say, say_as, say_n, term

_LONGEST_NAME: Final = 32
_ON_THE_MAP: Final[dict[str, str]] = {
    WRECK_BAY: say_as("on the map, in 12 letters", "Wreck Bay"),
    SYSTEM_SHELL: say_as("on the map, in 12 letters", "System Shell"),
}


def signed(change: int) -> str:
    return f"+{change}" if change >= 0 else str(change)


def isolated(name: str) -> str:
    """A name that can neither drown the sentence around it nor turn it from right to left."""
    if len(name) > _LONGEST_NAME:
        # Long names often differ only at their end.
        name = f"{name[: _LONGEST_NAME - 8]}…{name[-6:]}"
    turning = ("R", "AL", "AN", "RLE", "RLO", "RLI")
    if name.isascii() or not any(unicodedata.bidirectional(one) in turning for one in name):
        return name
    return f"\u2068{name}\u2069"


def map_name(sector: str) -> str:
    """A sector's name that fits its hex."""
    return _ON_THE_MAP.get(sector) or term(sector)


def card_term(card: str) -> str:
    return term(isolated(card))


def unnoted_cards(count: int) -> str:
    return (
        say("an unnoted card")
        if count == 1
        else say_n("{n} unnoted card", "{n} unnoted cards", count)
    )


def unseen_cards(count: int) -> str:
    return say("a card") if count == 1 else say_n("{n} card", "{n} cards", count)


def hidden_cards(count: int) -> str:
    return (
        say("a hidden card") if count == 1 else say_n("{n} hidden card", "{n} hidden cards", count)
    )


def card_words(cards: Sequence[str], unknown: Callable[[int], str] = unnoted_cards) -> str:
    """`Cutter, 2 × Extract and an unnoted card`."""
    words = []
    for card, count in Counter(cards).items():
        if card == UNKNOWN_CARD:
            words.append(unknown(count))
        elif count == 1:
            words.append(card_term(card))
        else:
            words.append(say("{count} × {card}", count=count, card=card_term(card)))
    return listed(words)
