"""A time of day and a game's duration, as people write them."""

import re
from datetime import time
from typing import Final

from analyzer.formats.notation.quoting import name_of, shown
from analyzer.game.log import MAX_MINUTES
from analyzer.game.names import fold
from analyzer.problems import Refusal
from analyzer.words import say

_CLOCK: Final = re.compile(
    r"(?:at |o |godz\.? ?)?([0-9]{1,2})(?:[:.]([0-9]{2})(?::[0-9]{2}(?:\.[0-9]+)?)?)?"
    r" ?(?:([ap])\.?m\.?)?"
)
# What may follow a date. A zone is dropped: the time is kept as the table's clock showed it.
AFTER_A_DATE: Final = re.compile(
    r"(?:,? |t)(\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)?) ?(?:z|utc|gmt|[-+]\d\d:?\d\d)?$"
)
_NUMBER: Final = r"[0-9]{1,6}(?:[.,][0-9]{1,9})?"
_DURATION: Final = re.compile(
    rf"(?:~|about |ok\.? ?)?(?:({_NUMBER}) ?(?:h|hrs?|hours?|godz|godzin[ay]?)\.?,? ?)?"
    rf"(?:({_NUMBER}) ?(?:m|mins?|minutes?|minut[ay]?|')?\.?)?"
)
_STOPWATCH: Final = re.compile(r"([0-9]{1,2}):([0-5][0-9])(?::[0-5][0-9])?(?: ?h)?")


def read_time(text: str) -> time:
    """`19:30`, `19.30`, `7:30 pm` or `7 pm`."""
    found = _time_of(fold(name_of(text)[:80]))
    if found is None:
        message = say(
            "{text} is not a time of day. Write when the game began, like 19:30. "
            "How long it took is its duration.",
            text=shown(text),
        )
        raise Refusal("bad-time", message)
    return found


def time_in(date_text: str) -> time | None:
    """The time after a date, if any. Midnight is what programs write when they have none."""
    match = AFTER_A_DATE.search(fold(name_of(date_text)[:80]))
    found = _time_of(match.group(1).strip()) if match else None
    return None if found == time(0, 0) else found


def _time_of(text: str) -> time | None:
    match = _CLOCK.fullmatch(text)
    if match is None or not (match.group(2) or match.group(3)):
        return None
    hour, minute = int(match.group(1)), int(match.group(2) or 0)
    if match.group(3):
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + (12 if match.group(3) == "p" else 0)
    return time(hour, minute) if hour < 24 and minute < 60 else None


def read_minutes(text: str) -> int:
    """`90`, `90 min`, `1:30`, `1h 30m` or `1.5 hours`."""
    plain = fold(name_of(text)[:80])
    match = _STOPWATCH.fullmatch(plain) or _DURATION.fullmatch(plain)
    hours, minutes = (_amount(match.group(1)), _amount(match.group(2))) if match else (0.0, 0.0)
    total = round(60 * hours + minutes)
    # A bare 1.5 may well be hours.
    if not 1 <= total <= MAX_MINUTES or (not plain[-1].isalpha() and minutes != int(minutes)):
        message = say(
            "{text} is not a duration of up to a day. Write it like `90 min` or `1h 30m`.",
            text=shown(text),
        )
        raise Refusal("bad-duration", message)
    return total


def _amount(text: str | None) -> float:
    return float(text.replace(",", ".")) if text else 0.0
