"""What a figure leads to. The dashboard turns these into addresses."""

from dataclasses import dataclass

from analyzer.stats.drill_down import GameSet


@dataclass(frozen=True)
class GamesLink:
    """The games that a figure counts: a set, under the reader's filters and these further ones."""

    games: GameSet
    filters: dict[str, object]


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


Link = GamesLink | GameLink | PlayerLink | SectorLink | OpeningLink


def games_link(kind: str, *names: str, n: int = 0, **filters: object) -> GamesLink:
    return GamesLink(GameSet(kind, names, n), filters)
