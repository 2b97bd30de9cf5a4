"""Each statistics page against a bare group-by: python -m benchmarks.stats_speed DIR

DIR is a store of simulated games, such as `benchmarks.store_build` makes. The bare group-by reads
each table that the page names once, with every column of it that the page names. The whole page
is its request: queries, models, words and HTML, with no answer cached.
"""

import argparse
import re
import statistics
import threading
import time
import uuid

from analyzer.stats import scope
from analyzer.stats.league import standings
from analyzer.stats.questions import cards, explore, openings, players, seats, sectors, strategies
from analyzer.store import Filters, Store
from analyzer.store.segments.derived import fact_schemas
from dashboards import create_app

FILTERS = Filters(origin="simulated")
GROUP_BY = {
    "games": "origin",
    "seats": "seat",
    "rounds": "round",
    "sectors": "sector",
    "cards": "card_key",
    "card_totals": "card_key",
    "deck_changes": "card_key",
    "summaries": "player_count",
}


def pages(player):
    """Each page's address, and the question behind it with its arguments."""
    explored = "/explore?measure=win-share&dimension="
    return {
        "Wreck Bay": ("/stats/sectors/wreck-bay?", sectors.sector, "Wreck Bay", 4),
        "System Shell": ("/stats/sectors/system-shell?", sectors.sector, "System Shell", 4),
        "Vortex": ("/stats/sectors/vortex?", sectors.sector, "Vortex", 4),
        "sectors": ("/stats/sectors?", sectors.sectors, 4),
        "cards": ("/stats/cards?", cards.cards, 4),
        "openings": ("/stats/openings?", openings.openings, ()),
        "strategies": ("/stats/strategies?", strategies.strategies),
        "seats": ("/stats/seats?", seats.seats, 4),
        "players": ("/players?", players.players),
        "one player": (f"/players/{player}?", players.player, player),
        "standings": ("/standings?", standings.standings),
        "explore": (f"{explored}player&", explore.explore, "win-share", "player"),
        "explore, styles": (f"{explored}style&", explore.explore, "win-share", "style"),
    }


def timed(work, *args, clock=time.process_time):
    start = clock()
    found = work(*args)
    return clock() - start, found


def queries_of(store, question, *args):
    """A page's queries, each with its time."""
    asked = []

    def query(sql, params):
        taken, table = timed(snapshot.query, sql, params)
        asked.append((sql, taken))
        return table

    with store.snapshot() as snapshot:
        on_map = args[0] if question is sectors.sector else ""
        question(scope.Scope(store, query, FILTERS, on_map), *args)
    return asked


def bare_queries(queries):
    columns = {}
    for sql in queries:
        words = set(re.findall(r"(?<!AS )\b\w+", sql))
        for table in set(re.findall(r"(?:FROM|JOIN) (\w+)", sql)) & set(GROUP_BY):
            columns.setdefault(table, set()).update(words & set(fact_schemas()[table].names))
    for table, named in columns.items():
        sums = [f"bit_xor(hash({name}))" for name in sorted(named - {GROUP_BY[table]})]
        yield f"SELECT {', '.join([GROUP_BY[table], 'count(*)', *sums])} FROM {table} GROUP BY 1"


def bare_seconds(store, asked, clock=time.process_time):
    with store.snapshot() as snapshot:
        bare = bare_queries(sql for sql, _ in asked)
        return sum(timed(snapshot.query, sql, clock=clock)[0] for sql in bare)


def visit(client, address):
    answer = client.get(f"{address}origin=simulated")
    assert answer.status_code == 200, answer.text[:500]
    return answer.text


def chosen_pages(store, only):
    (player,) = store.query("SELECT min(player) AS one FROM seats")["one"].to_pylist()
    return [(name, *page) for name, page in pages(player).items() if not only or name in only]


def measure(store, repeats=3, only=None):
    """Yields each page's name, and the CPU seconds of its queries, the bare ones and all of it."""
    client = create_app(store.path).test_client()
    for name, address, *question in chosen_pages(store, only):
        runs = []
        for _ in range(repeats):
            asked = queries_of(store, *question)
            scope.forget_answers()
            whole, _ = timed(visit, client, address)
            runs.append((sum(taken for _, taken in asked), bare_seconds(store, asked), whole))
        yield name, *map(min, zip(*runs, strict=True))


def after_upload(store, repeats=3, only=None):
    """Yields each page's name, and by the clock: the wait, the bare queries, the page uncached.

    The wait is the first visitor's after one upload. Each upload stays in the store. A store of
    fewer than `scope.SLOW_FROM` games serves no old answer, so there the wait is the whole page.
    """
    client, clock = create_app(store.path).test_client(), time.perf_counter

    def upload():
        log = f"players: Ola, Marek\nref: {uuid.uuid4()}\nwinner: Ola\n"
        assert client.post("/api/games", data=log).status_code in (200, 201)
        settle()

    upload()  # so that the pages have played games to set beside the simulated ones
    for name, address, *question in chosen_pages(store, only):
        runs, asked = [], queries_of(store, *question)
        for _ in range(repeats):
            scope.forget_answers()
            uncached, _ = timed(visit, client, address, clock=clock)
            upload()
            wait, _ = timed(visit, client, address, clock=clock)
            settle()
            runs.append((wait, bare_seconds(store, asked, clock), uncached))
        yield name, *map(statistics.median, zip(*runs, strict=True))


def settle():
    for thread in threading.enumerate():
        if thread.name == "statistics":
            thread.join()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", nargs="*")
    parser.add_argument("--upload", action="store_true", help="also time the wait after an upload")
    arguments = parser.parse_args()
    store, how = Store(arguments.folder), (arguments.repeats, arguments.only)
    print(f"{store.size().games:,} games. CPU ms: queries, bare, ratio, the whole page, ratio")
    for name, queries, bare, whole in measure(store, *how):
        figures = f"{queries * 1e3:7.0f}{bare * 1e3:7.0f}{queries / bare:6.1f}{whole * 1e3:8.0f}"
        print(f"{name:16}{figures}{whole / bare:6.1f}", flush=True)
    if arguments.upload:
        print("Clock ms: the wait after an upload, bare, ratio, the page uncached")
        for name, wait, bare, uncached in after_upload(store, *how):
            figures = f"{wait * 1e3:7.0f}{bare * 1e3:7.0f}{wait / bare:6.1f}{uncached * 1e3:8.0f}"
            print(f"{name:16}{figures}", flush=True)
