"""A whole game, checked against every rule of its pack."""

from analyzer.game.actions import NOBODY, Action, ScoreSheet
from analyzer.game.board import set_up
from analyzer.game.cards import legality
from analyzer.game.cards.pending import DEAL, DRAW, REVEAL, TURN, Pending, decision, due
from analyzer.game.cards.pieces import Crew, HuntToken, Market, Pile
from analyzer.game.cards.position import CardPosition
from analyzer.game.cards.refusals import illegal, unfinished_turn
from analyzer.game.cards.rulebook import rulebook_of
from analyzer.game.cards.shorthand import as_listed, single_steps
from analyzer.game.log import Header
from analyzer.game.pack import Pack
from analyzer.problems import Refusal
from analyzer.words import joined, say, term


class CardGame(CardPosition):
    """Make one with `new_game`. It uses no random numbers: chance comes in as actions."""

    def copy(self) -> "CardGame":
        """An independent game in the same position, with no events yet."""
        other = CardGame(self.board.copy(), self.book)
        self.copy_into(other)
        return other

    @property
    def decider(self) -> int:
        """The seat that chooses the next action, or NOBODY if it is chance's or a rule's."""
        pending = self.pending
        return pending.seat if pending.decided else NOBODY

    @property
    def between_turns(self) -> bool:
        """Whether nothing is due: the set-up, a turn or the game is complete."""
        return len(self.stack) == 1

    def winners(self) -> tuple[int, ...]:
        """Who has the most influence, once the game is over."""
        if not self.over:
            return ()
        most = max([player.influence for player in self.board.players])
        return tuple([player.seat for player in self.board.players if player.influence == most])

    def legal_actions(self) -> list[Action]:
        """In a fixed order, and none between turns. A draw is listed one card at a time."""
        return legality.legal_actions(self)

    def choice_of(self, action: Action) -> Action | None:
        """The legal action that a log's next action opens with, if a player is choosing."""
        if self.decider == NOBODY:
            return None
        choice = as_listed(self, single_steps(action)[0])
        return choice if choice in self.legal_actions() else None

    def begin_turn(self, seat: int) -> None:
        self.board.begin_turn(seat)
        if self.over:
            return
        self.crypto = self.controlled(seat, "trade") * self.book.terminal_crypto
        self.maneuvers = self.plays = self.just_reserved = self.fought = self.free_conquests = 0
        self.offered = []
        self.stack.append(decision(TURN, seat))

    def apply(self, action: Action) -> None:
        if legality.attempt(self, action):
            return
        if action.sheet is not None:
            self._check_sheet(action.verb, action.sheet)
            return
        if legality.attempt(self, as_listed(self, action)):
            return
        # Tried on a copy first, so that `play A, B` changes nothing if B is refused.
        steps = single_steps(action)
        self.copy()._take(steps)
        self._take(steps)

    def end_turn(self) -> None:
        if not self.between_turns:
            raise unfinished_turn(self)
        self.board.end_turn()

    def _take(self, steps: list[Action]) -> None:
        for step in steps:
            listed = as_listed(self, step)
            if not legality.attempt(self, listed):
                raise illegal(self, listed)

    def _check_sheet(self, verb: str, sheet: ScoreSheet) -> None:
        """A full log holds the whole game, so its score sheet has nothing to correct."""
        board = self.board
        if verb == "end" and not self.over and board.header.ended != "early":
            raise Refusal(
                "not-over",
                say(
                    "The game is not over: nobody has {count} influence, and Tortuga is not "
                    "conquered. If it was broken off, add `ended: early` to the header.",
                    count=self.book.winning_influence,
                ),
            )
        wrong = [
            say(
                "{player} has {count} influence",
                player=board.players[seat].name,
                count=board.players[seat].influence,
            )
            for seat, score in sheet.scores
            if score != board.players[seat].influence
        ]
        for name, seat in sheet.holds:
            holder = board.sector(name).controller
            if holder != seat and holder == NOBODY:
                wrong.append(say("nobody controls {sector}", sector=term(name)))
            elif holder != seat:
                who = board.players[holder].name
                wrong.append(say("{player} controls {sector}", player=who, sector=term(name)))
        if wrong:
            raise Refusal(
                "sheet-differs",
                say(
                    "In a full log the sheet must agree with the game, in which {facts}. "
                    "Correct the sheet, or drop `detail: full` to let it stand.",
                    facts=joined(wrong, ", "),
                ),
            )
        if verb == "end":
            del self.stack[1:]


def new_game(header: Header, pack: Pack) -> CardGame:
    """A game whose set-up is due: the ship cards, the markets, and then the opening hands."""
    book = rulebook_of(pack)
    game = CardGame(set_up(header, pack), book)
    seats, sectors = range(len(header.players)), game.board.sectors
    game.crews = [Crew(Pile(book.decks["start"].copy(), [])) for _ in seats]
    game.markets = [Market(Pile(book.decks.get(one.name, []).copy(), []), []) for one in sectors]
    game.piles = [book.decks["T"].count(rule.name) for rule in book.piles]
    game.ships = book.decks["ship"].copy()
    game.hunt_deck = book.decks["hunt"].copy()
    game.tokens = [[HuntToken(False) for _ in range(one.hunt_tokens)] for one in sectors]
    game.unseen_tokens = book.tokens.copy()
    steps: list[Pending] = [due(DEAL, seat) for seat in seats]
    steps += [due(REVEAL, NOBODY, book.market_size, one.number) for one in sectors]
    steps += [due(DRAW, seat, pack.values[f"opening_hand_{seat + 1}"]) for seat in seats]
    game.stack.extend(reversed(steps))
    legality.settle(game)
    return game
