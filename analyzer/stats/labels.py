"""Stored values, such as the opening `buy in Tortuga + scout`, in the reader's language."""

from collections.abc import Callable
from typing import Final

from analyzer.game.names import SECTORS, T_SECTORS
from analyzer.words import joined, phrase, say, say_as, term

ORIGIN_NAMES: Final = {
    "played": say("Played"),
    "example": say("Example"),
    "simulated": say("Simulated"),
    "practice": say("Practice"),
}


def _among(*known: str) -> Callable[[str], str]:
    """Each message's English is the stored value. Any other value stays as it is."""
    by_value = {str(words): words for words in known}
    return lambda value: by_value.get(value, value)


style_words: Final = _among(
    say_as("style", "Hunter"),
    say_as("style", "Raider"),
    say_as("style", "Conqueror"),
    say_as("style", "Builder"),
    say_as("style", "Drifter"),
)
source_words: Final = _among(
    say_as("source", "rulebook"),
    say_as("source", "box"),
    say_as("source", "reported"),
    say_as("source", "assumed"),
)
# The values of the fact tables' other columns, of which no two are spelled alike.
value_words: Final = _among(
    say_as("origin", "played"),
    say_as("origin", "example"),
    say_as("origin", "simulated"),
    say_as("origin", "practice"),
    say_as("variant", "standard"),
    say_as("variant", "great hunt"),
    say_as("ending", "influence"),
    say_as("ending", "tortuga"),
    say_as("ending", "early"),
    say_as("incident", "sabotage"),
    say_as("incident", "mine laid"),
    say_as("incident", "mine hit"),
    say_as("incident", "herd"),
    say_as("incident", "unleash"),
    say_as("incident", "summon"),
    say_as("incident", "survey"),
    say_as("standing", "leading"),
    say_as("standing", "trailing"),
    say_as("standing", "level"),
    say_as("standing", "self"),
    say_as("count", "none"),
    say_as("count", "1 or 2"),
    say_as("count", "3 or more"),
)
_SOMEWHERE: Final = (
    phrase("buy in {sector}"),
    phrase("conquer {sector}"),
    phrase("fly to {sector}"),
)
_deed_words: Final = _among(
    say_as("opening", "take a mineral"),
    say_as("opening", "scout"),
    say_as("opening", "hunt"),
    say_as("opening", "scrap"),
    say_as("opening", "attack"),
    say_as("opening", "pass"),
    say("buy in a T sector"),
    say("conquer a T sector"),
    say("fly to a T sector"),
    *[deed(sector=term(name)) for deed in _SOMEWHERE for name in SECTORS if name not in T_SECTORS],
)


def opening_words(name: str) -> str:
    return joined(map(_deed_words, name.split(" + ")), " + ")


def day_words(iso: str) -> str:
    """A date in digits, for a narrow column."""
    year, month, day = iso.split("-")
    return say("{year}-{month}-{day}", year=year, month=month, day=day)
