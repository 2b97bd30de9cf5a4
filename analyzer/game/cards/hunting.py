"""Scouting and hunting. A Hunt token has no difficulty until someone looks at it."""

from typing import Final

from analyzer.game.actions import NOBODY, Action, shared_action
from analyzer.game.cards.events import Pursued, TokenSeen
from analyzer.game.cards.pending import FIND, PREY, Pending, due
from analyzer.game.cards.pieces import FACE_UP, HuntToken, distinct, take_out
from analyzer.game.cards.position import CardPosition
from analyzer.game.figures import DIFFICULTIES

SCOUT: Final = Action("scout")
_PURSUITS: Final = {difficulty: Action("pursue", amount=difficulty) for difficulty in DIFFICULTIES}


def first_unseen(game: CardPosition, sector: int) -> int:
    """The index of the oldest token there that the player has not seen, or -1."""
    for index, token in enumerate(game.tokens[sector]):
        if not token.seen_by(game.board.seat):
            return index
    return -1


def look(game: CardPosition, sector: int) -> None:
    game.stack.append(due(FIND, game.board.seat, first_unseen(game, sector), sector))


def offer_scout(game: CardPosition, legal: list[Action]) -> None:
    if game.maneuvers >= game.book.scout_cost and first_unseen(game, game.player.ship) >= 0:
        legal.append(SCOUT)


def scout(game: CardPosition, action: Action) -> None:
    game.maneuvers -= game.book.scout_cost
    look(game, game.player.ship)
    game.publish(action)


def supply(game: CardPosition, token: HuntToken) -> list[int]:
    """The difficulties of which a token that nobody has seen has one."""
    return game.removed_tokens if token.summoned else game.unseen_tokens


def findings(game: CardPosition, pending: Pending) -> list[int]:
    """What the token may turn out to be, each as often as it is likely."""
    token = game.tokens[pending.sector][pending.amount]
    return [token.difficulty] if token.difficulty else supply(game, token)


def find_action(game: CardPosition, pending: Pending, difficulty: int) -> Action:
    return shared_action(
        "find", sectors=(game.board.sectors[pending.sector].name,), amount=difficulty
    )


def find_options(game: CardPosition, pending: Pending) -> list[Action]:
    return [find_action(game, pending, one) for one in sorted(set(findings(game, pending)))]


def find(game: CardPosition, pending: Pending, action: Action) -> None:
    token = game.tokens[pending.sector][pending.amount]
    if not token.difficulty:
        token.difficulty = action.amount or 0
        supply(game, token).remove(token.difficulty)
    token.seen |= FACE_UP if pending.seat == NOBODY else 1 << pending.seat
    game.stack.pop()
    game.board.events.append(TokenSeen(pending.seat, action.sectors[0], token.difficulty))


def offer_pursue(game: CardPosition, legal: list[Action]) -> None:
    if not game.hunt_deck:
        return
    for token in game.tokens[game.player.ship]:
        if token.seen_by(game.board.seat) and token.difficulty <= game.maneuvers:
            action = _PURSUITS[token.difficulty]
            if action not in legal:
                legal.append(action)


def pursue(game: CardPosition, action: Action) -> None:
    seat, here = game.board.seat, game.here
    for index, token in enumerate(game.tokens[here.number]):
        if token.seen_by(seat) and token.difficulty == action.amount:
            game.maneuvers -= token.difficulty
            game.stack.append(due(PREY, seat, index, here.number))
            game.board.events.append(Pursued(seat, here.name, token.difficulty))
            return


def hunt_action(game: CardPosition, card: str) -> Action:
    # E16: only the Great Hunt scores a Hunt card when it is won.
    influence = game.book.cards[card].influence if game.board.great_hunt else 0
    return shared_action("hunt", cards=(card,), amount=influence or None)


def prey_options(game: CardPosition, pending: Pending) -> list[Action]:
    return [hunt_action(game, card) for card in distinct(game.hunt_deck)]


def hunt(game: CardPosition, pending: Pending, action: Action) -> None:
    take_out(game.hunt_deck, action.cards[0])
    remove_token(game, pending.sector, pending.amount)
    game.stack.pop()
    game.publish(action)


def remove_token(game: CardPosition, sector: int, index: int) -> None:
    game.removed_tokens.append(game.tokens[sector].pop(index).difficulty)
