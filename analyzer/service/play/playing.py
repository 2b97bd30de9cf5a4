"""One practice game, opened for one request: what it shows, and what a choice does to it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Final

from analyzer.analysis.play_on.options import Option, options
from analyzer.analysis.play_on.table import Opening, Table
from analyzer.formats import write_text
from analyzer.game.actions import NOBODY, Action
from analyzer.game.cards.secrecy import TABLE
from analyzer.game.log import Header
from analyzer.game.story.words import isolated
from analyzer.limits import Limits
from analyzer.problems import Refusal
from analyzer.service.intake import import_text
from analyzer.service.play import sessions
from analyzer.service.play.sessions import Session, Source
from analyzer.store import Store
from analyzer.words import joined, say

# Entered for as long as bots think. It may refuse, and then nothing has changed.
Thinking = Callable[[], AbstractContextManager[object]]

_UNDO: Final = "undo"


class NotOffered(Refusal):
    """A choice that is stale, repeated or made up."""

    def __init__(self) -> None:
        message = say("That choice is not open now, so nothing has changed. This is the position.")
        super().__init__("not-a-choice", message)


class Practice:
    """After a refusal it may be ahead of what is on disk: open the game afresh."""

    def __init__(self, store: Store, session: Session) -> None:
        self.store, self.session = store, session
        self.opening, self._start = _opened(
            store, store.version, session.header, session.seed, session.source
        )
        self.table = self._table_after(session.actions)

    @property
    def asked(self) -> int:
        return NOBODY if self.session.over else self.table.asked

    @property
    def passing(self) -> bool:
        """Whether the device must change hands before anyone chooses."""
        return self.asked not in (NOBODY, self.session.holder)

    @property
    def viewer(self) -> int:
        return TABLE if self.passing or self.session.holder == NOBODY else self.session.holder

    @cached_property
    def choices(self) -> dict[str, Option]:
        """By id. An id holds the revision, so none is ever good twice."""
        table = self.table
        if self.passing:
            name = isolated(table.header.players[table.asked])
            offered = [Option(say("I am {player}: show my cards", player=name), ())]
        else:
            offered = [] if self.session.over else options(table.game)
        return {self.choice_id(number): option for number, option in enumerate(offered)}

    @property
    def undo(self) -> str | None:
        """The id of the choice that takes back a person's last move."""
        return self.choice_id(_UNDO) if self.session.marks and not self.session.game else None

    def choice_id(self, which: int | str) -> str:
        return f"{self.session.revision}-{which}"

    def begin(self, limits: Limits, thinking: Thinking = nullcontext) -> None:
        people = [seat for seat in range(len(self.table.game.crews)) if self.table.is_person(seat)]
        if not people:
            raise Refusal("no-person", say("Give a person the seat of a player who has not left."))
        if len(people) == 1:
            self.session.holder = people[0]
        self._go_on(limits, thinking)
        sessions.add(self.store, self.session)

    def choose(self, choice: str, limits: Limits, thinking: Thinking = nullcontext) -> None:
        session, option = self.session, self.choices.get(choice)
        del self.choices
        if choice == self.undo:
            self.table = self._table_after(session.actions[: session.marks.pop()])
        elif option is None:
            raise NotOffered
        elif option.actions:
            session.marks.append(len(session.actions))
            for action in option.actions:
                self.table.apply(action)
        else:
            session.holder = self.table.asked
        self._go_on(limits, thinking)
        if not sessions.save(self.store, session):
            raise NotOffered

    def _table_after(self, actions: list[Action]) -> Table:
        table = self._start.copy()
        try:
            for action in actions:
                table.apply(action)
        except Refusal as refusal:
            message = say("The rules have changed since this game began, so it cannot go on.")
            raise Refusal("practice-outdated", joined([message, refusal.message])) from refusal
        return table

    def _go_on(self, limits: Limits, thinking: Thinking) -> None:
        session, table = self.session, self.table
        table.settle()
        if table.asked == NOBODY and not table.over:
            with thinking():
                table.let_bots_play()
        session.actions = [step.action for step in table.steps[len(self._start.steps) :]]
        session.over, session.turn = table.over, table.game.board.turn
        if table.over and session.actions and not table.invented:
            self._keep(limits)

    def _keep(self, limits: Limits) -> None:
        """Stores the game, which from then on is the only copy of its names and moves."""
        session, log = self.session, self.table.log()
        (entry,) = import_text(self.store, write_text(log), by=session.by, limits=limits)
        if entry.id is None:
            raise Refusal("game-refused", joined(one.message for one in entry.problems))
        session.game, session.actions = entry.id, []
        session.source = Source(entry.id, log.action_count, log.turn_count)
        session.header = replace(log.header, players=())


@lru_cache(maxsize=32)
def _opened(
    store: Store, _version: str, header: Header, seed: int, source: Source | None
) -> tuple[Opening, Table]:
    """Kept, so that a move need not read and deal the stored game again. Copy the table."""
    assert header.pack is not None
    opening = Opening(header, store.pack(header.pack), seed)
    if source is not None:
        log = store.game(source.game).log
        header = replace(header, players=header.players or log.header.players)
        opening = opening._replace(header=header, log=log, step=source.step)
    return opening, opening.table()
