"""Makes turns of what a reader found. Every format ends here, so that all give the same log."""

from typing import Final

from analyzer.formats.notation.naming import MAX_NUMBER
from analyzer.formats.notation.quoting import shown
from analyzer.formats.reading import past_limit
from analyzer.game.actions import NOBODY, PASS, UNNOTED, Action, ScoreSheet
from analyzer.game.log import Comment, Header, Log, Turn, round_of
from analyzer.game.map import map_of
from analyzer.game.names import SECTORS, card_key
from analyzer.limits import Limits
from analyzer.problems import Problem, Refusal
from analyzer.words import joined, say, term

_NO_SHEET: Final = ScoreSheet()
# How many comments under a score sheet move down with it for a late action. It bounds the work.
_COMMENTS_MOVED: Final = 100


class Assembler:
    """Each method raises `Refusal` for what cannot stand there. Warnings go to `problems`."""

    def __init__(self, header: Header, limits: Limits, problems: list[Problem]) -> None:
        self._header = header
        self._limits = limits
        self._problems = problems
        self._is_result = header.detail == "result"
        self._turn = Turn(NOBODY, [])
        self._turns = [self._turn]
        # Compiled code reaches its own attributes much faster than a turn's or the limits'.
        self._actions, self._lines = self._turn.actions, self._turn.lines
        self._seat, self._seats, self._most = NOBODY, len(header.players), limits.game_actions
        self._count = 0
        self._opened = 0  # the line that opened the current turn
        self._round_closed = False
        self._left: set[int] = set()
        self._filled: dict[int, Problem | None] = {}  # the turns that we added, by number
        self._spellings: dict[str, str] = {}
        self._by_card_key: dict[str, str] = {}
        known = map_of(header.sectors, header.ring).names if header.sectors else list(SECTORS)
        self._sectors = dict.fromkeys(known)
        self._noting: int | None = None  # in a result, the index of the sheet being filled
        self._result_sheets: dict[int | None, int] = {}
        self.ended: int | None = None  # the line of `end`

    def begin_turn(self, seat: int, line: int) -> None:
        """Opens a player's turn, or goes on with it."""
        self._check_open()
        if seat == self._seat and not self._round_closed:
            return
        if self._is_result:
            raise Refusal(
                "turn-in-result", say("A result has no turns. Take `detail: result` away.")
            )
        while self._next_seat() != seat:
            skipped, warning = self._next_seat(), None
            if skipped not in self._left:
                message = say(
                    "{player} has no turn before this one, so it counts as unnoted. "
                    "Add the turn, or write `{player}: ?`.",
                    player=self._header.players[skipped],
                )
                warning = Problem("warning", line, "skipped-turn", message)
            self._fill(line, warning)
        self._open(line)

    def begin_setup(self) -> None:
        self._check_open()
        if self._turn.seat != NOBODY or self._is_result:
            raise Refusal("late-setup", say("`setup` lines stand before the first turn of a log."))

    def add(self, action: Action, line: int) -> None:
        self._actions.append(self._checked(action, self._seat))
        self._lines.append(line)

    def add_late(self, seat: int, actions: list[Action], line: int, comment: str) -> None:
        """Joins a player's last turn, before the score sheet that closes it."""
        number = len(self._turns) - 1
        while number and self._turns[number].seat != seat:
            number -= 1
        if not number:
            name = self._header.players[seat]
            raise Refusal(
                "no-turn-yet",
                say("{player} has had no turn to join. Take `(late)` away.", player=name),
            )
        turn = self._turns[number]
        checked = [self._checked(action, seat) for action in actions]
        if checked and number in self._filled:
            del self._filled[number]
            del turn.actions[0], turn.lines[0]
            turn.comments = [Comment(max(0, at - 1), text) for at, text in turn.comments]
        at = len(turn.actions)
        while at and turn.actions[at - 1].sheet is not None:
            at -= 1
        turn.actions[at:at] = checked
        turn.lines[at:at] = [line] * len(checked)
        later: list[Comment] = []
        while turn.comments and turn.comments[-1].after > at and len(later) < _COMMENTS_MOVED:
            moved = turn.comments.pop()
            later.append(Comment(moved.after + len(checked), moved.text))
        if comment:
            turn.comments.append(Comment(at + len(checked), comment))
        turn.comments += reversed(later)

    def comment(self, text: str) -> None:
        self._turn.comments.append(Comment(len(self._turn.actions), text))

    def begin_round(self, number: int, line: int) -> None:
        self._check_open()
        if self._is_result:
            raise Refusal(
                "round-in-result",
                say(
                    "This game has no turns. To note how it stood, write `after round {round}`.",
                    round=number,
                ),
            )
        if not self._reach(number - 1, line):
            now = round_of(len(self._turns) - 1, len(self._header.players))
            message = say(
                "By our count round {round} has begun already. Is a turn out of order?", round=now
            )
            self._problems.append(Problem("warning", line, "round-passed", message))

    def after_round(self, number: int, line: int) -> None:
        if self._is_result:
            self._noting = self._result_sheet("after round", number, line)
            return
        self._check_open()
        if not self._reach(number, line):
            raise Refusal(
                "round-passed",
                say(
                    "The log is past round {round} here. Move these lines up to that round's end.",
                    round=number,
                ),
            )

    def sheet(self, sheet: ScoreSheet, line: int) -> None:
        """A `score` or `holds` line. Those that stand together become one action."""
        self._check_sheet(sheet)
        actions = self._turn.actions
        if self._is_result:
            if self._noting is None:
                self._noting = self._result_sheet("score", None, line)
            self._merge(self._noting, sheet, line)
            return
        self._close()
        if not actions or actions[-1].sheet is None:
            self.add(Action("score", sheet=sheet), line)
        else:
            self._merge(len(actions) - 1, sheet, line)

    def end(self, sheet: ScoreSheet, line: int) -> None:
        self._check_open()
        self.ended = line
        self._noting = None
        self.sheet(sheet, line)
        at = self._sheet_at()
        self._turn.actions[at] = self._turn.actions[at]._replace(verb="end")
        self._turn.lines[at] = line

    def _sheet_at(self) -> int:
        # Apart from `end`, where mypyc would take `_noting` to be still None after `sheet`.
        return len(self._turn.actions) - 1 if self._noting is None else self._noting

    def sectors_named(self) -> set[str]:
        return {name for turn in self._turns for one in turn.actions for name in one.sectors}

    def finish(self, lines: dict[str, int]) -> Log:
        self._close()
        if self._is_result:
            self._order_result()
        self._problems += [warning for warning in self._filled.values() if warning is not None]
        self._problems.sort(key=lambda problem: problem.line or 0)
        return Log(self._header, self._turns, lines)

    def _next_seat(self) -> int:
        return (len(self._turns) - 1) % self._seats

    def _open(self, line: int) -> None:
        self._close()
        self._seat, self._actions, self._lines = self._next_seat(), [], []
        self._turn = Turn(self._seat, self._actions, [], self._lines)
        self._turns.append(self._turn)
        self._opened = line
        self._round_closed = False

    def _close(self) -> None:
        if self._seat != NOBODY and not self._actions:
            message = say(
                "This turn is empty, so it counts as unnoted. Write `pass` or `?` for it."
            )
            self._problems.append(Problem("warning", self._opened, "empty-turn", message))
            self.add(UNNOTED, self._opened)

    def _fill(self, line: int, warning: Problem | None) -> None:
        self._open(line)
        self._filled[len(self._turns) - 1] = warning
        self.add(PASS if self._turn.seat in self._left else UNNOTED, line)

    def _reach(self, rounds: int, line: int) -> bool:
        """Fills the log up to the end of a round, and says whether it was not past it."""
        turns = rounds * len(self._header.players)
        if len(self._turns) - 1 > turns:
            return False
        while len(self._turns) - 1 < turns:
            self._fill(line, None)
        self._round_closed = True
        return True

    def _check_open(self) -> None:
        if self.ended is not None:
            raise Refusal(
                "after-the-end",
                say(
                    "The game ended on line {line}. Move this line above that one, or start "
                    "the next game with a `players` line.",
                    line=self.ended,
                ),
            )

    def _checked(self, action: Action, seat: int) -> Action:
        verb, sectors, cards = action.verb, action.sectors, action.cards
        self._count += len(sectors) if verb == "move" else len(cards) if verb == "buy" else 1
        if self._count > self._most:
            raise past_limit(say("This game"), "game_actions", self._limits)
        for sector in sectors:
            if sector not in self._sectors:
                raise self._off_the_map(sector)
        for card in cards:
            if (self._spellings.get(card) or self._spelling(card)) != card:
                return action._replace(cards=tuple([self._spelling(one) for one in cards]))
        if verb == "leave":
            self._left.add(seat)
        return action

    def _spelling(self, card: str) -> str:
        """A card as this log first spelled it."""
        if len(card) > self._limits.name_characters:
            what = say("The name {name}", name=shown(card))
            raise past_limit(what, "name_characters", self._limits)
        first = self._by_card_key.setdefault(card_key(card), card)
        self._spellings[card] = first
        return first

    def _off_the_map(self, sector: str) -> Refusal:
        return Refusal(
            "sector-not-in-game",
            say(
                "{sector} is not in this game, which has {sectors}. "
                "Name one of those, or correct the header.",
                sector=term(sector),
                sectors=joined(map(term, self._sectors), ", "),
            ),
        )

    def _check_sheet(self, sheet: ScoreSheet) -> None:
        for sector, _ in sheet.holds:
            if sector not in self._sectors:
                raise self._off_the_map(sector)
        for seat, score in () if self._is_result else sheet.scores:
            if not 0 <= score <= MAX_NUMBER or score != int(score):
                raise Refusal(
                    "bad-score",
                    say(
                        "{player} cannot have {score:g} influence. In a log with "
                        "turns, a score is a whole number from 0 to {most:,}.",
                        player=self._header.players[seat],
                        score=score,
                        most=MAX_NUMBER,
                    ),
                )

    def _merge(self, at: int, sheet: ScoreSheet, line: int) -> None:
        action = self._turn.actions[at]
        earlier = action.sheet or _NO_SHEET
        merged = earlier.then(sheet)
        self._turn.actions[at] = action._replace(sheet=merged)
        if self._is_result and merged != sheet.then(earlier):
            message = say(
                "This line overrules an earlier one about the same moment. If that one is from "
                "mid-game, put a line such as `after round 4` above it."
            )
            self._problems.append(Problem("warning", line, "sheet-overruled", message))
        if sheet.scores and action.verb == "score":
            self._turn.lines[at] = line

    def _result_sheet(self, verb: str, number: int | None, line: int) -> int:
        """The index of a result's sheet for a round, or for the end. It is added if new."""
        if number not in self._result_sheets:
            self._result_sheets[number] = len(self._turn.actions)
            self.add(Action(verb, amount=number, sheet=_NO_SHEET), line)
        return self._result_sheets[number]

    def _order_result(self) -> None:
        """The rounds in order, then the end. A noted winner makes loose scores the final ones."""
        turn = self._turn
        noted = [
            (action._replace(verb="end") if self._closes(action) else action, line)
            for action, line in zip(turn.actions, turn.lines, strict=True)
            if action.verb == "end" or action.sheet != _NO_SHEET
        ]
        # Scores that stay loose go first: written under a round, they would read as that round's.
        noted.sort(key=lambda one: MAX_NUMBER + 1 if one[0].verb == "end" else one[0].amount or 0)
        turn.actions, turn.lines = [one[0] for one in noted], [one[1] for one in noted]
        turn.comments = [Comment(min(at, len(noted)), text) for at, text in turn.comments]

    def _closes(self, action: Action) -> bool:
        return action.verb == "score" and bool(self._header.winners or self._header.ranks)
