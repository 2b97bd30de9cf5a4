"""A practice game as the API answers it. Nothing here is hidden from the seat that it is for."""

from typing import Any

import msgspec
from msgspec import UNSET, UnsetType

from analyzer.game.actions import NOBODY
from analyzer.game.cards.view import view_of
from analyzer.game.state import state_of
from analyzer.game.story import Line
from analyzer.game.story.lines import lines_of
from analyzer.game.story.moves import question
from analyzer.game.story.narrator import Narrator
from analyzer.game.story.timeline import ShownPosition
from analyzer.game.story.words import isolated
from analyzer.service.play.playing import Practice
from analyzer.words import listed, say

_MOST_STEPS = 120


class Choice(msgspec.Struct, frozen=True):
    """`note` is what it costs or brings."""

    id: str
    label: str
    note: str


class Beat(msgspec.Struct, frozen=True):
    """One of a bot's actions for the page: its words, and the parts of the page that it changed."""

    caption: str
    marks: str
    parts: dict[str, str]


class Reply(msgspec.Struct):
    """`player` is who is to choose. `undo` is a choice that takes back a person's last move."""

    id: str
    over: bool
    state: dict[str, Any]
    choices: list[Choice]
    player: str | None
    question: str
    undo: str | None
    story: list[str]
    invented: list[str]
    game: str | UnsetType = UNSET
    error: dict[str, str] | UnsetType = UNSET
    screen: str | UnsetType = UNSET
    beats: list[Beat] | UnsetType = UNSET


def position_of(practice: Practice) -> ShownPosition:
    table = practice.table
    state = state_of(table.game.board, table.game.winners())
    return ShownPosition(len(table.steps), state, view_of(table.game, practice.viewer))


def recent_story(practice: Practice) -> list[Line]:
    """The last round, and the turn in play."""
    table, viewer = practice.table, practice.viewer
    narrator, since = Narrator(table.header.players), table.game.board.turn - len(table.game.crews)
    steps = [step for step in table.steps[-_MOST_STEPS:] if step.turn >= max(1, since)]
    return [line for step in steps for line in lines_of(step, viewer, narrator)]


def reply_to(practice: Practice, position: ShownPosition, story: list[Line]) -> Reply:
    session, table = practice.session, practice.table
    return Reply(
        session.id,
        session.over,
        position.to_json() | {"over": session.over},
        [Choice(key, option.label, option.note) for key, option in practice.choices.items()],
        None if practice.asked == NOBODY else table.header.players[practice.asked],
        _question(practice, position.state.winners),
        practice.undo,
        [line.text for line in story],
        table.invented,
        session.game or UNSET,
    )


def _question(practice: Practice, winners: list[str]) -> str:
    if practice.passing:
        name = isolated(practice.table.header.players[practice.asked])
        return say("Pass the device to {player}.", player=name)
    if not practice.session.over:
        return question(practice.table.game)
    if len(winners) > 1:
        return say("{players} share the win.", players=listed(map(isolated, winners)))
    if winners:
        return say("{player} wins.", player=isolated(winners[0]))
    return say("The game went on for so long that it was stopped.")
