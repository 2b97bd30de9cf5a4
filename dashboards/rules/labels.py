"""What the rules pages call each deck, and the order in which an owner is asked for things."""

from analyzer.game.figures import FIGURES, sector_figure
from analyzer.game.names import SPECIAL_SECTORS, TORTUGA, WRECK_BAY
from analyzer.words import say, term

DECK_NAMES: dict[str, str] = {
    **{sector: term(sector) for sector in SPECIAL_SECTORS[:2]},
    "start": say("Starting deck"),
    "T": say("T market"),
    "hunt": say("Hunt deck"),
    **{sector: term(sector) for sector in (TORTUGA, *SPECIAL_SECTORS[2:])},
    "ship": say("Ships"),
    "failure": say("System Failures"),
}
# The decks whose cards are never bought.
NOT_SOLD = ("start", "hunt", "ship", "failure")

# What the special sectors are worth and cost decides most of what we say about them.
FIRST_FIGURES = (
    sector_figure("influence", WRECK_BAY),
    sector_figure("defence", WRECK_BAY),
    *[sector_figure("influence", one) for one in (*SPECIAL_SECTORS[1:], TORTUGA)],
    "winning_influence",
)
_GROUPS = {
    "influence_": say("Influence of the T sectors"),
    "defence_": say("Defence at the start"),
    "max_defence_": say("The most that a defence can be"),
    "hunt_tokens_of_": say("Hunt tokens"),
    "": say("Costs, hands and the rest"),
}


def later_figures() -> dict[str, list[str]]:
    """The other figures' keys, under their headings."""
    groups: dict[str, list[str]] = {heading: [] for heading in _GROUPS.values()}
    for key in FIGURES:
        if key not in FIRST_FIGURES:
            groups[next(_GROUPS[start] for start in _GROUPS if key.startswith(start))].append(key)
    return groups
