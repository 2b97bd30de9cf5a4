"""Names for how a player began: the opening turns, and the play style of the early rounds."""

from typing import Final

from analyzer.game.names import T_SECTORS

OPENING_TURNS: Final = 3
STYLE_ROUNDS: Final = 4

# The first rule that fits names the style.
STYLES: Final[dict[str, str]] = {
    "Hunter": "won a hunt, and hunted at least as often as they attacked",
    "Raider": "started a fight",
    "Conqueror": "conquered two sectors or more",
    "Builder": "bought or scrapped four cards or more",
    "Drifter": "did none of these",
}


def style_of(conquests: int, attacks: int, hunts: int, deck_changes: int) -> str:
    if hunts and hunts >= attacks:
        return "Hunter"
    if attacks:
        return "Raider"
    if conquests >= 2:
        return "Conqueror"
    return "Builder" if deck_changes >= 4 else "Drifter"


def place_of(sector: str) -> str:
    """T sectors count as one place, since maps differ in what lies beyond each."""
    return "a T sector" if sector in T_SECTORS else sector


def opening_of(deeds: list[str], ship: str, moved: bool) -> str:
    """A turn in a few words, whatever the order of its deeds."""
    if deeds:
        return " + ".join(sorted(set(deeds)))
    return f"fly to {place_of(ship)}" if moved else "pass"
