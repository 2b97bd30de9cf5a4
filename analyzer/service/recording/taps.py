"""What each tap does to a draft."""

from collections.abc import Iterable
from typing import Annotated, Final, Literal, assert_never

import msgspec

from analyzer.formats import action_text, parse_actions
from analyzer.formats.quoting import NOT_TEXT
from analyzer.game.actions import NOBODY, PASS, UNNOTED, Action, Sheet
from analyzer.game.log import Comment, Header, Log
from analyzer.game.names import card_key, card_name
from analyzer.game.pack import Pack
from analyzer.game.problems import Refusal
from analyzer.limits import Limits
from analyzer.service.recording.draft import Draft, Edit, Revision
from analyzer.service.recording.position import as_played, require_turn

MOST: Final = 999
_Count = Annotated[int, msgspec.Meta(ge=0, le=MOST)]


class Tap(msgspec.Struct, frozen=True):
    """Without `turn` a tap means whichever turn is in play when it arrives.

    So taps that waited for a connection need no knowledge of the game. `text` is in the notation,
    and a typed `card` or `amount` takes the place of the one in it.
    """

    id: Annotated[str, msgspec.Meta(min_length=1, max_length=64)]
    do: Literal["act", "next", "undo", "redo", "remove", "rewrite", "score", "note"]
    turn: int | None = None
    text: str = ""
    card: str = ""
    amount: _Count | None = None
    index: int = 0
    scores: tuple[_Count | None, ...] = ()
    holds: dict[str, int] = {}


def take(draft: Draft, taps: Iterable[Tap], pack: Pack, limits: Limits) -> list[tuple[Tap, str]]:
    """Applies the taps that are new, in order. Returns those that could not be, and why."""
    seen, refused = set(draft.taps), []
    for tap in taps:
        if tap.id in seen:
            continue
        seen.add(tap.id)
        draft.taps.append(tap.id)
        try:
            _take(draft, tap, pack, limits)
        except Refusal as refusal:
            refused.append((tap, refusal.message))
    return refused


def _take(draft: Draft, tap: Tap, pack: Pack, limits: Limits) -> None:
    if tap.do == "undo" or tap.do == "redo":
        source, goal = draft.edits, draft.undone
        if tap.do == "redo":
            source, goal = goal, source
        if source:
            goal.append(source.pop())
        return
    _within("line_characters", len(tap.text), "A line", "characters", limits)
    _within("name_characters", len(tap.card), "A name", "characters", limits)
    log = draft.log()
    number = log.turn_count if tap.turn is None else tap.turn
    require_turn(log, number)
    match tap.do:
        case "act":
            edit = _add(log, number, _actions(log, tap))
        case "next":
            edit = _next_turn(draft, log)
        case "remove":
            edit = _remove(log, number, tap)
        case "rewrite":
            edit = _rewrite(log, number, _actions(log, tap) if tap.text.strip() else [])
        case "score":
            edit = _correct(log, number, _sheet(log, tap))
        case "note":
            edit = _note(log, number, tap.text)
        case _:
            assert_never(tap.do)
    draft.edits.append(edit)
    try:
        changed = draft.log()
        _within("game_actions", changed.action_count, "A game", "actions", limits)
        as_played(changed, pack)
    except Refusal:
        draft.edits.pop()
        raise
    draft.undone.clear()


def change_set_up(draft: Draft, header: Header, pack: Pack) -> None:
    """Names and the map can be put right at any time. What was recorded stays with its seat."""
    if len(header.players) != len(draft.header.players):
        raise Refusal("player-count", "The number of players cannot change. Start a new recording.")
    as_played(Log(header, draft.log().turns), pack)
    draft.header = header
    draft.undone.clear()


def _within(limit: str, size: int, what: str, unit: str, limits: Limits) -> None:
    if size > (most := getattr(limits, limit)):
        raise Refusal(
            "past-a-limit", f"{what} may have {most:,} {unit} at most ({Limits.setting(limit)})."
        )


def _actions(log: Log, tap: Tap) -> list[Action]:
    actions = parse_actions(tap.text, log.header)
    if not actions:
        raise Refusal("no-action", "Write an action, such as `conquer T1`.")
    if card := " ".join(tap.card.split()):
        actions[-1] = actions[-1]._replace(cards=(card_name(card),))
    if tap.amount is not None:
        actions[-1] = actions[-1]._replace(amount=tap.amount)
    # What is kept must read back when the game is finished.
    actions = parse_actions(_text(log, actions), log.header)
    spelling = {card_key(card): card for action in log.actions() for card in action.cards}
    return [
        one._replace(cards=tuple(spelling.setdefault(card_key(card), card) for card in one.cards))
        for one in actions
    ]


def _text(log: Log, actions: list[Action]) -> str:
    return "; ".join(action_text(action, log.header) for action in actions)


def _revised(
    log: Log, number: int, actions: list[Action], comments: list[Comment] | None = None
) -> Revision:
    """`pass` fills a turn that is over or has only a score, and gives way to a real action."""
    done = [action for action in actions if action not in (PASS, UNNOTED)]
    idle = [action for action in actions if action in (PASS, UNNOTED)][-1:]
    if number and (done[0].sheet is not None if done else idle or number < log.turn_count):
        done = [*(idle or [PASS]), *done]
    comments = log.turns[number].comments if comments is None else comments
    kept = tuple(Comment(min(after, len(done)), text) for after, text in comments)
    return Revision(number, tuple(done), kept)


def _add(log: Log, number: int, new: list[Action]) -> Edit:
    actions = log.turns[number].actions
    # What was forgotten in an earlier turn came before the score that was noted after it.
    at = len(actions) - (number < log.turn_count and actions[-1].sheet is not None)
    return Edit(_text(log, new), (_revised(log, number, [*actions[:at], *new, *actions[at:]]),))


def _next_turn(draft: Draft, log: Log) -> Edit:
    number = log.turn_count
    revisions = [] if log.turns[number].actions else [_revised(log, number, [PASS])]
    gone = {turn.seat for turn in log.turns if any(one.verb == "leave" for one in turn.actions)}
    if len(gone) == len(log.header.players):
        raise Refusal("nobody-left", "Everyone has gone home. Finish the game.")
    label = f"the end of {log.header.players[log.turns[number].seat]}'s turn"
    while draft.seat_of(number + 1) in gone:
        number += 1
        revisions.append(Revision(number, (PASS,)))
    return Edit(label, (*revisions, Revision(number + 1)))


def _remove(log: Log, number: int, tap: Tap) -> Edit:
    actions = list(log.turns[number].actions)
    if not 0 <= tap.index < len(actions) or removal_key(actions[tap.index], log) != tap.text:
        raise Refusal(
            "already-changed", "That action was changed meanwhile, so nothing was removed."
        )
    del actions[tap.index]
    return Edit(f"removing {tap.text}", (_revised(log, number, actions),))


def removal_key(action: Action, log: Log) -> str:
    """Names an action in a `remove`, so that a second tap never takes its neighbour."""
    if action.sheet is not None:
        return "score"
    return action_text(action._replace(irregular=False), log.header)


def _rewrite(log: Log, number: int, new: list[Action]) -> Edit:
    sheets = [action for action in log.turns[number].actions if action.sheet is not None]
    return Edit(f"rewriting turn {number}", (_revised(log, number, new + sheets),))


def _sheet(log: Log, tap: Tap) -> Sheet:
    seats = range(len(log.header.players))
    if len(tap.scores) > len(seats) or not set(tap.holds.values()) <= {NOBODY, *seats}:
        raise Refusal("no-such-seat", f"This game has seats 0 to {len(seats) - 1}.")
    scores = tuple((seat, float(one)) for seat, one in enumerate(tap.scores) if one is not None)
    if not scores and not tap.holds:
        raise Refusal("no-score", "Give a score, or who holds a sector.")
    return Sheet().then(Sheet(scores, tuple(tap.holds.items())))


def _correct(log: Log, number: int, sheet: Sheet) -> Edit:
    if not log.turns[number].actions:
        number -= 1  # nothing has happened in this turn yet, so the score is that of the last
    actions = list(log.turns[number].actions)
    if actions and (earlier := actions[-1].sheet) is not None:
        sheet = earlier.then(sheet)
        actions.pop()
    return Edit("the score", (_revised(log, number, [*actions, Action("score", sheet=sheet)]),))


def _note(log: Log, number: int, text: str) -> Edit:
    if not (text := " ".join(text.split())):
        raise Refusal("no-comment", "Write the comment first.")
    if NOT_TEXT.search(text):
        raise Refusal("not-text", "This holds a control character. Type it again.")
    turn = log.turns[number]
    comments = [*turn.comments, Comment(len(turn.actions), text)]
    return Edit("the comment", (_revised(log, number, turn.actions, comments),))
