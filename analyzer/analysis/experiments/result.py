"""An experiment's result, as it is printed, served and kept."""

from typing import Final, Literal

import msgspec

from analyzer.game.log import Variant
from analyzer.sim.experiments.kinds import Kind
from analyzer.sim.lineup import PackName

FORMAT: Final = 1


class Estimate(msgspec.Struct, frozen=True):
    """A figure with its 95% interval. A mean on which all games agree has none."""

    estimate: float
    low: float | None
    high: float | None

    @property
    def clear(self) -> bool:
        """Whether the interval leaves out 0."""
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high


class PlayedArm(msgspec.Struct, frozen=True):
    key: str
    label: str
    cut_off: int


class Measured(msgspec.Struct, frozen=True):
    """One figure by arm. Each of `differences` is the first arm minus the arm that is its key."""

    key: str
    label: str
    fraction: bool
    arms: dict[str, Estimate]
    differences: dict[str, Estimate]


class Experiment(msgspec.Struct, frozen=True, kw_only=True):
    """`games` count in each arm, and the first of `measures` is the one that it is about.

    `games_needed` is set if they were too few to tell the arms apart. `passed_over` counts the
    tables of a `take` at which nobody held the sector. `bots_version` changes when the bots do.
    """

    id: str
    format: int
    kind: Kind
    title: str
    origin: Literal["simulated"]
    sector: str | None
    round: int
    players: int
    variant: Variant
    sectors: list[str]
    bots: list[str]
    packs: list[PackName]
    seed: int
    paired: bool
    planned: int
    games: int
    ended_before_round: int
    held_already: int
    taken_from_rival: int
    arms: list[PlayedArm]
    measures: list[Measured]
    command: str
    finding: str
    caveat: str
    stopped: bool
    against: str = ""
    passed_over: int = 0
    games_needed: int | None = None
    bots_version: str = ""
    by: str = ""
    finished: str | None = None


class Experiments(msgspec.Struct, frozen=True):
    total: int
    experiments: list[Experiment]
