"""From typed words to the players, sectors and numbers that they name."""

import re
from typing import Final

from analyzer.formats.notation.quoting import is_quoted, name_of, restore, shown
from analyzer.formats.notation.vocabulary import DECLINED_SECTORS, KEYS
from analyzer.game.names import SECTORS, fold, person_key, sector_name
from analyzer.problems import Fix, Refusal, nearest

# Far above anything in a game, and low enough that a whole game's sum fits 32 bits.
MAX_NUMBER: Final = 9_999

_WHOLE: Final = re.compile(r"\+? ?([0-9]+)(?:[.,]0+)?")
_SECTOR_FILLER: Final = re.compile(r"(?i)(?:(?:to|into|in|at|of|the|sector|do|na|w|sektora?) )+")
_SPACED_T: Final = re.compile(r"(?i)t[ -]([1-6])")


class Roster:
    """A game's players. A name is found in any letter case, and without its accents if unique."""

    def __init__(self, players: tuple[str, ...]) -> None:
        self.players = players
        self._exact = {person_key(name): seat for seat, name in enumerate(players)}
        loose = [_loosely(name) for name in players]
        self._loose = {key: seat for seat, key in enumerate(loose) if loose.count(key) == 1}

    def find(self, text: str) -> int | None:
        name = name_of(text)
        seat = self._exact.get(person_key(name))
        return self._loose.get(_loosely(name)) if seat is None and name else seat

    def seat(self, text: str) -> int:
        seat = self.find(text)
        if seat is not None:
            return seat
        advice = f"The players are {', '.join(self.players)}."
        raise unknown("unknown-player", text, "is not in this game", list(self.players), advice)


def _loosely(name: str) -> str:
    return fold(name).rstrip(".").replace("“", '"').replace("”", '"')


def unknown(code: str, text: str, fault: str, choices: list[str], advice: str) -> Refusal:
    """Refuses a word, and offers the nearest choice. Where none is near, it gives the advice."""
    choice = nearest(name_of(text)[:120], choices)
    if choice is None:
        return Refusal(code, f"{shown(text)} {fault}. {advice}")
    old = name_of(text) if name_of(text) in restore(text) else restore(text)
    return Refusal(code, f"{shown(text)} {fault}. Did you mean {choice}?", (Fix(old, choice),))


def find_sector(text: str) -> str | None:
    name = name_of(text)
    if len(name) > 60:
        return None
    filler = _SECTOR_FILLER.match(name)
    name = name[filler.end() :] if filler else name
    spaced = _SPACED_T.fullmatch(name)
    if spaced:
        return f"T{spaced.group(1)}"
    return sector_name(name) or DECLINED_SECTORS.get(fold(name))


def sector_of(text: str) -> str:
    sector = find_sector(text)
    if sector is None:
        advice = f"The sectors are {', '.join(SECTORS)}."
        raise unknown("unknown-sector", text, "is not a sector", list(SECTORS), advice)
    return sector


def find_number(text: str) -> int | None:
    """A whole number that is not negative, also as `+2` or as a spreadsheet's `2.0`."""
    match = _WHOLE.fullmatch(text)
    if match is None:
        return None
    if len(match.group(1)) > 9 or int(match.group(1)) > MAX_NUMBER:
        raise Refusal("bad-number", f"{shown(text)} is too large. The most is {MAX_NUMBER:,}.")
    return int(match.group(1))


def is_setup_key(key: str, listed: list[str]) -> bool:
    """Whether a bare `setup` is the key, though one of the `listed` players has that name.

    The key has verbs after it, as a turn has. So where the list quotes the name, turns must too.
    """
    return KEYS.get(fold(key)) == "setup" and any(
        is_quoted(name) and fold(name_of(name)) == fold(key) for name in listed
    )
