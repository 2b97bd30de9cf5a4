"""What a player missed. Each kind stays silent where the log cannot vouch for it."""

from collections.abc import Iterator
from typing import Final

from analyzer.analysis.debrief.witness import Remark, SeenTurn
from analyzer.game import events as ev
from analyzer.game.map import Map
from analyzer.game.names import SYSTEM_SHELL, TORTUGA, UNKNOWN_CARD, WRECK_BAY
from analyzer.game.replay import Replay
from analyzer.game.story.words import card_words, isolated
from analyzer.words import joined, listed, say, say_n, term

_ABILITIES: Final = {WRECK_BAY: "sabotage", SYSTEM_SHELL: "survey"}
_UNUSED: Final = {
    WRECK_BAY: say("Held Wreck Bay and ended the turn there, but no sabotage is noted."),
    SYSTEM_SHELL: say("Held System Shell and ended the turn there, but no survey is noted."),
}


def unused_abilities(game: Replay, turns: list[SeenTurn]) -> Iterator[Remark]:
    noted = {action.verb for action in game.log.actions()}
    looks = [0] * len(game.log.header.players)
    for turn in turns:
        board, seat = turn.board, turn.seat
        looks[seat] += sum(isinstance(one, ev.Scouted) for one in turn.events)
        here = board.sectors[board.players[seat].ship]
        if here.name not in _ABILITIES or here.controller != seat or board.players[seat].left:
            continue
        if turn.unnoted or seat in turn.lost_ships or here.name in turn.doubted_sectors:
            continue
        if here.name == WRECK_BAY:
            # With the bank empty a sabotage hands over a removed card, which may be a gift.
            could = board.failure_bank > 0
        else:
            could = sum(sector.hunt_tokens for sector in board.sectors) > looks[seat]
        if could and here.name not in board.abilities_used and not _ends_game(game, turn):
            sure = game.log.header.detail == "full" or _ABILITIES[here.name] in noted
            doubt = say("This log notes none at all, and so it may only have gone unwritten.")
            message = joined([_UNUSED[here.name], "" if sure else doubt])
            yield Remark(seat, turn.number, "unused-ability", message, 1 if sure else 0.2, sure)


def _ends_game(game: Replay, turn: SeenTurn) -> bool:
    ended = game.result is not None and game.result.ended_by != "early"
    return turn.board.is_decided() or (ended and turn.number == game.log.turn_count)


def avoidable_mines(game: Replay, turns: list[SeenTurn]) -> Iterator[Remark]:
    layout = game.board.map
    placed = all(one.place for one in game.log.header.sectors) or game.log.header.detail == "full"
    for turn in turns:
        for legs, hits, mines in _flights(turn) if turn.mines_known else ():
            start, goal = layout.index[legs[0].origin], layout.index[legs[-1].sector]
            hit = next((one for one in hits if one.sector != legs[-1].sector), None)
            mined = {at for at, owners in enumerate(mines) if set(owners) - {turn.seat}}
            route = _clear_route(layout, start, goal, mined)
            if hit is None or not 0 < len(route) <= len(legs):
                continue
            message = say(
                "The flight to {goal} hit {owner}'s mine in {sector}. The route {route} was "
                "as short, and had no mine on the way.",
                goal=term(legs[-1].sector),
                owner=isolated(game.log.header.players[hit.owner]),
                sector=term(hit.sector),
                route=joined([term(layout.names[at]) for at in (start, *route)], " – "),
            )
            outer = any(layout.kinds[at] == "special" for at in (start, *route))
            doubt = say("That is on our map: the log does not say where the sectors lay.")
            sure = placed or not outer
            message = joined([message, "" if sure else doubt])
            yield Remark(turn.seat, turn.number, "avoidable-mine", message, 1.5, sure)


def _flights(turn: SeenTurn) -> list[tuple[list[ev.Entered], list[ev.MineHit], list[list[int]]]]:
    """Each route that was written out and flown without a stop, with the mines as it began."""
    flights: list[tuple[list[ev.Entered], list[ev.MineHit], list[list[int]]]] = []
    flying = False
    for step, mines in zip(turn.steps, turn.mines_before, strict=True):
        for event in step.events:
            if isinstance(event, ev.Entered):
                if not flying and not event.inferred:
                    flights.append(([], [], mines))
                flying = not event.inferred
                if flying:
                    flights[-1][0].append(event)
            elif isinstance(event, ev.MineHit) and flying:
                flights[-1][1].append(event)
        flying &= step.action.verb == "move"
    return flights


def _clear_route(layout: Map, start: int, goal: int, mined: set[int]) -> list[int]:
    """A shortest route with no mine before its end, or none."""
    routes: dict[int, list[int]] = {start: []}
    for at in (frontier := [start]):
        for step in layout.neighbours[at]:
            if step not in routes and (step == goal or step not in mined):
                routes[step] = [*routes[at], step]
                frontier.append(step)
    return routes.get(goal, [])


def endings_for_rivals(game: Replay, turns: list[SeenTurn]) -> Iterator[Remark]:
    result, names = game.result, game.log.header.players
    if result is None or result.ended_by != "tortuga":
        return
    for turn in turns[::-1]:
        if any(isinstance(one, ev.ControlChanged) and one.sector == TORTUGA for one in turn.events):
            if turn.seat == result.holds[TORTUGA] and turn.seat not in result.winners:
                message = say(
                    "Conquering Tortuga ended the game, and gave it to {winners}: {theirs:g} "
                    "influence to {own:g}.",
                    winners=listed([isolated(names[seat]) for seat in result.winners]),
                    theirs=result.scores[result.winners[0]] or 0,
                    own=result.scores[turn.seat] or 0,
                )
                yield Remark(turn.seat, turn.number, "ended-it-for-a-rival", message, 10)
            return


def unscored_cards(game: Replay, turns: list[SeenTurn]) -> Iterator[Remark]:
    """In the Great Hunt a card scores when it is won, so nothing is left to cash in."""
    if game.result is None or game.board.great_hunt:
        return
    held: list[list[str]] = [[] for _ in game.log.header.players]
    for step in game.steps():
        if step.action.verb == "unnoted":
            held[step.seat] = []
        for event in step.events:
            match event:
                case ev.Hunted(seat, _, card) if not step.action.amount:
                    held[seat].append(card)
                case ev.CardLost(seat, card) if held[seat]:
                    known = game.pack.card(card)
                    if card in held[seat]:
                        held[seat].remove(card)
                    elif card == UNKNOWN_CARD:
                        held[seat].pop(0)
                    elif UNKNOWN_CARD in held[seat] and (known is None or known.deck == "hunt"):
                        held[seat].remove(UNKNOWN_CARD)
                # The sheet knows of influence that the log does not, which may be these cards'.
                case ev.InfluenceChanged(seat, change, _, "correction") if change > 0:
                    held[seat] = []
    for seat, cards in enumerate(held):
        if cards and seat not in game.result.left:
            message = say_n(
                "The game ended with {n} Hunt card not cashed in: {cards}. It scores only once "
                "it is removed from the deck.",
                "The game ended with {n} Hunt cards not cashed in: {cards}. They score only once "
                "they are removed from the deck.",
                len(cards),
                cards=card_words(cards),
            )
            weight = 0.1 if seat in game.result.winners else 2 * len(cards)
            yield Remark(seat, game.log.turn_count, "unscored-cards", message, weight)


def lost_attacks(game: Replay, turns: list[SeenTurn]) -> Iterator[Remark]:
    for turn in turns:
        for fight in turn.events:
            if isinstance(fight, ev.Fought) and fight.outcome == "lost":
                rival = isolated(game.log.header.players[fight.defender])
                if fight.monster:
                    message = say("Set a monster on {rival}, who beat it and scored.", rival=rival)
                else:
                    message = say("The attack on {rival} failed, and {rival} scored.", rival=rival)
                yield Remark(turn.seat, turn.number, "lost-attack", message, 1.2)


SLIPS: Final = (endings_for_rivals, unscored_cards, avoidable_mines, unused_abilities, lost_attacks)
