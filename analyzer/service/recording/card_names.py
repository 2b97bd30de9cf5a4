"""Which card names to suggest: those met in this game, in earlier ones, and in the pack."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, NamedTuple

from analyzer.game.board import Board
from analyzer.game.events import CardGained
from analyzer.game.names import SPECIAL_SECTORS, TORTUGA, UNKNOWN_CARD, card_key
from analyzer.store import Store

_EARLIER: Final = """
    SELECT mode(card) AS card, sum(bought)::BIGINT AS bought, sum(hunted)::BIGINT AS hunted
    FROM cards
    WHERE game_id IN (SELECT game_id FROM games WHERE origin = 'played' AND detail = 'table')
      AND card <> '?' AND bought + hunted > 0
    GROUP BY card_key
    ORDER BY count(*) DESC, card_key
    LIMIT 500
"""


class Remembered(NamedTuple):
    """The cards of the group's earlier games, the commonest first."""

    bought: tuple[str, ...] = ()
    hunted: tuple[str, ...] = ()


def remembered(store: Store) -> Remembered:
    return _remembered(store, store.version)


@lru_cache(maxsize=4)
def _remembered(store: Store, version: object) -> Remembered:
    rows = store.query(_EARLIER).to_pylist()
    return Remembered(
        tuple(row["card"] for row in rows if row["bought"]),
        tuple(row["card"] for row in rows if row["hunted"]),
    )


def for_sale(board: Board, sector: str | None, earlier: Remembered) -> list[str]:
    """The likeliest first. Without a sector, those of every market."""
    markets = _markets(sector) if sector else ("T", TORTUGA, *SPECIAL_SECTORS)
    purchases = [one for one in board.events if isinstance(one, CardGained) and one.how == "bought"]
    here = Counter(one.card for one in purchases if _markets(one.sector)[0] in markets)
    in_pack = _printed(board, markets)
    # A card that is known to be sold elsewhere is unlikely here.
    elsewhere = {card_key(name) for name in _printed(board, ("T", TORTUGA, *SPECIAL_SECTORS))}
    elsewhere |= {card_key(one.card) for one in purchases}
    others = [name for name in earlier.bought if card_key(name) not in elsewhere]
    return _distinct([*(name for name, _ in here.most_common()), *in_pack, *others])


def monsters(board: Board, earlier: Remembered) -> list[str]:
    """Those already won in this game come last."""
    won = {card_key(name) for name in board.hunt_cards}
    names = _distinct([*_printed(board, ("hunt",)), *earlier.hunted, *board.hunt_cards])
    return sorted(names, key=lambda name: card_key(name) in won)


def every_name(board: Board, earlier: Remembered) -> list[str]:
    met = [one.card for one in board.events if isinstance(one, CardGained)]
    printed = [card.name for card in board.pack.cards if card.name_source != "assumed"]
    return sorted(_distinct([*printed, *met, *earlier.bought, *earlier.hunted]), key=card_key)


def _markets(sector: str) -> tuple[str, ...]:
    if sector in SPECIAL_SECTORS:
        return (sector,)
    return ("T", TORTUGA) if sector == TORTUGA else ("T",)


def _printed(board: Board, decks: tuple[str, ...]) -> list[str]:
    """A name that we invented for the stand-in pack is on no real card, so it is never offered."""
    cards = board.pack.cards
    return [card.name for card in cards if card.deck in decks and card.name_source != "assumed"]


def _distinct(names: Iterable[str]) -> list[str]:
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(card_key(name), name)
    return [name for name in first.values() if name != UNKNOWN_CARD]
