"""The notation at a glance, for the upload page's guide and for the sheets to fill in.

A translation of anything in the context `notation` must be text that the readers take.
"""

from typing import Final

from analyzer.words import joined, say_as

EXAMPLE: Final = joined(
    [
        say_as("notation", "date: 2026-11-06"),
        say_as("notation", "players: Ada, Bartek"),
        say_as("notation", "sectors: Wreck Bay, Lab, Shell, Mines"),
        say_as("notation", "Ada: conquer Wreck Bay; sabotage Bartek"),
        say_as("notation", "Bartek: move T4; buy ?   # a comment"),
        say_as("notation", "score: Ada 2, Bartek 0"),
        say_as("notation", "end: Ada 15, Bartek 11"),
    ],
    "\n",
)

# Each group's name, and its actions with ` · ` between them.
ACTIONS: Final = (
    (
        say_as("actions", "Map"),
        say_as("notation", "move T1, T2 · conquer T2 · fortify 2 · take mineral · spend mineral"),
    ),
    (
        say_as("actions", "Cards"),
        say_as("notation", "buy CARD · scout · hunt CARD · scrap CARD +3"),
    ),
    (
        say_as("actions", "Fights"),
        say_as("notation", "attack Ada won · attack Ada lost · attack Ada tied"),
    ),
    (
        say_as("actions", "Expansion"),
        say_as(
            "notation",
            "sabotage Ada · survey T3 · lay mine · herd T1 to T2 · unleash Ada won · summon T4",
        ),
    ),
    (
        say_as("actions", "Other"),
        say_as("notation", "gain 1 · lose 1 · push Ada to T1 · inflict Ada · pass"),
    ),
)

# The labels of a sheet's rows.
LABELS: Final = {
    "game": say_as("notation", "game"),
    "date": say_as("notation", "date"),
    "players": say_as("notation", "players"),
    "sectors": say_as("notation", "sectors"),
    "variant": say_as("notation", "variant"),
    "round": say_as("notation", "round"),
    "score": say_as("notation", "score"),
    "holds": say_as("notation", "holds"),
    "nobody holds": say_as("notation", "nobody holds"),
    "final score": say_as("notation", "final score"),
    "end": say_as("notation", "end"),
}
GUIDE_SHEET: Final = say_as("notation", "How to fill it in")
