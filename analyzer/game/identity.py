"""A game's id: a hash of what was recorded, whatever its spelling, comments or file format.

Ids are stored and shared in links, so what goes into the hash, and how, must never change.
"""

import hashlib
import json
from dataclasses import replace
from functools import lru_cache
from typing import Final

from analyzer.game.actions import NOBODY, TABLE_VERBS, Action, ScoreSheet
from analyzer.game.log import Header, Log, Placement, RingSector, Turn
from analyzer.game.map import full_ring, placed
from analyzer.game.names import card_key, fold, is_anonymous
from analyzer.game.result import telling

ID_LENGTH: Final = 16


class _Text:
    """It holds its action, so that no other can come to have the same address."""

    def __init__(self, action: Action) -> None:
        self.action = action
        self.text: str = _shared_text(action)


# Logs share their actions, and an address is much quicker to look up than a tuple of tuples.
_TEXTS: Final[dict[int, _Text]] = {}
_MOST_TEXTS: Final = 30_000


def game_id(log: Log) -> str:
    """For a full log, `header.pack` must hold the pack's whole hash."""
    if log.header.ranks:
        log = Log(telling(log), log.turns)
    if not log.header.order_known and not log.turn_count:
        log = _in_standard_order(log)
    parts = [_header_text(log.header)]
    if len(_TEXTS) > _MOST_TEXTS:
        _TEXTS.clear()
    for turn in log.turns:
        parts.append("\n")
        for action in turn.actions:
            if action.sheet is not None:  # seldom met twice, so not worth keeping
                parts.append(_action_text(action))
                continue
            known = _TEXTS.get(id(action))
            if known is None:
                known = _TEXTS[id(action)] = _Text(action)
            parts.append(known.text)
    return hashlib.sha256("".join(parts).encode()).hexdigest()[:ID_LENGTH]


def _in_standard_order(log: Log) -> Log:
    """Where the turn order was not recorded, the order of listing must not tell two games apart."""
    header, actions = log.header, log.turns[0].actions
    names = ["?" if is_anonymous(name) else fold(name) for name in header.players]
    sheets = [action.sheet or ScoreSheet() for action in actions]

    def standing(seat: int) -> str:
        scores = [[score + 0.0 for at, score in one.scores if at == seat] for one in sheets]
        holds = [[sector for sector, at in one.holds if at == seat] for one in sheets]
        rank = header.ranks[seat : seat + 1]
        return json.dumps([names[seat], seat in header.winners, scores, holds, *rank])

    order = sorted(range(len(names)), key=standing)
    moved = {seat: place for place, seat in enumerate(order)} | {NOBODY: NOBODY}
    reseated = [
        action._replace(
            sheet=ScoreSheet(
                tuple([(moved[seat], score) for seat, score in sheet.scores]),
                tuple([(sector, moved[seat]) for sector, seat in sheet.holds]),
            )
        )
        for action, sheet in zip(actions, sheets, strict=True)
    ]
    players = tuple([names[seat] for seat in order])
    winners = tuple([moved[seat] for seat in header.winners])
    ranks = tuple([header.ranks[seat] for seat in order]) if header.ranks else ()
    header = replace(header, players=players, winners=winners, ranks=ranks)
    return Log(header, [Turn(NOBODY, reseated)])


def _header_text(header: Header) -> str:
    pack = header.pack.hash if header.detail == "full" and header.pack else ""
    return json.dumps(
        [
            [fold(name) for name in header.players],
            header.order_known,
            header.date.isoformat() if header.date else "",
            *_layout(header.sectors, header.ring),
            header.variant,
            header.origin,
            fold(header.ref),
            sorted(header.winners),
            header.ended,
            pack,
            *header.ranks,
        ]
    )


@lru_cache(maxsize=4096)
def _layout(sectors: tuple[Placement, ...], ring: tuple[RingSector, ...]) -> list[object]:
    return [list(map(list, placed(sectors))), list(map(list, full_ring(ring)))]


def _action_text(action: Action) -> str:
    # `move A, B` is `move A; move B`, and likewise for every public verb that takes a list.
    listed = TABLE_VERBS[action.verb].listed if action.verb in TABLE_VERBS else ""
    if listed == "sectors" and len(action.sectors) > 1:
        return "".join([_shared_text(action._replace(sectors=(one,))) for one in action.sectors])
    if listed == "cards" and len(action.cards) > 1:
        return "".join([_shared_text(action._replace(cards=(one,))) for one in action.cards])
    scores: list[str] = []
    holds: list[str] = []
    if action.sheet is not None:
        scores = [_score_text(one) for one in sorted(dict(action.sheet.scores).items())]
        holds = [json.dumps(one) for one in sorted(dict(action.sheet.holds).items())]
    if action.verb == "end" and not scores and not holds:
        return ""
    # One JSON list, put together from parts that recur.
    fields = _fields_text(
        action.verb,
        None if action.player == NOBODY else action.player,
        action.sectors,
        tuple([card_key(card) for card in action.cards]),
        action.amount,
        action.outcome,
        action.irregular,
    )
    return f"[{fields}, [{', '.join(scores)}], [{', '.join(holds)}]]"


_shared_text: Final = lru_cache(maxsize=32768)(_action_text)


@lru_cache(maxsize=256)
def _fields_text(*fields: object) -> str:
    return json.dumps(fields)[1:-1]


@lru_cache(maxsize=4096)
def _score_text(noted: tuple[int, float]) -> str:
    return json.dumps([noted[0], float(noted[1]) + 0.0])  # -0.0 is 0.0
