"""Reads the text of one game, and reports all of its grammar problems at once."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from analyzer.formats.notation import polish_notes
from analyzer.formats.notation.action_syntax import ActionParser, parser_for
from analyzer.formats.notation.assembly import Assembler
from analyzer.formats.notation.header_syntax import HeaderReader, read_players, ring_out_of_order
from analyzer.formats.notation.line_faults import (
    by_its_brackets,
    colon_after,
    no_players,
    no_sectors,
    unknown_key,
)
from analyzer.formats.notation.lines import (
    BARE,
    BLANK,
    COMMENT,
    GARBLED,
    NAMED,
    Line,
    read_line,
    without_bullet,
)
from analyzer.formats.notation.loose_lines import tighten
from analyzer.formats.notation.naming import find_number, is_setup_key
from analyzer.formats.notation.odd_names import action_after_comma, is_odd, odd_name, stands_bare
from analyzer.formats.notation.polish_actions import is_gift
from analyzer.formats.notation.quoting import (
    is_quoted,
    items,
    name_of,
    restore,
    shown,
    without_stop,
)
from analyzer.formats.notation.score_syntax import read_holds, read_scores
from analyzer.formats.notation.vocabulary import (
    HEADER_KEYS,
    KEYS,
    SOFT_KEYS,
    opens_with_verb,
)
from analyzer.formats.reading import past_limit
from analyzer.game.actions import Action
from analyzer.game.log import Header, Log
from analyzer.game.names import fold
from analyzer.limits import Limits
from analyzer.problems import Fix, Problem, Refusal, has_error
from analyzer.words import say

MAX_ERRORS: Final = 100
LINES_PER_ACTION: Final = 5  # room for blank lines and comments

_LATE: Final = re.compile(r"(?i)[(\[] ?(?:late|later|p[oó][zź]no|p[oó][zź]niej) ?[)\]]")
# The keys of a game with no turns, and of what may close one.
_TURNLESS: Final = ("score", "holds", "end", "after round")


class _GiveUp(Exception):
    """Reading on would only add to an answer that is clear already."""


class GameReader:
    def __init__(self, limits: Limits, slack: int = 0) -> None:
        """`slack` is room beside a line's limit, for the key in front of a spreadsheet's cell."""
        self._slack = slack
        self.problems: list[Problem] = []
        self._limits = limits
        self._errors = 0
        self._seats: dict[str, int | None] = {}
        self._listed: list[str] = []  # the players as they were typed
        self._doubted: set[str] = set()  # the cards' names that have had a warning
        self._plain: set[str] = set()  # and those that can need none
        self._gives = False  # whether some action is one of `GIFTS`

    def read(self, typed: list[str], numbers: Sequence[int]) -> Log | None:
        """`numbers` says where each of the typed lines stood in its file."""
        try:
            log = self._read(self._lines(typed, numbers))
        except _GiveUp:
            log = None
        if has_error(self.problems):
            # A line that could not be read leaves gaps, which are not worth warning of.
            self.problems = [one for one in self.problems if one.severity == "error"]
            self.problems.sort(key=lambda one: one.line or 0)
            return None
        return log

    def _refuse(self, refusal: Refusal, line: int) -> None:
        self._report(refusal.at(line))

    def _report(self, error: Problem) -> None:
        self.problems.append(error)
        self._errors += 1
        if error.code == "too-many-actions":
            raise _GiveUp
        if self._errors == MAX_ERRORS:
            message = say(
                "Reading stopped after {most} errors. Put those right first.", most=MAX_ERRORS
            )
            self.problems.append(Problem("error", error.line, "too-many-errors", message))
            raise _GiveUp

    def _lines(self, typed: list[str], numbers: Sequence[int]) -> list[Line]:
        lines: list[Line] = []
        longest, most = self._limits.line_characters, self._limits.game_actions * LINES_PER_ACTION
        for at, text in enumerate(typed):
            if not text:
                continue
            number = numbers[at]
            if len(text) > longest + self._slack:
                self._refuse(past_limit(say("This line"), "line_characters", self._limits), number)
                raise _GiveUp
            line = read_line(text, number)
            if line.kind == GARBLED:
                message = say(
                    "This line holds a control character. Delete it, or type the line again."
                )
                self._refuse(Refusal("not-text", message), number)
            elif line.kind != BLANK:
                lines.append(line)
            if len(lines) > most:
                self._refuse(past_limit(say("This game"), "game_actions", self._limits), number)
        return lines

    def _read(self, lines: list[Line]) -> Log | None:
        listing = next((line for line in lines if line.kind == "players"), None)
        if listing is None:
            if not self._errors:
                self._refuse(*no_players(lines))
            return None
        self._listed = items(listing.value)
        parser: ActionParser | None = None
        try:
            parser = parser_for(read_players(listing, lines, self._limits))
        except Refusal as refusal:
            self._refuse(refusal, listing.number)
        for problem in tighten(lines, parser.roster) if parser else ():
            self._report(problem)
        headers = HeaderReader(parser.roster if parser else None, self._limits)
        titles, body = self._divide(lines, headers, parser)
        if parser is None:
            return None
        has_turns = any(line.kind == "setup" or self._is_turn(line, parser) for line in body)
        header = headers.header(parser.roster.players, titles, "table" if has_turns else "result")
        places = {**headers.lines(), "players": listing.number, "last": _last_line(lines)}
        if titles and header.date is None and (day := polish_notes.title_date(titles, body)):
            header = replace(header, date=day)
        if header.detail != "result" and not header.order_known:
            message = say(
                "`order: unknown` is for a result. List the players in turn order instead."
            )
            self._refuse(Refusal("bad-order", message), places["order"])
        self.problems += ring_out_of_order(header.ring, lines)
        if header.ranks:
            self._check_ranks(header, places["places"])
        assembler = Assembler(header, self._limits, self.problems)
        for line in body:
            try:
                self._add(line, assembler, parser)
            except Refusal as refusal:
                self._refuse(refusal, line.number)
        garbled = any(one.code == "not-text" for one in self.problems)  # it may be that line
        if header.detail != "result" and "sectors" not in places and not garbled:
            self._refuse(no_sectors(listing, assembler.sectors_named()), listing.number)
        try:
            log = assembler.finish(places)
        except Refusal as refusal:
            self._refuse(refusal, places["last"])
            return None
        if self._errors:
            return None
        if self._gives:
            polish_notes.settle_gifts(log)
        told = header.winners and not any(line.key for line in lines if line.kind == "winner")
        return polish_notes.without_needless_winner(log) if told and assembler.ended else log

    def _check_ranks(self, header: Header, line: int) -> None:
        behind = [header.players[seat] for seat in header.winners if header.ranks[seat] != 1]
        if header.detail != "result":
            message = say(
                "`places` is for a result. In a log with turns the scores give the places, and "
                "`winner` settles a tie."
            )
            self._refuse(Refusal("bad-places", message), line)
        elif behind:
            message = say(
                "{player} is named as a winner, but is not in first place. Correct one of the two.",
                player=behind[0],
            )
            self._refuse(Refusal("bad-places", message), line)

    def _divide(
        self, lines: list[Line], headers: HeaderReader, parser: ActionParser | None
    ) -> tuple[list[str], list[Line]]:
        """Hands the header its lines, and gives the title lines and the body."""
        titles: list[str] = []
        body: list[Line] = []
        above, among_turns = True, False
        for line in lines:
            kind = line.kind
            if kind != NAMED and line.key and parser and self._is_turn(line, parser):
                kind = line.kind = NAMED
            if kind == "note" and among_turns:
                text = name_of(line.value) if is_quoted(line.value) else restore(line.value)
                body.append(Line(line.number, COMMENT, "", "", text))
            elif kind in HEADER_KEYS:
                above = above and kind in SOFT_KEYS
                try:
                    headers.add(line)
                except Refusal as refusal:
                    if not above:
                        self._refuse(refusal, line.number)
                    titles.append(line.text)
            elif above and kind != COMMENT:
                if kind in _TURNLESS or (parser and self._is_turn(line, parser)):
                    message = say(
                        "This line stands above the game's header. Move it below `players`."
                    )
                    self._refuse(Refusal("above-the-header", message), line.number)
                titles.append(restore(line.key) if kind == "round" else line.text)
            else:
                among_turns = kind == NAMED or (among_turns and kind != "end")
                body.append(line)
                continue
            if line.comment:
                body.append(Line(line.number, COMMENT, "", "", line.comment))
        return titles, body

    def _is_turn(self, line: Line, parser: ActionParser) -> bool:
        """A player's name may also be a key. Then only a verb after it makes the line a turn."""
        if not line.key or self._seat(line.key, parser) is None:
            return False
        if line.kind == "setup" and is_setup_key(line.key, self._listed):
            return False
        if line.kind in SOFT_KEYS and not line.value:
            return True
        return line.kind == NAMED or opens_with_verb(_LATE.sub("", line.value, 1))

    def _seat(self, key: str, parser: ActionParser) -> int | None:
        if key not in self._seats:
            seat = parser.roster.find(key)
            if seat is None:
                unnumbered = key.partition(" ")[2] if without_bullet(key) != key else key
                seat = parser.roster.find(unnumbered)
            if seat is None:
                seat = parser.roster.find(without_bullet(key))
            self._seats[key] = seat
        return self._seats[key]

    def _add(self, line: Line, assembler: Assembler, parser: ActionParser) -> None:
        kind, number = line.kind, line.number
        if kind == NAMED:
            seat = self._seat(line.key, parser)
            if seat is None:
                if opens_with_verb(line.value):
                    self._actions(line.value, number, parser)
                raise unknown_key(line, parser)
            late = _LATE.match(line.value) if line.value.startswith(("(", "[")) else None
            if late:
                actions = self._actions(line.value[late.end() :], number, parser)
                assembler.add_late(seat, actions, number, line.comment)
                return
            assembler.begin_turn(seat, number)
        elif kind == "setup":
            assembler.begin_setup()
        elif kind == "score" and line.value:
            assembler.sheet(read_scores(line.value, parser.roster), number)
        elif kind == "holds" and line.value:
            assembler.sheet(read_holds(line.value, parser.roster), number)
        elif kind == "end":
            assembler.end(read_scores(line.value, parser.roster), number)
        elif kind == "round":
            assembler.begin_round(_round_number(line.value, kind), number)
        elif kind == "after round":
            count, _, scores = line.value.partition(" ")
            assembler.after_round(_round_number(count, kind), number)
            if scores.strip(".; "):
                assembler.sheet(read_scores(scores, parser.roster), number)
        elif kind == BARE:
            self._add_bare(line, assembler, parser)
        if kind == NAMED or kind == "setup":
            for action in self._actions(line.value, number, parser):
                try:
                    assembler.add(action, number)
                except Refusal as refusal:
                    self._refuse(refusal, number)
        if line.comment:
            assembler.comment(line.comment)

    def _actions(self, text: str, number: int, parser: ActionParser) -> list[Action]:
        actions: list[Action] = []
        for part in text.split(";"):
            if len(part) > 2 or part.strip(". "):
                try:
                    for action in parser.parse(part):
                        actions.append(action)
                except Refusal as refusal:
                    action_text = restore(part).strip()
                    fixes = [Fix(one.old, one.new, action_text) for one in refusal.fixes]
                    refusal.fixes = tuple(fixes)
                    self._refuse(by_its_brackets(refusal, part, text, parser), number)
        for action in actions:
            self._gives = self._gives or (action.verb == "inflict" and is_gift(action))
            for card in action.cards:
                if card in self._plain:
                    continue
                if not (is_odd(card) or card[0].islower()):
                    self._plain.add(card)
                elif is_odd(card) and card not in self._doubted and stands_bare(card, text):
                    self._doubted.add(card)
                    self.problems.append(odd_name(action.verb, card, number))
                elif card[0].islower() and "," in text and card not in self._doubted:
                    doubt = action_after_comma(card, text, number)
                    if doubt is not None:
                        self._doubted.add(card)
                        self.problems.append(doubt)
        return actions

    def _add_bare(self, line: Line, assembler: Assembler, parser: ActionParser) -> None:
        words = without_bullet(line.value).split()
        for count in range(min(6, len(words)), 0, -1):
            key = " ".join(words[:count])
            if parser.roster.find(key) is not None or fold(key) in KEYS:
                message = say("A colon is missing. Start the line with `{key}:`.", key=restore(key))
                raise Refusal("no-colon", message, (colon_after(key, line),))
        if assembler.ended is None or opens_with_verb(" ".join(words)):
            raise Refusal(
                "no-key",
                say(
                    "{text} is not `name: actions` or `key: value`. Start the line with "
                    "a player's name and a colon, or with `#` if it is a remark.",
                    text=shown(line.value),
                ),
            )
        message = say(
            "{text} stands after the game's end. It is kept as a comment.", text=shown(line.value)
        )
        self.problems.append(Problem("warning", line.number, "text-after-the-end", message))
        assembler.comment(line.text)


def _last_line(lines: list[Line]) -> int:
    return next(line.number for line in reversed(lines) if line.kind != COMMENT)


def _round_number(text: str, key: str) -> int:
    number = find_number(without_stop(text))
    if not number:
        raise Refusal(
            "bad-round",
            say("Write `{key} 3`, counting from 1, on a line of its own.", key=key),
        )
    return number
