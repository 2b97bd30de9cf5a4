"""Reads the text notation: any number of games, each on its own."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Final

from analyzer.formats.file_dates import AMBIGUOUS
from analyzer.formats.notation.action_syntax import parser_for
from analyzer.formats.notation.quoting import NOT_TEXT, protect, tidy
from analyzer.formats.notation.splitting import split_games
from analyzer.formats.notation.text_game import LINES_PER_ACTION, GameReader
from analyzer.formats.notation.text_writer import write_text
from analyzer.formats.notation.unread import Unread, title_date_offer, with_dates_settled
from analyzer.formats.packs.carried_packs import CarriedPacks, with_its_pack
from analyzer.formats.reading import PIECE_SIZE, Reading, past_limit
from analyzer.formats.registry import is_notation
from analyzer.game.actions import Action
from analyzer.game.log import Header, Log
from analyzer.game.pack import Pack
from analyzer.limits import Limits
from analyzer.problems import Problem, Refusal, has_error
from analyzer.words import say

_WORDED_LINE: Final = re.compile(r"(?m)^[^\S\n]*+[^#\s]")
_OTHER_LINE_ENDS: Final = re.compile("[\x0b\x85\u2028\u2029]")


@dataclass
class TextPiece:
    file: str
    limits: Limits
    games: list[Unread] = field(default_factory=list)
    packs: tuple[Pack, ...] = ()
    size: int = 0

    def read(self) -> Iterator[Reading]:
        for unread in self.games:
            file = f"{self.file} [{unread.sheet}]" if unread.sheet else self.file
            yield with_its_pack(_read_game(unread, file, self.limits), self.packs)


def notation_pieces(
    blocks: Iterable[str], file: str, limits: Limits, dates: str = ""
) -> Iterator[TextPiece]:
    lined = (_OTHER_LINE_ENDS.sub("\n", one) if _may_break(one) else one for one in blocks)
    return gathered((Unread(game) for game in split_games(lined, limits)), file, limits, dates)


def _may_break(block: str) -> bool:
    return "\x0b" in block or "\x85" in block or "\u2028" in block or "\u2029" in block


def gathered(games: Iterable[Unread], file: str, limits: Limits, dates: str) -> Iterator[TextPiece]:
    """Games in pieces, each of which knows the packs that the file has carried so far."""
    carried = CarriedPacks()
    piece = TextPiece(file, limits)
    for unread in with_dates_settled(games, dates):
        game = unread.game
        piece.size += len(game.text) + 100
        try:
            unread = unread.with_text(carried.take_from(game.text))
        except Refusal as refusal:
            line = unread.line_at(game.text.index("pack data:"))
            unread = unread.with_text(re.sub("(?m)^pack data:.*", "", game.text), refusal.at(line))
        piece.games.append(unread)
        piece.packs = carried.packs
        if piece.size >= PIECE_SIZE:
            yield piece
            piece = TextPiece(file, limits)
    if piece.games:
        yield piece


def _read_game(unread: Unread, file: str, limits: Limits) -> Reading:
    game = unread.game
    text = game.text.rstrip("\n")
    most = 2 * LINES_PER_ACTION * limits.game_actions
    typed = text.split("\n", most)
    whole = game.whole and len(typed) <= most
    numbers = unread.rows or range(game.first_line, game.first_line + len(typed))
    reader = GameReader(limits, slack=2 * limits.name_characters if unread.rows else 0)
    longest = max(range(min(len(typed), most)), key=lambda at: len(typed[at])) if not whole else 0
    log = None
    if len(typed[longest]) <= limits.line_characters and not _WORDED_LINE.search(text):
        message = say(
            "This has only comments and empty lines. A log starts with `players: Ola, Marek`."
        )
        reader.problems.append(Problem("error", numbers[0], "no-players", message))
    elif whole or len(typed[longest]) > limits.line_characters:
        log = reader.read(typed[:most], numbers)
    else:
        reader.problems.append(past_limit(say("This game"), "game_actions", limits).at(numbers[0]))
    problems = [*unread.problems, *[_by_its_cause(one, text, limits) for one in reader.problems]]
    problems += title_date_offer(log, unread) if log else []
    if any(one.code == "date-waits" for one in unread.problems):
        problems = [one for one in problems if one.code != AMBIGUOUS]
    if why := unread.no_players:
        problems = [why if one.code == why.code and not one.fixes else one for one in problems]
    if unread.problems and has_error(problems):
        log, problems = None, sorted(problems, key=lambda one: one.line or 0)
    if log is not None and not is_notation(text):
        # Apart from its file it would pass for another format, and it must read back.
        return Reading(file, log, problems, write_text(log))
    source = NOT_TEXT.sub("\ufffd", text) if log is None else text
    line = None if unread.rows else numbers[0]
    return Reading(file, log, problems, f"{source}\n", line=line, rows=unread.rows)


def _by_its_cause(problem: Problem, text: str, limits: Limits) -> Problem:
    """A game's lines are limited with its actions, but empty lines and comments are no actions."""
    if problem.code != "too-many-actions":
        return problem
    most = LINES_PER_ACTION * limits.game_actions
    if text.count("\n") < most or len(_WORDED_LINE.findall(text)) > limits.game_actions:
        return problem
    message = say(
        "This game has over {most:,} lines, most of them empty or comments. Delete some, or raise "
        "the setting {setting}.",
        most=most,
        setting=Limits.setting("game_actions"),
    )
    return Problem("error", problem.line, "too-many-lines", message)


def checked(log: Log, file: str, line: int | None, limits: Limits) -> Reading:
    """Puts a log from another format through the notation, which is the one judge of logs."""
    typed = write_text(log).split("\n")
    reader = GameReader(limits)
    log_read = reader.read(typed, [line or 0] * len(typed))
    found = [Problem(one.severity, line, one.code, one.message) for one in reader.problems]
    if log_read is not None and line is None:
        log_read.lines.clear()
        for turn in log_read.turns:
            turn.lines.clear()
    return Reading(
        file, log_read, list(dict.fromkeys(found)), NOT_TEXT.sub("\ufffd", "\n".join(typed))
    )


def parse_actions(text: str, header: Header) -> list[Action]:
    """The actions in what would follow a player's name. Raises `Refusal` at the first fault."""
    text = tidy(text)
    if NOT_TEXT.search(text):
        raise Refusal("not-text", say("This holds a control character. Type it again."))
    parser = parser_for(header.players)
    parts = protect(text).partition("#")[0].split(";")
    return [action for part in parts if part.strip(". ") for action in parser.parse(part)]
