"""The standings against a bare group-by: python -m benchmarks.league_speed DIR [GAMES]

It fills DIR with copies of invented results of 24 people, unless it is full already. They are
stored as played, so keep DIR for timing. The method is that of `benchmarks.stats_speed`. All times
are CPU times, the least of three runs, with nothing cached by the statistics.
"""

import argparse
import random
import time
from datetime import date, timedelta

from analyzer.game.replay import replay
from analyzer.packs import stand_in
from analyzer.stats.league import night, records, standings
from analyzer.stats.scope import Scope
from analyzer.store import Filters
from benchmarks.sample_games import read
from benchmarks.stats_speed import bare_queries
from benchmarks.store_build import Copier, build

PEOPLE = [f"Captain {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"]
FIRST_DAY = date(2022, 1, 1)
PLAINEST = "SELECT player_key, count(*), sum(win_share), avg(score) FROM seats GROUP BY 1"


def results(count):
    dice = random.Random(1)
    for number in range(count):
        people = dice.sample(PEOPLE, dice.randint(2, 5))
        day = FIRST_DAY + timedelta(dice.randrange(1800))
        scores = ", ".join(f"{name} {dice.randint(5, 18)}" for name in people)
        head = f"players: {', '.join(people)}\nref: original {number}\ndate: {day}"
        yield replay(read(f"{head}\nend: {scores}"), stand_in())


def seconds(work, *args):
    start = time.process_time()
    work(*args)
    return time.process_time() - start


def measure(store, snapshot, filters, question, *args):
    """The seconds of the queries, the whole answer, the bare group-by and the plainest one."""
    asked = []

    def query(sql, params):
        start = time.process_time()
        table = snapshot.query(sql, params)
        asked.append((sql, time.process_time() - start))
        return table

    whole = seconds(lambda: question(Scope(store, query, filters), *args))
    bare = sum(seconds(snapshot.query, sql) for sql in bare_queries(sql for sql, _ in asked))
    return sum(taken for _, taken in asked), whole, bare, seconds(snapshot.query, PLAINEST)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("games", type=int, nargs="?", default=100_000)
    arguments = parser.parse_args()
    store = build(arguments.folder, arguments.games, Copier(results(min(10_000, arguments.games))))
    played, year = Filters("played"), Filters.parse({"since": "2024", "until": "2024"}, "played")
    print(f"{store.size().games:,} games. CPU ms: bare, queries, ratio, whole, ratio, plainest")
    with store.snapshot() as snapshot:
        for name, *page in [
            ("standings", played, standings.standings),
            ("one year's", year, standings.standings),
            ("records", played, records.records),
            ("a night", played, night.night, date(2025, 6, 6)),
        ]:
            runs = [measure(store, snapshot, *page) for _ in range(3)]
            queries, whole, bare, plain = (min(one) * 1e3 for one in zip(*runs, strict=True))
            ours = "".join(f"{one:7.0f}{one / bare:6.1f}" for one in (queries, whole))
            print(f"{name:12}{bare:7.0f}{ours}{plain:7.0f}")
