"""What the expansion's two sectors do: sabotage and System Failures, mines and Psychokinetic."""

from msgspec import Struct
from msgspec.structs import asdict

from analyzer.stats.estimators.effects import Effect
from analyzer.stats.estimators.estimates import Gap, Mean, Rate, rate
from analyzer.stats.scope import Row, Scope
from analyzer.stats.sums import as_gap, as_mean, as_share, gap_sums, sums
from analyzer.store.facts.schema import FAILURE_GROUPS, INCIDENTS, STANDINGS, incident_column


class Uses(Struct):
    """`games` is how many games had any."""

    total: int
    games: Rate | None
    per_game: Mean | None


class Sabotage(Uses):
    targets: dict[str, Rate | None]
    aim_at_leader: Gap | None


class FailureGroup(Struct):
    failures: str
    against_par: Gap | None


class Failures(Struct):
    early: Effect
    in_all: list[FailureGroup]
    bank_dry: Rate | None
    bank_dry_round: Mean | None


class Shell(Struct):
    uses: dict[str, Uses]
    mines_that_hit: Rate | None


def wreck_bay(scope: Scope, early: Effect) -> tuple[Sabotage, Failures]:
    """`early` is the effect of having had a System Failure by the round that was asked for."""
    choices = "nullif(hit_leading + hit_trailing, 0)"
    figures = {
        **_use_sums("sabotage"),
        **{f"to_{one}": sums(f"hit_{one} / nullif(sabotage_count, 0)") for one in STANDINGS},
        "aim": gap_sums(f"hit_leading / {choices}", f"hit_by_chance / {choices}"),
        "dry": sums("bank_dry_round"),
        **{f"got_{at}": gap_sums(f"failures_{at}_share") for at in range(len(FAILURE_GROUPS))},
    }
    row = _totals(scope, figures, "has_wreck_bay")
    sabotage = Sabotage(
        **asdict(_uses(row, "sabotage")),
        targets={one: as_share(row[f"to_{one}"]) for one in STANDINGS},
        aim_at_leader=as_gap(row["aim"]),
    )
    return sabotage, Failures(
        early=early,
        in_all=[
            FailureGroup(one, as_gap(row[f"got_{at}"])) for at, one in enumerate(FAILURE_GROUPS)
        ],
        bank_dry=rate(row["dry"]["games"], row["sabotage"]["games"]),
        bank_dry_round=as_mean(row["dry"], least=1),
    )


def system_shell(scope: Scope) -> Shell:
    kinds = [kind for kind in INCIDENTS if kind != "sabotage"]
    figures = {name: sql for kind in kinds for name, sql in _use_sums(kind).items()}
    figures["hit"] = sums("mine_hit_count / nullif(mine_laid_count, 0)")
    row = _totals(scope, figures, "has_system_shell")
    uses = {kind: _uses(row, kind) for kind in kinds}
    return Shell(uses, as_share(row["hit"]))


def _totals(scope: Scope, figures: dict[str, str], on_map: str) -> Row:
    columns = ", ".join(f'{sql} AS "{name}"' for name, sql in figures.items())
    return scope.rows(f"SELECT {columns} FROM summaries WHERE {scope.within} AND {on_map}")[0]


def _use_sums(kind: str) -> dict[str, str]:
    column = incident_column(kind)
    return {kind: sums(column), f"any {kind}": f"count(nullif({column}, 0))"}


def _uses(row: Row, kind: str) -> Uses:
    return Uses(
        total=round(row[kind]["total"] or 0),
        games=rate(row[f"any {kind}"], row[kind]["games"]),
        per_game=as_mean(row[kind], least=0),
    )
