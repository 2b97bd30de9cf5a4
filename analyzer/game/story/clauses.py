"""What each event says. A clause is all that follows a player's name, in the present tense."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from analyzer.game import events as ev
from analyzer.game.actions import NOBODY
from analyzer.game.cards import events as hidden
from analyzer.game.cards.effect_syntax import parse_effect
from analyzer.game.cards.effect_words import option_words
from analyzer.game.names import SYSTEM_FAILURE, UNKNOWN_CARD
from analyzer.game.story.words import card_term, card_words, unseen_cards
from analyzer.words import listed, phrase, say, say_as, say_n, term

OUTCOMES: Final = {
    "won": say_as("deed", "wins"),
    "lost": say_as("deed", "loses"),
    "tied": say_as("deed", "draws"),
    "": say_as("deed", "fights"),
}
_UNLEASHED: Final = {
    "won": phrase("unleashes a monster on {rival}: the monster wins"),
    "lost": phrase("unleashes a monster on {rival}: the monster is beaten"),
    "tied": phrase("unleashes a monster on {rival}: the monster draws"),
    "": phrase("unleashes a monster on {rival}: the monster fights"),
}
_CARD_MOVES: Final[dict[type, Callable[..., str]]] = {
    hidden.Played: phrase("plays {card}"),
    hidden.Discarded: phrase("discards {card}"),
    hidden.Reserved: phrase("puts {card} in reserve"),
    hidden.Retrieved: phrase("takes {card} back from reserve"),
    hidden.Committed: phrase("commits {card} to the fight"),
}
# By whether the flight is taken up again after something happened, has a route, and ends here.
_FLIGHTS: Final = {
    (False, False, True): phrase("flies to {sector}"),
    (False, True, True): phrase("flies through {route} to {sector}"),
    (False, True, False): phrase("flies through {route}"),
    (True, False, True): phrase("flies on to {sector}"),
    (True, True, True): phrase("flies on through {route} to {sector}"),
    (True, True, False): phrase("flies on through {route}"),
}

Naming = Callable[[int], str]


class Clause(NamedTuple):
    """What a seat does, or with NOBODY a whole sentence. `closes` ends the sentence after it."""

    seat: int
    words: str
    closes: bool = False


def clause_of(event: ev.Event, mover: int, here: str, name: Naming) -> Clause | None:
    """`here` is the sector that the story has just named, if any."""
    return _between(event, mover, here, name) or _alone(event) or _with_cards(event, name)


def flight(steps: Sequence[ev.Entered], *, goes_on: bool, resumed: bool) -> Clause:
    sectors = [term(step.sector) for step in steps]
    passed = sectors if goes_on else sectors[:-1]
    route = listed(passed)
    if any(step.inferred for step in steps):
        route = say("{route} (route inferred)", route=route)
    words = _FLIGHTS[resumed, bool(passed), not goes_on]
    return Clause(steps[0].seat, words(route=route, sector=sectors[-1]))


def control(sectors: str, previous: int, seat: int, name: Naming) -> Clause:
    if seat == NOBODY:
        return Clause(previous, say("no longer controls {sector}", sector=sectors))
    if previous == NOBODY:
        return Clause(seat, say("conquers {sectors}", sectors=sectors))
    return Clause(seat, say("takes {sector} from {rival}", sector=sectors, rival=name(previous)))


def _between(event: ev.Event, mover: int, here: str, name: Naming) -> Clause | None:
    """The public events that may involve another player."""
    match event:
        case ev.MineHit(seat, owner, _, True):
            words = say("hits {owner}'s mine: one System Failure", owner=name(owner))
            return Clause(seat, words, closes=True)
        case ev.MineHit(seat, owner):
            words = say(
                "hits {owner}'s mine: the bank has no System Failure left", owner=name(owner)
            )
            return Clause(seat, words, closes=True)
        case ev.ControlChanged(sector, previous, seat) if sector != here or seat == NOBODY:
            return control(term(sector), previous, seat, name)
        case ev.ControlChanged(_, previous, seat) if previous == NOBODY:
            return Clause(seat, say("conquers it"))
        case ev.ControlChanged(_, previous, seat):
            return Clause(seat, say("takes it from {rival}", rival=name(previous)))
        case ev.Fought(seat, defender, _, outcome, True):
            return Clause(seat, _UNLEASHED[outcome](rival=name(defender)), closes=True)
        case ev.Fought(seat, defender, sector) if sector == here:
            return Clause(seat, say("attacks {rival}", rival=name(defender)))
        case ev.Fought(seat, defender, sector):
            words = say("attacks {rival} in {sector}", rival=name(defender), sector=term(sector))
            return Clause(seat, words)
        case ev.Sabotaged():
            return Clause(event.seat, _sabotage(event, name), closes=True)
        case ev.Pushed(seat, _, sector) if seat == mover:
            return Clause(seat, say("jumps to {sector}", sector=term(sector)))
        case ev.Pushed(seat, _, sector):
            return Clause(seat, say("is pushed to {sector}", sector=term(sector)))
        case ev.CardGained(seat, _, "inflicted", _, giver) if giver == seat:
            return Clause(seat, say("gets one System Failure"))
        case ev.CardGained(seat, _, "inflicted", _, giver):
            return Clause(giver, say("inflicts one System Failure on {rival}", rival=name(seat)))
        case ev.CardGained(seat, card, "received", _, giver):
            words = say("receives {card} from {rival}", card=card_words([card]), rival=name(giver))
            return Clause(seat, words)
    return None


def _sabotage(event: ev.Sabotaged, name: Naming) -> str:
    harm = say("one System Failure") if event.card == SYSTEM_FAILURE else card_words([event.card])
    if event.bank_empty:
        harm = say("{card} from the removed cards, as the bank is empty", card=harm)
    if event.victim == event.seat:
        return say("sabotages their own deck: {card}", card=harm)
    return say("sabotages {rival}: {card}", rival=name(event.victim), card=harm)


def _alone(event: ev.Event) -> Clause | None:
    """The public events that name no other player."""
    words: str
    match event:
        case ev.CardLost(seat, card, "scrapped"):
            words = say("removes {card} from the game", card=card_words([card]))
        case ev.CardLost(seat, card, "destroyed"):
            words = say("loses {card} for good", card=card_words([card]))
        case ev.InfluenceChanged(seat, change, _, "other") if change > 0:
            words = say_n("gains {n} influence", "gains {n} influence", change)
        case ev.InfluenceChanged(seat, change, _, "other"):
            words = say_n("loses {n} influence", "loses {n} influence", -change)
        case ev.MineLaid(seat, sector):
            words = say("lays a mine in {sector}", sector=term(sector))
        case ev.MineTokensTaken(seat, count):
            words = say_n("takes {n} mine token", "takes {n} mine tokens", count)
        case ev.Fortified(seat, sector, amount):
            words = say("fortifies {sector} by {amount}", sector=term(sector), amount=amount)
        case ev.DefenceLowered(seat, sector, amount):
            words = say(
                "lowers the defence of {sector} by {amount}", sector=term(sector), amount=amount
            )
        case ev.MineralTaken(seat, _, True):
            words = say("takes a mineral from the pool")
        case ev.MineralTaken(seat, sector):
            words = say("takes a mineral in {sector}", sector=term(sector))
        case ev.MineralsSpent(seat, 1):
            words = say("spends a mineral")
        case ev.MineralsSpent(seat, count):
            words = say_n("spends {n} mineral", "spends {n} minerals", count)
        case ev.Scouted(seat, sector, True):
            words = say("surveys {sector} from afar", sector=term(sector))
        case ev.Scouted(seat, sector):
            words = say("scouts {sector}", sector=term(sector))
        case ev.Hunted(seat, sector, card):
            prey = say("a monster") if card == UNKNOWN_CARD else card_term(card)
            words = say("hunts down {prey} in {sector}", prey=prey, sector=term(sector))
        case ev.Herded(seat, origin, sector):
            words = say(
                "herds a Hunt token from {origin} to {sector}",
                origin=term(origin),
                sector=term(sector),
            )
        case ev.Summoned(seat, sector):
            words = say("summons a Hunt token back to {sector}", sector=term(sector))
        case ev.Left(seat):
            words = say("leaves the game")
        case _:
            return None
    return Clause(seat, words)


def _with_cards(event: ev.Event, name: Naming) -> Clause | None:
    """The events that only a full log has."""
    words: str
    match event:
        case hidden.Drew(seat, cards, shuffled):
            drawn = card_words(cards, unseen_cards) or say("nothing")
            if shuffled:
                words = say("shuffles, then draws {cards}", cards=drawn)
            else:
                words = say("draws {cards}", cards=drawn)
        case (
            hidden.Played()
            | hidden.Discarded()
            | hidden.Reserved()
            | hidden.Retrieved()
            | hidden.Committed()
        ):
            moved = card_words([event.card], unseen_cards)
            return Clause(event.seat, _CARD_MOVES[type(event)](card=moved))
        case hidden.ShipDealt(seat, card):
            ship = say("a ship card") if card == UNKNOWN_CARD else card_term(card)
            words = say("is dealt {card}", card=ship)
        case hidden.Chose(seat, card, option):
            chosen = option_words(parse_effect(option)[0].options[0])
            words = say("chooses “{option}” on {card}", option=chosen, card=card_term(card))
        case hidden.Copied(seat, card):
            words = say("copies {card}", card=card_term(card))
        case hidden.Triggered(seat, card, "attacked"):
            words = say("shows {card} from the hand", card=card_term(card))
        case hidden.Triggered(seat, card):
            words = say("sets off the effect of {card}", card=card_term(card))
        case hidden.Discounted(seat, amount):
            words = say("pays {amount} less", amount=amount)
        case hidden.PutOnTop(seat, card):
            words = say("puts {card} on top of the deck", card=card_term(card))
        case hidden.Revealed(sector, cards):
            seat = NOBODY
            words = say(
                "The market of {sector} turns up {cards}.",
                sector=term(sector),
                cards=card_words(cards),
            )
        case hidden.Refreshed(seat, sector, card):
            words = say(
                "clears {card} from the market of {sector}",
                card=card_term(card),
                sector=term(sector),
            )
        case hidden.TokenSeen():
            seat, words = event.seat, _token_seen(event)
        case hidden.Pursued(seat, sector, difficulty):
            words = say(
                "goes after the monster of difficulty {difficulty} in {sector}",
                difficulty=difficulty,
                sector=term(sector),
            )
        case hidden.AbilityUsed(seat, sector):
            words = say("uses the ability of {sector}", sector=term(sector))
        case hidden.Challenged(seat, defender, True):
            words = say("turns a monster on {rival}", rival=name(defender))
        case hidden.Challenged(seat, defender):
            words = say("challenges {rival}", rival=name(defender))
        case hidden.Boosted(seat):
            words = say("spends a Fortress token on the fight")
        case hidden.Showdown():
            seat = NOBODY
            words = say(
                "The cards are turned up: {attack} against {defence}.",
                attack=_side(event.attack, event.attack_cards),
                defence=_side(event.defence, event.defence_cards),
            )
        case _:
            return None
    return Clause(seat, words)


def _token_seen(seen: hidden.TokenSeen) -> str:
    if seen.seat == NOBODY:
        words = phrase("The Hunt token in {sector} has difficulty {difficulty}.")
    elif seen.difficulty:
        words = phrase("turns up the Hunt token in {sector} and sees difficulty {difficulty}")
    else:
        words = phrase("turns up the Hunt token in {sector} and sees its difficulty")
    return words(sector=term(seen.sector), difficulty=seen.difficulty)


def _side(strength: int, cards: Sequence[str]) -> str:
    if not cards:
        return str(strength)
    return say("{strength} ({cards})", strength=strength, cards=card_words(cards))
