"""Reads the text notation: any number of games, each on its own."""

import re
from collections.abc import Iterator, Sequence
from typing import Final

from analyzer.formats.action_syntax import parser_for
from analyzer.formats.quoting import NOT_TEXT, protect, tidy
from analyzer.formats.reading import USUAL_LIMITS, Reading
from analyzer.formats.splitting import GameText, split_games
from analyzer.formats.text_game import GameReader
from analyzer.game.actions import Action
from analyzer.game.log import Header
from analyzer.game.problems import Refusal
from analyzer.limits import Limits

_LINE_END: Final = re.compile("\r\n?")


def read_text(text: str, file: str = "", limits: Limits = USUAL_LIMITS) -> Iterator[Reading]:
    for game in split_games([_LINE_END.sub("\n", text)], limits):
        yield read_game(game, file, limits)


def read_game(game: GameText, file: str, limits: Limits, rows: Sequence[int] = ()) -> Reading:
    """`rows` says where each line stood, for a text that was made from another kind of file."""
    typed = game.text.split("\n")
    numbers = rows or range(game.first_line, game.first_line + len(typed))
    reader = GameReader(limits)
    log = reader.read(typed, numbers)
    return Reading(file, log, reader.problems, game.text, line=None if rows else game.first_line)


def parse_actions(text: str, header: Header) -> list[Action]:
    """The actions in what would follow a player's name. Raises `Refusal` at the first fault."""
    text = tidy(text)
    if NOT_TEXT.search(text):
        raise Refusal("not-text", "This holds a control character. Type it again.")
    parser = parser_for(header.players)
    parts = protect(text).partition("#")[0].split(";")
    return [action for part in parts if part.strip(". ") for action in parser.parse(part)]
