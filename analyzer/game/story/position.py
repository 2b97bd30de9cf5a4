"""A position in words, for screen readers and the terminal."""

from analyzer.game.state import SectorState, State
from analyzer.game.story.words import counted


def defence_words(sector: SectorState) -> str:
    if sector.defence is not None:
        return str(sector.defence)
    return f"unknown, raised by {sector.fortified}" if sector.fortified else "unknown"


def describe_sector(state: State, sector: SectorState) -> str:
    facts = [
        f"held by {sector.controller or 'nobody'}",
        f"worth {sector.influence}",
        f"defence {defence_words(sector)}",
        *[f"{player.name}'s ship" for player in state.players if player.ship == sector.name],
    ]
    if sector.minerals:
        facts.append(counted(sector.minerals, "mineral"))
    if sector.hunt_tokens:
        facts.append(counted(sector.hunt_tokens, "Hunt token"))
    for owner in dict.fromkeys(sector.mines):
        facts.append(f"{counted(sector.mines.count(owner), 'mine')} of {owner}")
    return f"{sector.name}: {'; '.join(facts)}."
