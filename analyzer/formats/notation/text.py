"""Reads the text notation: any number of games, each on its own."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from analyzer.formats.notation.action_syntax import parser_for
from analyzer.formats.notation.quoting import NOT_TEXT, protect, tidy
from analyzer.formats.notation.splitting import GameText, split_games
from analyzer.formats.notation.text_game import LINES_PER_ACTION, GameReader
from analyzer.formats.notation.text_writer import write_text
from analyzer.formats.packs.carried_packs import CarriedPacks, with_its_pack
from analyzer.formats.reading import PIECE_SIZE, Reading, past_limit
from analyzer.formats.registry import is_notation
from analyzer.game.actions import Action
from analyzer.game.log import Header, Log
from analyzer.game.pack import Pack
from analyzer.limits import Limits
from analyzer.problems import Problem, Refusal, has_error

_OTHER_LINE_ENDS: Final = re.compile("[\x0b\x85\u2028\u2029]")


class Unread(NamedTuple):
    """A game's text. One made from a spreadsheet has the row of each line, and their faults."""

    game: GameText
    rows: Sequence[int] = ()
    problems: Sequence[Problem] = ()
    sheet: str = ""  # the name of a workbook's sheet, unless it is the first
    no_players: Problem | None = None  # what the sheet's layout tells, should the game have none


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


def notation_pieces(blocks: Iterable[str], file: str, limits: Limits) -> Iterator[TextPiece]:
    lined = (_OTHER_LINE_ENDS.sub("\n", one) if _may_break(one) else one for one in blocks)
    return gathered((Unread(game) for game in split_games(lined, limits)), file, limits)


def _may_break(block: str) -> bool:
    return "\x0b" in block or "\x85" in block or "\u2028" in block or "\u2029" in block


def gathered(games: Iterable[Unread], file: str, limits: Limits) -> Iterator[TextPiece]:
    """Games in pieces, each of which knows the packs that the file has carried so far."""
    carried = CarriedPacks()
    piece = TextPiece(file, limits)
    for unread in games:
        game = unread.game
        piece.size += len(game.text) + 100
        try:
            unread = unread._replace(game=game._replace(text=carried.take_from(game.text)))
        except Refusal as refusal:
            before = game.text.count("\n", 0, game.text.index("pack data:"))
            line = unread.rows[before] if unread.rows else game.first_line + before
            blank = game._replace(text=re.sub("(?m)^pack data:.*", "", game.text))
            unread = unread._replace(game=blank, problems=[*unread.problems, refusal.at(line)])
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
    if whole or len(typed[longest]) > limits.line_characters:
        log = reader.read(typed[:most], numbers)
    else:
        log = None
        reader.problems.append(past_limit("This game", "game_actions", limits).at(numbers[0]))
    problems = [*unread.problems, *reader.problems]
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
        raise Refusal("not-text", "This holds a control character. Type it again.")
    parser = parser_for(header.players)
    parts = protect(text).partition("#")[0].split(";")
    return [action for part in parts if part.strip(". ") for action in parser.parse(part)]
