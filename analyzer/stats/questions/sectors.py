"""Does a sector decide the game?"""

from collections import Counter
from typing import Final

import pyarrow as pa
import pyarrow.compute as pc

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
from analyzer.stats.estimators.effects import UNKNOWN, Effect
from analyzer.stats.estimators.intervals import Json, against_par, mean_of_counts, rate
from analyzer.stats.questions import expansion
from analyzer.stats.samples import POSITION, holder_bits, sample_from, whole
from analyzer.stats.scope import Scope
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


def headline(scope: Scope, name: str) -> Json:
    """Only how games ended: enough to set one origin beside another."""
    return _headline(name, _endings(scope, ""))


def sector(scope: Scope, name: str, number: int) -> Json:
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
    effect, figures = rounds[number]
    return {
        **_headline(name, endings),
        "effect": figures,
        "effects": [figures for _, figures in rounds.values()],
        "by_players": [
            {
                "players": count,
                **_at_the_end([group for group in own if group["player_count"] == count]),
                "effect": {"round": number, **effect.to_json(count)},
            }
            for count in sorted({group["player_count"] for group in own})
        ],
        **_course([group for group in own if group["changes"] is not None]),
        "holders": _holders(scope, name, number),
        **_its_own(scope, name, number, positions),
    }


def sectors(scope: Scope, number: int) -> Json:
    entries = _side_by_side(_endings(scope, ""))
    columns = {entry["sector"]: holder_column(entry["sector"]) for entry in entries}
    positions = scope.table(
        f"SELECT {', '.join([POSITION, *columns.values()])} FROM rounds "
        f"WHERE {scope.within} AND round = ?",
        number,
    )
    effects = sample_from(positions).ranking(
        (name, holder_bits(positions, column)) for name, column in columns.items()
    )
    return {
        "games": scope.census["games"],
        "round": number,
        "sectors": [
            {**entry, "effect": {"round": number, **effects[entry["sector"]]}} for entry in entries
        ],
    }


def _its_own(scope: Scope, name: str, number: int, positions: pa.Table) -> Json:
    if name == WRECK_BAY:
        table = positions.filter(pc.field("round") == number)
        early = sample_from(table).effect(whole(table, "failure_bits"))
        return expansion.wreck_bay(scope, number, early)
    return expansion.system_shell(scope) if name == SYSTEM_SHELL else {}


def _endings(scope: Scope, detailed: str) -> list[Json]:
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


def _headline(name: str, endings: list[Json]) -> Json:
    own = [group for group in endings if group["sector"] == name]
    worth = sorted({(group["influence"], group["influence_source"]) for group in own})
    return {
        "sector": name,
        **_at_the_end(own),
        "influence": [{"value": value, "source": source} for value, source in worth],
        "sectors": _side_by_side(endings),
    }


def _side_by_side(endings: list[Json]) -> list[Json]:
    by_sector = {name: [one for one in endings if one["sector"] == name] for name in IN_ORDER}
    return [{"sector": name, **_at_the_end(own)} for name, own in by_sector.items() if own]


def _at_the_end(groups: list[Json]) -> Json:
    def how_often(column: str) -> Json | None:
        known = [group for group in groups if group[column] is not None]
        return rate(_games([group for group in known if group[column]]), _games(known))

    held = how_often("winner_held")
    figures: Json = {
        "games": held["games"] if held else 0,
        "on_map": _games(groups),
        "decided": how_often("decided"),
        "winner_held": held,
        "held": how_often("held"),
    }
    if not groups:
        figures["reason"] = "No game that meets the filters has this sector on its map."
    elif held is None:
        figures["reason"] = "No game notes who held this sector at the end."
    elif figures["decided"] is None:
        figures["reason"] = "No game notes both who held this sector at the end and every score."
    return figures


def _games(groups: list[Json]) -> int:
    return sum(group["games"] for group in groups)


def _after_round(scope: Scope, positions: pa.Table, number: int) -> tuple[Effect, Json]:
    table = positions.filter(pc.field("round") == number)
    bits, games = holder_bits(table, "holder"), whole(table, "games")
    effect = sample_from(table).effect(bits)
    left_out = {
        "nobody_held": int(games[bits == 0].sum()),
        "over_or_not_noted": scope.census["games"] - int(games[bits != UNKNOWN].sum()),
    }
    return effect, {"round": number, **effect.to_json(), "left_out": left_out}


def _course(groups: list[Json]) -> Json:
    """When the sector is first taken and how often it changes hands, in table and full logs."""
    firsts, changes, games = Counter[int](), Counter[int](), _games(groups)
    for group in groups:
        if group["first"] is not None:
            firsts[group["first"]] += group["games"]
            changes[group["changes"]] += group["games"]
    taken = firsts.total()
    return {
        "first_taken": {
            "ever": rate(taken, games),
            "round": mean_of_counts(firsts),
            "by_round": [{"round": at, "share": rate(firsts[at], taken)} for at in sorted(firsts)],
        },
        "changes": {
            "ever": rate(taken - changes[0], taken),
            "times": mean_of_counts(changes),
            "by_times": [{"times": n, "share": rate(changes[n], taken)} for n in sorted(changes)],
        },
    }


def _holders(scope: Scope, name: str, number: int) -> list[Json]:
    """The people who held the sector most often, with their results with and without it."""
    rows = scope.rows(
        f"""SELECT player_key, min(player) AS player, seat = holder AS holds, count(*) AS games,
            sum(win_share) AS won, sum(1 / player_count) AS par
        FROM seats JOIN (SELECT game_id, {holder_column(name)} AS holder FROM rounds
            WHERE {scope.within} AND round = ? AND holder IS NOT NULL) USING (game_id)
        WHERE player_key IS NOT NULL GROUP BY player_key, holds""",
        number,
    )
    people: dict[str, Json] = {}
    for row in rows:
        person = people.setdefault(
            row["player_key"], {"player": row["player"], "with": None, "without": None}
        )
        side = "with" if row["holds"] else "without"
        person[side] = against_par(row["won"], row["par"], row["games"])
    holders = [person for person in people.values() if person["with"]]
    holders.sort(key=lambda person: (-person["with"]["games"], person["player"]))
    return holders[:_MOST_HOLDERS]
