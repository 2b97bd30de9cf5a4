"""What the person who is asked may choose from."""

from typing import NamedTuple

from analyzer.game.actions import Action
from analyzer.game.cards import CardGame
from analyzer.game.cards.pending import TURN
from analyzer.game.story.moves import move_words
from analyzer.words import listed, say, say_n


class Option(NamedTuple):
    """One legal action, or several plays. `note` is what it costs or brings."""

    label: str
    actions: tuple[Action, ...]
    note: str = ""


def options(game: CardGame) -> list[Option]:
    found = [
        Option(move_words(game, action), (action,), _cost(game, action))
        for action in game.legal_actions()
    ]
    plain = [game.book.cards[card] for card in game.crew.hand if is_plain(game, card)]
    if game.pending.kind == TURN and len(plain) > 1:
        gain = amounts(sum(one.crypto for one in plain), sum(one.maneuvers for one in plain))
        plays = tuple(rule.play for rule in plain)
        found.insert(0, Option(say("Play all resource cards"), plays, gain))
    return found


def is_plain(game: CardGame, card: str) -> bool:
    """Whether playing it gives crypto or maneuvers, and does nothing else."""
    rule = game.book.cards[card]
    return not rule.clauses and rule.crypto + rule.maneuvers > 0


def _cost(game: CardGame, action: Action) -> str:
    """Found by trying the action, so that no price is stated twice."""
    if game.pending.kind != TURN or action.verb in ("play", "done"):
        return ""
    after = game.copy()
    after.apply(action)
    return amounts(game.crypto - after.crypto, game.maneuvers - after.maneuvers)


def amounts(crypto: int, maneuvers: int) -> str:
    parts = [
        (crypto, say_n("{n} crypto", "{n} crypto", crypto)),
        (maneuvers, say_n("{n} maneuver", "{n} maneuvers", maneuvers)),
    ]
    return listed([words for count, words in parts if count > 0])
