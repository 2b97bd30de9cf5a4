"""Turns the events of one action into a sentence or two."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final, NamedTuple

from analyzer.game import events as ev
from analyzer.game.actions import HIDDEN_VERBS, NOBODY, Action, ScoreSheet
from analyzer.game.cards import events as hidden
from analyzer.game.names import SYSTEM_FAILURE, UNKNOWN_CARD
from analyzer.game.story.words import card_words, counted, isolated, listed

# What to say of an action that set off no event worth telling.
_QUIET: Final = {
    "move": "stays put",
    "conquer": "conquers a sector held already",
    "release": "releases a sector that nobody held",
    "inflict": "has no System Failure to inflict",
    "gain": "gains no influence",
    "lose": "has no influence token to lose",
    "pass": "passes",
    "leave": "has left the game",
    "unnoted": "takes a turn that nobody noted",
    "decline": "declines",
    "ready": "commits no more cards",
    "target": "picks a Hunt token",
    "done": "ends the turn",
}
_OUTCOMES: Final = {"won": "wins", "lost": "loses", "tied": "draws", "": "fights"}
_MONSTER: Final = {"won": "wins", "lost": "is beaten", "tied": "draws", "": "fights"}
_CARD_VERBS: Final[dict[type, str]] = {
    hidden.Played: "plays {}",
    hidden.Discarded: "discards {}",
    hidden.Reserved: "puts {} in reserve",
    hidden.Retrieved: "takes {} back from reserve",
    hidden.Committed: "commits {} to the fight",
}


class Clause(NamedTuple):
    """What a seat does, or with NOBODY a whole sentence. `closes` ends the sentence after it."""

    seat: int
    words: str
    closes: bool = False


class Narrator:
    def __init__(self, names: Sequence[str]) -> None:
        self._names = names

    def tell(self, seat: int, action: Action, events: Sequence[ev.Event]) -> str:
        """`events` hold only what the listener may know; an action's own cards are never told."""
        if action.sheet is not None:
            return self._sheet(action.verb, action.sheet)
        clauses = list(self._clauses(seat, events))
        if not clauses:
            out_of_turn = action.verb in HIDDEN_VERBS and action.player != NOBODY
            actor = action.player if out_of_turn and action.verb != "challenge" else seat
            words = _QUIET.get(action.verb, f"notes `{action.verb}`, which changes nothing here")
            clauses = [Clause(actor, words if actor != NOBODY else "The table is set up")]
        return " ".join(self._sentences(clauses))

    def _name(self, seat: int) -> str:
        return "nobody" if seat == NOBODY else self._names[seat]

    def _sentences(self, clauses: list[Clause]) -> Iterator[str]:
        words: list[str] = []
        for clause, following in zip(clauses, [*clauses[1:], None], strict=True):
            words.append(clause.words)
            if clause.seat == NOBODY:
                yield f"{words.pop()}."
            elif clause.closes or following is None or following.seat != clause.seat:
                yield f"{self._name(clause.seat)} {listed(words)}."
                words = []

    def _clauses(self, seat: int, events: Sequence[ev.Event]) -> Iterator[Clause]:
        here = ""
        for kind, grouped in groupby(events, _run_of):
            run = list(grouped)
            if kind == "flight":
                steps = [event for event in run if isinstance(event, ev.Entered)]
                last = [event for event in events if isinstance(event, ev.Entered)][-1]
                yield _flight(steps, goes_on=steps[-1] is not last, resumed=bool(here))
                here = steps[-1].sector
            elif kind == "purchase":
                cards = [event.card for event in run if isinstance(event, ev.CardGained)]
                yield Clause(seat, f"buys {card_words(cards)}")
            else:
                for event in run:
                    if clause := self._public(seat, event, here) or self._hidden(event):
                        yield clause
                    if isinstance(event, ev.Fought) and not event.monster:
                        yield Clause(event.seat, _OUTCOMES[event.outcome])

    def _public(self, mover: int, event: ev.Event, here: str) -> Clause | None:
        name = self._name
        match event:
            case ev.MineHit(seat, owner, _, failure):
                harm = "one System Failure" if failure else "the bank has no System Failure left"
                return Clause(seat, f"hits {name(owner)}'s mine: {harm}", closes=True)
            case ev.ControlChanged(sector, previous, controller) if controller == NOBODY:
                return Clause(previous, f"no longer controls {sector}")
            case ev.ControlChanged(sector, previous, controller):
                target = "it" if sector == here else sector
                taken = "" if previous == NOBODY else f" from {name(previous)}"
                return Clause(controller, f"{'takes' if taken else 'conquers'} {target}{taken}")
            case ev.Fought(seat, defender, _, outcome, True):
                result = f"the monster {_MONSTER[outcome]}"
                return Clause(seat, f"unleashes a monster on {name(defender)}: {result}", True)
            case ev.Fought(seat, defender, sector):
                where = "" if sector == here else f" in {sector}"
                return Clause(seat, f"attacks {name(defender)}{where}")
            case ev.Sabotaged(seat, victim, card, bank_empty):
                harm = "one System Failure" if card == SYSTEM_FAILURE else card_words([card])
                cause = ", as the bank is empty" if bank_empty else ""
                target = "their own deck" if victim == seat else name(victim)
                return Clause(seat, f"sabotages {target}: {harm}{cause}", closes=True)
            case ev.Pushed(seat, _, sector):
                if seat == mover:
                    return Clause(seat, f"jumps to {sector}")
                return Clause(seat, f"is pushed to {sector}")
            case ev.CardGained(seat, card, "inflicted", _, giver):
                return Clause(giver, f"inflicts one System Failure on {name(seat)}")
            case ev.CardGained(seat, card, "received", _, giver):
                return Clause(seat, f"receives {card_words([card])} from {name(giver)}")
            case ev.CardLost(seat, card, "scrapped"):
                return Clause(seat, f"removes {card_words([card])} from the game")
            case ev.CardLost(seat, card, "destroyed"):
                return Clause(seat, f"loses {card_words([card])} for good")
            case ev.InfluenceChanged(seat, change, _, "other"):
                return Clause(seat, f"{'gains' if change > 0 else 'loses'} {abs(change)} influence")
        return _plain(event)

    def _hidden(self, event: ev.Event) -> Clause | None:
        match event:
            case hidden.Drew(seat, cards, shuffled):
                drawn = card_words(cards, "card") or "nothing"
                return Clause(seat, f"{'shuffles, then ' if shuffled else ''}draws {drawn}")
            case (
                hidden.Played()
                | hidden.Discarded()
                | hidden.Reserved()
                | hidden.Retrieved()
                | hidden.Committed()
            ):
                words = _CARD_VERBS[type(event)].format(card_words([event.card], "card"))
                return Clause(event.seat, words)
            case hidden.ShipDealt(seat, card):
                return Clause(seat, f"is dealt {card_words([card], 'ship card')}")
            case hidden.Chose(seat, card, option):
                return Clause(seat, f"chooses “{option}” on {isolated(card)}")
            case hidden.Revealed(sector, cards):
                return Clause(NOBODY, f"The market of {sector} turns up {card_words(cards)}")
            case hidden.Refreshed(seat, sector, card):
                return Clause(seat, f"clears {isolated(card)} from the market of {sector}")
            case hidden.TokenSeen(seat, sector, difficulty) if seat == NOBODY:
                return Clause(NOBODY, f"The Hunt token in {sector} has difficulty {difficulty}")
            case hidden.TokenSeen(seat, sector, difficulty):
                found = f"difficulty {difficulty}" if difficulty else "its difficulty"
                return Clause(seat, f"turns up the Hunt token in {sector} and sees {found}")
            case hidden.Pursued(seat, sector, difficulty):
                return Clause(
                    seat, f"goes after the monster of difficulty {difficulty} in {sector}"
                )
            case hidden.AbilityUsed(seat, sector):
                return Clause(seat, f"uses the ability of {sector}")
            case hidden.Challenged(seat, defender, monster):
                verb = "turns a monster on" if monster else "challenges"
                return Clause(seat, f"{verb} {self._name(defender)}")
            case hidden.Boosted(seat):
                return Clause(seat, "spends a Fortress token on the fight")
            case hidden.Showdown():
                attack = _side(event.attack, event.attack_cards)
                defence = _side(event.defence, event.defence_cards)
                return Clause(NOBODY, f"The cards are turned up: {attack} against {defence}")
        return None

    def _sheet(self, verb: str, sheet: ScoreSheet) -> str:
        scores = ", ".join([f"{self._name(seat)} {score:g}" for seat, score in sheet.scores])
        holders = dict.fromkeys([seat for _, seat in sheet.holds])
        holds = [
            f"{self._name(seat)} holds {listed([one for one, by in sheet.holds if by == seat])}"
            for seat in holders
        ]
        noted = "; ".join(filter(None, [scores, *holds]))
        opening = "The game ends" if verb == "end" else "Score sheet"
        return f"{opening}: {noted}." if noted else f"{opening}."


def _run_of(event: ev.Event) -> str:
    """Steps of a flight, and cards bought together, are each told as one clause."""
    if isinstance(event, ev.Entered):
        return "flight"
    bought = isinstance(event, ev.CardGained) and event.how == "bought" and not event.inferred
    return "purchase" if bought else ""


def _flight(steps: list[ev.Entered], *, goes_on: bool, resumed: bool) -> Clause:
    sectors = [step.sector for step in steps]
    passed = sectors if goes_on else sectors[:-1]
    words = ["flies on" if resumed else "flies"]
    if passed:
        guessed = " (route inferred)" if any(step.inferred for step in steps) else ""
        words.append(f"through {listed(passed)}{guessed}")
    if not goes_on:
        words.append(f"to {sectors[-1]}")
    return Clause(steps[0].seat, " ".join(words))


def _plain(event: ev.Event) -> Clause | None:
    """The public events that name no other player."""
    match event:
        case ev.MineLaid(seat, sector):
            return Clause(seat, f"lays a mine in {sector}")
        case ev.MineTokensTaken(seat, count):
            return Clause(seat, f"takes {counted(count, 'mine token')}")
        case ev.Fortified(seat, sector, amount):
            return Clause(seat, f"fortifies {sector} by {amount}")
        case ev.MineralTaken(seat, sector, from_pool):
            return Clause(
                seat, f"takes a mineral {'from the pool' if from_pool else f'in {sector}'}"
            )
        case ev.MineralsSpent(seat, count):
            return Clause(seat, f"spends {'a mineral' if count == 1 else f'{count} minerals'}")
        case ev.Scouted(seat, sector, surveyed):
            return Clause(seat, f"surveys {sector} from afar" if surveyed else f"scouts {sector}")
        case ev.Hunted(seat, sector, card):
            prey = "a monster" if card == UNKNOWN_CARD else isolated(card)
            return Clause(seat, f"hunts down {prey} in {sector}")
        case ev.Herded(seat, origin, sector):
            return Clause(seat, f"herds a Hunt token from {origin} to {sector}")
        case ev.Summoned(seat, sector):
            return Clause(seat, f"summons a Hunt token back to {sector}")
        case ev.Left(seat):
            return Clause(seat, "leaves the game")
    return None


def _side(strength: int, cards: Sequence[str]) -> str:
    return f"{strength} ({card_words(cards)})" if cards else str(strength)
