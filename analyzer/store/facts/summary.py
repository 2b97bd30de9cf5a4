"""A game's row of `summaries`.

Statistics take the game as their unit. With its totals in one row, a page need not group by game.
"""

from analyzer.game.names import SYSTEM_SHELL, WRECK_BAY
from analyzer.game.result import Result
from analyzer.store.facts.outcome import share_of
from analyzer.store.facts.rows import Cells, Row, summary_row
from analyzer.store.facts.schema import FAILURE_GROUPS, SOURCES, incident_column
from analyzer.store.facts.tally import Tally


def summary_of(tally: Tally, result: Result) -> Row:
    by_failures: list[list[float]] = [[] for _ in FAILURE_GROUPS]
    sides: dict[str, list[dict[str, int]]] = {"winners": [], "others": []}
    for at, seat in enumerate(tally.seats):
        by_failures[min((seat.failures + 1) // 2, 2)].append(share_of(result, at))
        sides["winners" if at in result.winners else "others"].append(tally.sources(at))
    cells: Cells = {incident_column(kind): count for kind, count in tally.incidents.items()}
    for standing, count in tally.hits.items():
        cells[f"hit_{standing}"] = count
    for at, shares in enumerate(by_failures):
        cells[f"failures_{at}_share"] = sum(shares) / len(shares) if shares else None
    for side, seats in sides.items():
        for source in SOURCES:
            total = sum([sources[source] for sources in seats])
            cells[f"{side}_{source}"] = total / len(seats) if seats else None
    return summary_row(
        game_id=tally.game,
        player_count=tally.count,
        has_wreck_bay=WRECK_BAY in tally.sectors,
        has_system_shell=SYSTEM_SHELL in tally.sectors,
        bank_dry_round=tally.bank_dry_round,
        style_order=_style_order(tally, result),
        hit_by_chance=tally.hit_by_chance,
        **cells,
    )


def _style_order(tally: Tally, result: Result) -> str | None:
    ranks: dict[int, list[str]] = {}
    for at, seat in enumerate(tally.seats):
        if seat.style:
            ranks.setdefault(result.ranks[at], []).append(seat.style)
    return ">".join(["=".join(sorted(ranks[rank])) for rank in sorted(ranks)]) or None
