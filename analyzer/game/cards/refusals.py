"""Why an action of a full log is illegal: the rule, and what was possible instead."""

from collections.abc import Callable
from typing import Final

from analyzer.game.actions import NOBODY, Action, spell
from analyzer.game.cards import pending
from analyzer.game.cards.effects import STEPS
from analyzer.game.cards.legality import legal_actions
from analyzer.game.cards.markets import on_sale
from analyzer.game.cards.position import CardPosition
from analyzer.game.names import UNKNOWN_CARD
from analyzer.problems import Refusal, with_suggestion
from analyzer.words import joined, listed, phrase, say, say_n, term

_SHOWN: Final = 12
_ABILITY: Final = say("It takes control of the sector and the ship there, and works once a turn.")

# Each verb's rule. Braces hold a pack's figure, or `defence`, `hand` or `market` as they are now.
_RULES: Final[dict[str, Callable[..., str]]] = {
    "play": phrase("A card is played from the hand, which holds {hand}."),
    "reserve": phrase(
        "Setting a hand card aside costs {reserve_cost} crypto. The hand holds {hand}."
    ),
    "retrieve": phrase("A card comes back only if it was reserved on an earlier turn."),
    "move": phrase(
        "A move goes to an adjacent sector, and each step costs {move_cost} in maneuvers."
    ),
    "conquer": phrase(
        "The ship's sector is conquered for maneuvers equal to its defence, here {defence}. "
        "It must not be the player's own, and its controller's ship, if there, must be beaten "
        "first."
    ),
    "fortify": phrase(
        "{fortify_cost} crypto adds 1 to the defence of the player's own sector where the "
        "ship is, up to its maximum (E5). The defence here is {defence} of {max_defence}."
    ),
    "take mineral": phrase(
        "Taking a mineral that lies in the ship's sector costs {mineral_cost} in "
        "maneuvers. One from the pool takes `use ability` in Mines."
    ),
    "spend mineral": phrase("Only a mineral in the hold can be spent."),
    "buy": phrase(
        "A card is bought for its cost from the market of the ship's sector (E5): {market}."
    ),
    "refresh": phrase(
        "Replacing a face-up card of the ship's sector costs {refresh_cost} crypto, and "
        "takes another card in that market's deck."
    ),
    "scrap": phrase(
        "Removing a card in hand or just played costs {scrap_cost} in maneuvers, and the "
        "influence that it gives is written as `+N` (E16)."
    ),
    "scout": phrase(
        "Scouting costs {scout_cost} in maneuvers, and takes a Hunt token in the ship's "
        "sector that the player has not seen."
    ),
    "pursue": phrase(
        "A Hunt token in the ship's sector that the player has scouted is pursued for "
        "maneuvers equal to its difficulty, while the Hunt deck has cards."
    ),
    "hunt": phrase("It follows `pursue N`, where N is the difficulty of a scouted token."),
    "challenge": phrase(
        "A fight costs {fight_cost} in maneuvers, takes both ships in one sector, and "
        "happens once a turn for each rival."
    ),
    "attack": phrase("It follows `challenge PLAYER`, and `commit` and `ready` from both sides."),
    "sabotage": phrase(
        "This is the ability of Wreck Bay (E6). {ability} Once the bank is empty it "
        "gives another player a card that was removed from the game (E7)."
    ),
    "survey": phrase(
        "This is the ability of System Shell (E8). {ability} The token must be one that "
        "the player has not seen."
    ),
    "use ability": phrase(
        "This is the ability of Vortex, Laboratory, Mines or Fortress. {ability}"
    ),
    "lay mine": phrase(
        "It follows `play Drifting Mines`, and takes a mine token from the hold (E9)."
    ),
    "herd": phrase("It follows `play Psychokinetic` and `target N at SECTOR` (E12)."),
    "unleash": phrase(
        "It follows `play Psychokinetic` and `target N at SECTOR`, `challenge PLAYER` "
        "and the defender's cards (E13)."
    ),
    "summon": phrase("It follows `play Psychokinetic` when the board has no Hunt token (E15)."),
    "receive": phrase("It follows a mine that goes off when the bank has no System Failure (E11)."),
    "draw": phrase("Cards are drawn by a card's effect, after a fight, and after `done`."),
    "pass": phrase("A turn of a full log ends with `done` and the new hand."),
    "unnoted": phrase(
        "A full log records every turn. Without `detail: full`, turns may be missing."
    ),
    "leave": phrase(
        "A full log cannot go on without a player. Close it with `ended: early` and `end`."
    ),
}
_OTHERWISE: Final = phrase("In a full log this happens only where a card or a rule calls for it.")

# What is due, by kind. Braces hold whose it is, its sector and its amount.
_DUE: Final[dict[str, Callable[..., str]]] = {
    **{kind: step.due for kind, step in STEPS.items() if step.due is not None},
    pending.CHOOSE: phrase("{player} must choose one option of a card."),
    pending.DIRECT: phrase(
        "The token in {sector} must go to an adjacent sector (E12), or attack a rival "
        "who is there (E13)."
    ),
    pending.COMMIT: phrase(
        "{player} may commit hand cards and Fortress tokens, and must then be ready."
    ),
    pending.GIVE: phrase(
        "The bank is empty, so {player}, whose mine went off, may pass on a hand card, "
        "or decline (E11)."
    ),
    pending.DEAL: phrase("{player} must be dealt a ship card, and a fifth player Stingray (E2)."),
    pending.REVEAL: phrase("The market of {sector} must turn up {amount} from its deck (E3)."),
    pending.FIND: phrase("The log must say what the Hunt token in {sector} is."),
    pending.PREY: phrase(
        "The log must say which card of the Hunt deck was won, with its influence as "
        "`+N` in the Great Hunt (E16)."
    ),
    pending.VERDICT: phrase(
        "The log must say how the fight ended: the greater strength wins, and a "
        "monster that wins removes one of the cards used against it (E14)."
    ),
    pending.MINERAL: phrase("The ability of Mines gives {player} a mineral."),
    pending.TURN: phrase("{player}'s turn must end with `done` and the new hand."),
    pending.TURN_OVER: phrase("Nothing more is due, and the next turn must begin."),
    pending.GAME_OVER: phrase("The game is over: only `end` may follow."),
}


def illegal(game: CardPosition, action: Action) -> Refusal:
    opening = say("`{action}` is not possible here.", action=as_written(game, action))
    instead = _instead(game, action.verb)
    for card in action.cards:
        if card == UNKNOWN_CARD or card not in game.book.cards:
            lack = say(
                'The pack "{pack}" has no card "{card}".', pack=game.board.pack.name, card=card
            )
            lack_and_hint = with_suggestion(lack, card, game.book.cards)
            return Refusal("unknown-card", joined([opening, lack_and_hint, instead]))
    if game.pending.kind != pending.TURN:
        code = "game-over" if game.over else "illegal-action"
        return Refusal(code, joined([opening, _what_is_due(game), instead]))
    means = say_n(
        "{player} is in {sector} with {crypto} crypto and {n} maneuver.",
        "{player} is in {sector} with {crypto} crypto and {n} maneuvers.",
        game.maneuvers,
        player=game.player.name,
        sector=term(game.here.name),
        crypto=game.crypto,
    )
    rule = _rule(game, action.verb)
    return Refusal("illegal-action", joined([opening, rule, means, instead]))


def unfinished_turn(game: CardPosition) -> Refusal:
    setting_up = game.board.seat == NOBODY
    lack = say("The set-up is not complete.") if setting_up else say("This turn is not complete.")
    return Refusal("turn-incomplete", joined([lack, _what_is_due(game), _instead(game, "done")]))


def _rule(game: CardPosition, verb: str) -> str:
    here = game.here
    market = [
        say("{card} for {cost}", card=term(rule.name), cost=rule.cost)
        for rule in on_sale(game, here.number, 1 << 30)
    ]
    return _RULES.get(verb, _OTHERWISE)(
        **{key: value for key, value in game.board.pack.values.items() if key.endswith("_cost")},
        ability=_ABILITY,
        defence=here.defence,
        max_defence=game.board.pack.max_defence[here.name],
        hand=joined([term(card) for card in game.crew.hand], ", ") or say("no card"),
        market=joined(market, ", ") or say("it is empty"),
    )


def _what_is_due(game: CardPosition) -> str:
    due, board = game.pending, game.board
    return _DUE[due.kind](
        player=board.players[due.seat].name,
        sector=term(board.sectors[due.sector].name),
        amount=due.amount,
    )


def _instead(game: CardPosition, verb: str) -> str:
    legal = legal_actions(game)
    # Those of the same verb are the likeliest to have been meant.
    legal = [one for one in legal if one.verb == verb] + [one for one in legal if one.verb != verb]
    if not legal:
        return ""
    actions = [f"`{as_written(game, action)}`" for action in legal]
    shown = listed(actions, _SHOWN) if len(actions) > _SHOWN else joined(actions, ", ")
    return say("Possible instead: {actions}.", actions=shown)


def as_written(game: CardPosition, action: Action) -> str:
    players = game.board.players
    player = players[action.player].name if 0 <= action.player < len(players) else ""
    return spell(action, player, ", ".join(action.cards))
