"""The recorder's screen: a draft's position and offers, put into words and drawn."""

from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import NamedTuple

from flask import render_template
from markupsafe import Markup

from analyzer.formats import action_text
from analyzer.game.events import Event
from analyzer.game.map import Map
from analyzer.game.state import State, state_of
from analyzer.game.story import Line, tell
from analyzer.service.recording import card_names, undoing
from analyzer.service.recording.draft import Draft
from analyzer.service.recording.edits import removal_key
from analyzer.service.recording.offers import offers_at
from analyzer.service.recording.position import DraftPosition, position_of
from analyzer.service.recording.typed_cards import as_typed
from analyzer.store import Store
from analyzer.words import joined, say
from dashboards.record.action_words import action_words

_DOUBTS = ("warning", "correction", "irregular")


class Noted(NamedTuple):
    text: str
    key: str


class PastTurn(NamedTuple):
    number: int
    seat: int
    text: str
    comments: list[str]
    doubts: list[str]


@dataclass(frozen=True)
class Screen:
    """`order` is the seats still in the game, from the one that is playing."""

    state: State
    map: Map
    turn: int
    seat: int
    order: list[int]
    editing: bool
    decided: bool
    said: str
    doubt: bool
    actions: list[Noted]
    line: str
    last_events: list[Event]
    earlier_events: list[Event]
    history: list[PastTurn]
    undo: str
    redo: str


def render_screen(store: Store, draft: Draft, turn: int | None) -> Markup:
    position = position_of(draft.log(), store.default_pack(), turn)
    earlier = card_names.remembered(store)
    html = render_template(
        "record/screen.html",
        draft=draft,
        screen=_screen(draft, position),
        offers=offers_at(position, earlier),
        card_names=[
            as_typed(name, draft.header) for name in card_names.every_name(position.board, earlier)
        ],
        written=partial(action_text, header=draft.header),
    )
    return Markup(html)


def _screen(draft: Draft, position: DraftPosition) -> Screen:
    board, log, header = position.board, position.game.log, draft.header
    story = {
        turn: list(lines) for turn, lines in groupby(tell(position.game), lambda one: one.turn)
    }
    actions, steps = log.turns[position.turn].actions, position.steps(position.turn)
    seats = [draft.seat_of(position.turn + ahead) for ahead in range(len(board.players))]
    said, doubt = _latest(position, story)
    edited = position.turn if position.editing else None
    undo, redo = undoing.to_undo(draft, edited), undoing.to_redo(draft, edited)
    return Screen(
        state_of(board),
        board.map,
        position.turn,
        board.seat,
        [seat for seat in seats if seat == board.seat or not board.players[seat].left],
        position.editing,
        position.game.board.is_decided(),
        said,
        doubt,
        [Noted(action_words(action, header), removal_key(action, log)) for action in actions],
        "; ".join(removal_key(action, log) for action in actions if action.sheet is None),
        steps[-1].events if steps else [],
        [event for step in steps[:-1] for event in step.events],
        [
            PastTurn(
                number,
                turn.seat,
                joined([action_words(action, header) for action in turn.actions], "; "),
                [comment.text for comment in turn.comments],
                [line.text for line in story.get(number, ()) if line.kind in _DOUBTS],
            )
            for number, turn in enumerate(log.turns[:-1])
            if number
        ],
        "" if undo is None else draft.edits[undo].words,
        "" if redo is None else draft.undone[redo].words,
    )


def _latest(position: DraftPosition, story: dict[int, list[Line]]) -> tuple[str, bool]:
    """What the last action did, or the doubt that it raised, and which of the two that is."""
    lines = story.get(position.turn, [])
    last = [line for line in lines if line.step == lines[-1].step and line.kind != "comment"]
    if doubts := [line.text for line in last if line.kind in _DOUBTS]:
        return joined(doubts), True
    if position.board.is_decided() and not position.editing:
        return say("By our count the game is over. Tap Finish, or play on."), False
    return joined(line.text for line in last), False
