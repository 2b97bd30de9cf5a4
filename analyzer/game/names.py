"""The rulebook's names, and when two spellings are one name."""

from typing import Final

from analyzer.words.spelling import fold as fold
from analyzer.words.spelling import person_key as person_key

TORTUGA: Final = "Tortuga"
WRECK_BAY: Final = "Wreck Bay"
SYSTEM_SHELL: Final = "System Shell"
VORTEX: Final = "Vortex"
LABORATORY: Final = "Laboratory"
MINES: Final = "Mines"
FORTRESS: Final = "Fortress"

T_SECTORS: Final = ("T1", "T2", "T3", "T4", "T5", "T6")
SPECIAL_SECTORS: Final = (WRECK_BAY, SYSTEM_SHELL, VORTEX, LABORATORY, MINES, FORTRESS)
SECTORS: Final = (TORTUGA, *T_SECTORS, *SPECIAL_SECTORS)

SYSTEM_FAILURE: Final = "System Failure"
DRIFTING_MINES: Final = "Drifting Mines"
PSYCHOKINETIC: Final = "Psychokinetic"
UNKNOWN_CARD: Final = "?"
# The Hunt cards whose names the rulebook or the reviews give.
KNOWN_HUNT_CARDS: Final = ("Kraken", "Shadow Hacker")

SECTOR_ALIASES: Final[dict[str, tuple[str, ...]]] = {
    WRECK_BAY: ("Zatoka Wraków", "Shipwreck Bay", "Zatoka", "Bay", "Z"),
    SYSTEM_SHELL: ("Powłoka Systemowa", "Powłoka", "Shell", "P"),
    VORTEX: ("Wir", "V"),
    LABORATORY: ("Laboratorium", "Lab", "Research", "R"),
    MINES: ("Kopalnie", "M"),
    FORTRESS: ("Forteca", "Twierdza", "F"),
}

# These go into ids: a new spelling here would change the id of each stored game that used it.
CARD_ALIASES: Final[dict[str, tuple[str, ...]]] = {
    SYSTEM_FAILURE: ("Awaria systemu",),
    DRIFTING_MINES: ("Dryfujące miny",),
    PSYCHOKINETIC: ("Psychokinetyk",),
    "Blackbeard": ("Czarnobrody",),
    "Shadow Hacker": ("Haker Cienia",),
    "Stingray": ("Płaszczka",),
    "Extract": ("Wydobyć",),
    "Maneuver": ("Manewr", "Manoeuvre"),
    "Afterburner": ("Dopalacz",),
    "Kraken": (),
}


def is_anonymous(player: str) -> bool:
    """`?1` and `?2` are people unknown, never pooled across games."""
    return player.startswith("?") and (len(player) == 1 or player[1:].isdigit())


def _by_spelling(aliases: dict[str, tuple[str, ...]]) -> dict[str, str]:
    return {fold(other): name for name, others in aliases.items() for other in (name, *others)}


_SECTOR_SPELLINGS: Final = {fold(name): name for name in SECTORS} | _by_spelling(SECTOR_ALIASES)
_CARD_SPELLINGS: Final = _by_spelling(CARD_ALIASES)


def sector_name(text: str) -> str | None:
    """Our name for a sector, from any spelling of it or its slug."""
    return _SECTOR_SPELLINGS.get(fold(text).replace("-", " "))


def sector_slug(sector: str) -> str:
    return sector.lower().replace(" ", "-")


def card_name(text: str) -> str:
    """Our name for a card that the rulebook names, and any other card as it was typed."""
    return _CARD_SPELLINGS.get(fold(text), text)


def card_key(text: str) -> str:
    """What makes two spellings one card."""
    return fold(card_name(text))
