"""What the expansion's two sectors do: sabotage and System Failures, mines and Psychokinetic."""

from analyzer.stats.estimators.effects import Effect
from analyzer.stats.estimators.intervals import Json, rate
from analyzer.stats.scope import Scope
from analyzer.stats.sums import as_gap, as_mean, as_share, gap_sums, sums
from analyzer.store.facts.schema import FAILURE_GROUPS, INCIDENTS, STANDINGS, incident_column


def wreck_bay(scope: Scope, number: int, early: Effect) -> Json:
    """`early` is the effect of having had a System Failure by round `number`."""
    choices = "nullif(hit_leading + hit_trailing, 0)"
    figures = {
        **_use_sums("sabotage"),
        **{f"to_{one}": sums(f"hit_{one} / nullif(sabotage_count, 0)") for one in STANDINGS},
        "aim": gap_sums(f"hit_leading / {choices}", f"hit_by_chance / {choices}"),
        "dry": sums("bank_dry_round"),
        **{f"got_{at}": gap_sums(f"failures_{at}_share") for at in range(len(FAILURE_GROUPS))},
    }
    row = _totals(scope, figures, "has_wreck_bay")
    return {
        "sabotage": {
            **_uses(row, "sabotage"),
            "targets": {one: as_share(row[f"to_{one}"]) for one in STANDINGS},
            "aim_at_leader": as_gap(row["aim"]),
        },
        "failures": {
            "early": {"round": number, **early.to_json()},
            "in_all": [
                {"failures": one, "against_par": as_gap(row[f"got_{at}"])}
                for at, one in enumerate(FAILURE_GROUPS)
            ],
            "bank_dry": rate(row["dry"]["games"], row["sabotage"]["games"]),
            "bank_dry_round": as_mean(row["dry"], least=1),
        },
    }


def system_shell(scope: Scope) -> Json:
    kinds = [kind for kind in INCIDENTS if kind != "sabotage"]
    figures = {name: sql for kind in kinds for name, sql in _use_sums(kind).items()}
    figures["hit"] = sums("mine_hit_count / nullif(mine_laid_count, 0)")
    row = _totals(scope, figures, "has_system_shell")
    uses = {kind: _uses(row, kind) for kind in kinds}
    return {"shell": {"uses": uses, "mines_that_hit": as_share(row["hit"])}}


def _totals(scope: Scope, figures: dict[str, str], on_map: str) -> Json:
    columns = ", ".join(f'{sql} AS "{name}"' for name, sql in figures.items())
    return scope.rows(f"SELECT {columns} FROM summaries WHERE {scope.within} AND {on_map}")[0]


def _use_sums(kind: str) -> dict[str, str]:
    column = incident_column(kind)
    return {kind: sums(column), f"any {kind}": f"count(nullif({column}, 0))"}


def _uses(row: Json, kind: str) -> Json:
    return {
        "total": round(row[kind]["total"] or 0),
        "games": rate(row[f"any {kind}"], row[kind]["games"]),
        "per_game": as_mean(row[kind], least=0),
    }
