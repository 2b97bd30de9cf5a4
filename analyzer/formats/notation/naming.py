"""From typed words to the players, sectors and numbers that they name."""

import re
from collections.abc import Callable
from typing import Final

from analyzer.formats.notation import polish_words
from analyzer.formats.notation.quoting import is_quoted, name_of, restore, shown
from analyzer.formats.notation.vocabulary import KEYS
from analyzer.game.names import SECTORS, fold, person_key, sector_name
from analyzer.problems import Fix, Refusal, nearest
from analyzer.words import either, joined, phrase, say, term

# Far above anything in a game, and low enough that a whole game's sum fits 32 bits.
MAX_NUMBER: Final = 9_999

NOT_PLAYING: Final = phrase("{text} is not in this game.")

_WHOLE: Final = re.compile(r"\+? ?([0-9]+)(?:[.,]0+)?")
_SECTOR_FILLER: Final = re.compile(
    r"(?i)(?:(?:to|into|in|at|of|the|sector|do|na|we?|sektor(?:a|ze)?) )+"
)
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
        advice = say("The players are {players}.", players=joined(self.players, ", "))
        raise unknown("unknown-player", text, NOT_PLAYING, list(self.players), advice)

    def fits(self, text: str) -> list[int]:
        """Whom an action may mean: after a verb, Polish declines a name."""
        seat = self.find(text)
        if seat is not None:
            return [seat]
        words = _loosely(name_of(text)[:120]).split()
        names = [_loosely(name).split() for name in self.players]
        if not any(_declines(name, words) for name in names):
            return []
        return [
            seat
            for seat, name in enumerate(names)
            if _declines(name, words) or _declines(list(map(polish_words.pet_form, name)), words)
        ]

    def meant(self, text: str) -> int:
        seats = self.fits(text)
        if len(seats) < 2:
            return seats[0] if seats else self.seat(text)
        names = [self.players[seat] for seat in seats]
        message = say(
            "{text} could be {players}. Write the name as the `players` line has it.",
            text=shown(text),
            players=either(names),
        )
        raise Refusal(
            "ambiguous-player", message, tuple([Fix(name_of(text), one) for one in names])
        )


def _declines(name: list[str], words: list[str]) -> bool:
    return len(name) == len(words) and all(
        word in polish_words.cases_of(one) for one, word in zip(name, words, strict=True)
    )


def _loosely(name: str) -> str:
    return fold(name).rstrip(".").replace("“", '"').replace("”", '"')


def unknown(
    code: str, text: str, fault: Callable[..., str], choices: list[str], advice: str
) -> Refusal:
    """Refuses a word, and offers the nearest choice. Where none is near, it gives the advice.

    `fault` is a sentence with the blank `text`.
    """
    said = fault(text=shown(text))
    choice = nearest(name_of(text)[:120], choices)
    if choice is None:
        return Refusal(code, joined([said, advice]))
    old = name_of(text) if name_of(text) in restore(text) else restore(text)
    message = joined([said, say("Did you mean {choice}?", choice=choice)])
    return Refusal(code, message, (Fix(old, choice),))


def find_sector(text: str) -> str | None:
    name = name_of(text)
    if len(name) > 60:
        return None
    filler = _SECTOR_FILLER.match(name)
    name = name[filler.end() :] if filler else name
    spaced = _SPACED_T.fullmatch(name)
    if spaced:
        return f"T{spaced.group(1)}"
    return sector_name(name) or polish_words.SECTORS.get(fold(name))


def sector_of(text: str) -> str:
    sector = find_sector(text)
    if sector is None:
        advice = say("The sectors are {sectors}.", sectors=joined(map(term, SECTORS), ", "))
        raise unknown(
            "unknown-sector", text, phrase("{text} is not a sector."), list(SECTORS), advice
        )
    return sector


def find_number(text: str) -> int | None:
    """A whole number that is not negative, also as `+2` or as a spreadsheet's `2.0`."""
    match = _WHOLE.fullmatch(text)
    if match is None:
        return None
    if len(match.group(1)) > 9 or int(match.group(1)) > MAX_NUMBER:
        raise Refusal(
            "bad-number",
            say("{text} is too large. The most is {most:,}.", text=shown(text), most=MAX_NUMBER),
        )
    return int(match.group(1))


def is_setup_key(key: str, listed: list[str]) -> bool:
    """Whether a bare `setup` is the key, though one of the `listed` players has that name.

    The key has verbs after it, as a turn has. So where the list quotes the name, turns must too.
    """
    return KEYS.get(fold(key)) == "setup" and any(
        is_quoted(name) and fold(name_of(name)) == fold(key) for name in listed
    )
