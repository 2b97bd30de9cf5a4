"""Fights with committed cards, between two ships or against Psychokinetic's token (E13, E14)."""

from typing import Final

from analyzer.game.actions import NOBODY, Action, Outcome
from analyzer.game.cards.clauses import card_strength, fire
from analyzer.game.cards.events import Boosted, Challenged, Committed, Showdown
from analyzer.game.cards.hunting import remove_token
from analyzer.game.cards.pending import COMMIT, DRAW, FIND, VERDICT, Pending, decision, due
from analyzer.game.cards.pieces import Fight, distinct, take_out
from analyzer.game.cards.position import CardPosition
from analyzer.game.cards.qualifiers import ATTACKED
from analyzer.game.log import MAX_PLAYERS

CHALLENGES: Final = [Action("challenge", seat) for seat in range(MAX_PLAYERS)]
# By whom an action's `for` names.
_BOOSTS: Final = {seat: Action("boost", seat) for seat in range(NOBODY, MAX_PLAYERS)}
_READY: Final = {seat: Action("ready", seat) for seat in range(NOBODY, MAX_PLAYERS)}


def offer_challenge(game: CardPosition, legal: list[Action]) -> None:
    if game.maneuvers < game.book.fight_cost:
        return
    player = game.player
    for rival in game.board.players:
        if rival.ship == player.ship and rival is not player and not game.fought >> rival.seat & 1:
            legal.append(CHALLENGES[rival.seat])


def challenge(game: CardPosition, action: Action) -> None:
    seat, defender = game.board.seat, action.player
    game.maneuvers -= game.book.fight_cost
    game.fought |= 1 << defender
    game.fight = Fight(defender, False)
    game.stack.append(due(VERDICT, seat, 0, game.player.ship))
    game.stack.append(decision(COMMIT, defender))
    game.stack.append(decision(COMMIT, seat))
    game.board.events.append(Challenged(seat, defender, False))
    fire(game, defender, game.crews[defender].hand, ATTACKED)


def set_monster_on(game: CardPosition, defender: int, sector: int, token: int) -> None:
    """The token is turned up once the defender has committed, as an attacker's cards would be."""
    game.fight = Fight(defender, True)
    game.stack.append(due(VERDICT, game.board.seat, token, sector))
    game.stack.append(due(FIND, NOBODY, token, sector))
    game.stack.append(decision(COMMIT, defender))
    game.board.events.append(Challenged(game.board.seat, defender, True))
    fire(game, defender, game.crews[defender].hand, ATTACKED)


def commit_options(game: CardPosition, pending: Pending) -> list[Action]:
    crew, named = game.crews[pending.seat], game.named(pending.seat)
    legal: list[Action] = []
    for card in distinct(crew.hand):
        rule = game.book.cards[card]
        legal.append(rule.commit if named == NOBODY else rule.defence[named])
    if crew.fortress_tokens:
        legal.append(_BOOSTS[named])
    legal.append(_READY[named])
    return legal


def commit(game: CardPosition, pending: Pending, action: Action) -> None:
    crew, fight = game.crews[pending.seat], current_fight(game)
    if action.verb == "commit":
        take_out(crew.hand, action.cards[0])
        crew.committed.append(action.cards[0])
        game.board.events.append(Committed(pending.seat, action.cards[0]))
    elif action.verb == "boost":
        crew.fortress_tokens -= 1
        game.fortress_bank += 1
        if pending.seat == fight.defender:
            fight.defence_boosts += 1
        else:
            fight.attack_boosts += 1
        game.board.events.append(Boosted(pending.seat))
    else:
        game.stack.pop()


def current_fight(game: CardPosition) -> Fight:
    assert game.fight is not None, "only called while a fight is pending"
    return game.fight


def bonus(game: CardPosition, seat: int, defending: bool) -> int:
    """What a player has in a fight before any card or token."""
    home = defending and game.board.sectors[game.board.players[seat].ship].controller == seat
    turrets = game.controlled(seat, "turret") * game.book.turret_strength
    return turrets + (game.book.home_bonus if home else 0)


def strength(game: CardPosition, seat: int) -> int:
    """What a player has put into the fight under way."""
    fight = current_fight(game)
    defending = seat == fight.defender
    boosts = fight.defence_boosts if defending else fight.attack_boosts
    total = bonus(game, seat, defending) + boosts * game.book.fortress_strength
    for card in game.crews[seat].committed:
        total += card_strength(game, seat, game.book.cards[card])
    return total + (fight.reactions if defending else 0)


def _attack(game: CardPosition, pending: Pending) -> int:
    if current_fight(game).monster:
        return game.tokens[pending.sector][pending.amount].difficulty
    return strength(game, pending.seat)


def verdicts(game: CardPosition, pending: Pending) -> list[Action]:
    """How the fight may end, each way as often as it is likely: only E14's lost card is chance."""
    fight = current_fight(game)
    margin = _attack(game, pending) - strength(game, fight.defender)
    outcome: Outcome = "won" if margin > 0 else "lost" if margin < 0 else "tied"
    if not fight.monster:
        return [Action("attack", fight.defender, outcome=outcome)]
    used = game.crews[fight.defender].committed
    if outcome != "won" or not used:
        return [Action("unleash", fight.defender, outcome=outcome)]
    return [Action("unleash", fight.defender, cards=(card,), outcome=outcome) for card in used]


def verdict_options(game: CardPosition, pending: Pending) -> list[Action]:
    return list(dict.fromkeys(verdicts(game, pending)))


def verdict(game: CardPosition, pending: Pending, action: Action) -> None:
    fight = current_fight(game)
    attacker, defender = game.crew, game.crews[fight.defender]
    game.board.events.append(
        Showdown(
            pending.seat,
            fight.defender,
            tuple(attacker.committed),
            tuple(defender.committed),
            _attack(game, pending),
            strength(game, fight.defender),
        )
    )
    if fight.monster:
        remove_token(game, pending.sector, pending.amount)
    elif action.outcome == "won" and game.here.controller == fight.defender:
        game.free_conquests |= 1 << pending.sector
    for card in action.cards:
        take_out(defender.committed, card)
    for crew in (attacker, defender):
        crew.pile.discard.extend(crew.committed)
        crew.committed = []
    game.fight = None
    game.stack.pop()
    if len(defender.hand) < game.book.hand_size:
        game.stack.append(due(DRAW, fight.defender, game.book.hand_size - len(defender.hand)))
    game.publish(action)
