"""An opening's stored name, such as `buy in Tortuga + scout`, in the reader's language."""

from typing import Final

from analyzer.game.names import SECTORS, T_SECTORS
from analyzer.words import joined, phrase, say, say_as, term

_SOMEWHERE: Final = (
    phrase("buy in {sector}"),
    phrase("conquer {sector}"),
    phrase("fly to {sector}"),
)
_DEEDS: Final[dict[str, str]] = {
    str(words): words
    for words in (
        say_as("opening", "take a mineral"),
        say_as("opening", "scout"),
        say_as("opening", "hunt"),
        say_as("opening", "scrap"),
        say_as("opening", "attack"),
        say_as("opening", "pass"),
        say("buy in a T sector"),
        say("conquer a T sector"),
        say("fly to a T sector"),
        *[
            deed(sector=term(name))
            for deed in _SOMEWHERE
            for name in SECTORS
            if name not in T_SECTORS
        ],
    )
}


def opening_words(name: str) -> str:
    return joined([_DEEDS.get(deed, deed) for deed in name.split(" + ")], " + ")
