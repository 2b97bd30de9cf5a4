"""Each statistics page's queries against a bare group-by: python -m benchmarks.stats_speed DIR

DIR is a store of simulated games, such as `benchmarks.store_build` makes. The bare group-by reads
each table that the page names once, with every column of it that the page names. All times are
CPU times, the least of a few runs, with nothing cached by the statistics.
"""

import argparse
import re
import time

from analyzer.stats.questions import cards, explore, openings, players, seats, sectors, strategies
from analyzer.stats.scope import Scope
from analyzer.store import Filters, Store
from analyzer.store.segments.derived import fact_schemas

FILTERS = Filters(origin="simulated")
GROUP_BY = {
    "games": "origin",
    "seats": "seat",
    "rounds": "round",
    "sectors": "sector",
    "cards": "card_key",
    "card_totals": "card_key",
    "summaries": "player_count",
}


def pages(player):
    return {
        "Wreck Bay": (sectors.sector, "Wreck Bay", 4),
        "System Shell": (sectors.sector, "System Shell", 4),
        "Vortex": (sectors.sector, "Vortex", 4),
        "sectors": (sectors.sectors, 4),
        "cards": (cards.cards, 4),
        "openings": (openings.openings, ()),
        "strategies": (strategies.strategies,),
        "seats": (seats.seats, 4),
        "players": (players.players,),
        "one player": (players.player, player),
        "explore": (explore.explore, "win-share", "player"),
        "explore, styles": (explore.explore, "win-share", "style"),
    }


def timed_page(store, snapshot, question, *args):
    """The page's queries, each with its time, and the time of the whole report."""
    asked = []

    def query(sql, params):
        start = time.process_time()
        table = snapshot.query(sql, params)
        asked.append((sql, time.process_time() - start))
        return table

    start = time.process_time()
    on_map = args[0] if question is sectors.sector else ""
    question(Scope(store, query, FILTERS, on_map), *args)
    return asked, time.process_time() - start


def bare_queries(queries):
    columns = {}
    for sql in queries:
        words = set(re.findall(r"(?<!AS )\b\w+", sql))
        for table in set(re.findall(r"(?:FROM|JOIN) (\w+)", sql)) & set(GROUP_BY):
            columns.setdefault(table, set()).update(words & set(fact_schemas()[table].names))
    for table, named in columns.items():
        sums = [f"bit_xor(hash({name}))" for name in sorted(named - {GROUP_BY[table]})]
        yield f"SELECT {', '.join([GROUP_BY[table], 'count(*)', *sums])} FROM {table} GROUP BY 1"


def measure(store, repeats=3, only=None):
    """Yields each page's name, and the seconds of its queries, the bare ones and its report."""
    with store.snapshot() as snapshot:
        (player,) = snapshot.query("SELECT min(player) AS one FROM seats")["one"].to_pylist()
        for name, page in pages(player).items():
            if only and name not in only:
                continue
            runs = []
            for _ in range(repeats):
                asked, whole = timed_page(store, snapshot, *page)
                start = time.process_time()
                for sql in bare_queries(sql for sql, _ in asked):
                    snapshot.query(sql)
                bare = time.process_time() - start
                runs.append((sum(taken for _, taken in asked), bare, whole))
            yield name, *map(min, zip(*runs, strict=True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", nargs="*")
    arguments = parser.parse_args()
    store = Store(arguments.folder)
    print(f"{store.size().games:,} games. CPU ms: queries, bare, ratio, with the estimators")
    for name, queries, bare, whole in measure(store, arguments.repeats, arguments.only):
        print(
            f"{name:16}{queries * 1e3:7.0f}{bare * 1e3:7.0f}{queries / bare:6.1f}{whole * 1e3:8.0f}"
        )
