"""Whose knowledge a full log is shown with: `all`, `table`, or one player's, as `seat0`."""

from collections.abc import Sequence
from dataclasses import replace

from analyzer.game.cards.secrecy import EVERYTHING, TABLE
from analyzer.game.log import Log, Turn
from analyzer.game.names import person_key
from analyzer.problems import Refusal
from analyzer.words import say


def viewpoints(players: Sequence[str]) -> dict[str, int]:
    seats = {f"seat{seat}": seat for seat in range(len(players))}
    return {"all": EVERYTHING, "table": TABLE, **seats}


def viewer_named(text: str, players: Sequence[str]) -> int:
    """The viewer for a viewpoint's word, or for a player's name."""
    known = {person_key(name): seat for seat, name in enumerate(players)} | viewpoints(players)
    if person_key(text) not in known:
        raise Refusal(
            "no-such-viewpoint",
            say(
                '"{text}" is not a viewpoint of this game. Use all, table, a player\'s name, '
                "or seat0 to seat{last}.",
                text=text[:100],
                last=len(players) - 1,
            ),
        )
    return known[person_key(text)]


def log_seen_by(log: Log, viewer: int) -> Log:
    """For a player or the table, a full log is cut to a table log, without free text or seed."""
    if viewer == EVERYTHING or log.header.detail != "full":
        return log
    public = log.as_table()
    turns = [Turn(turn.seat, turn.actions) for turn in public.turns]
    return Log(replace(public.header, notes=(), seed=None), turns)
