"""Who plays a run's game number n, from which seats and on which map. A seed settles all of it."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final, TypeVar

import msgspec

from analyzer.game.cards.playable import faults
from analyzer.game.log import MAX_PLAYERS, MIN_PLAYERS, Header, Placement, RingSector, Variant
from analyzer.game.names import SPECIAL_SECTORS, fold, sector_name
from analyzer.game.pack import Pack
from analyzer.problems import Refusal, with_suggestion
from analyzer.sim.bots import BOTS, PLANNING, find_bot
from analyzer.sim.chance import Dice
from analyzer.words import joined, listed, say, term

_Item = TypeVar("_Item")

MAP_SIZES: Final = (4, len(SPECIAL_SECTORS))
_SMALL_RING: Final = tuple(RingSector(name) for name in ("T1", "T2", "T4", "T5"))


class PackName(msgspec.Struct, frozen=True):
    """The rules pack that bots played under."""

    name: str
    hash: str


@dataclass(frozen=True)
class Lineup:
    """What is left open varies from game to game.

    Four or six `sectors` are the map, in that order, as is any number if it is `exact`. Otherwise
    they are on it, among others drawn by lot. `places` are those of the sectors that have one.
    Without `players`, two to five `bots` are one for each seat.
    """

    players: int | None = None
    sectors: tuple[str, ...] = ()
    bots: tuple[str, ...] = ()
    variant: Variant = "standard"
    places: tuple[Placement, ...] = ()
    ring: tuple[RingSector, ...] = ()
    exact: bool = False

    @property
    def whole_map(self) -> bool:
        return self.exact or len(self.sectors) in MAP_SIZES

    def checked(self, pack: Pack, own_bots: bool = False) -> "Lineup":
        """With our spelling of each name, or a `Refusal`. `own_bots` lets a name import code."""
        if self.players is not None and not MIN_PLAYERS <= self.players <= MAX_PLAYERS:
            message = say("A game has 2 to 5 players, not {count}.", count=self.players)
            raise Refusal("player-count", message)
        sectors = tuple(special_sector(name) for name in self.sectors)
        for name in sectors:
            if sectors.count(name) > 1:
                message = say("{sector} is named twice, and a map has it once.", sector=term(name))
                raise Refusal("sector-twice", message)
        if self.exact and not sectors:
            raise Refusal("sector-count", say("Name the sectors that an exact map is to have."))
        lineup = replace(self, sectors=sectors, bots=checked_bots(self.bots, own_bots))
        if (
            lineup.player_counts() == [MAX_PLAYERS]
            and len(sectors) == MAP_SIZES[0]
            and not self.exact
        ):
            raise Refusal(
                "sector-count",
                say(
                    "Five players use all six special sectors. Name all six or none, or seat fewer "
                    "players."
                ),
            )
        if found := faults(pack):
            message = say("Bots cannot play with the pack {pack}.", pack=pack.name)
            raise Refusal("pack-not-playable", joined([message, found[0]]))
        return lineup

    def player_counts(self) -> list[int]:
        if self.players is not None:
            return [self.players]
        if MIN_PLAYERS <= len(self.bots) <= MAX_PLAYERS:
            return [len(self.bots)]
        most = MAX_PLAYERS - (len(self.sectors) == MAP_SIZES[0])
        return list(range(MIN_PLAYERS, most + 1))

    def header(self, seed: int, number: int, pack: Pack | None = None) -> Header:
        """The game's `bots` and its own `seed` are in it. A pack may give the usual map."""
        counts = self.player_counts()
        nth, kind = divmod(number, len(counts))
        players = counts[kind]
        # The same bots stay for as many games as there are seats, and move up one seat each game.
        table, shift = divmod(nth, players)
        seated = self._seated(players, Dice(seed_for("bots", seed, players, table)))
        bots = (*seated[shift:], *seated[:shift])
        sectors = self._map(players, Dice(seed_for("map", seed, number)))
        placed, ring = self._laid_out(sectors, players, pack)
        return Header(
            players=player_names(bots),
            sectors=placed,
            ring=ring,
            variant=self.variant,
            ref=f"seed {seed} game {number + 1}",
            bots=bots,
            seed=seed_for("game", seed, number),
        )

    def _seated(self, players: int, dice: Dice) -> list[str]:
        if len(self.bots) == players:
            return list(self.bots)
        pool: list[str] = []
        while len(pool) < players:
            pool += shuffled(self.bots or PLANNING, dice)
        return shuffled(pool[:players], dice)

    def _map(self, players: int, dice: Dice) -> Sequence[str]:
        if self.whole_map:
            return self.sectors
        size = MAP_SIZES[players == MAX_PLAYERS or len(self.sectors) > MAP_SIZES[0]]
        others = shuffled([name for name in SPECIAL_SECTORS if name not in self.sectors], dice)
        return shuffled([*self.sectors, *others][:size], dice)

    def _laid_out(
        self, sectors: Sequence[str], players: int, pack: Pack | None
    ) -> tuple[tuple[Placement, ...], tuple[RingSector, ...]]:
        """What is named stands. The pack's usual map fills in the rest, unless a ring is named."""
        places = dict(self.places)
        placed = tuple(Placement(name, places.get(name, "")) for name in sectors)
        usual = pack.maps.get(players) if pack else None
        if self.ring:
            return placed, self.ring
        if usual and (usual.ring or usual.places):
            return usual.lay(placed), usual.ring
        duel = players == MIN_PLAYERS and len(sectors) == MAP_SIZES[0] and not self.places
        return placed, _SMALL_RING if duel else ()


def special_sector(text: str) -> str:
    name = sector_name(text)
    if name is None or name not in SPECIAL_SECTORS:
        wrong = say('"{sector}" is not a special sector.', sector=text)
        known = say("They are {sectors}.", sectors=listed(map(term, SPECIAL_SECTORS)))
        raise Refusal(
            "unknown-sector", with_suggestion(joined([wrong, known]), text, SPECIAL_SECTORS)
        )
    return name


def checked_bots(names: Sequence[str], own: bool) -> tuple[str, ...]:
    bots = tuple(fold(name) if fold(name) in BOTS else name for name in names)
    for name in bots:
        find_bot(name, own)
    return bots


def player_names(bots: Sequence[str]) -> tuple[str, ...]:
    """Each player is named after its bot, so that the players' table ranks the bots."""
    names = [f"{bot.capitalize()} bot" if bot in BOTS else bot.rpartition(":")[2] for bot in bots]
    earlier = [list(map(fold, names[:seat])).count(fold(name)) for seat, name in enumerate(names)]
    return tuple(f"{name} {n + 1}" if n else name for name, n in zip(names, earlier, strict=True))


def new_seed() -> int:
    """For a run that was given none: short enough to type again."""
    return secrets.randbelow(10**7)


def seed_for(*purpose: object) -> int:
    """A seed of its own for each purpose, the same in every process. JavaScript can hold it."""
    return int.from_bytes(hashlib.sha256(repr(purpose).encode()).digest()[:6])


def shuffled(items: Sequence[_Item], dice: Dice) -> list[_Item]:
    left = list(items)
    return [dice.take(left) for _ in items]


def games_a_batch(bots: Sequence[str]) -> int:
    """Few enough for progress to show: a bot that searches, or a user's own, may be slow."""
    return 200 if set(bots) <= {*PLANNING, "random"} else 8
