"""A legal move in words, as a button or a suggestion has it, and the question that it answers."""

from collections.abc import Callable
from typing import Final

from analyzer.game.actions import NOBODY, Action, spell
from analyzer.game.cards import CardGame, pending
from analyzer.game.cards.effect_words import option_words
from analyzer.game.story.words import card_words, isolated
from analyzer.words import listed, phrase, say, say_n, term

# `sector` is the one that the action names last, or else the ship's.
_MOVES: Final[dict[str, Callable[..., str]]] = {
    "play": phrase("Play {card}"),
    "retrieve": phrase("Take {card} back from reserve"),
    "reserve": phrase("Put {card} in reserve"),
    "discard": phrase("Discard {card}"),
    "copy": phrase("Copy {card}"),
    "commit": phrase("Commit {card}"),
    "scrap": phrase("Remove {card} from the game"),
    "buy": phrase("Buy {card}"),
    "refresh": phrase("Clear {card} from the market"),
    "receive": phrase("Give {card} away"),
    "move": phrase("Fly to {sector}"),
    "push": phrase("Jump to {sector}"),
    "conquer": phrase("Conquer {sector}"),
    "fortify": phrase("Fortify {sector}"),
    "take mineral": phrase("Take a mineral"),
    "spend mineral": phrase("Spend a mineral"),
    "scout": phrase("Scout {sector}"),
    "survey": phrase("Survey {sector}"),
    "pursue": phrase("Hunt the monster of difficulty {amount}"),
    "target": phrase("Pick Hunt token {amount} in {sector}"),
    "herd": phrase("Herd the monster to {sector}"),
    "summon": phrase("Summon a monster to {sector}"),
    "challenge": phrase("Attack {rival}"),
    "sabotage": phrase("Sabotage {rival}"),
    "inflict": phrase("Give {rival} a System Failure"),
    "lay mine": phrase("Lay a mine in {sector}"),
    "use ability": phrase("Use the ability of {sector}"),
    "boost": phrase("Spend a Fortress token"),
    "ready": phrase("Commit no more cards"),
    "decline": phrase("Decline"),
    "done": phrase("End the turn"),
}
_QUESTIONS: Final[dict[str, Callable[..., str]]] = {
    pending.TURN: phrase("{player}, it is your turn."),
    pending.CHOOSE: phrase("{player}, choose what {card} does."),
    pending.SCRAP: phrase("{player}, you may remove a card from the game."),
    pending.SCRAP_DISCARDED: phrase("{player}, you may remove a card in your discard pile."),
    pending.COPY: phrase("{player}, you may copy another card that you have played."),
    pending.SCOUT: phrase("{player}, you may scout here at no cost."),
    pending.MOVE: phrase("{player}, you may fly one step at no cost."),
    pending.JUMP: phrase("{player}, you may jump to any sector."),
    pending.INFLICT: phrase("{player}, choose who gets a System Failure."),
    pending.LAY_MINE: phrase("{player}, you may lay a mine."),
    pending.TARGET: phrase("{player}, you may pick a monster to command."),
    pending.DIRECT: phrase("{player}, choose what the monster does."),
    pending.GIVE: phrase("{player}, your mine found the bank empty. You may give {mover} a card."),
}


def move_words(game: CardGame, action: Action) -> str:
    """`game` is the position before the action. There is no full stop."""
    players, due = game.board.players, game.pending
    rival = "" if action.player == NOBODY else isolated(players[action.player].name)
    card = card_words(action.cards)
    words = _MOVES.get(action.verb)
    if action.verb == "choose" and due.clause is not None:
        option = option_words(due.clause.options[(action.amount or 1) - 1])
        return say("Choose to {option}", option=option)
    if action.verb == "challenge" and due.kind == pending.DIRECT:
        words = phrase("Set the monster on {rival}")
    elif action.verb == "sabotage" and action.cards:
        words = phrase("Sabotage {rival} with {card}")
    elif action.verb == "sabotage" and action.player == due.seat:
        words = phrase("Sabotage your own deck")
    elif action.verb == "scrap" and action.amount:
        words = phrase("Remove {card} from the game, for {amount} influence")
    elif words is None:
        return spell(action, rival, listed(action.cards))
    sector = term(action.sectors[-1] if action.sectors else game.here.name)
    return words(card=card, sector=sector, rival=rival, amount=action.amount or 0)


def question(game: CardGame) -> str:
    """What the player who is to choose is being asked."""
    due, fight = game.pending, game.fight
    names = [isolated(player.name) for player in game.board.players]
    if due.kind == pending.DISCARD:
        return say_n(
            "{player}, discard {n} card.",
            "{player}, discard {n} cards.",
            due.amount,
            player=names[due.seat],
        )
    words = _QUESTIONS.get(due.kind, phrase("{player}, the choice is yours."))
    if due.kind == pending.COMMIT and fight is not None:
        if due.seat != fight.defender:
            words = phrase("{player}, commit cards face down to your attack.")
        elif fight.monster:
            words = phrase("{player}, {mover} sets a monster on you. Commit cards to defend.")
        else:
            words = phrase("{player}, {mover} attacks you. Commit cards to defend.")
    return words(player=names[due.seat], mover=names[game.board.seat], card=term(due.card))
