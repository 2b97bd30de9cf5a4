"""Dates that only their file can settle: whether 3/6/2026 is in March, and a date in a title."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Final

from analyzer.formats.notation.dates import read_date
from analyzer.problems import Refusal
from analyzer.words import say

DAY_FIRST: Final = "day-first"
MONTH_FIRST: Final = "month-first"
DATE_ORDERS: Final = (DAY_FIRST, MONTH_FIRST)
AMBIGUOUS: Final = "ambiguous-date"

# With dots the day always comes first.
_NUMERIC: Final = re.compile(r"(?<![0-9./-])([0-9]{1,2})[/-]([0-9]{1,2})[/-]([0-9]{4}|[0-9]{2})\b")
_SERIAL: Final = re.compile(r"([3-7][0-9]{4})(?:[.,][0-9]+)?")
DATE: Final = re.compile(
    r"(?<![\w./-])(?:[0-9]{1,4}[./-](?:[0-9]{1,2}|[^\W\d_]{3})[./-][0-9]{2,4}"
    r"|[0-9]{1,2}(?:st|nd|rd|th)?\.? (?:of )?[^\W\d_]{1,12}[.,]? [0-9]{4}"
    r"|[^\W\d_]{3,9}\.? [0-9]{1,2}(?:st|nd|rd|th)?,? [0-9]{4})(?![0-9])"
)


def orders_shown(texts: Iterable[str]) -> set[str]:
    """The orders that these dates prove, by a day past the twelfth."""
    found = set()
    for match in filter(None, map(_NUMERIC.search, texts)):
        first, second = int(match[1]), int(match[2])
        if min(first, second) <= 12 < max(first, second) <= 31 and not is_ambiguous(match[0]):
            found.add(DAY_FIRST if first > second else MONTH_FIRST)
    return found


def settled_order(shown: set[str], chosen: str = "", remembered: str = "") -> str:
    """Dates that prove both orders settle nothing."""
    return chosen or (remembered if not shown else min(shown) if len(shown) == 1 else "")


def is_ambiguous(text: str) -> bool:
    try:
        return bool(_NUMERIC.search(text)) and not read_date(text)
    except Refusal as refusal:
        return refusal.code == AMBIGUOUS


def date_of(text: str, order: str = "") -> date:
    """A date that lost its format shows as the spreadsheet's count of days."""
    if serial := _SERIAL.fullmatch(text):
        return date(1899, 12, 30) + timedelta(int(serial[1]))
    return read_date(year_first(text, order) if order and is_ambiguous(text) else text)


def year_first(text: str, order: str) -> str:
    """The text with its date, which could be read in two ways, spelt so that it cannot."""

    def spelt(match: re.Match[str]) -> str:
        day, month = (match[1], match[2]) if order == DAY_FIRST else (match[2], match[1])
        return f"{match[3] if len(match[3]) == 4 else f'20{match[3]}'}-{month:0>2}-{day:0>2}"

    return _NUMERIC.sub(spelt, text, 1)


def date_in(text: str) -> str:
    """The words of a title that are a date, if it has just one."""
    found = [one for one in DATE.findall(text[:500]) if is_date(one)]
    return found[0] if len(found) == 1 else ""


def is_date(text: str) -> bool:
    try:
        return bool(read_date(text))
    except Refusal as refusal:
        return refusal.code == AMBIGUOUS


def date_question(text: str) -> Refusal:
    message = say(
        '"{text}" can be read in more than one way, and the other dates here do not settle it. Say '
        "whether the day or the month comes first, or write the dates with the year first.",
        text=text[:40],
    )
    return Refusal(AMBIGUOUS, message)
