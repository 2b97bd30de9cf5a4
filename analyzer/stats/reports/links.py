"""What a figure leads to. The dashboard turns these into addresses."""

from dataclasses import dataclass

from analyzer.stats.drill_down import GameSet


@dataclass(frozen=True)
class GamesLink:
    """The games that a figure counts: a set, under the reader's filters and these further ones."""

    games: GameSet
    filters: dict[str, object]

    def modelled(self, number: int) -> "GamesLink":
        """Those of them that the adjusted effect after that round rests on."""
        return GamesLink(self.games._replace(number=number, modelled=True), self.filters)


@dataclass(frozen=True)
class GameLink:
    id: str


@dataclass(frozen=True)
class PlayerLink:
    name: str


@dataclass(frozen=True)
class SectorLink:
    name: str


@dataclass(frozen=True)
class OpeningLink:
    path: list[str]


@dataclass(frozen=True)
class ExperimentLink:
    id: str


Link = ExperimentLink | GamesLink | GameLink | PlayerLink | SectorLink | OpeningLink


def games_link(
    kind: str, *names: str, n: int = 0, on_map: str = "", size: int = 0, **filters: object
) -> GamesLink:
    """A filter given here takes the place of the reader's, so give only one that has one value."""
    return GamesLink(GameSet(kind, names, n, on_map, size), filters)
