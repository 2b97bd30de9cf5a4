"""A game's row of `summaries`.

Statistics take the game as their unit. With its totals in one row, a page need not group by game.
"""

from analyzer.game.names import SYSTEM_SHELL, WRECK_BAY
from analyzer.game.result import Result
from analyzer.store.facts.outcome import rank_of, share_of
from analyzer.store.facts.schema import FAILURE_GROUPS, SOURCES
from analyzer.store.facts.tally import Row, Tally


def summary_of(tally: Tally, result: Result) -> Row:
    by_failures: list[list[float]] = [[] for _ in FAILURE_GROUPS]
    winners: list[list[int]] = []
    others: list[list[int]] = []
    for at, seat in enumerate(tally.seats):
        by_failures[min((seat.failures + 1) // 2, 2)].append(share_of(result, at))
        (winners if at in result.winners else others).append(tally.sources(at))
    return (
        tally.game,
        tally.count,
        WRECK_BAY in tally.sectors,
        SYSTEM_SHELL in tally.sectors,
        tally.bank_dry_round,
        _style_order(tally, result),
        *tally.incidents.values(),
        *tally.hits.values(),
        tally.hit_by_chance,
        *[sum(shares) / len(shares) if shares else None for shares in by_failures],
        *_means(winners),
        *_means(others),
    )


def _style_order(tally: Tally, result: Result) -> str | None:
    ranks: dict[int, list[str]] = {}
    for at, seat in enumerate(tally.seats):
        if seat.style:
            ranks.setdefault(rank_of(result, at), []).append(seat.style)
    return ">".join(["=".join(sorted(ranks[rank])) for rank in sorted(ranks)]) or None


def _means(seats: list[list[int]]) -> list[float | None]:
    return [
        sum([seat[at] for seat in seats]) / len(seats) if seats else None
        for at in range(len(SOURCES))
    ]
