"""What the questions about sectors give."""

from msgspec import Struct, field

from analyzer.stats.estimators.effects import Effect
from analyzer.stats.estimators.estimates import Gap, Mean, Rate
from analyzer.stats.estimators.tried import Tried
from analyzer.stats.questions.expansion import Failures, Sabotage, Shell
from analyzer.stats.scope import Census, Result


class AtTheEnd(Struct, omit_defaults=True, kw_only=True):
    """`games` note who held the sector at the end. `reason` says why a figure is null."""

    games: int
    on_map: int
    decided: Rate | None
    winner_held: Rate | None
    held: Rate | None
    reason: str | None = None


class SectorEnd(AtTheEnd):
    sector: str


class RankedSector(SectorEnd):
    effect: Effect


class Sectors(Result):
    games: int
    round: int
    sectors: list[RankedSector]


class Worth(Struct):
    """The influence that some game's pack gives the sector, and where that figure is from."""

    value: int
    source: str


class Headline(SectorEnd):
    """Only how games ended: enough to set one origin beside another."""

    scope: Census
    influence: list[Worth]
    sectors: list[SectorEnd]

    @property
    def assumed(self) -> bool:
        return any(one.source == "assumed" for one in self.influence)


class LeftOut(Struct):
    nobody_held: int
    over_or_not_noted: int


class RoundEffect(Effect):
    left_out: LeftOut


class SectorAtCount(AtTheEnd):
    players: int
    effect: Effect


class TakenInRound(Struct):
    round: int
    share: Rate | None


class FirstTaken(Struct):
    ever: Rate | None
    round: Mean | None
    by_round: list[TakenInRound]


class ChangedTimes(Struct):
    times: int
    share: Rate | None


class Changes(Struct):
    """Of the games in which the sector was taken."""

    ever: Rate | None
    times: Mean | None
    by_times: list[ChangedTimes]


class Holder(Struct):
    """A person's results against par, with the sector after the round and without it."""

    player: str
    with_it: Gap = field(name="with")
    without: Gap | None


class Sector(Headline):
    """Only Wreck Bay has `sabotage` and `failures`, and only System Shell has `shell`.

    `holders` has the first of `all_holders` people. `experiment` is about other games: bots'.
    """

    effect: RoundEffect
    effects: list[RoundEffect]
    by_players: list[SectorAtCount]
    first_taken: FirstTaken
    changes: Changes
    holders: list[Holder]
    all_holders: int
    experiment: Tried | None = None
    sabotage: Sabotage | None = None
    failures: Failures | None = None
    shell: Shell | None = None
