"""From a draft, or from a result alone, to an ordinary log in the store."""

from dataclasses import replace

from analyzer.formats import write_text
from analyzer.game.actions import NOBODY, Action, ScoreSheet
from analyzer.game.log import Header, Log, Turn
from analyzer.game.pack import Pack
from analyzer.limits import Limits
from analyzer.problems import Refusal
from analyzer.service.intake import import_text
from analyzer.service.recording import drafts
from analyzer.service.recording.draft import Draft
from analyzer.service.recording.position import as_played
from analyzer.service.report import GameReport
from analyzer.store import Store
from analyzer.words import say

NOTED_ROUND = 4


def so_far(draft: Draft, pack: Pack) -> Log:
    """The draft as a log, without a last turn in which nothing has happened."""
    log = as_played(draft.log(), pack)
    if not log.turns[-1].actions:
        comments, last = log.turns.pop().comments, log.turns[-1]
        last.comments += [one._replace(after=len(last.actions)) for one in comments]
    return log


def finish(
    store: Store, draft: Draft, final: ScoreSheet, winners: tuple[int, ...], limits: Limits
) -> GameReport:
    """Stores the game, and only then closes the draft: a stop in between loses nothing."""
    log = so_far(draft, store.default_pack())
    if not log.turn_count:
        raise Refusal(
            "nothing-recorded",
            say("No turn has been recorded yet. For the scores alone, enter a result instead."),
        )
    log.turns[-1].actions.append(Action("end", sheet=final))
    entry = _store(store, Log(replace(log.header, winners=winners), log.turns), draft.by, limits)
    drafts.close(store, draft, str(entry.id))
    return entry


def store_result(
    store: Store, header: Header, midway: ScoreSheet, final: ScoreSheet, by: str, limits: Limits
) -> GameReport:
    """`midway` is what was noted after round 4, if anything."""
    if not (header.winners or header.ranks) and len(final.scores) < len(header.players):
        message = say("Give every player's final score or place, or choose the winner.")
        raise Refusal("no-result", message)
    sheets = [Action("after round", amount=NOTED_ROUND, sheet=midway)] if any(midway) else []
    turn = Turn(NOBODY, [*sheets, Action("end", sheet=final)])
    return _store(store, Log(replace(header, detail="result"), [turn]), by, limits)


def _store(store: Store, log: Log, by: str, limits: Limits) -> GameReport:
    entry = import_text(store, write_text(log), by=by, limits=limits)[0]
    if entry.status == "refused":
        errors = [problem.message for problem in entry.problems if problem.severity == "error"]
        raise Refusal("game-refused", " ".join(errors))
    return entry
