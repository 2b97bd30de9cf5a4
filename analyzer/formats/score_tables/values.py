"""What people write in a score table's cells."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from analyzer.formats.file_dates import is_date
from analyzer.formats.notation.quoting import DASHES
from analyzer.formats.results import score_of
from analyzer.game.names import fold

LEAP_YEAR: Final = "2024"  # has every day that a date with no year can mean

_ABSENT: Final = ("absent", "dnp", "nie gral", "nie grala", "nb", "nieobecny", "nieobecna")
_EMPTY: Final = ("", "-", "--", "n/a", "na", "nan", "null", "brak", *_ABSENT)
_YES: Final = ("yes", "y", "true", "t", "1", "x", "tak", "prawda", "w", "win", "won", "winner")
_YES_TOO: Final = ("wygrana", "wygral", "wygrala", "✓", "✔", "+")
_NO: Final = (
    "no",
    "n",
    "false",
    "f",
    "0",
    "nie",
    "falsz",
    "l",
    "loss",
    "lost",
    "lose",
    "przegrana",
)
_STAR: Final = re.compile(r"(?i)[*★⭐🏆👑🥇]\ufe0f?|\((?:w|won|winner|wygrała?)\)")
_UNIT: Final = re.compile(r"(?i)(?<=[0-9]) ?(?:points?|pts|pkt|vp)\b\.?")
_BETWEEN_NAMES: Final = re.compile(r"(?i)[,;+/&|\n]| (?:and|i|oraz|vs?\.?|-) (?=[^\W\d_])")
_SCORED: Final = re.compile(r"(.*?[^\W\d_].*?)(?: - |[ :=(]*)(-?[0-9]+(?:\.[0-9]+)?)\)?")
_RUN_ON: Final = re.compile(r"(?<=[0-9)*]) +(?=[^\W\d_])")
_BETWEEN_NUMBERS: Final = re.compile(r" ?[,;+/|:\n] ?|(?<=[0-9*]) ?- ?| ")
_PLACE: Final = re.compile(r"[=t#]?([1-9])(?:[.,]0*)? ?(?:st|nd|rd|th)?=?")
_PLACED: Final = re.compile(r"=?([1-9])(?:(?:st|nd|rd|th):? |[.)] ?)(?=[^\W\d_])")
_PLACE_WORDS: Final = dict(zip(("i", "ii", "iii", "iv", "v"), range(1, 6), strict=True))
_DAY_AND_MONTH: Final = re.compile(r"[0-9]{1,2}([./-])[0-9]{1,2}\.?")
_CLOCK: Final = re.compile(r"(?i)([0-9]{1,2}):[0-9]{2}(?::[0-9]{2})? ?(?:[ap]m)?")


class Mention(NamedTuple):
    """A name in a cell, with what stands beside it."""

    name: str
    score: float | None
    starred: bool
    place: int = 0


@lru_cache(maxsize=4096)
def is_empty(cell: str) -> bool:
    return fold(cell[:20]) in _EMPTY


def flag_of(cell: str) -> bool | None:
    word = fold(cell[:20]).removesuffix(".0")
    if word in _YES or word in _YES_TOO or _STAR.fullmatch(word):
        return True
    return False if word in _NO or is_empty(cell) else None


def unstarred(cell: str) -> tuple[str, bool]:
    """A star stands beside the winner. Between two numbers it multiplies them."""
    bare = cell if re.search(r"[0-9]\*[0-9]", cell) else _STAR.sub(" ", cell).strip()
    return bare, bare != cell


@lru_cache(maxsize=4096)
def number_of(cell: str) -> float | None:
    return score_of(_UNIT.sub("", unstarred(cell[:300])[0]))


def place_of(cell: str) -> int | None:
    word = fold(cell[:20])
    found = _PLACE.fullmatch(word)
    return (
        int(found[1]) if found else _PLACE_WORDS.get(word) or "🥇🥈🥉".find(word or " ") + 1 or None
    )


def with_year(cell: str, year: str) -> str:
    """A day such as `6.03` or `6 March` as a whole date. It is empty for any other cell."""
    numbers = _DAY_AND_MONTH.fullmatch(cell)
    whole = f"{cell.rstrip('.')}{numbers[1]}{year}" if numbers else f"{cell[:40]} {year}"
    return whole if (numbers or re.search(r"[^\W\d_]", cell)) and is_date(whole) else ""


def hour_of(cell: str) -> int | None:
    clock = _CLOCK.fullmatch(cell)
    return int(clock[1]) if clock else None


def listed_in(cell: str) -> list[str]:
    """The values of a cell that has one for each player, such as `15;11` or `15-11`."""
    return [one for one in _BETWEEN_NUMBERS.split(cell.translate(DASHES).strip("[]()")) if one]


def mentions(cell: str, *, several: bool, scored: bool) -> list[Mention]:
    """`Iga+Radek`, or with `scored` also `Iga15+Radek11` and `1st Tola 15 *, 2nd Radek 15`."""
    text = _UNIT.sub("", cell).translate(DASHES) if scored else cell
    parts = _BETWEEN_NAMES.split(text.strip("[]")) if several else [text]
    if several and scored and len(parts) == 1:
        parts = _RUN_ON.split(text)
    found = []
    for part in parts:
        name, starred = unstarred(part.strip().strip("'\"") if several else part)
        placed = _PLACED.match(name)
        name, place = (name[placed.end() :], int(placed[1])) if placed else (name, 0)
        both = _SCORED.fullmatch(name) if scored and len(name) < 150 else None
        if both:
            found.append(Mention(both[1].strip(), float(both[2]), starred, place))
        elif name:
            found.append(Mention(name, None, starred, place))
    return found


@lru_cache(maxsize=4096)
def shape_of(cell: str) -> str:
    """`number`, `date`, `clock`, `numbers`, `flag`, `scored` for names with scores, or `text`."""
    cell = cell[:500]
    if len(cell) < 60 and is_date(cell):
        return "date"
    if number_of(cell) is not None or (cell[:1].isdigit() and place_of(cell)):
        return "number"
    if hour_of(cell) is not None:
        return "clock"
    if all(number_of(one) is not None for one in listed_in(cell) or [""]):
        return "numbers"
    if flag_of(cell) is not None:
        return "flag"
    named = mentions(cell, several=True, scored=True)
    return "scored" if named and all(one.score is not None for one in named) else "text"


def usual_shape(cells: Sequence[str]) -> str:
    """Of the cells that are not empty. It is empty for none."""
    shapes = Counter(shape_of(cell) for cell in cells)
    return shapes.most_common(1)[0][0] if shapes else ""


def mostly(truths: Sequence[object]) -> bool:
    return 2 * sum(map(bool, truths)) > len(truths)
