"""What went well for a player."""

from collections.abc import Iterator
from typing import Final

from analyzer.analysis.debrief.witness import Remark, SeenTurn
from analyzer.game import events as ev
from analyzer.game.names import SPECIAL_SECTORS
from analyzer.game.replay import Replay
from analyzer.game.story.history import influence_by_turn, tenures
from analyzer.game.story.narrator import Narrator
from analyzer.words import joined, say, say_n, term

_GOOD_TURN: Final = 3  # influence
_FAR_BEHIND: Final = 3
_LONG_HOLD: Final = 3  # rounds


def best_turns(game: Replay, turns: list[SeenTurn]) -> Iterator[Remark]:
    narrator = Narrator(game.log.header.players)
    for seat in {turn.seat for turn in turns}:
        turn = max([one for one in turns if one.seat == seat], key=_gain)
        if (gain := _gain(turn)) >= _GOOD_TURN:
            best = say_n(
                "The best turn noted, worth {n} influence.",
                "The best turn noted, worth {n} influence.",
                gain,
            )
            message = joined([best, narrator.gist(seat, turn.events)])
            yield Remark(seat, turn.number, "best-turn", message, gain)


def _gain(turn: SeenTurn) -> int:
    changes = [one for one in turn.events if isinstance(one, ev.InfluenceChanged)]
    return sum(one.change for one in changes if one.seat == turn.seat)


def comebacks(game: Replay, turns: list[SeenTurn]) -> Iterator[Remark]:
    totals = influence_by_turn(game)[:-1]
    for seat in game.result.winners if game.result and totals else ():
        # Where a sheet had to add to the winner's score, our count of the gap was too large.
        if any(turn.unnoted and turn.seat == seat for turn in turns) or any(
            isinstance(one, ev.InfluenceChanged) and one.cause == "correction"
            for one in game.events
        ):
            continue
        gap, turn = max((max(after) - after[seat], turn) for turn, after in enumerate(totals))
        if gap >= _FAR_BEHIND:
            message = say("Came back to win from {gap} behind.", gap=gap)
            yield Remark(seat, turn, "comeback", message, gap + 1)


def long_holds(game: Replay, turns: list[SeenTurn]) -> Iterator[Remark]:
    last, players = game.log.turn_count, len(game.log.header.players)
    gaps = [turn.number for turn in turns if turn.unnoted]
    for held in tenures(game):
        until = last if held.lost is None else held.lost
        rounds = (until - held.taken) // players
        vouched = not any(held.taken <= gap <= until for gap in gaps)
        if held.sector in SPECIAL_SECTORS and rounds >= _LONG_HOLD and vouched:
            message = say_n(
                "Took {sector}, and held it for {n} round.",
                "Took {sector}, and held it for {n} rounds.",
                rounds,
                sector=term(held.sector),
            )
            yield Remark(held.seat, held.taken, "held-sector", message, rounds / 2)


def blows(game: Replay, turns: list[SeenTurn]) -> Iterator[Remark]:
    name = Narrator(game.log.header.players).name
    for turn in turns:
        inferred = False
        for event in turn.events:
            match event:
                case ev.Entered():
                    inferred = event.inferred
                case ev.MineHit(seat, owner, sector, True) if turn.mines_known and not inferred:
                    message = say(
                        "A mine laid in {sector} caught {rival}.",
                        sector=term(sector),
                        rival=name(seat),
                    )
                    yield Remark(owner, turn.number, "mine-worked", message, 1)
                case ev.Fought(seat, defender, _, "won", False):
                    message = say("Attacked {rival}, and won.", rival=name(defender))
                    yield Remark(seat, turn.number, "won-fight", message, 2)
                case ev.Fought(seat, defender, _, "lost"):
                    message = say("Beat off an attack by {rival}.", rival=name(seat))
                    yield Remark(defender, turn.number, "won-fight", message, 1.5)


FEATS: Final = (comebacks, best_turns, long_holds, blows)
