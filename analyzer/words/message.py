"""A message is its English text, and remembers how to be said in another language."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, Final

Blank = str | int | float

# The catalogue's context for the names of sectors and cards.
NAME: Final = "name"


class Message(str):
    """Goes wherever a str goes, and survives pickling.

    Whatever makes a new str of it (`+`, an f-string, `join`, a slice) leaves plain English.
    `source` is the catalogue's key. With a `plural`, the blank `n` picks the form.
    """

    __slots__ = ("blanks", "context", "plural", "source")
    source: str
    plural: str
    context: str
    blanks: dict[str, Blank]


def compose(source: str, plural: str, context: str, blanks: dict[str, Blank]) -> Message:
    """A message whose source is not there for the catalogue's extractor to find."""
    form = plural if plural and blanks["n"] != 1 else source
    message = Message(form.format_map(blanks))
    message.source, message.plural, message.context = source, plural, context
    message.blanks = blanks
    return message


def say(source: str, /, **blanks: Blank) -> Message:
    """`say("{player} takes {sector}.", player=name, sector=term(sector))`."""
    return compose(source, "", "", blanks)


def say_n(singular: str, plural: str, n: float, /, **blanks: Blank) -> Message:
    """`say_n("{n} game", "{n} games", count)`."""
    return compose(singular, plural, "", {"n": n, **blanks})


def say_as(context: str, source: str, /, **blanks: Blank) -> Message:
    """For English that means two things: `say_as("verb", "Record")`."""
    return compose(source, "", context, blanks)


def phrase(source: str, /) -> Callable[..., Message]:
    """A message for a table of them, to be called with its blanks later."""
    return partial(say, source)


@lru_cache(maxsize=1024)
def term(name: str) -> Message:
    """A sector's or a card's name, which a catalogue may translate and decline. Not a player's."""
    return compose(literal(name), "", NAME, {})


def literal(text: str) -> str:
    """Text as a source that has no blanks."""
    return text.replace("{", "{{").replace("}", "}}")


def to_wire(text: Blank) -> Any:
    """A message as JSON that another process, or a later one, can still translate."""
    if not isinstance(text, Message):
        return text
    blanks = {name: to_wire(value) for name, value in text.blanks.items()}
    return [text.source, text.plural, text.context, blanks]


def from_wire(data: Any) -> Any:
    """The reverse of `to_wire`, for our own data only: a source is a format string."""
    if not isinstance(data, list):
        return data
    source, plural, context, blanks = data
    return compose(source, plural, context, {name: from_wire(one) for name, one in blanks.items()})
