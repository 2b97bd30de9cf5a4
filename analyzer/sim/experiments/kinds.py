"""The kinds of experiment, and the arms that each one compares."""

from typing import Final, Literal

from analyzer.words import say, term

Kind = Literal["gift", "take", "market", "ability", "map", "bots", "packs"]
KINDS: Final[dict[Kind, str]] = {
    "take": say("Whoever holds a sector keeps it, loses it, or is paid its influence instead"),
    "market": say("One player may buy a sector's cards, or may not"),
    "gift": say("One player is given a sector: against nothing, its influence, and another sector"),
    "ability": say("One player is given a sector, with its ability on and off"),
    "map": say("The map with a sector and without it"),
    "bots": say("One bot against another, each in the other's seat"),
    "packs": say("One rules pack against another"),
}
ABOUT_A_SECTOR: Final = ("take", "market", "gift", "ability", "map")
# These change who holds the sector after a round.
CHANGE_CONTROL: Final = ("take", "gift", "ability")


def sector_arms(kind: Kind, sector: str, against: str = "") -> dict[str, str]:
    """Each arm's key and label. The first is compared with each of the others."""
    name = term(sector)
    if kind == "take":
        return {
            "kept": say("Kept {sector}", sector=name),
            "lost": say("Lost it"),
            "influence": say("Lost it, but was paid its influence"),
        }
    if kind == "market":
        return {"on_sale": say("Its cards on sale"), "not_on_sale": say("Its cards not on sale")}
    if kind == "gift":
        other = say("Given {sector}", sector=term(against))
        return {
            "sector": say("Given {sector}", sector=name),
            "nothing": say("Given nothing"),
            "influence": say("Given only its influence"),
            "other": other if against else say("Given another special sector"),
        }
    if kind == "ability":
        return {"on": say("Ability on"), "off": say("Ability off")}
    return {
        "with": say("With {sector}", sector=name),
        "without": say("Without {sector}", sector=name),
    }
