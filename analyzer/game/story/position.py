"""A position in words, for screen readers and the terminal."""

from analyzer.game.state import SectorState, State
from analyzer.words import joined, say, say_as, say_n, term


def defence_words(sector: SectorState) -> str:
    if sector.defence is not None:
        return str(sector.defence)
    if sector.fortified:
        return say("unknown, raised by {amount}", amount=sector.fortified)
    return say_as("defence", "unknown")


def describe_sector(state: State, sector: SectorState) -> str:
    holder = sector.controller
    facts = [
        say("held by {player}", player=holder) if holder else say("held by nobody"),
        say("worth {influence}", influence=sector.influence),
        say("defence {defence}", defence=defence_words(sector)),
        *[
            say("{player}'s ship", player=one.name)
            for one in state.players
            if one.ship == sector.name
        ],
    ]
    if sector.minerals:
        facts.append(say_n("{n} mineral", "{n} minerals", sector.minerals))
    if sector.hunt_tokens:
        facts.append(say_n("{n} Hunt token", "{n} Hunt tokens", sector.hunt_tokens))
    for owner in dict.fromkeys(sector.mines):
        count = sector.mines.count(owner)
        facts.append(say_n("{n} mine of {player}", "{n} mines of {player}", count, player=owner))
    return say("{sector}: {facts}.", sector=term(sector.name), facts=joined(facts, "; "))
