"""One game's debrief: every finding, and the few for each player that mattered most."""

from collections.abc import Iterable
from typing import Final

import msgspec

from analyzer.analysis.debrief.feats import FEATS
from analyzer.analysis.debrief.slips import SLIPS
from analyzer.analysis.debrief.witness import Remark, seen_turns
from analyzer.analysis.win_chance.chances import require_turns
from analyzer.game.replay import Replay
from analyzer.words import joined, say, say_n

_MOST_SLIPS: Final = 3
_MOST_FEATS: Final = 2


class Finding(msgspec.Struct, frozen=True):
    """`main` marks the few that mattered most. One that is not `sure` may be a gap in the notes."""

    player: str
    seat: int
    turn: int
    code: str
    message: str
    good: bool
    main: bool
    sure: bool

    @property
    def verdict(self) -> str:
        if self.good:
            return say("went well")
        return say("missed") if self.sure else say("perhaps missed")


class Debrief(msgspec.Struct, frozen=True):
    """`debrief` is by seat, with what went well first, and then the weightiest first."""

    players: list[str]
    debrief: list[Finding]
    note: str

    def shown(self, seat: int) -> list[Finding]:
        return [one for one in self.debrief if one.seat == seat and one.main]


def debrief(game: Replay) -> Debrief:
    require_turns(game)
    turns, players = seen_turns(game), game.log.header.players
    feats = [remark for find in FEATS for remark in find(game, turns)]
    slips = [remark for find in SLIPS for remark in find(game, turns)]
    findings: list[Finding] = []
    for seat, player in enumerate(players):
        for remarks, good in ((feats, True), (slips, False)):
            findings += _ranked(player, [one for one in remarks if one.seat == seat], good)
    note = say("This rests on what the log notes and on the rules. It knows nothing of the hands.")
    gaps = sum(turn.unnoted for turn in turns)
    unnoted = say_n(
        "It says nothing of {n} unnoted turn.", "It says nothing of {n} unnoted turns.", gaps
    )
    return Debrief(list(players), findings, joined([note, unnoted if gaps else ""]))


def _ranked(player: str, remarks: list[Remark], good: bool) -> Iterable[Finding]:
    """A kind weighs as much as all its cases, and its weightiest case stands for it."""
    kinds: dict[str, list[Remark]] = {}
    for remark in sorted(remarks, key=lambda one: (-one.weight, one.turn)):
        kinds.setdefault(remark.code, []).append(remark)
    ranked = sorted(kinds.values(), key=lambda cases: -sum(one.weight for one in cases))
    for place, cases in enumerate(ranked):
        more = say_n("There was {n} more like it.", "There were {n} more like it.", len(cases) - 1)
        for at, (seat, turn, code, message, _, sure) in enumerate(cases):
            main = not at and place < (_MOST_FEATS if good else _MOST_SLIPS)
            message = joined([message, more]) if main and cases[1:] else message
            yield Finding(player, seat, turn, code, message, good, main, sure)
