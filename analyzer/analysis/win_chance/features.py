"""What the table could see after each turn, as the numbers that the win-chance model weighs."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Final

from analyzer.game.actions import NOBODY
from analyzer.game.events import CardGained, CardLost, ControlChanged, Left, TurnEnded
from analyzer.game.names import SPECIAL_SECTORS, SYSTEM_FAILURE, T_SECTORS, sector_slug
from analyzer.game.replay import Replay
from analyzer.words import say, term

# Influence is counted as if the goal were 15, so that one model serves a pack with another goal.
GOAL: Final = 15
REACH: Final = 5  # how far from the goal a player starts to threaten the end
FAR_BEHIND: Final = 20  # a gap beyond this says nothing more

# Each feature's name, and what one unit of it is.
FEATURES: Final[dict[str, str]] = {
    "influence": say("A point of influence"),
    "influence-late": say("A point of influence, as the leader nears the goal"),
    "influence-duel": say("A point of influence, the fewer the players"),
    "tokens": say("A point of influence in tokens, which no conquest takes away"),
    "in-reach": say("A point of influence within {reach} of the goal", reach=REACH),
    "in-reach-next": say(
        "A point within {reach} of the goal, the sooner one's turn comes", reach=REACH
    ),
    "next": say("Playing next, against having just played"),
    "seat": say("The first seat, against the last"),
    **{sector_slug(name): say("Holding {sector}", sector=term(name)) for name in SPECIAL_SECTORS},
    "t-sectors": say("Holding a T sector"),
    "bought": say("A card bought"),
    "scrapped": say("A card scrapped"),
    "monsters": say("A Hunt card in the deck"),
    "monsters-great-hunt": say("A Hunt card in the deck, in the Great Hunt"),
    "system-failures": say("A System Failure in the deck"),
}
INFLUENCE_FEATURES: Final = ("influence", "influence-late", "influence-duel", "in-reach")


@dataclass(frozen=True)
class TableView:
    """The table after a turn. Lists are by seat."""

    turn: int
    goal: int
    great_hunt: bool
    worth: dict[str, int]  # each sector's influence
    influence: tuple[int, ...]
    bought: list[int]
    scrapped: list[int]
    monsters: list[int]
    failures: list[int]
    left: list[bool]
    holds: dict[str, int] = field(default_factory=dict)

    @property
    def rounds_played(self) -> float:
        return self.turn / len(self.influence)

    def with_holder(self, sector: str, seat: int) -> "TableView":
        """The same position with a sector, and its influence, in other hands."""
        before, worth = self.holds.get(sector, NOBODY), self.worth[sector]
        influence = tuple(
            max(0, points + worth * ((at == seat) - (at == before)))
            for at, points in enumerate(self.influence)
        )
        return replace(self, influence=influence, holds=self.holds | {sector: seat})


def positions(game: Replay) -> Iterator[TableView]:
    """The position after the set-up and after each turn, each made from the events before it.

    Only public events count, so a full log and its table export give the same positions.
    """
    header = game.log.header
    seats = range(len(header.players))
    goal, great_hunt = game.pack.values["winning_influence"], header.variant == "great hunt"
    bought, scrapped, failures = ([0 for _ in seats] for _ in range(3))
    monsters: list[list[str]] = [[] for _ in seats]
    left = [False for _ in seats]
    holds: dict[str, int] = {}
    for event in game.events:
        if isinstance(event, TurnEnded):
            yield TableView(
                event.turn,
                goal,
                great_hunt,
                game.pack.influence,
                event.influence,
                bought.copy(),
                scrapped.copy(),
                [len(cards) for cards in monsters],
                failures.copy(),
                left.copy(),
                holds.copy(),
            )
        elif isinstance(event, CardGained):
            if event.card == SYSTEM_FAILURE:
                failures[event.seat] += 1
            elif event.how == "bought":
                bought[event.seat] += 1
            elif event.how == "hunted":
                monsters[event.seat].append(event.card)
        elif isinstance(event, CardLost):
            if event.card == SYSTEM_FAILURE:
                failures[event.seat] = max(0, failures[event.seat] - 1)
            elif event.card in monsters[event.seat]:
                monsters[event.seat].remove(event.card)
            elif event.how == "scrapped":
                scrapped[event.seat] += 1
        elif isinstance(event, ControlChanged):
            holds[event.sector] = event.controller
        elif isinstance(event, Left):
            left[event.seat] = True


def features(position: TableView) -> list[list[float]]:
    """For each seat, its value of each of `FEATURES`. Only differences between seats matter."""
    players = len(position.influence)
    points = [one * GOAL / position.goal for one in position.influence]
    lead = max(points)
    lateness = min(1.0, lead / GOAL) ** 2
    ring = [position.holds.get(name) for name in T_SECTORS]
    special = [position.holds.get(name) for name in SPECIAL_SECTORS]
    tokens = list(position.influence)
    for name, holder in position.holds.items():
        if holder != NOBODY:
            tokens[holder] -= position.worth[name]
    most_tokens = max(tokens)
    rows = []
    for seat in range(players):
        gap = max(-FAR_BEHIND, points[seat] - lead)
        in_reach = min(REACH, max(0.0, points[seat] - (GOAL - REACH)))
        soon = 1 - (seat - position.turn) % players / (players - 1)
        rows.append(
            [
                gap,
                gap * lateness,
                gap * (5 - players) / 3,
                max(-FAR_BEHIND, (tokens[seat] - most_tokens) * GOAL / position.goal),
                in_reach,
                in_reach * soon,
                soon,
                1 - seat / (players - 1),
                *[holder == seat for holder in special],
                ring.count(seat),
                position.bought[seat],
                position.scrapped[seat],
                0 if position.great_hunt else position.monsters[seat],
                position.monsters[seat] if position.great_hunt else 0,
                position.failures[seat],
            ]
        )
    return rows
