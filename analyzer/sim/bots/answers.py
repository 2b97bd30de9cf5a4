"""How a planning bot answers what a card, an ability or a rival's move asks of it."""

from analyzer.game.actions import Action
from analyzer.game.cards import pending
from analyzer.game.cards.clauses import clause_of
from analyzer.game.names import SYSTEM_FAILURE
from analyzer.sim.bots.goals import SAFE_MARGIN, Appraiser, defence_of, threat
from analyzer.sim.bots.styles import option_worth
from analyzer.sim.sight import Sight


def best_answer(sight: Sight, actions: list[Action], appraiser: Appraiser) -> Action:
    """The first of the most valued. Doing nothing is worth 0."""
    best, most = actions[0], -1e9
    for action in actions:
        value = _value(sight, action, appraiser)
        if value > most:
            best, most = action, value
    return best


def _value(sight: Sight, action: Action, appraiser: Appraiser) -> float:
    verb, cards = action.verb, sight.book.cards
    if verb in ("decline", "ready", "done"):
        return 0.0
    if verb == "commit":
        return _commitment(sight, action.cards[0])
    if verb == "choose":
        option = clause_of(sight.pending).options[(action.amount or 1) - 1]
        return option_worth(option, appraiser.style)
    if verb == "scrap":
        return appraiser.riddance(sight, cards[action.cards[0]])
    if verb in ("discard", "receive"):
        return 1.0 - appraiser.worth(cards[action.cards[0]])
    if verb in ("inflict", "sabotage"):
        if action.player == sight.seat:
            return -1.0
        gift = appraiser.worth(cards[action.cards[0]]) if action.cards else 0.0
        return (1.0 - gift) * (1.0 + threat(sight, sight.players[action.player]))
    if verb in ("survey", "summon"):
        return 1.0 + _nearness(sight, action.sectors[0])
    if verb == "target":
        return _target(sight, sight.map.index[action.sectors[0]], (action.amount or 1) - 1)
    if sight.pending.kind == pending.DIRECT:
        if verb == "herd":
            return _nearness(sight, action.sectors[1])
        return _unleashing(sight, sight.pending.sector, sight.pending.amount, action.player)
    return 1.0  # laying a mine, a Fortress token, and an ability that names nothing


def _commitment(sight: Sight, card: str) -> float:
    fight, rule = sight.fight, sight.book.cards[card]
    if fight is None or fight.defender == sight.seat:
        # A defender draws back up, so it is a way to be rid of a System Failure for a while.
        return 1.0 if card == SYSTEM_FAILURE else rule.strength - 0.5
    if sight.my_strength() >= defence_of(sight, sight.players[fight.defender]) + SAFE_MARGIN:
        return -1.0
    return rule.strength - rule.maneuvers * 0.5 - 0.25


def _nearness(sight: Sight, sector: str) -> float:
    steps = sight.map.distance(sight.me.ship, sight.map.index[sector])
    return 0.0 if steps < 0 else 0.5 / (1 + steps)


def _target(sight: Sight, sector: int, token: int) -> float:
    # A token that is here already is left for a hunt.
    value = -1.0 if sector == sight.me.ship else _nearness(sight, sight.map.names[sector])
    for rival in sight.players:
        if rival.ship == sector and rival is not sight.me:
            value = max(value, _unleashing(sight, sector, token, rival.seat))
    return value


def _unleashing(sight: Sight, sector: int, token: int, rival: int) -> float:
    supply = sight.book.tokens
    difficulty = sight.tokens(sector)[token] or sum(supply) / len(supply)
    return difficulty - defence_of(sight, sight.players[rival])
