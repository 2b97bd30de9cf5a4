"""The cards of a position as one viewer knows them, in plain values."""

from typing import Any

from analyzer.game.actions import NOBODY
from analyzer.game.cards.pieces import FACE_UP, HuntToken
from analyzer.game.cards.position import CardPosition
from analyzer.game.cards.secrecy import EVERYTHING, sees
from analyzer.game.names import UNKNOWN_CARD


def view_of(game: CardPosition, viewer: int) -> dict[str, Any]:
    """A card that the viewer cannot see is `?`, and such a token's difficulty is None.

    `crypto` and `maneuvers` are those of the player whose turn it is. Decks are sorted.
    """
    board, pending = game.board, game.pending
    return {
        "crypto": game.crypto,
        "maneuvers": game.maneuvers,
        "discount": game.discount,
        "next_buy_on_top": game.buy_on_top,
        "pending": {
            "kind": pending.kind,
            "player": None if pending.seat == NOBODY else board.players[pending.seat].name,
        },
        "players": [_player(game, player.seat, viewer) for player in board.players],
        "piles": [
            {"card": rule.name, "cost": rule.cost, "left": game.piles[index]}
            for index, rule in enumerate(game.book.piles)
        ],
        "markets": [
            {
                "sector": sector.name,
                "cards": [
                    {"card": card, "cost": game.book.cards[card].cost}
                    for card in game.markets[sector.number].face_up
                ],
                "deck": game.markets[sector.number].pile.size(),
            }
            for sector in board.sectors
            if sector.name in game.book.decks
        ],
        "hunt_tokens": {
            sector.name: [_difficulty(token, viewer) for token in game.tokens[sector.number]]
            for sector in board.sectors
        },
        "hunt_deck": len(game.hunt_deck),
        "fortress_tokens": game.fortress_bank,
        "removed": dict(sorted(board.removed.items())),
    }


def _player(game: CardPosition, seat: int, viewer: int) -> dict[str, Any]:
    crew, known = game.crews[seat], sees(viewer, seat)
    return {
        "name": game.board.players[seat].name,
        "ship_card": crew.ship_card,
        "hand": _shown(crew.hand, known),
        "deck": _shown(sorted(crew.pile.deck), known),
        "on_top": list(crew.pile.top),
        "reserve": _shown(crew.reserve, known),
        "committed": _shown(crew.committed, known),
        "played": crew.played.copy(),
        "discard": crew.pile.discard.copy(),
        "fortress_tokens": crew.fortress_tokens,
    }


def _shown(cards: list[str], known: bool) -> list[str]:
    return cards.copy() if known else [UNKNOWN_CARD] * len(cards)


def _difficulty(token: HuntToken, viewer: int) -> int | None:
    known = viewer == EVERYTHING or token.seen_by(viewer) or token.seen == FACE_UP
    return token.difficulty if known and token.difficulty else None
