"""Takes taps into a draft: each once, in order, and in the turn that it was meant for."""

from collections.abc import Iterable
from typing import Final, NamedTuple

import msgspec

from analyzer.game.log import Header, Log
from analyzer.game.pack import Pack
from analyzer.limits import Limits
from analyzer.problems import Refusal
from analyzer.service.recording import undoing
from analyzer.service.recording.draft import Draft
from analyzer.service.recording.edits import THE_SCORE, edit_for, gone_home, within
from analyzer.service.recording.position import as_played, require_turn
from analyzer.service.recording.tap import Tap
from analyzer.words import say

# These repeat or take back what a screen showed, so they are wrong once the game has moved on.
_FROM_THE_SCREEN: Final = ("score", "rewrite", "undo", "redo")


class Taken(NamedTuple):
    """The taps that could not be applied, and why, and what was changed out of sight."""

    refused: list[tuple[Tap, str]]
    remarks: list[str]


def take(draft: Draft, taps: Iterable[Tap], pack: Pack, limits: Limits) -> Taken:
    """Applies the taps that are new, in order, each to the turn that it was made in."""
    seen, taken = set(draft.taps), Taken([], [])
    revision: int | None = draft.revision
    shown: int | None = None  # the phone's turn, for as long as it is not the one in play
    for tap in taps:
        if tap.id in seen:
            continue
        seen.add(tap.id)
        draft.taps.append(tap.id)
        if tap.turn is None and tap.shown is not None:
            shown = tap.shown
        if shown is not None and shown == draft.log().turn_count:
            shown = None
        try:
            if tap.do in _FROM_THE_SCREEN and tap.revision not in (None, revision):
                raise Refusal(
                    "already-changed",
                    say("The game had changed meanwhile. Look at it, and try again."),
                )
            if shown is None or tap.turn is not None:
                remark = _take(draft, tap, pack, limits)
            else:
                shown, remark = _take_late(draft, tap, shown, pack, limits)
        except Refusal as refusal:
            taken.refused.append((tap, refusal.message))
            continue
        revision = None
        if remark and remark not in taken.remarks:
            taken.remarks.append(remark)
    return taken


def _take_late(draft: Draft, tap: Tap, shown: int, pack: Pack, limits: Limits) -> tuple[int, str]:
    """Takes a tap for a turn that another phone has ended. Returns the turn that this one is in."""
    log = draft.log()
    require_turn(log, shown)
    player = log.header.players[draft.seat_of(shown)]
    if tap.do != "next":
        _take(draft, msgspec.structs.replace(tap, turn=shown), pack, limits)
        return shown, say(
            "{player}'s turn had been ended elsewhere, and your tap went into it.", player=player
        )
    gone = gone_home(log.turns[: shown + 1])
    later = (one for one in range(shown + 1, log.turn_count) if draft.seat_of(one) not in gone)
    return next(later, log.turn_count), say(
        "{player}'s turn had been ended elsewhere, so your Next was not needed.", player=player
    )


def _take(draft: Draft, tap: Tap, pack: Pack, limits: Limits) -> str:
    """Returns a remark, if the screen will not show what the tap did."""
    edits, undone = list(draft.edits), list(draft.undone)
    try:
        if tap.do == "undo" or tap.do == "redo":
            remark = _undo_or_redo(draft, tap)
        else:
            draft.edits.append(edit_for(draft, tap, pack, limits))
            draft.undone, remark = [], ""
            within("game_actions", draft.log().action_count, limits)
        as_played(draft.log(), pack)
    except Refusal:
        draft.edits, draft.undone = edits, undone
        raise
    return remark


def _undo_or_redo(draft: Draft, tap: Tap) -> str:
    in_play = draft.log().turn_count
    earlier = tap.turn if tap.turn is not None and tap.turn < in_play else None
    edit = (undoing.undo if tap.do == "undo" else undoing.redo)(draft, earlier)
    if edit is None or earlier is not None:
        return ""
    last = edit.revisions[-1]
    if last.turn >= in_play or edit.label == THE_SCORE:
        return ""
    if tap.do == "undo":
        return say("Took back, in turn {turn}: {what}.", turn=last.turn, what=edit.words)
    return say("Put back, in turn {turn}: {what}.", turn=last.turn, what=edit.words)


def change_set_up(draft: Draft, header: Header, pack: Pack) -> None:
    """Names and the map can be put right at any time. What was recorded stays with its seat."""
    if len(header.players) != len(draft.header.players):
        raise Refusal(
            "player-count", say("The number of players cannot change. Start a new recording.")
        )
    as_played(Log(header, draft.log().turns), pack)
    draft.header = header
    draft.undone.clear()
