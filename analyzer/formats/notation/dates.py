"""Dates as people write them. One that can be read in two ways is refused with both."""

import re
from datetime import date
from typing import Final

from analyzer.formats.notation.quoting import DASHES, name_of, shown
from analyzer.formats.notation.times import AFTER_A_DATE
from analyzer.game.names import fold
from analyzer.problems import Fix, Refusal
from analyzer.words import date_words, either, say

_MONTH_NAMES: Final = (
    "january styczen stycznia i",
    "february luty lutego ii",
    "march marzec marca iii",
    "april kwiecien kwietnia iv",
    "may maj maja v",
    "june czerwiec czerwca vi",
    "july lipiec lipca vii",
    "august sierpien sierpnia viii",
    "september wrzesien wrzesnia sept ix",
    "october pazdziernik pazdziernika x",
    "november listopad listopada xi",
    "december grudzien grudnia xii",
)
_MONTHS: Final = {
    spelling: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for spelling in (name, name[:3] if len(name) > 4 or name[0] == "j" else name)
}
_WEEKDAY: Final = re.compile(
    r"^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|poniedzialek|wtorek|sroda|czwartek|piatek|sobota"
    r"|niedziela)[.,]* "
)
_FILLER: Final = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\bof\b|(?<=\d) ?r(?:oku)?\.?$")


def read_date(text: str) -> date:
    typed = name_of(text)
    plain = fold(typed[:80].translate(DASHES))
    plain = _FILLER.sub("", AFTER_A_DATE.sub("", _WEEKDAY.sub("", plain)))
    days = sorted({day for day in map(_real, _readings(plain)) if day is not None})
    if len(days) == 1:
        return days[0]
    if not days:
        raise Refusal(
            "bad-date", say("{text} is not a date. Write it like 2026-11-06.", text=shown(text))
        )
    both = either([say("{day} ({iso})", day=date_words(day), iso=day.isoformat()) for day in days])
    raise Refusal(
        "ambiguous-date",
        say(
            "{text} could be {both}. Write the one that you mean, with the year first.",
            text=shown(text),
            both=both,
        ),
        tuple([Fix(typed, day.isoformat()) for day in days]),
    )


def _readings(text: str) -> list[tuple[str, str, str]]:
    """Each year, month and day that the text could mean."""
    if re.fullmatch(r"(?:19|20)[0-9]{6}", text):
        return [(text[:4], text[4:6], text[6:])]
    parts = re.findall(r"[0-9]+|[^\W0-9]+", text)
    if len(parts) != 3:
        return []
    first, second, third = parts
    if first in _MONTHS:
        return [(third, str(_MONTHS[first]), second)]
    month = str(_MONTHS.get(second, second))
    if len(first) == 4:
        return [(first, month, third)]
    if second in _MONTHS or "." in text:
        return [(third, month, first)]
    year_first = [(first, second, third)] if len(third) == 2 and "-" in text else []
    return [(third, second, first), (third, first, second), *year_first]


def _real(reading: tuple[str, str, str]) -> date | None:
    year, month, day = reading
    if len(year) not in (2, 4):
        return None
    try:
        return date(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day))
    except (ValueError, OverflowError):
        return None
