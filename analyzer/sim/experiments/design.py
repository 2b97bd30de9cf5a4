"""What an experiment compares: its design, checked before any game is played, and its arms."""

from dataclasses import dataclass, replace
from typing import Final, Literal, NamedTuple

from analyzer.game.log import MAX_PLAYERS, Variant
from analyzer.game.names import WRECK_BAY
from analyzer.game.pack import Pack
from analyzer.problems import Refusal
from analyzer.sim.lineup import MAP_SIZES, Lineup, checked_bots, special_sector

Kind = Literal["gift", "ability", "map", "bots", "packs"]
KINDS: Final[dict[Kind, str]] = {
    "gift": "One player is given a sector: against nothing, its influence, and another sector",
    "ability": "One player is given a sector, with its ability on and off",
    "map": "The map with a sector and without it",
    "bots": "One bot against another, each in the other's seat",
    "packs": "One rules pack against another",
}

FEWEST_GAMES: Final = 30
MOST_GAMES: Final = 1_000_000
LAST_ROUND: Final = 30


class Arm(NamedTuple):
    key: str
    label: str


@dataclass(frozen=True)
class Design:
    """`games` is for each arm. `against` is the other sector of a gift; if empty, it varies.

    `rivals` are the two bots of a `bots` experiment. Unless `paired`, each arm has its own seeds.
    """

    kind: Kind
    pack: Pack
    games: int = 1000
    seed: int = 0
    players: int = 4
    sector: str = WRECK_BAY
    round: int = 4
    against: str = ""
    sectors: tuple[str, ...] = ()
    bots: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()
    other_pack: Pack | None = None
    variant: Variant = "standard"
    paired: bool = True

    @property
    def gives_sector(self) -> bool:
        return self.kind in ("gift", "ability")

    @property
    def about_sector(self) -> bool:
        return self.gives_sector or self.kind == "map"

    def lineup(self) -> Lineup:
        sectors = self.sectors
        if self.about_sector and len(sectors) not in MAP_SIZES and self.players < MAX_PLAYERS:
            sectors = tuple(dict.fromkeys(filter(None, (*sectors, self.sector, self.against))))
        return Lineup(self.players, sectors, self.bots, self.variant)

    def arms(self) -> list[Arm]:
        """The first is compared with each of the others."""
        if self.kind == "gift":
            worth = self.pack.influence[self.sector]
            return [
                Arm("sector", f"Given {self.sector}"),
                Arm("nothing", "Given nothing"),
                Arm("influence", f"Given only its {worth} influence"),
                Arm("other", f"Given {self.against or 'another special sector'}"),
            ]
        if self.kind == "ability":
            return [Arm("on", "Ability on"), Arm("off", "Ability off")]
        if self.kind == "map":
            return [Arm("with", f"With {self.sector}"), Arm("without", f"Without {self.sector}")]
        if self.kind == "bots":
            return [Arm("first", self.rivals[0]), Arm("second", self.rivals[1])]
        assert self.other_pack is not None
        alike = self.pack.name == self.other_pack.name
        return [
            Arm(key, f"{pack.name} {pack.hash}" if alike else pack.name)
            for key, pack in (("first", self.pack), ("second", self.other_pack))
        ]


def checked(design: Design, own_bots: bool = False) -> Design:
    """The design with our names for its sectors, or a `Refusal` if it cannot be run."""
    if design.kind not in KINDS:
        raise Refusal(
            "no-such-experiment",
            f'There is no experiment "{design.kind}". There are {", ".join(KINDS)}.',
        )
    if not FEWEST_GAMES <= design.games <= MOST_GAMES:
        raise Refusal(
            "too-few-games" if design.games < FEWEST_GAMES else "too-many-games",
            f"An experiment takes {FEWEST_GAMES} to {MOST_GAMES:,} games for each arm, not "
            f"{design.games:,}. Fewer cannot tell arms apart: 1,000 give about ±4 points.",
        )
    if not 0 <= design.round <= LAST_ROUND:
        raise _impossible(
            f"The round must be from 0 (the set-up) to {LAST_ROUND}, not {design.round}."
        )
    lineup = Lineup(design.players, design.sectors, design.bots).checked(design.pack, own_bots)
    design = replace(
        design,
        sector=special_sector(design.sector),
        against=design.against and special_sector(design.against),
        sectors=lineup.sectors,
        bots=lineup.bots,
        rivals=checked_bots(design.rivals, own_bots),
    )
    _check_sectors(design)
    _check_rivals(design)
    _check_packs(design)
    return design


def _check_sectors(design: Design) -> None:
    if design.against and design.kind != "gift":
        raise _impossible("Only a `gift` experiment gives another sector. Leave that out.")
    if not design.about_sector:
        return
    if design.against == design.sector:
        raise _impossible(f"{design.sector} cannot be set against itself. Name another sector.")
    for name in (design.sector, design.against):
        if name and len(design.sectors) in MAP_SIZES and name not in design.sectors:
            raise _impossible(f"{name} is not on the map. Add it to the sectors, or name none.")
    full = design.players == MAX_PLAYERS or len(design.lineup().sectors) > MAP_SIZES[0]
    if design.kind == "map" and full:
        raise _impossible(
            f"This map uses all six special sectors, as five players always do, so none is left "
            f"to stand in for {design.sector}. Use 2 to 4 players and four sectors."
        )


def _check_rivals(design: Design) -> None:
    if design.kind != "bots":
        if design.rivals:
            raise _impossible("Only a `bots` experiment sets two bots against each other.")
        return
    if len(design.rivals) != 2:
        raise _impossible("Name the two bots to compare, such as `conqueror,hunter`.")
    if design.rivals[0] == design.rivals[1] and design.paired:
        raise _same_arms("bot")


def _check_packs(design: Design) -> None:
    if design.kind != "packs":
        if design.other_pack is not None:
            raise _impossible("Only a `packs` experiment takes a second pack.")
        return
    if design.other_pack is None:
        raise _impossible("Name the second pack to compare.")
    Lineup().checked(design.other_pack)
    if design.other_pack.hash == design.pack.hash and design.paired:
        raise _same_arms("pack")


def _same_arms(what: str) -> Refusal:
    return _impossible(
        f"Both arms have the same {what}, so on paired seeds they play the same games. Name "
        f"another {what}, or ask for independent seeds to see what chance alone does."
    )


def _impossible(message: str) -> Refusal:
    return Refusal("impossible-arm", message)
