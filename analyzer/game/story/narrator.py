"""Puts clauses together: the events of one action, or the gist of a turn, in a sentence or two."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Final

from analyzer.game import events as ev
from analyzer.game.actions import HIDDEN_VERBS, NOBODY, Action, ScoreSheet
from analyzer.game.story.clauses import OUTCOMES, Clause, clause_of, control, flight
from analyzer.game.story.words import card_words, isolated, unseen_cards
from analyzer.words import joined, listed, say, say_as, term

# What to say of an action that set off no event worth telling.
_QUIET: Final = {
    "move": say("stays put"),
    "conquer": say("conquers a sector held already"),
    "release": say("releases a sector that nobody held"),
    "inflict": say("has no System Failure to inflict"),
    "gain": say("gains no influence"),
    "gain mineral": say("gains a mineral"),
    "lose": say("has no influence token to lose"),
    "pass": say_as("deed", "passes"),
    "leave": say("has left the game"),
    "unnoted": say("takes a turn that nobody noted"),
    "decline": say_as("deed", "declines"),
    "ready": say("commits no more cards"),
    "target": say("picks a Hunt token"),
    "done": say("ends the turn"),
}
_MOST_DEEDS: Final = 3


class Narrator:
    def __init__(self, players: Sequence[str]) -> None:
        self._names = [isolated(name) for name in players]

    def name(self, seat: int) -> str:
        return say("nobody") if seat == NOBODY else self._names[seat]

    def tell(self, seat: int, action: Action, events: Sequence[ev.Event]) -> str:
        """`events` hold only what the listener may know; an action's own cards are never told."""
        if action.sheet is not None:
            return self._sheet(action.verb, action.sheet)
        return self._sentences(list(self._clauses(seat, events)) or [_quiet(seat, action)])

    def gist(self, mover: int, events: Sequence[ev.Event]) -> str:
        """The weightiest public deeds of a turn, or nothing if it had none."""
        deeds = sorted(islice(self._deeds(mover, events), _MOST_DEEDS), key=lambda deed: deed[0])
        return self._sentences([clause for _, clauses in deeds for clause in clauses])

    def _sentences(self, clauses: list[Clause]) -> str:
        sentences: list[str] = []
        deeds: list[str] = []
        for clause, following in zip(clauses, [*clauses[1:], None], strict=False):
            deeds.append(clause.words)
            if clause.seat == NOBODY:
                sentences.append(deeds.pop())
            elif clause.closes or following is None or following.seat != clause.seat:
                player = self.name(clause.seat)
                sentences.append(say("{player} {deeds}.", player=player, deeds=listed(deeds)))
                deeds = []
        return joined(sentences)

    def _clauses(self, seat: int, events: Sequence[ev.Event]) -> Iterator[Clause]:
        here = ""
        for kind, grouped in groupby(events, _run_of):
            run = list(grouped)
            if kind == "flight":
                steps = [event for event in run if isinstance(event, ev.Entered)]
                last = [event for event in events if isinstance(event, ev.Entered)][-1]
                yield flight(steps, goes_on=steps[-1] is not last, resumed=bool(here))
                here = steps[-1].sector
            elif kind == "purchase":
                cards = [event.card for event in run if isinstance(event, ev.CardGained)]
                yield Clause(seat, say("buys {cards}", cards=card_words(cards)))
            else:
                for event in run:
                    if clause := clause_of(event, seat, here, self.name):
                        yield clause
                    if isinstance(event, ev.Fought) and not event.monster:
                        yield Clause(event.seat, OUTCOMES[event.outcome])

    def _deeds(self, mover: int, events: Sequence[ev.Event]) -> Iterator[tuple[int, list[Clause]]]:
        """Each deed's place among the events and its clauses, the weightiest kinds first."""
        places = {id(event): at for at, event in enumerate(events)}

        def each(*kinds: type[ev.Event]) -> Iterator[tuple[int, list[Clause]]]:
            for at, one in enumerate(events):
                if isinstance(one, kinds):
                    yield at, list(self._clauses(mover, [one]))

        yield from each(ev.Left)
        changes = [
            one for one in events if isinstance(one, ev.ControlChanged) and not one.corrected
        ]
        if changes:
            yield places[id(changes[-1])], list(self._conquests(changes))
        yield from each(ev.Fought)
        gains = [
            one
            for one in events
            if isinstance(one, ev.InfluenceChanged)
            and one.seat == mover
            and one.cause in ("hunt", "scrap", "other")
        ]
        if tokens := sum(one.change for one in gains):
            total = ev.InfluenceChanged(mover, tokens, 0, "other", "")
            yield places[id(gains[-1])], list(self._clauses(mover, [total]))
        yield from each(ev.Hunted, ev.Sabotaged, ev.MineHit)
        if bought := [one for one in events if _run_of(one) == "purchase"]:
            words = say("buys {cards}", cards=unseen_cards(len(bought)))
            yield places[id(bought[-1])], [Clause(mover, words)]

    def _conquests(self, changes: Sequence[ev.ControlChanged]) -> Iterator[Clause]:
        """Sectors that passed between the same hands are told together, the free ones first."""
        for previous, seat in sorted({(one.previous, one.controller) for one in changes}):
            sectors = [
                one.sector for one in changes if (one.previous, one.controller) == (previous, seat)
            ]
            yield control(listed(map(term, dict.fromkeys(sectors))), previous, seat, self.name)

    def _sheet(self, verb: str, sheet: ScoreSheet) -> str:
        scores = [
            say("{player} {score:g}", player=self.name(seat), score=score)
            for seat, score in sheet.scores
        ]
        holds = [
            say(
                "{player} holds {sectors}",
                player=self.name(seat),
                sectors=listed([term(one) for one, by in sheet.holds if by == seat]),
            )
            for seat in dict.fromkeys([seat for _, seat in sheet.holds])
        ]
        noted = joined([joined(scores, ", "), *holds], "; ")
        if verb == "end":
            return say("The game ends: {noted}.", noted=noted) if noted else say("The game ends.")
        return say("Score sheet: {noted}.", noted=noted) if noted else say("Score sheet.")


def _quiet(seat: int, action: Action) -> Clause:
    out_of_turn = action.verb in HIDDEN_VERBS and action.player != NOBODY
    actor = action.player if out_of_turn and action.verb != "challenge" else seat
    if actor == NOBODY:
        return Clause(actor, say("The table is set up."))
    words = _QUIET.get(action.verb)
    return Clause(
        actor, words or say("notes `{verb}`, which changes nothing here", verb=action.verb)
    )


def _run_of(event: ev.Event) -> str:
    """Steps of a flight, and cards bought together, are each told as one clause."""
    if isinstance(event, ev.Entered):
        return "flight"
    bought = isinstance(event, ev.CardGained) and event.how == "bought" and not event.inferred
    return "purchase" if bought else ""
