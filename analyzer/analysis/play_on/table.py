"""A game in progress between people and bots. Its opening and its actions settle all of it."""

from collections import Counter
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import replace
from itertools import groupby
from typing import Final, NamedTuple

from analyzer.analysis.play_on.dealing import Dealer
from analyzer.analysis.play_on.opponents import seated
from analyzer.game.actions import NOBODY, Action, ScoreSheet
from analyzer.game.cards import CardGame, new_game
from analyzer.game.cards.pending import TURN
from analyzer.game.log import Header, Log, Turn
from analyzer.game.pack import Pack
from analyzer.game.replay import Step, replay_stored
from analyzer.game.story.timeline import Timeline
from analyzer.sim.chance import Chance
from analyzer.sim.lineup import seed_for
from analyzer.sim.match import Bot
from analyzer.sim.play import MAX_ACTIONS, MAX_ROUNDS
from analyzer.sim.sight import Sight
from analyzer.words import say

# In a header's `bots`, for a seat that has none.
PERSON: Final = "person"
SEAT_WORDS: Final[dict[str, str]] = {
    PERSON: say("A person"),
    "easy": say("Easy bot"),
    "middling": say("Middling bot"),
    "strong": say("Strong bot"),
}


class Table:
    """`invented` is empty unless the position was dealt. `watch` hears of each new step."""

    def __init__(self, game: CardGame, seed: int, invented: Iterable[str] = ()) -> None:
        self.game = game
        self.invented = list(invented)
        self.steps: list[Step] = []
        self.watch: Callable[[Step], None] = lambda step: None
        self._seed = seed
        self._chances = Counter[tuple[str, int]]()
        self._last_turn = game.board.turn + MAX_ROUNDS * len(game.crews)
        self._begin_next_turn()

    def copy(self) -> "Table":
        other = copy(self)
        other.game, other.steps = self.game.copy(), self.steps.copy()
        other._chances = self._chances.copy()
        return other

    @property
    def header(self) -> Header:
        return self.game.board.header

    @property
    def over(self) -> bool:
        """Also if it went on for so long that it was cut off."""
        return self.game.between_turns or len(self.steps) >= MAX_ACTIONS

    @property
    def asked(self) -> int:
        """The person who is to choose, or NOBODY."""
        seat = NOBODY if self.over else self.game.decider
        return seat if seat != NOBODY and self.is_person(seat) else NOBODY

    def is_person(self, seat: int) -> bool:
        return self.header.bots[seat] == PERSON and not self.game.board.players[seat].left

    def apply(self, action: Action) -> None:
        game, board = self.game, self.game.board
        due, board.events = game.pending, []
        game.apply(action)
        self._chances[due.kind, due.seat] += not due.decided
        step = Step(len(self.steps) + 1, board.turn, board.seat, action, board.events)
        self.steps.append(step)
        self.watch(step)
        self._begin_next_turn()

    def settle(self) -> None:
        """Goes on until somebody has a real choice. A person always ends their own turn."""
        game = self.game
        while not self.over:
            due = game.pending
            if not due.decided:
                # By what is drawn and not by when, so that undoing a move brings no new luck.
                seed = seed_for(self._seed, due.kind, due.seat, self._chances[due.kind, due.seat])
                self.apply(Chance(seed, len(game.crews)).outcome(game))
            elif due.kind != TURN and len(legal := game.legal_actions()) == 1:
                self.apply(legal[0])
            else:
                return

    def let_bots_play(self) -> None:
        """Until a person is asked, or the game is over. Call `settle` first."""
        game, bots = self.game, dict[int, Bot]()
        while not self.over and self.asked == NOBODY:
            seat, legal = game.decider, game.legal_actions()
            if seat not in bots:
                seed = seed_for(self._seed, "bot", len(self.steps))
                bots[seat] = seated(game, seat, self.header.bots[seat], seed)
            self.apply(bots[seat].choose(Sight(game, seat), legal) if legal[1:] else legal[0])
            self.settle()

    def log(self) -> Log:
        """The whole game, once it is over. A dealt one has no beginning, and so no log."""
        turns = [
            Turn(seat, [step.action for step in steps])
            for (_, seat), steps in groupby(self.steps, lambda step: (step.turn, step.seat))
        ]
        scores = tuple((one.seat, float(one.influence)) for one in self.game.board.players)
        turns[-1].actions.append(Action("end", sheet=ScoreSheet(scores)))
        return Log(replace(self.header, ended=None if self.game.over else "early"), turns)

    def _begin_next_turn(self) -> None:
        game, board = self.game, self.game.board
        if game.between_turns and not game.over and board.turn < self._last_turn:
            game.end_turn()
            game.begin_turn((board.seat + 1) % len(game.crews))


class Opening(NamedTuple):
    """Where play begins: at the set-up, or after `step` actions of `log`. It can be pickled.

    `header` is the new game's, and says in `bots` who has each seat.
    """

    header: Header
    pack: Pack
    seed: int
    log: Log | None = None
    step: int = 0

    def table(self, actions: Iterable[Action] = ()) -> Table:
        earlier: list[Action] = []
        if self.log is not None:
            source = replay_stored(self.log, self.pack)
            if not isinstance(source.engine, CardGame):
                dealer = Dealer(source, Timeline(source).turn_of(self.step))
                return _after(self._dealt(dealer), actions)
            earlier = [one for one in list(self.log.actions())[: self.step] if one.sheet is None]
        return _after(Table(new_game(self.header, self.pack), self.seed), [*earlier, *actions])

    def _dealt(self, dealer: Dealer) -> Table:
        game = dealer.deal(self.seed)
        game.board.header = self.header
        for player, name in zip(game.board.players, self.header.players, strict=True):
            player.name = name
        return Table(game, self.seed, dealer.invented)


def _after(table: Table, actions: Iterable[Action]) -> Table:
    for action in actions:
        table.apply(action)
    return table
