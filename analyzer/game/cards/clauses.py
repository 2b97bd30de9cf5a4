"""Whether a card's clause holds, how much each step comes to, and what then falls due."""

from typing import Final

from analyzer.game.cards.effects import STEPS, Clause, Condition, Step
from analyzer.game.cards.events import Triggered
from analyzer.game.cards.pending import CHOOSE, CLAUSE, INFLICT_ALL, Pending, decision, due
from analyzer.game.cards.position import CardPosition
from analyzer.game.cards.qualifiers import ATTACKED
from analyzer.game.cards.rulebook import CardRule

_MOST_COUNTED: Final = 99
_STRENGTH: Final = ("maneuvers", "combat")


def start(game: CardPosition, seat: int, card: str, clauses: list[Clause]) -> None:
    for clause in reversed(clauses):
        game.stack.append(Pending(CLAUSE, seat, False, card=card, clause=clause))


def fire(game: CardPosition, seat: int, cards: list[str], trigger: str) -> None:
    """Starts what each of these cards does at that moment, in their order."""
    rules = [game.book.cards[card] for card in cards if trigger in game.book.cards[card].triggers]
    for rule in rules:
        game.board.events.append(Triggered(seat, rule.name, trigger))
    for rule in reversed(rules):
        start(game, seat, rule.name, rule.triggers[trigger])


def clause_of(pending: Pending) -> Clause:
    assert pending.clause is not None, "only a card's clause or choice has one"
    return pending.clause


def open_clause(game: CardPosition, pending: Pending) -> None:
    clause = clause_of(pending)
    if clause.condition is not None and not _holds(game, pending, clause.condition):
        return
    if len(clause.options) == 1:
        schedule(game, pending, clause.options[0])
    else:
        game.stack.append(Pending(CHOOSE, pending.seat, True, card=pending.card, clause=clause))


def count(game: CardPosition, seat: int, what: str, from_play: bool) -> int:
    """A key of `COUNTS`. `from_play` says that the card which asks is among those played."""
    if what == "sector":
        return len([one for one in game.board.sectors if one.controller == seat])
    if what == "mineral":
        return game.board.players[seat].minerals
    plays = game.plays if seat == game.board.seat else 0
    if what == "card played":
        return plays
    assert what == "other card played", f"`{what}` has no count"
    return max(0, plays - int(from_play))


def _holds(game: CardPosition, pending: Pending, condition: Condition) -> bool:
    kind, board, seat = condition.kind, game.board, pending.seat
    player = board.players[seat]
    if kind == "own sector":
        return board.sectors[player.ship].controller == seat
    if kind == "rival here":
        return any(one.ship == player.ship and one is not player for one in board.players)
    if kind == "in":
        return board.sectors[player.ship].name == condition.sector
    if kind == "control":
        return any(one.name == condition.sector and one.controller == seat for one in board.sectors)
    what = "other card played" if kind == "played" else kind.removesuffix("s")
    return count(game, seat, what, not clause_of(pending).trigger) >= condition.amount


def amount_of(game: CardPosition, seat: int, step: Step, from_play: bool) -> int:
    if not step.per:
        return step.amount
    return min(_MOST_COUNTED, step.amount * count(game, seat, step.per, from_play))


def schedule(game: CardPosition, pending: Pending, steps: tuple[Step, ...]) -> None:
    """Puts one option of a clause on the stack. `per` is counted now, before any of it happens."""
    seat, players, trigger = pending.seat, len(game.crews), clause_of(pending).trigger
    for step in reversed(steps):
        kind, term = step.kind, STEPS[step.kind]
        amount = amount_of(game, seat, step, not trigger)
        if not amount or (trigger == ATTACKED and term.needs_turn):
            continue
        if trigger == ATTACKED and kind in _STRENGTH:
            assert game.fight is not None, "a card is attacked only in a fight"
            game.fight.reactions += amount
        elif kind == INFLICT_ALL:
            for later in range(players - 1, 0, -1):
                game.stack.append(due(kind, seat, (seat + later) % players))
        elif term.agency == "automatic":
            game.stack.append(due(kind, seat, amount))
        elif term.agency == "rivals must":
            for later in range(players - 1, 0, -1):
                rival = (seat + later) % players
                game.stack.append(decision(kind.removeprefix("rivals "), rival, amount))
        elif term.agency != "inert":
            card = "" if trigger else pending.card
            game.stack.append(Pending(kind, seat, True, amount, card=card))


def card_strength(game: CardPosition, seat: int, rule: CardRule) -> int:
    """What a card gives when that player commits it to a fight."""
    total = rule.strength
    for clause in rule.scaled:
        total += max([_strength(game, seat, option) for option in clause.options])
    return total


def _strength(game: CardPosition, seat: int, option: tuple[Step, ...]) -> int:
    return sum([amount_of(game, seat, step, False) for step in option if step.kind in _STRENGTH])
