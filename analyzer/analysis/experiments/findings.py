"""From an experiment's trials to its result: each arm's figures, and their differences."""

from collections.abc import Sequence
from typing import Final

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from analyzer.analysis.experiments.differences import difference
from analyzer.analysis.experiments.labels import arm_labels, caveat, measure_label, title
from analyzer.analysis.experiments.result import FORMAT, Estimate, Experiment, Measured, PlayedArm
from analyzer.analysis.experiments.verdicts import finding, games_needed
from analyzer.game.pack import Pack
from analyzer.problems import Refusal
from analyzer.sim.bots import PLANNING
from analyzer.sim.experiments.design import FEWEST_GAMES, Design
from analyzer.sim.experiments.trials import Outcome
from analyzer.sim.fingerprint import BOTS_VERSION
from analyzer.sim.lineup import PackName
from analyzer.stats.estimators.estimates import mean, share
from analyzer.words import say, term

Table = NDArray[np.float64]  # trial, arm, field of `Outcome`

# Fields of `Outcome`. The first is the one that an experiment is about.
_OF_A_PLAYER: Final = ("win", "rounds", "failures")
_OF_THE_GAME: Final = ("leader_wins", "first_seat_wins", "tortuga_falls", "rounds", "failures")
_MEASURES: Final = {
    "take": _OF_A_PLAYER,
    "market": ("win", "bought_there", "rounds", "failures"),
    "gift": _OF_A_PLAYER,
    "ability": _OF_A_PLAYER,
    "map": _OF_THE_GAME,
    "bots": ("win",),
    "packs": _OF_THE_GAME,
}
_COUNTS: Final = ("rounds", "failures", "bought_there")  # the others are fractions


def findings(design: Design, outcomes: Table, command: str) -> Experiment:
    """The result, which has no id yet."""
    played = len(outcomes)
    if design.changes_control:
        # No arm has touched a game that ended before the change, so leaving it out favours none.
        outcomes = outcomes[_field(outcomes, "reached").all(axis=1)]
    if len(outcomes) < FEWEST_GAMES:
        raise _too_few(design, played, len(outcomes))
    cut_off = _field(outcomes, "cut_off").sum(axis=0)
    packs = [pack for pack in (design.pack, design.other_pack) if pack]
    result = Experiment(
        id="",
        format=FORMAT,
        kind=design.kind,
        title=title(design),
        origin="simulated",
        sector=design.sector if design.about_sector else None,
        round=design.round,
        players=design.players,
        variant=design.variant,
        sectors=list(design.sectors),
        bots=list(dict.fromkeys(design.rivals + _other_bots(design))),
        packs=[PackName(*pack.ref) for pack in packs],
        seed=design.seed,
        paired=design.paired,
        planned=design.games,
        games=len(outcomes),
        ended_before_round=played - len(outcomes),
        held_already=int(_field(outcomes, "held_already")[:, 0].sum()),
        taken_from_rival=int(_field(outcomes, "taken_from_rival")[:, 0].sum()),
        arms=[
            PlayedArm(arm.key, arm.label, int(count))
            for arm, count in zip(design.arms(), cut_off, strict=True)
        ],
        measures=[_measured(key, design, _field(outcomes, key)) for key in _MEASURES[design.kind]],
        command=command,
        finding="",
        caveat="",
        stopped=played < design.games,
        against=design.against,
        passed_over=int(_field(outcomes, "passed_over")[:, 0].sum()),
        bots_version=BOTS_VERSION,
    )
    return worded(replace(result, games_needed=games_needed(result)), packs)


def worded(result: Experiment, packs: Sequence[Pack]) -> Experiment:
    """With all its text made afresh from its figures, as messages."""
    called = arm_labels(result)
    return replace(
        result,
        title=title(result),
        arms=[replace(arm, label=called[arm.key]) for arm in result.arms],
        measures=[replace(one, label=measure_label(result, one.key)) for one in result.measures],
        finding=finding(result),
        caveat=caveat(result, packs),
    )


def _field(outcomes: Table, name: str) -> NDArray[np.float64]:
    return outcomes[:, :, Outcome._fields.index(name)]


def _other_bots(design: Design) -> tuple[str, ...]:
    return () if design.rivals and design.players == 2 else design.bots or tuple(PLANNING)


def _measured(key: str, design: Design, values: NDArray[np.float64]) -> Measured:
    arms, columns = [arm.key for arm in design.arms()], list(values.T)
    fraction = key not in _COUNTS
    levels = [(_share if fraction else _mean)(column) for column in columns]
    gaps = [
        _gap(columns[0], other) if fraction else _mean(columns[0] - other) for other in columns[1:]
    ]
    return Measured(
        key,
        measure_label(design, key),
        fraction,
        dict(zip(arms, levels, strict=True)),
        dict(zip(arms[1:], gaps, strict=True)),
    )


def _gap(first: NDArray[np.float64], second: NDArray[np.float64]) -> Estimate:
    found = difference(first, second)
    return Estimate(found.estimate, found.low, found.high)


def _share(values: NDArray[np.float64]) -> Estimate:
    found = share(float(values.sum()), float((values**2).sum()), len(values))
    assert found is not None
    return Estimate(found.rate, found.low, found.high)


def _mean(values: NDArray[np.float64]) -> Estimate:
    found = mean(float(values.mean()), float(values.std(ddof=1)), len(values))
    assert found is not None
    return Estimate(found.mean, found.low, found.high)


def _too_few(design: Design, played: int, counted: int) -> Refusal:
    if played < FEWEST_GAMES:
        message = say(
            "Only {played} games of each arm were played, and a result takes {fewest}. "
            "Let it run longer.",
            played=played,
            fewest=FEWEST_GAMES,
        )
    elif design.kind == "take":
        message = say(
            "Only {counted} games went on past round {round} with {sector} in a player's hands, "
            "and a result takes {fewest}. Choose another round.",
            counted=counted,
            round=design.round,
            sector=term(design.sector),
            fewest=FEWEST_GAMES,
        )
    else:
        message = say(
            "Only {counted} of {played} games went on past round {round}, and a result takes "
            "{fewest}. Choose an earlier round, or more games.",
            counted=counted,
            played=played,
            round=design.round,
            fewest=FEWEST_GAMES,
        )
    return Refusal("too-few-games", message)
