"""Which actions are legal, and the rule that carries out each. Only a listed one is accepted."""

from collections.abc import Callable
from typing import Final

from analyzer.game.actions import NOBODY, Action
from analyzer.game.cards import (
    abilities,
    clauses,
    fights,
    hand,
    hunting,
    markets,
    pending,
    psychokinetic,
    resolving,
    territory,
)
from analyzer.game.cards.effects import STEPS
from analyzer.game.cards.pending import Pending
from analyzer.game.cards.position import CardPosition
from analyzer.game.log import MAX_PLAYERS

_DECLINES: Final = {seat: Action("decline", seat) for seat in range(NOBODY, MAX_PLAYERS)}


class TurnRule:
    """One thing that a player may do, when nothing else is due."""

    def __init__(
        self,
        offer: Callable[[CardPosition, list[Action]], None],
        carry_out: Callable[[CardPosition, Action], None],
    ) -> None:
        self.offer = offer
        self.carry_out = carry_out


class PendingRule:
    """What answers one kind of `Pending`. It lapses where it has no options."""

    def __init__(
        self,
        options: Callable[[CardPosition, Pending], list[Action]],
        carry_out: Callable[[CardPosition, Pending, Action], None],
    ) -> None:
        self.options = options
        self.carry_out = carry_out


# In the order in which legal actions are listed.
TURN_RULES: Final[dict[str, TurnRule]] = {
    "play": TurnRule(hand.offer_play, hand.play),
    "retrieve": TurnRule(hand.offer_retrieve, hand.retrieve),
    "reserve": TurnRule(hand.offer_reserve, hand.reserve),
    "move": TurnRule(territory.offer_move, territory.move),
    "conquer": TurnRule(territory.offer_conquer, territory.conquer),
    "fortify": TurnRule(territory.offer_fortify, territory.fortify),
    "take mineral": TurnRule(territory.offer_take_mineral, territory.take_mineral),
    "spend mineral": TurnRule(territory.offer_spend_mineral, territory.spend_mineral),
    "buy": TurnRule(markets.offer_buy, markets.buy),
    "refresh": TurnRule(markets.offer_refresh, markets.refresh),
    "scrap": TurnRule(hand.offer_scrap, hand.scrap),
    "scout": TurnRule(hunting.offer_scout, hunting.scout),
    "pursue": TurnRule(hunting.offer_pursue, hunting.pursue),
    "challenge": TurnRule(fights.offer_challenge, fights.challenge),
    "sabotage": TurnRule(abilities.offer_sabotage, abilities.sabotage),
    "survey": TurnRule(abilities.offer_survey, abilities.survey),
    "use ability": TurnRule(abilities.offer_ability, abilities.use_ability),
    "done": TurnRule(hand.offer_done, hand.done),
}
_TURN_ORDER: Final = list(TURN_RULES.values())

PENDING_RULES: Final[dict[str, PendingRule]] = {
    pending.CHOOSE: PendingRule(resolving.choose_options, resolving.choose),
    pending.DISCARD: PendingRule(hand.discard_options, hand.discard),
    pending.SCRAP: PendingRule(resolving.scrap_options, resolving.scrap),
    pending.SCRAP_DISCARDED: PendingRule(resolving.discarded_options, resolving.scrap_discarded),
    pending.COPY: PendingRule(resolving.copy_options, resolving.copy),
    pending.SCOUT: PendingRule(resolving.scout_options, resolving.scout),
    pending.MOVE: PendingRule(resolving.move_options, resolving.fly),
    pending.JUMP: PendingRule(resolving.jump_options, resolving.fly),
    pending.INFLICT: PendingRule(resolving.inflict_options, resolving.take_one_step),
    pending.LAY_MINE: PendingRule(resolving.lay_mine_options, resolving.take_one_step),
    pending.TARGET: PendingRule(psychokinetic.target_options, psychokinetic.target),
    pending.DIRECT: PendingRule(psychokinetic.direct_options, psychokinetic.direct),
    pending.COMMIT: PendingRule(fights.commit_options, fights.commit),
    pending.GIVE: PendingRule(resolving.give_options, resolving.give),
    pending.DEAL: PendingRule(hand.deal_options, hand.deal),
    pending.FIND: PendingRule(hunting.find_options, hunting.find),
    pending.PREY: PendingRule(hunting.prey_options, hunting.hunt),
    pending.VERDICT: PendingRule(fights.verdict_options, fights.verdict),
    pending.GAIN: PendingRule(resolving.gain_options, resolving.settle_at_once),
    pending.LOSE: PendingRule(resolving.lose_options, resolving.settle_at_once),
    pending.MINERALS: PendingRule(resolving.minerals_options, resolving.settle_at_once),
    pending.INFLICT_ALL: PendingRule(resolving.inflict_all_options, resolving.settle_at_once),
    pending.RAISE_DEFENCE: PendingRule(resolving.raise_options, resolving.settle_at_once),
    pending.LOWER_DEFENCE: PendingRule(resolving.lower_options, resolving.settle_at_once),
    pending.MINERAL: PendingRule(resolving.mineral_options, resolving.settle_at_once),
}
# What takes no action, and so is never left pending.
INSTANT_RULES: Final[dict[str, Callable[[CardPosition, Pending], None]]] = {
    pending.CLAUSE: clauses.open_clause,
    pending.CRYPTO: resolving.gain_crypto,
    pending.MANEUVERS: resolving.gain_maneuvers,
    pending.DISCOUNT: resolving.gain_discount,
    pending.BUY_ON_TOP: resolving.buy_on_top,
    pending.FORTRESS_TOKENS: resolving.gain_fortress_tokens,
}
_VOLUNTARY: Final = {pending.GIVE, *[kind for kind, term in STEPS.items() if term.agency == "may"]}
_ALWAYS_OPEN: Final = {
    pending.COMMIT,
    pending.FIND,
    pending.PREY,
    pending.VERDICT,
    pending.JUMP,
    pending.CHOOSE,
}


def legal_actions(game: CardPosition) -> list[Action]:
    due = game.pending
    legal: list[Action] = []
    if due.kind == pending.TURN:
        for turn_rule in _TURN_ORDER:
            turn_rule.offer(game, legal)
    elif due.kind == pending.DRAW:
        legal = hand.draw_options(game, due)
    elif due.kind == pending.REVEAL:
        legal = markets.reveal_options(game, due)
    elif due.kind in PENDING_RULES:
        rule = PENDING_RULES[due.kind]
        legal = rule.options(game, due)
        if due.kind in _VOLUNTARY:
            legal.append(_DECLINES[game.named(due.seat)])
    return legal


def attempt(game: CardPosition, action: Action) -> bool:
    """Carries out an action if it is legal, and else changes nothing."""
    due = game.pending
    if due.kind == pending.TURN:
        taken = _attempt_in_turn(game, action)
    elif due.kind == pending.DRAW:
        taken = action.verb == "draw" and hand.draw(game, due, action)
    elif due.kind == pending.REVEAL:
        taken = action.verb == "reveal" and markets.reveal(game, due, action)
    else:
        taken = _attempt_answer(game, due, action)
    if taken:
        settle(game)
    return taken


def _attempt_in_turn(game: CardPosition, action: Action) -> bool:
    if action.verb == "play" and hand.can_play(game, action):
        hand.play(game, action)
        return True
    rule = TURN_RULES.get(action.verb)
    if rule is None:
        return False
    legal: list[Action] = []
    rule.offer(game, legal)
    if action not in legal:
        return False
    rule.carry_out(game, action)
    return True


def _attempt_answer(game: CardPosition, due: Pending, action: Action) -> bool:
    if action not in legal_actions(game):
        return False
    if action.verb == "decline":
        game.stack.pop()
    else:
        PENDING_RULES[due.kind].carry_out(game, due, action)
    return True


def settle(game: CardPosition) -> None:
    """Goes on until an action is needed."""
    if game.over:
        game.stack = [pending.ENDED]
    while not _needs_action(game, game.pending):
        due = game.stack.pop()
        instant = INSTANT_RULES.get(due.kind)
        if instant is not None:
            instant(game, due)


def _needs_action(game: CardPosition, due: Pending) -> bool:
    kind = due.kind
    if kind in (pending.TURN, pending.TURN_OVER, pending.GAME_OVER):
        return True
    if kind == pending.DRAW:
        return due.amount > 0 and game.crews[due.seat].pile.size() > 0
    if kind == pending.REVEAL:
        return game.markets[due.sector].pile.size() > 0
    rule = PENDING_RULES.get(kind)
    return rule is not None and (kind in _ALWAYS_OPEN or len(rule.options(game, due)) > 0)
