"""What each kind of tap changes in a turn."""

from typing import Final, assert_never

from analyzer.formats import action_text, parse_actions
from analyzer.formats.notation.polish_actions import is_gift
from analyzer.formats.notation.polish_notes import settle_gifts
from analyzer.formats.notation.quoting import NOT_TEXT
from analyzer.game.actions import NOBODY, PASS, UNNOTED, Action, ScoreSheet
from analyzer.game.log import Comment, Log, Turn
from analyzer.game.names import card_key
from analyzer.game.pack import Pack
from analyzer.limits import Limits
from analyzer.problems import Refusal
from analyzer.service.recording.draft import Draft, Edit, Revision
from analyzer.service.recording.position import position_of, require_turn
from analyzer.service.recording.tap import Tap
from analyzer.service.recording.typed_cards import with_cards
from analyzer.words import phrase, say

THE_SCORE: Final = "the score"  # its label, as drafts keep it
_TOO_MANY: Final = {
    "line_characters": phrase("A line may have {most:,} characters at most ({setting})."),
    "name_characters": phrase("A name may have {most:,} characters at most ({setting})."),
    "game_actions": phrase("A game may have {most:,} actions at most ({setting})."),
}


def edit_for(draft: Draft, tap: Tap, pack: Pack, limits: Limits) -> Edit:
    assert tap.do != "undo" and tap.do != "redo"
    within("line_characters", len(tap.text) + len(tap.card), limits)
    log = draft.log()
    number = log.turn_count if tap.turn is None else tap.turn
    require_turn(log, number)
    match tap.do:
        case "act":
            return _add(log, number, _actions(log, number, tap, limits))
        case "next":
            return _next_turn(draft, log)
        case "remove":
            return _remove(log, number, tap)
        case "rewrite":
            new = _actions(log, number, tap, limits) if tap.text.strip() else []
            return _rewrite(log, number, new)
        case "score":
            return _correct(log, number, _sheet(log, number, tap, pack))
        case "note":
            return _note(log, number, tap.text)
        case _:
            assert_never(tap.do)


def within(limit: str, size: int, limits: Limits) -> None:
    if size > (most := getattr(limits, limit)):
        raise Refusal("past-a-limit", _TOO_MANY[limit](most=most, setting=Limits.setting(limit)))


def _actions(log: Log, number: int, tap: Tap, limits: Limits) -> list[Action]:
    actions = parse_actions(tap.text, log.header)
    if not actions:
        raise Refusal("no-action", say("Write an action, such as `conquer T1`."))
    if any(map(is_gift, actions)):
        before = log.turns[number].actions if tap.do == "act" else []
        turn = Turn(log.turns[number].seat, [*before, *actions])
        settle_gifts(Log(log.header, [*log.turns[:number], turn]))
        actions = turn.actions[len(before) :]
    if tap.card.strip():
        actions[-1:] = with_cards(actions[-1], tap.card, log.header)
    longest = max((len(card) for action in actions for card in action.cards), default=0)
    within("name_characters", longest, limits)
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


def gone_home(turns: list[Turn]) -> set[int]:
    return {turn.seat for turn in turns if any(one.verb == "leave" for one in turn.actions)}


def _next_turn(draft: Draft, log: Log) -> Edit:
    number = log.turn_count
    revisions = [] if log.turns[number].actions else [_revised(log, number, [PASS])]
    gone = gone_home(log.turns)
    if len(gone) == len(log.header.players):
        raise Refusal("nobody-left", say("Everyone has gone home. Finish the game."))
    label = say("the end of {player}'s turn", player=log.header.players[log.turns[number].seat])
    while draft.seat_of(number + 1) in gone:
        number += 1
        revisions.append(Revision(number, (PASS,)))
    return Edit.called(label, *revisions, Revision(number + 1))


def _remove(log: Log, number: int, tap: Tap) -> Edit:
    actions = list(log.turns[number].actions)
    if not 0 <= tap.index < len(actions) or removal_key(actions[tap.index], log) != tap.text:
        raise Refusal(
            "already-changed", say("That action was changed meanwhile, so nothing was removed.")
        )
    del actions[tap.index]
    return Edit.called(say("removing {action}", action=tap.text), _revised(log, number, actions))


def removal_key(action: Action, log: Log) -> str:
    """Names an action in a `remove`, so that a second tap never takes its neighbour."""
    if action.sheet is not None:
        return "score"
    return action_text(action._replace(irregular=False), log.header)


def _rewrite(log: Log, number: int, new: list[Action]) -> Edit:
    sheets = [action for action in log.turns[number].actions if action.sheet is not None]
    label = say("rewriting turn {turn}", turn=number)
    return Edit.called(label, _revised(log, number, new + sheets))


def _sheet(log: Log, number: int, tap: Tap, pack: Pack) -> ScoreSheet:
    seats = range(len(log.header.players))
    if len(tap.scores) > len(seats) or not set(tap.holds.values()) <= {NOBODY, *seats}:
        raise Refusal("no-such-seat", say("This game has seats 0 to {last}.", last=len(seats) - 1))
    scores = tuple((seat, float(one)) for seat, one in enumerate(tap.scores) if one is not None)
    if tap.revision is not None:
        # The form opened with our count. A score left as it was must follow the sectors and later
        # edits, unless nothing at all was changed: then the table has confirmed the whole score.
        counted = position_of(log, pack, number).board.players
        changed = tuple((seat, one) for seat, one in scores if one != counted[seat].influence)
        scores = changed if changed or tap.holds else scores
    if not scores and not tap.holds:
        raise Refusal("no-score", say("Give a score, or who holds a sector."))
    return ScoreSheet().then(ScoreSheet(scores, tuple(tap.holds.items())))


def _correct(log: Log, number: int, sheet: ScoreSheet) -> Edit:
    if not log.turns[number].actions:
        number -= 1  # nothing has happened in this turn yet, so the score is that of the last
    actions = list(log.turns[number].actions)
    if actions and (earlier := actions[-1].sheet) is not None:
        sheet = earlier.then(sheet)
        actions.pop()
    revision = _revised(log, number, [*actions, Action("score", sheet=sheet)])
    return Edit.called(say("the score"), revision)


def _note(log: Log, number: int, text: str) -> Edit:
    if not (text := " ".join(text.split())):
        raise Refusal("no-comment", say("Write the comment first."))
    if NOT_TEXT.search(text):
        raise Refusal("not-text", say("This holds a control character. Type it again."))
    turn = log.turns[number]
    comments = [*turn.comments, Comment(len(turn.actions), text)]
    return Edit.called(say("the comment"), _revised(log, number, turn.actions, comments))
