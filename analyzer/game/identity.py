"""A game's id: a hash of what was recorded, whatever its spelling, comments or file format.

Ids are stored and shared in links, so what goes into the hash, and how, must never change.
"""

import hashlib
import json
from functools import lru_cache
from typing import Final

from analyzer.game.actions import NOBODY, Action, Sheet
from analyzer.game.log import Header, Log
from analyzer.game.map import full_ring, placed
from analyzer.game.names import card_key, fold

ID_LENGTH: Final = 16


def game_id(log: Log) -> str:
    """For a full log, `header.pack` must hold the pack's whole hash."""
    parts = [_header_text(log.header)]
    for turn in log.turns:
        parts.append("\n")
        for action in turn.actions:
            parts.append(_action_text(action))
    return hashlib.sha256("".join(parts).encode()).hexdigest()[:ID_LENGTH]


def _header_text(header: Header) -> str:
    pack = header.pack.hash if header.detail == "full" and header.pack else ""
    return json.dumps(
        [
            [fold(name) for name in header.players],
            header.order_known,
            header.date.isoformat() if header.date else "",
            placed(header.sectors),
            full_ring(header.ring),
            header.variant,
            header.origin,
            fold(header.ref),
            sorted(header.winners),
            header.ended,
            pack,
        ]
    )


@lru_cache(maxsize=32768)
def _action_text(action: Action) -> str:
    # `move A, B` is `move A; move B`, and likewise for `buy`.
    if action.verb == "move" and len(action.sectors) > 1:
        return "".join([_action_text(action._replace(sectors=(one,))) for one in action.sectors])
    if action.verb == "buy" and len(action.cards) > 1:
        return "".join([_action_text(action._replace(cards=(one,))) for one in action.cards])
    sheet = Sheet().then(action.sheet or Sheet())
    if action.verb == "end" and not sheet.scores and not sheet.holds:
        return ""
    return json.dumps(
        [
            action.verb,
            None if action.player == NOBODY else action.player,
            action.sectors,
            [card_key(card) for card in action.cards],
            action.amount,
            action.outcome,
            action.irregular,
            [(seat, float(score) + 0.0) for seat, score in sheet.scores],  # -0.0 is 0.0
            sheet.holds,
        ]
    )
