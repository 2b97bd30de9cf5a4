"""What an experiment's trials show: each arm's figures, their differences, and a sentence."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.experiments.differences import Difference, difference
from analyzer.analysis.experiments.result import FORMAT, Estimate, Experiment, Measured, PlayedArm
from analyzer.problems import Refusal
from analyzer.sim.bots import PLANNING
from analyzer.sim.experiments.design import FEWEST_GAMES, Design
from analyzer.sim.experiments.trials import Outcome
from analyzer.sim.lineup import PackName
from analyzer.stats.estimators.estimates import mean, share
from analyzer.words import listed

Table = NDArray[np.float64]  # trial, arm, field of `Outcome`


@dataclass(frozen=True)
class Measure:
    key: str
    label: str
    fraction: bool = True


def measures(design: Design) -> list[Measure]:
    """The first is the one that the experiment is about."""
    rounds = Measure("rounds", "Rounds played", fraction=False)
    failures = Measure("failures", "System Failures a player", fraction=False)
    if design.kind in ("map", "packs"):
        return [
            Measure("leader_wins", f"The leader after round {design.round} wins"),
            Measure("first_seat_wins", "The first seat wins"),
            Measure("tortuga_falls", "Tortuga falls"),
            rounds,
            failures,
        ]
    win = Measure("win", "The bot wins" if design.kind == "bots" else "The player wins")
    return [win, rounds, failures] if design.gives_sector else [win]


def findings(design: Design, outcomes: Table, command: str) -> Experiment:
    """The result, which has no id yet."""
    played = len(outcomes)
    if design.gives_sector:
        # No arm has touched a game that ended before the gift, so leaving it out favours none.
        outcomes = outcomes[_field(outcomes, "reached").all(axis=1)]
    if len(outcomes) < FEWEST_GAMES:
        raise _too_few(design, played, len(outcomes))
    cut_off = _field(outcomes, "cut_off").sum(axis=0)
    measured = [_measured(one, design, _field(outcomes, one.key)) for one in measures(design)]
    bots = list(dict.fromkeys(design.rivals + _other_bots(design)))
    return Experiment(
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
        bots=bots,
        packs=[PackName(*pack.ref) for pack in (design.pack, design.other_pack) if pack],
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
        measures=measured,
        command=command,
        finding=_finding(design, measured[0].differences),
        caveat=_caveat(design, bots),
        stopped=played < design.games,
    )


def title(design: Design) -> str:
    first, second = (arm.label for arm in design.arms()[:2])
    when = f"after round {design.round}" if design.round else "at the start"
    return {
        "gift": f"{design.sector} as a gift {when}",
        "ability": f"The ability of {design.sector}, on and off",
        "map": f"The map with and without {design.sector}",
    }.get(design.kind, f"{first} against {second}")


def points(fraction: float) -> str:
    """A difference of two rates, in percentage points."""
    return signed(fraction * 100, 1)


def signed(value: float, digits: int) -> str:
    return f"{round(value, digits) + 0.0:+.{digits}f}".replace("-", "−")


def level(figure: Estimate, fraction: bool) -> str:
    """An arm's figure, with its interval."""
    form = "{:.1%}" if fraction else "{:.2f}"
    return _with_interval(figure, form.format)


def gap(figure: Estimate | Difference, fraction: bool) -> str:
    """A difference between arms, with its interval."""
    return _with_interval(figure, points if fraction else lambda value: signed(value, 2))


def _with_interval(figure: Estimate | Difference, shown: Callable[[float], str]) -> str:
    if figure.low is None or figure.high is None:
        return f"{shown(figure.estimate)} in every game"
    return f"{shown(figure.estimate)} ({shown(figure.low)} to {shown(figure.high)})"


def _field(outcomes: Table, name: str) -> NDArray[np.float64]:
    return outcomes[:, :, Outcome._fields.index(name)]


def _other_bots(design: Design) -> tuple[str, ...]:
    return () if design.rivals and design.players == 2 else design.bots or tuple(PLANNING)


def _measured(measure: Measure, design: Design, values: NDArray[np.float64]) -> Measured:
    arms, columns = [arm.key for arm in design.arms()], list(values.T)
    levels = [(_share if measure.fraction else _mean)(column) for column in columns]
    gaps = [
        _gap(columns[0], other) if measure.fraction else _mean(columns[0] - other)
        for other in columns[1:]
    ]
    return Measured(
        measure.key,
        measure.label,
        measure.fraction,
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


def _finding(design: Design, gaps: dict[str, Estimate]) -> str:
    first, second = (arm.label for arm in design.arms()[:2])
    given = f"player who is given {design.sector} wins"
    if design.kind == "gift":
        other = design.against or "another special sector"
        return (
            f"A {given} {_than('one given nothing', gaps['nothing'])}, "
            f"{_than('one given only its influence', gaps['influence'])}, and "
            f"{_than(f'one given {other}', gaps['other'])}."
        )
    (found,) = gaps.values()
    if design.kind == "ability":
        return f"With its ability on, a {given} {_than('with it off', found)}."
    if design.kind == "bots":
        return f"In the same seat, {first} wins {_than(second, found)}."
    leader = f"the leader after round {design.round} wins"
    if design.kind == "map":
        return f"With {design.sector} on the map, {leader} {_than('without it', found)}."
    return f"Under {first}, {leader} {_than(f'under {second}', found)}."


def _than(other: str, figure: Estimate) -> str:
    assert figure.low is not None and figure.high is not None
    if not figure.clear:
        span = f"{points(figure.low)} to {points(figure.high)}"
        return f"not clearly more or less often than {other} ({span} points)"
    way = "more" if figure.estimate > 0 else "less"
    return f"{way} often than {other} ({points(figure.estimate)} points)"


def _caveat(design: Design, bots: list[str]) -> str:
    packs = [pack for pack in (design.pack, design.other_pack) if pack]
    names = listed(list(dict.fromkeys(pack.name for pack in packs)))
    said = f"Bots played these games ({', '.join(bots)}), under the pack {names}."
    if any(card.source == "assumed" for pack in packs for card in pack.cards):
        said += (
            " Its cards are invented stand-ins, so this describes that pack, not the printed game."
        )
    return said


def _too_few(design: Design, played: int, counted: int) -> Refusal:
    if played < FEWEST_GAMES:
        cause, way_on = f"Only {played} games of each arm were played", "Let it run longer"
    else:
        cause = f"Only {counted} of {played} games went on past round {design.round}"
        way_on = "Choose an earlier round, or more games"
    return Refusal("too-few-games", f"{cause}, and a result takes {FEWEST_GAMES}. {way_on}.")


def remarks(result: Experiment) -> list[str]:
    """What a reader must know about the games behind a result."""
    seeds = "paired" if result.paired else "independent"
    said = [
        f"{result.games:,} simulated games of {result.players} players for each arm, on "
        f"{seeds} seeds, with the seats rotated. Brackets hold 95% intervals."
    ]
    if result.stopped:
        said.append(f"It was stopped before the {result.planned:,} that were planned.")
    if early := result.ended_before_round:
        said.append(f"{early:,} more ended before the gift was due, and are left out of every arm.")
    if result.held_already or result.taken_from_rival:
        said.append(
            f"In {result.held_already:,} the player held the sector already, and in "
            f"{result.taken_from_rival:,} it was taken from a rival."
        )
    if cut_off := sum(arm.cut_off for arm in result.arms):
        said.append(f"{cut_off:,} games would not end and were cut off. Nobody won those.")
    return said
