"""What in a form is allowed, but more likely a slip, so that the form asks before it stores."""

from collections.abc import Iterator
from typing import NamedTuple

from analyzer.game.actions import ScoreSheet
from analyzer.game.log import Header
from analyzer.game.names import SPECIAL_SECTORS
from analyzer.game.pack import Pack
from analyzer.service.recording.groups import sectors_needed
from analyzer.words import listed, say, term


class Doubt(NamedTuple):
    """`key` names the figure in doubt, so that a yes to one is no yes to another."""

    key: str
    message: str


def about_the_map(header: Header, pack: Pack) -> Iterator[Doubt]:
    players, count = len(header.players), len(header.sectors)
    needed = sectors_needed(players, pack)
    if count and count != needed and len(SPECIAL_SECTORS) in (count, needed):
        message = say(
            "{players} players use {needed} special sectors, and this game has {count}.",
            count=count,
            players=players,
            needed=needed,
        )
        yield Doubt(f"sectors:{players}:{count}", message)


def about_the_scores(header: Header, sheet: ScoreSheet, pack: Pack) -> Iterator[Doubt]:
    goal = pack.values["winning_influence"]
    for seat, score in sheet.scores:
        name, held = header.players[seat], [one for one, at in sheet.holds if at == seat]
        worth = sum(pack.influence[sector] for sector in held)
        if score > 2 * goal:
            message = say(
                "{player} has {score:g} influence, though a game ends at {goal}.",
                player=name,
                score=score,
                goal=goal,
            )
            yield Doubt(f"high:{seat}:{score:g}", message)
        elif score < worth:
            message = say(
                "{player} has {score:g} influence, yet holds {sectors}, which we count as {worth}.",
                player=name,
                score=score,
                sectors=listed(map(term, held)),
                worth=worth,
            )
            yield Doubt(f"low:{seat}:{score:g}:{worth}", message)
