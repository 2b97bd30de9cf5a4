"""Does a sector decide the game?"""

from collections import Counter
from typing import Final

import pyarrow as pa
import pyarrow.compute as pc
from msgspec.structs import asdict

from analyzer.game.names import (
    SECTORS,
    SPECIAL_SECTORS,
    SYSTEM_SHELL,
    T_SECTORS,
    TORTUGA,
    WRECK_BAY,
    sector_name,
)
from analyzer.problems import NotFound, did_you_mean
from analyzer.stats.estimators.effects import UNKNOWN, Estimator
from analyzer.stats.estimators.estimates import Rate, against_par, mean_of_counts, rate
from analyzer.stats.questions import expansion
from analyzer.stats.questions.sector_results import (
    AtTheEnd,
    ChangedTimes,
    Changes,
    FirstTaken,
    Headline,
    Holder,
    LeftOut,
    RankedSector,
    RoundEffect,
    Sector,
    SectorAtCount,
    SectorEnd,
    Sectors,
    TakenInRound,
    Worth,
)
from analyzer.stats.samples import POSITION, holder_bits, sample_from, whole
from analyzer.stats.scope import Row, Scope
from analyzer.store.facts.schema import holder_column

ROUNDS_SHOWN: Final = (2, 3, 4, 6, 8)
IN_ORDER: Final = (*SPECIAL_SECTORS, TORTUGA, *T_SECTORS)
_MOST_HOLDERS: Final = 12


def find_sector(text: str) -> str:
    name = sector_name(text)
    if name is None:
        hint = did_you_mean(text.replace("-", " "), SECTORS)
        raise NotFound(
            "unknown-sector",
            f'"{text[:100]}" is not a sector.{hint or " They are " + ", ".join(IN_ORDER) + "."}',
        )
    return name


def headline(scope: Scope, name: str) -> Headline:
    return _headline(scope, name, _endings(scope, ""))


def sector(scope: Scope, name: str, number: int) -> Sector:
    endings = _endings(scope, name)
    own = [group for group in endings if group["sector"] == name]
    numbers = sorted({*ROUNDS_SHOWN, number})
    failures = ", failure_bits" if name == WRECK_BAY else ""
    positions = scope.table(
        f"""SELECT round, {POSITION}, {holder_column(name)} AS holder{failures},
            count(*) AS games
        FROM rounds WHERE {scope.within} AND holder IS NOT NULL
            AND round IN ({", ".join("?" * len(numbers))}) GROUP BY ALL""",
        *numbers,
    )
    rounds = {at: _after_round(scope, positions, at) for at in numbers}
    estimator, effect = rounds[number]
    first_taken, changes = _course([group for group in own if group["changes"] is not None])
    found = Sector(
        **asdict(_headline(scope, name, endings)),
        effect=effect,
        effects=[effect for _, effect in rounds.values()],
        by_players=[
            SectorAtCount(
                **asdict(_at_the_end([group for group in own if group["player_count"] == count])),
                players=count,
                effect=estimator.effect(number, count),
            )
            for count in sorted({group["player_count"] for group in own})
        ],
        first_taken=first_taken,
        changes=changes,
        holders=_holders(scope, name, number),
    )
    if name == WRECK_BAY:
        table = positions.filter(pc.field("round") == number)
        early = sample_from(table).estimator(whole(table, "failure_bits")).effect(number)
        found.sabotage, found.failures = expansion.wreck_bay(scope, early)
    elif name == SYSTEM_SHELL:
        found.shell = expansion.system_shell(scope)
    return found


def sectors(scope: Scope, number: int) -> Sectors:
    entries = _side_by_side(_endings(scope, ""))
    columns = {entry.sector: holder_column(entry.sector) for entry in entries}
    positions = scope.table(
        f"SELECT {', '.join([POSITION, *columns.values()])} FROM rounds "
        f"WHERE {scope.within} AND round = ?",
        number,
    )
    effects = sample_from(positions).ranking(
        number, ((name, holder_bits(positions, column)) for name, column in columns.items())
    )
    ranked = [RankedSector(**asdict(entry), effect=effects[entry.sector]) for entry in entries]
    return Sectors(scope.census, scope.census.games, number, ranked)


def _endings(scope: Scope, detailed: str) -> list[Row]:
    """Counts of every sector's games, split further for the `detailed` one."""
    course = (
        ", if(sector = ?, first_round, NULL) AS first, if(sector = ?, changes, NULL) AS changes"
        if detailed
        else ""
    )
    return scope.rows(
        f"""SELECT sector, player_count, influence, influence_source, winner_held, decided,
            holder >= 0 AS held{course}, count(*) AS games
        FROM sectors WHERE {scope.within} GROUP BY ALL""",
        *([detailed] * 2 if detailed else []),
    )


def _headline(scope: Scope, name: str, endings: list[Row]) -> Headline:
    own = [group for group in endings if group["sector"] == name]
    worth = sorted({(group["influence"], group["influence_source"]) for group in own})
    return Headline(
        **asdict(_at_the_end(own)),
        scope=scope.census,
        sector=name,
        influence=[Worth(value, source) for value, source in worth],
        sectors=_side_by_side(endings),
    )


def _side_by_side(endings: list[Row]) -> list[SectorEnd]:
    by_sector = {name: [one for one in endings if one["sector"] == name] for name in IN_ORDER}
    return [SectorEnd(name, **asdict(_at_the_end(own))) for name, own in by_sector.items() if own]


def _at_the_end(groups: list[Row]) -> AtTheEnd:
    def how_often(column: str) -> Rate | None:
        known = [group for group in groups if group[column] is not None]
        return rate(_games([group for group in known if group[column]]), _games(known))

    held = how_often("winner_held")
    figures = AtTheEnd(
        games=held.games if held else 0,
        on_map=_games(groups),
        decided=how_often("decided"),
        winner_held=held,
        held=how_often("held"),
    )
    if not groups:
        figures.reason = "No game that meets the filters has this sector on its map."
    elif held is None:
        figures.reason = "No game notes who held this sector at the end."
    elif figures.decided is None:
        figures.reason = "No game notes both who held this sector at the end and every score."
    return figures


def _games(groups: list[Row]) -> int:
    return sum(group["games"] for group in groups)


def _after_round(scope: Scope, positions: pa.Table, number: int) -> tuple[Estimator, RoundEffect]:
    table = positions.filter(pc.field("round") == number)
    bits, games = holder_bits(table, "holder"), whole(table, "games")
    estimator = sample_from(table).estimator(bits)
    left_out = LeftOut(
        nobody_held=int(games[bits == 0].sum()),
        over_or_not_noted=scope.census.games - int(games[bits != UNKNOWN].sum()),
    )
    return estimator, RoundEffect(left_out, **asdict(estimator.effect(number)))


def _course(groups: list[Row]) -> tuple[FirstTaken, Changes]:
    """When the sector is first taken and how often it changes hands, in table and full logs."""
    firsts, changes, games = Counter[int](), Counter[int](), _games(groups)
    for group in groups:
        if group["first"] is not None:
            firsts[group["first"]] += group["games"]
            changes[group["changes"]] += group["games"]
    taken = firsts.total()
    by_round = [TakenInRound(at, rate(firsts[at], taken)) for at in sorted(firsts)]
    by_times = [ChangedTimes(n, rate(changes[n], taken)) for n in sorted(changes)]
    return (
        FirstTaken(rate(taken, games), mean_of_counts(firsts), by_round),
        Changes(rate(taken - changes[0], taken), mean_of_counts(changes), by_times),
    )


def _holders(scope: Scope, name: str, number: int) -> list[Holder]:
    """The people who held the sector most often, with their results with and without it."""
    rows = scope.rows(
        f"""SELECT player_key, min(player) AS player, seat = holder AS holds, count(*) AS games,
            sum(win_share) AS won, sum(1 / player_count) AS par
        FROM seats JOIN (SELECT game_id, {holder_column(name)} AS holder FROM rounds
            WHERE {scope.within} AND round = ? AND holder IS NOT NULL) USING (game_id)
        WHERE player_key IS NOT NULL GROUP BY player_key, holds""",
        number,
    )
    gaps = {
        (row["player_key"], row["holds"]): against_par(row["won"], row["par"], row["games"])
        for row in rows
    }
    holders = [
        Holder(row["player"], with_it, gaps.get((row["player_key"], False)))
        for row in rows
        if row["holds"] and (with_it := gaps[row["player_key"], True])
    ]
    holders.sort(key=lambda person: (-person.with_it.games, person.player))
    return holders[:_MOST_HOLDERS]
