"""The small grammar that the story needs."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Final

from analyzer.game.names import UNKNOWN_CARD

_LONGEST_NAME: Final = 32


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed(words: Sequence[str]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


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


def card_words(cards: Sequence[str], unknown: str = "unnoted card") -> str:
    """`Cutter, 2 × Extract and an unnoted card`."""
    words = []
    for card, count in Counter(cards).items():
        if card != UNKNOWN_CARD:
            words.append(isolated(card) if count == 1 else f"{count} × {isolated(card)}")
        elif count > 1:
            words.append(counted(count, unknown))
        else:
            words.append(f"{'an' if unknown[0] in 'aeiou' else 'a'} {unknown}")
    return listed(words)
