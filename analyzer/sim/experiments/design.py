"""What an experiment compares: its design, checked before any game is played, and its arms."""

from dataclasses import dataclass, replace
from typing import Final, NamedTuple

from analyzer.game.log import MAX_PLAYERS, Placement, RingSector, Variant
from analyzer.game.names import SPECIAL_SECTORS, WRECK_BAY
from analyzer.game.pack import Pack
from analyzer.problems import Refusal
from analyzer.sim.experiments.kinds import ABOUT_A_SECTOR, CHANGE_CONTROL, KINDS, Kind, sector_arms
from analyzer.sim.lineup import Lineup, checked_bots, special_sector
from analyzer.words import listed, say, term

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
    The map is given as for a `Lineup`.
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
    places: tuple[Placement, ...] = ()
    ring: tuple[RingSector, ...] = ()
    exact: bool = False

    @property
    def changes_control(self) -> bool:
        return self.kind in CHANGE_CONTROL

    @property
    def about_sector(self) -> bool:
        return self.kind in ABOUT_A_SECTOR

    def named_lineup(self) -> Lineup:
        return Lineup(
            self.players, self.sectors, self.bots, self.variant, self.places, self.ring, self.exact
        )

    def lineup(self) -> Lineup:
        """With the sectors in question on the map."""
        named = self.named_lineup()
        if not self.about_sector or named.whole_map or self.players == MAX_PLAYERS:
            return named
        sectors = filter(None, (*self.sectors, self.sector, self.against))
        return replace(named, sectors=tuple(dict.fromkeys(sectors)))

    def arms(self) -> list[Arm]:
        """The first is compared with each of the others."""
        if self.about_sector:
            return [Arm(*arm) for arm in sector_arms(self.kind, self.sector, self.against).items()]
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
            say(
                'There is no experiment "{kind}". There are {kinds}.',
                kind=design.kind,
                kinds=listed(KINDS),
            ),
        )
    if not FEWEST_GAMES <= design.games <= MOST_GAMES:
        raise Refusal(
            "too-few-games" if design.games < FEWEST_GAMES else "too-many-games",
            say(
                "An experiment takes {fewest} to {most:,} games for each arm, not {games:,}. Fewer "
                "cannot tell arms apart: 1,000 show a gap of about 4 wins in 100.",
                fewest=FEWEST_GAMES,
                most=MOST_GAMES,
                games=design.games,
            ),
        )
    if not 0 <= design.round <= LAST_ROUND:
        raise _impossible(
            say(
                "The round must be from 0 (the set-up) to {last}, not {round}.",
                last=LAST_ROUND,
                round=design.round,
            )
        )
    if design.kind == "take" and not design.round:
        raise _impossible(say("Nobody holds a sector at the set-up. Choose a later round."))
    lineup = design.named_lineup().checked(design.pack, own_bots)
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
        raise _impossible(say("Only a `gift` experiment gives another sector. Leave that out."))
    if not design.about_sector:
        return
    if design.against == design.sector:
        raise _impossible(
            say(
                "{sector} cannot be set against itself. Name another sector.",
                sector=term(design.sector),
            )
        )
    for name in (design.sector, design.against):
        if name and design.named_lineup().whole_map and name not in design.sectors:
            raise _impossible(
                say(
                    "{sector} is not on the map. Add it to the sectors, or name none.",
                    sector=term(name),
                )
            )
    on_map = len(design.lineup().header(0, 0).sectors)
    if design.kind == "gift" and on_map == 1:
        raise _impossible(
            say("A gift is compared with another special sector, so the map needs two.")
        )
    if design.kind == "map" and on_map == len(SPECIAL_SECTORS):
        raise _impossible(
            say(
                "This map uses all six special sectors, as five players always do, so none is left "
                "to stand in for {sector}. Use 2 to 4 players and four sectors.",
                sector=term(design.sector),
            )
        )


def _check_rivals(design: Design) -> None:
    if design.kind != "bots":
        if design.rivals:
            raise _impossible(say("Only a `bots` experiment sets two bots against each other."))
        return
    if len(design.rivals) != 2:
        raise _impossible(say("Name the two bots to compare, such as `conqueror,hunter`."))
    if design.rivals[0] == design.rivals[1] and design.paired:
        raise _impossible(
            say(
                "Both arms have the same bot, so on paired seeds they play the same games. Name "
                "another bot, or ask for independent seeds to see what chance alone does."
            )
        )


def _check_packs(design: Design) -> None:
    if design.kind != "packs":
        if design.other_pack is not None:
            raise _impossible(say("Only a `packs` experiment takes a second pack."))
        return
    if design.other_pack is None:
        raise _impossible(say("Name the second pack to compare."))
    Lineup().checked(design.other_pack)
    if design.other_pack.hash == design.pack.hash and design.paired:
        raise _impossible(
            say(
                "Both arms have the same pack, so on paired seeds they play the same games. Name "
                "another pack, or ask for independent seeds to see what chance alone does."
            )
        )


def _impossible(message: str) -> Refusal:
    return Refusal("impossible-arm", message)
