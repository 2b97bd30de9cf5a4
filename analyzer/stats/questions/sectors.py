"""Does a sector decide the game?"""

from collections import Counter
from typing import Final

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
from analyzer.problems import NotFound, with_suggestion
from analyzer.stats.estimators.estimates import Rate, mean_of_counts, rate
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
from analyzer.stats.samples import FAILURE, Round, one_round, rounds
from analyzer.stats.scope import Row, Scope
from analyzer.stats.sums import EACH_GAME, RECORD_SUMS, record_of
from analyzer.store.facts.schema import holder_column
from analyzer.words import joined, say, term

ROUNDS_SHOWN: Final = (2, 3, 4, 6, 8)
IN_ORDER: Final = (*SPECIAL_SECTORS, TORTUGA, *T_SECTORS)
_MOST_HOLDERS: Final = 12


def find_sector(text: str) -> str:
    name = sector_name(text)
    if name is None:
        unknown = say('"{name}" is not a sector.', name=text[:100])
        hinted = with_suggestion(unknown, text.replace("-", " "), SECTORS)
        every = say("They are {sectors}.", sectors=joined(map(term, IN_ORDER), ", "))
        raise NotFound("unknown-sector", joined([unknown, every]) if hinted is unknown else hinted)
    return name


def headline(scope: Scope, name: str) -> Headline:
    return _headline(scope, name, _endings(scope, ""))


def sector(scope: Scope, name: str, number: int) -> Sector:
    endings = _endings(scope, name)
    own = [group for group in endings if group["sector"] == name]
    numbers = sorted({*ROUNDS_SHOWN, number})
    counts = sorted({group["player_count"] for group in own})
    effects = {}
    for after in rounds(scope, numbers, [name]):
        asked = after.number == number
        found = after.sample.by_players(after.holding(name), name, counts if asked else ())
        effects[after.number] = RoundEffect(_left_out(scope, after, name), **asdict(found[0]))
        if asked:
            by_count = dict(zip(counts, found[1:], strict=True))
            early = after.sample.effect(after.failure_bits, FAILURE) if name == WRECK_BAY else None
    holders = _holders(scope, name, number)
    first_taken, changes = _course([group for group in own if group["changes"] is not None])
    result = Sector(
        **asdict(_headline(scope, name, endings)),
        effect=effects[number],
        effects=list(effects.values()),
        by_players=[
            SectorAtCount(
                **asdict(_at_the_end([group for group in own if group["player_count"] == count])),
                players=count,
                effect=by_count[count],
            )
            for count in counts
        ],
        first_taken=first_taken,
        changes=changes,
        holders=holders[:_MOST_HOLDERS],
        all_holders=len(holders),
    )
    if early:
        result.sabotage, result.failures = expansion.wreck_bay(scope, early)
    elif name == SYSTEM_SHELL:
        result.shell = expansion.system_shell(scope)
    return result


def sectors(scope: Scope, number: int) -> Sectors:
    entries = _side_by_side(_endings(scope, ""))
    names = [entry.sector for entry in entries]
    after = one_round(scope, number, names)
    effects = after.sample.ranking((name, after.holding(name)) for name in names)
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
        figures.reason = say("No game that meets the filters has this sector on its map.")
    elif held is None:
        figures.reason = say("No game notes who held this sector at the end.")
    elif figures.decided is None:
        figures.reason = say("No game notes both who held this sector at the end and every score.")
    return figures


def _games(groups: list[Row]) -> int:
    return sum(group["games"] for group in groups)


def _left_out(scope: Scope, after: Round, name: str) -> LeftOut:
    seats = after.seats_holding(name)
    return LeftOut(int((seats == -1).sum()), scope.census.games - int((seats >= -1).sum()))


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
        f"""SELECT player_key, holds, {RECORD_SUMS} FROM (
            SELECT game_id, player_key, seat = holder AS holds, {EACH_GAME}
            FROM people JOIN (SELECT game_id, {holder_column(name)} AS holder FROM rounds
                WHERE {scope.within} AND round = ? AND holder IS NOT NULL) USING (game_id)
            WHERE player_key IS NOT NULL GROUP BY game_id, player_key, holds)
        GROUP BY player_key, holds""",
        number,
    )
    gaps = {(row["player_key"], row["holds"]): record_of(row).against_par for row in rows}
    holders = [
        Holder(row["player"], with_it, gaps.get((row["player_key"], False)))
        for row in rows
        if row["holds"] and (with_it := gaps[row["player_key"], True])
    ]
    holders.sort(key=lambda person: (-person.with_it.games, person.player))
    return holders
