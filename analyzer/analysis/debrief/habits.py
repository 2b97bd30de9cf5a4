"""Across one player's games: their first rounds beside the winners', and what recurs."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Final

import msgspec
import numpy as np
from scipy import special

from analyzer.analysis.debrief.findings import debrief
from analyzer.game import events as ev
from analyzer.game.names import person_key
from analyzer.game.replay import Replay
from analyzer.store import Filters, Store
from analyzer.words import number, say, say_n

ROUNDS: Final = 3
FEWEST_GAMES: Final = 5
LATEST: Final = 60
_RECURS: Final = 3  # games at least, and a third of all

_DEEDS: Final[dict[str, Callable[[ev.Event], bool]]] = {
    say("Cards bought"): lambda one: isinstance(one, ev.CardGained) and one.how == "bought",
    say("Sectors conquered"): lambda one: (
        isinstance(one, ev.ControlChanged) and one.controller >= 0
    ),
    say("Monsters hunted"): lambda one: isinstance(one, ev.Hunted),
    say("Fights started"): lambda one: isinstance(one, ev.Fought),
}
_KINDS: Final = {
    "unused-ability": say("A sector's free ability left unused"),
    "avoidable-mine": say("A mine that another route would have missed"),
    "ended-it-for-a-rival": say("Tortuga conquered, and the game lost by it"),
    "unscored-cards": say("Hunt cards not cashed in by the end"),
    "lost-attack": say("An attack that failed"),
    "comeback": say("A win from behind"),
    "held-sector": say("A special sector held for long"),
    "mine-worked": say("A mine that caught a rival"),
    "won-fight": say("A fight won"),
}


class EarlyDeed(msgspec.Struct, frozen=True):
    """Means over the games that the player lost. `clear` allows for there being several deeds."""

    deed: str
    own: float
    winners: float
    clear: bool


class Recurring(msgspec.Struct, frozen=True):
    """`game` and `turn` are its latest case."""

    code: str
    words: str
    good: bool
    games: int
    game: str
    turn: int


class Habits(msgspec.Struct, frozen=True):
    """From the latest games with turns. Lists are empty until there are enough to say."""

    games: int
    first_rounds: list[EarlyDeed]
    first_rounds_message: str
    recurring: list[Recurring]
    recurring_message: str


def habits(store: Store, player: str, filters: Filters) -> Habits:
    key = person_key(store.resolve("player", player))
    _, rows = store.games(replace(filters, player=player), limit=None)
    ids = [row["id"] for row in rows if row["detail"] != "result"][:LATEST]
    pairs, counts = [], Counter[str]()
    latest: dict[str, Recurring] = {}
    for game_id in ids:
        game = store.game(game_id).replay()
        keys = [person_key(store.resolve("player", name)) for name in game.log.header.players]
        seat = keys.index(key)
        if game.result and seat not in game.result.winners and _opening_is_noted(game):
            winners = np.mean([_opening(game, one) for one in game.result.winners], axis=0)
            pairs.append((_opening(game, seat), list(winners)))
        found = [one for one in debrief(game).debrief if one.seat == seat and one.sure]
        counts.update({one.code for one in found} & set(_KINDS))
        for one in found:
            case = Recurring(one.code, _KINDS.get(one.code, ""), one.good, 0, game_id, one.turn)
            latest.setdefault(one.code, case)
    recurring = [
        msgspec.structs.replace(latest[code], games=games)
        for code, games in sorted(counts.items(), key=lambda one: (-one[1], one[0]))
        if len(ids) >= FEWEST_GAMES and games >= max(_RECURS, len(ids) / 3)
    ]
    deeds = _compared(pairs) if len(pairs) >= FEWEST_GAMES else []
    return Habits(
        len(ids),
        deeds,
        _opening_words(deeds, len(pairs)),
        recurring,
        _recurring_words(recurring, len(ids)),
    )


def _opening_is_noted(game: Replay) -> bool:
    last = ROUNDS * len(game.log.header.players)
    early = [action.verb for turn in game.log.turns[: last + 1] for action in turn.actions]
    return game.log.turn_count >= last and "unnoted" not in early


def _opening(game: Replay, seat: int) -> list[float]:
    last = ROUNDS * len(game.log.header.players)
    own = [one for one in game.steps() if one.seat == seat and one.turn <= last]
    events = [event for step in own if step.action.sheet is None for event in step.events]
    return [sum(map(counts, events)) for counts in _DEEDS.values()]


def _compared(pairs: list[tuple[list[float], list[float]]]) -> list[EarlyDeed]:
    own, winners = np.array(pairs, dtype=float).transpose(1, 0, 2)
    gaps = own - winners
    # Counts that happen to agree in every game are no surer than ones that differ by a half.
    error = np.maximum(gaps.std(axis=0, ddof=1), 0.5) / len(gaps) ** 0.5
    margins = special.stdtrit(len(gaps) - 1, 1 - 0.025 / len(_DEEDS)) * error
    return [
        EarlyDeed(
            deed,
            float(own[:, at].mean()),
            float(winners[:, at].mean()),
            bool(abs(gaps[:, at].mean()) > margins[at]),
        )
        for at, deed in enumerate(_DEEDS)
    ]


def _opening_words(deeds: list[EarlyDeed], games: int) -> str:
    if not deeds:
        return say(
            "Comparing first rounds takes {fewest} games that someone else won, with those rounds "
            "noted. So far: {games}.",
            fewest=FEWEST_GAMES,
            games=games,
        )
    clear = [one for one in deeds if one.clear]
    if not clear:
        return say_n(
            "In {n} game that someone else won, no difference from the winner is beyond luck.",
            "In {n} games that someone else won, no difference from the winners is beyond luck.",
            games,
        )
    widest = max(clear, key=lambda one: abs(one.own - one.winners))
    return say_n(
        "In {n} game that someone else won, one difference stands out. {deed}: {own}, against "
        "the winner's {winners}. That need not be why they won.",
        "In {n} games that someone else won, one difference stands out. {deed}: {own}, against "
        "the winners' {winners}. That need not be why they won.",
        games,
        deed=widest.deed,
        own=number(widest.own),
        winners=number(widest.winners),
    )


def _recurring_words(recurring: list[Recurring], games: int) -> str:
    if games < FEWEST_GAMES:
        return say(
            "Saying what recurs takes {fewest} games with their turns noted. So far: {games}.",
            fewest=FEWEST_GAMES,
            games=games,
        )
    if not recurring:
        return say_n("Nothing recurs in {n} debrief.", "Nothing recurs in {n} debriefs.", games)
    return say_n("This recurs in {n} debrief.", "This recurs in the latest {n} debriefs.", games)
