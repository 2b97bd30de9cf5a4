"""Lists, numbers, percentages and dates, each written once."""

from collections.abc import Iterable
from datetime import date
from typing import Final

from analyzer.words.message import Blank, Message, compose, literal, say, say_n

_MONTHS: Final = (
    say("January"),
    say("February"),
    say("March"),
    say("April"),
    say("May"),
    say("June"),
    say("July"),
    say("August"),
    say("September"),
    say("October"),
    say("November"),
    say("December"),
)


def joined(parts: Iterable[Blank], separator: str = " ") -> Message:
    """`str.join` for messages, such as the sentences of a paragraph. Empty parts are left out."""
    kept = [part for part in parts if part != ""]
    if len(kept) == 1 and isinstance(kept[0], Message):
        return kept[0]
    blanks = {f"_{at}": part for at, part in enumerate(kept)}
    return compose(literal(separator).join([f"{{{name}}}" for name in blanks]), "", "", blanks)


def listed(items: Iterable[Blank], most: int | None = None) -> Message:
    """`a`, `a and b`, `a, b and c`, or beyond `most` items, `a, b and 3 more`."""
    shown = list(items)
    if most is not None and len(shown) > most:
        shown[most:] = [say_n("{n} more", "{n} more", len(shown) - most)]
    if len(shown) < 2:
        return joined(shown)
    return say("{others} and {last}", others=joined(shown[:-1], ", "), last=shown[-1])


def either(items: Iterable[Blank]) -> Message:
    """`a`, `a or b`, `a, b or c`."""
    shown = list(items)
    if len(shown) < 2:
        return joined(shown)
    return say("{others} or {last}", others=joined(shown[:-1], ", "), last=shown[-1])


def number(value: float, digits: int = 1) -> Message:
    """`1,250`, `2.5`, `−3`: with decimals only if it is not whole once rounded."""
    rounded = round(float(value), digits)
    places = 0 if rounded.is_integer() else digits
    sign = "−" if rounded < 0 else ""
    return compose(f"{sign}{{n:,.{places}f}}", "", "", {"n": abs(rounded)})


def percent(share: float) -> Message:
    """`37%`. What is not certain never reads as if it were."""
    if 0 < share <= 0.005:
        return say("<1%")
    if 0.995 <= share < 1:
        return say(">99%")
    return say("{n:.0f}%", n=100 * float(share))


def date_words(day: date) -> Message:
    """`6 November 2026`."""
    return say("{day} {month} {year}", day=day.day, month=_MONTHS[day.month - 1], year=day.year)
