"""What the expansion's two sectors do: sabotage and System Failures, mines and Psychokinetic."""

from typing import Final

from analyzer.game.names import SYSTEM_SHELL, WRECK_BAY
from analyzer.stats.intervals import Json, against_par, mean, rate, share
from analyzer.stats.samples import Round, results_by
from analyzer.stats.scope import Scope

STANDINGS: Final = ("leading", "trailing", "level", "self")
SHELL_USES: Final = ("mine laid", "mine hit", "herd", "unleash", "summon", "survey")
FAILURE_GROUPS: Final = ("none", "1 or 2", "3 or more")
FAILURE_GROUP: Final = (
    "CASE WHEN failures = 0 THEN 'none' WHEN failures < 3 THEN '1 or 2' "
    "WHEN failures >= 3 THEN '3 or more' END"
)
_ON_MAP: Final = "game_id IN (SELECT game_id FROM chosen WHERE list_contains(sectors, ?))"


def report(scope: Scope, sector: str, number: int) -> Json:
    games = scope.census["logs"]["table"] + scope.census["logs"]["full"]
    if sector == WRECK_BAY:
        return {"sabotage": _sabotage(scope, games), "failures": _failures(scope, games, number)}
    return {"shell": _shell(scope, games)} if sector == SYSTEM_SHELL else {}


def _uses(row: Json, games: int) -> Json:
    """From the sums over the games that had any: the rest had none."""
    total, squares = row.get("total") or 0, row.get("squares") or 0
    spread = (max(squares - total**2 / games, 0) / (games - 1)) ** 0.5 if games > 1 else None
    return {
        "total": total,
        "games": rate(row.get("games"), games),
        "per_game": mean(total / games, spread, games, least=0) if games else None,
    }


def _sabotage(scope: Scope, games: int) -> Json:
    parts = ", ".join(f"avg((standing = '{one}')::INT) AS {one}_" for one in STANDINGS)
    sums = ", ".join(f"sum({one}_) AS {one}_sum, sum({one}_ ** 2) AS {one}_sq" for one in STANDINGS)
    (row,) = scope.rows(
        f"""SELECT count(*) AS games, sum(uses)::BIGINT AS total, sum(uses ** 2) AS squares, {sums},
            count(aimed) AS choices, sum(aimed) AS aimed, sum(chance) AS chance,
            var_pop(aimed - chance) * count(aimed) AS spread
        FROM (SELECT count(*) AS uses, {parts},
                avg((standing = 'leading')::INT) FILTER (choice) AS aimed,
                avg(leading_share) FILTER (choice) AS chance
            FROM (SELECT *, standing IN ('leading', 'trailing') AS choice FROM incidents)
            WHERE kind = 'sabotage' AND {_ON_MAP} GROUP BY game_id)""",
        WRECK_BAY,
    )
    return {
        **_uses(row, games),
        "targets": {
            one: share(row[f"{one}_sum"], row[f"{one}_sq"], row["games"]) for one in STANDINGS
        },
        "aim_at_leader": against_par(row["aimed"], row["chance"], row["choices"], row["spread"]),
    }


def _failures(scope: Scope, games: int, number: int) -> Json:
    after = Round(scope, number, WRECK_BAY)
    marks = scope.table(
        f"""SELECT hash(game_id) AS game, seat, 'early' AS name FROM seats
        WHERE {scope.within} AND first_failure_round <= ?""",
        number,
    )
    in_all = results_by(scope, FAILURE_GROUP, f"seats WHERE {_ON_MAP}", WRECK_BAY)
    (dry,) = scope.rows(
        """SELECT count(*) AS games, avg(bank_dry_round) AS mean, stddev(bank_dry_round) AS spread
        FROM chosen WHERE bank_dry_round IS NOT NULL AND list_contains(sectors, ?)""",
        WRECK_BAY,
    )
    return {
        "early": {"round": number, **after.effect(marks).to_json()},
        "in_all": [{"failures": one, "against_par": in_all.get(one)} for one in FAILURE_GROUPS],
        "bank_dry": rate(dry["games"], games),
        "bank_dry_round": mean(dry["mean"], dry["spread"], dry["games"], least=1),
    }


def _shell(scope: Scope, games: int) -> Json:
    uses = ", ".join(
        f"count(*) FILTER (kind = '{kind}') AS n{at}" for at, kind in enumerate(SHELL_USES)
    )
    sums = ", ".join(
        f"{{games: count(*) FILTER (n{at} > 0), total: sum(n{at})::BIGINT, "
        f"squares: sum(n{at} ** 2)}} AS n{at}"
        for at in range(len(SHELL_USES))
    )
    (row,) = scope.rows(
        f"""SELECT {sums}, count(hit) AS mined, sum(hit) AS hit, sum(hit ** 2) AS hit_sq
        FROM (SELECT {uses}, n1 / nullif(n0, 0) AS hit FROM incidents
            WHERE {_ON_MAP} GROUP BY game_id)""",
        SYSTEM_SHELL,
    )
    return {
        "uses": {kind: _uses(row[f"n{at}"], games) for at, kind in enumerate(SHELL_USES)},
        "mines_that_hit": share(row["hit"], row["hit_sq"], row["mined"]),
    }
