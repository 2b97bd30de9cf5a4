"""What Polish notes leave to the game as a whole: its date, its winner, and what a gift was."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Final

from analyzer.formats.file_dates import date_in
from analyzer.formats.notation import polish_words
from analyzer.formats.notation.dates import read_date
from analyzer.formats.notation.lines import NAMED, Line
from analyzer.formats.notation.polish_actions import is_gift, spelling_of
from analyzer.game.actions import Action
from analyzer.game.board import set_up
from analyzer.game.engine import Engine
from analyzer.game.log import Log
from analyzer.game.names import WRECK_BAY
from analyzer.game.replay import replay
from analyzer.packs import stand_in
from analyzer.problems import Refusal

# Logs with no other such form are stored already, under ids that their title's date is not in.
_READ_WITHOUT_DATE: Final = ("podbija", "podbil", "podbila", "kupuje", "kupil", "kupila")


def title_date(titles: list[str], body: list[Line]) -> date | None:
    """The one day that a title names, above notes that are told in Polish."""
    typed = next(filter(None, map(date_in, titles)), "")
    parts = [
        part for line in body if typed and line.kind == NAMED for part in line.value.split(";")
    ]
    if polish_words.TOLD.intersection(map(spelling_of, parts)).difference(_READ_WITHOUT_DATE):
        with suppress(Refusal):
            return read_date(typed)
    return None


def without_needless_winner(log: Log) -> Log:
    """`Wygrała Kasia` after the end changes the game's id only if it changes who won."""
    plain = Log(replace(log.header, winners=()), log.turns, log.lines)
    result = replay(plain.as_table(), stand_in()).result
    return plain if result is not None and result.winners == log.header.winners else log


def settle_gifts(log: Log) -> None:
    """A System Failure that is given is Wreck Bay's sabotage where it can be, and else a card's."""
    engine = Engine(set_up(log.header, stand_in()))  # no pack changes ships or control
    for turn in log.turns[1:]:
        engine.begin_turn(turn.seat)
        for at, action in enumerate(turn.actions):
            if is_gift(action) and WRECK_BAY not in engine.board.abilities_used:
                sabotage = Action("sabotage", action.player)
                if _applies(engine, sabotage):
                    turn.actions[at] = sabotage
                    continue
            _applies(engine, action)


def _applies(engine: Engine, action: Action) -> bool:
    try:
        engine.apply(action)
    except Refusal:
        return False  # the replay says why
    return True
